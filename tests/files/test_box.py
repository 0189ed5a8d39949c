"""The box and the learner's name, which every puzzle reads."""

import json
import subprocess
import sys

from cardkit import own_trumps, rage
from cardkit.files.backup import load_backup, save_backup
from cardkit.files.box import box_problem, choose_rules, my_rules
from cardkit.files.kept import everything
from cardkit.files.learner import choose_name, my_name
from cardkit.widgets import Referee
from tests.clicking import text

AMIGO, FUNDEX = rage.Rules.preset("amigo"), rage.Rules.preset("fundex")


def test_each_games_box_is_remembered():
    assert choose_rules(AMIGO) == ""
    assert (my_rules(rage), my_rules(own_trumps)) == (AMIGO, own_trumps.Rules())


def test_a_released_file_keeps_the_box_of_every_game(cardkit_home):
    data = {"rage": {"miss_points": 0}, "own_trumps": {}}
    stored = {"format": "cardkit-box", "version": 1, "data": data}
    (cardkit_home / "box.json").write_text(json.dumps(stored), "utf-8")
    assert my_rules(own_trumps) == own_trumps.Rules()
    assert my_rules(rage) == rage.Rules(miss_points=0)
    assert len(list(everything())) == 2


def test_a_backup_does_not_undo_a_later_choice():
    choose_rules(AMIGO), choose_name("Al")
    backup = save_backup().content
    choose_rules(FUNDEX), choose_name("")
    load_backup(backup)
    assert (my_rules(rage), my_name()) == (FUNDEX, "")


def test_a_damaged_released_box_is_not_silent(cardkit_home):
    assert box_problem() == ""
    (cardkit_home / "box.json").write_bytes(b"{")
    for widget in (Referee(rage), Referee(own_trumps)):
        assert "may not be those of your box" in text(widget)
    assert "box.json" not in text(Referee(rage, "amigo"))


def test_an_impossible_box_gives_classic_and_says_so_until_another_is_chosen():
    choose_rules(rage.Rules(miss_points=0))
    (entry,) = everything()
    entry.path.write_bytes(entry.path.read_bytes().replace(b"miss", b"mess"))
    assert my_rules(rage) == rage.Rules()
    assert "may not be those of your box" in box_problem()
    choose_rules(AMIGO)
    assert (my_rules(rage), box_problem()) == (AMIGO, "")


def test_a_puzzle_with_nothing_stored_does_not_wait_for_cattrs():
    code = (
        "import sys; from cardkit.widgets import Progress; "
        "from cardkit.learn.course.index import steps; "
        "steps()[0].run(), Progress(); sys.exit('cattrs' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
