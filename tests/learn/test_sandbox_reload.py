"""A sandbox goes on where it was after a reload."""

import json
import shutil
from pathlib import Path

import pytest

from cardkit import own_trumps, rage
from cardkit.play.sandbox.codes import to_code
from cardkit.widgets import Sandbox
from tests.clicking import click, labels, text
from tests.play.test_sandbox import DUCK, LAST_NIGHT

SAMPLE = Path(__file__).with_name("sandbox_v1.json")


@pytest.mark.parametrize("taps", [LAST_NIGHT[:11], LAST_NIGHT, (*LAST_NIGHT, "green 15", "Next")])
def test_the_cards_the_unknowns_and_the_moves_come_back(taps):
    click(sandbox := Sandbox(rage), *taps)
    reloaded = Sandbox(rage)
    assert (reloaded.game, reloaded._editor.draft) == (sandbox.game, sandbox._editor.draft)
    assert repr(reloaded) == repr(sandbox)
    assert "Start again" not in labels(Sandbox(own_trumps))
    click(reloaded, "Start again")
    assert reloaded.game is None
    assert "Start again" not in labels(Sandbox(rage))
    click(reloaded, "Undo")
    assert reloaded._editor.draft == sandbox._editor.draft


def test_the_lines_side_by_side_come_back():
    link = to_code(DUCK)
    click(sandbox := Sandbox(rage, link=link), "red 12", "Play it out", "Start", "Next", "red 8")
    reloaded = Sandbox(rage, link=link)
    assert text(reloaded).endswith(text(sandbox))
    click(reloaded, "Show the other line")
    assert reloaded.game.trick == DUCK.play("R12").trick


def test_an_impossible_position_comes_back_as_it_was_entered():
    click(sandbox := Sandbox(rage), "Wild", "Ada's tricks taken: 0", "2")
    assert sandbox.game is None
    assert sandbox._editor.problem in text(Sandbox(rage))


def test_each_link_has_its_own_work_and_a_given_game_has_none():
    link = to_code(DUCK)
    click(sandbox := Sandbox(rage, link=link), "red 8")
    assert Sandbox(rage).game is None
    assert Sandbox(DUCK).game == DUCK
    reloaded = Sandbox(rage, link=link)
    assert reloaded.game == sandbox.game
    assert "This is where you left off." in text(reloaded)
    click(reloaded, "Start again")
    assert reloaded.game.hands == DUCK.hands


def test_version_1_opens(cardkit_home):
    shutil.copy(SAMPLE, cardkit_home / "sandbox.json")
    assert Sandbox(rage).game.tricks_taken == (1, 0, 0)
    shutil.copy(SAMPLE.with_name("sandbox_lines_v1.json"), cardkit_home / "sandbox.json")
    assert "Green 15 On show Blue 12" in text(Sandbox(rage))


@pytest.mark.parametrize("work", [None, [], {"position": 1}, {"position": "v1-z", "playing": 1}])
def test_work_that_does_not_fit_is_passed_over(cardkit_home, work):
    whole = json.loads(SAMPLE.read_bytes())
    whole["data"] = dict.fromkeys(whole["data"], work)
    (cardkit_home / "sandbox.json").write_text(json.dumps(whole), encoding="utf-8")
    assert "Start again" not in labels(Sandbox(rage))


def test_a_damaged_file_is_named_and_left_alone(cardkit_home):
    (file := cardkit_home / "sandbox.json").write_text("{", encoding="utf-8")
    click(sandbox := Sandbox(rage), "Wild")
    assert "sandbox.json is damaged" in text(sandbox)
    assert file.read_text(encoding="utf-8") == "{"
