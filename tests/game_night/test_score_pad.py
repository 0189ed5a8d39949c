import json
import shutil
from pathlib import Path

import ipywidgets
import pytest

from cardkit import own_trumps, rage
from cardkit.files.box import choose_rules
from cardkit.game_night.score_pad.evening import new_evening
from cardkit.widgets import ScorePad
from tests.clicking import click, labels, shown, text, upload

SAMPLES = Path(__file__).with_name("samples")
EVENING = new_evening(2, rage.Rules()).to_record()


def started(*names, game=rage, length="Full game: 10 rounds"):
    pad = ScorePad(game)
    boxes = [each for each in shown(pad) if isinstance(each, ipywidgets.Text)]
    for box, name in zip(boxes, names, strict=False):
        box.value = name
    click(pad, length)
    return pad


def test_it_asks_in_turn_and_keeps_the_running_score():
    pad = started("<b>Zoë</b>", "Ben")
    assert "Ben deals 10 cards each. <b>Zoë</b> goes first. What does <b>Zoë</b> bid?" in text(pad)
    click(pad, "3", "6", "More Bonus cards", "4", "6")
    assert text(pad).startswith("<b>Zoë</b> 4 Ben 16 , in the lead Round 2 of 10")
    assert "<b>Zoë</b> deals 9 cards each. Ben goes first. What does Ben bid?" in text(pad)


def test_a_round_that_cannot_be_does_not_count_until_it_is_corrected():
    pad = started("Zoë", "Ben")
    click(pad, "3", "6", "5", "6")
    assert text(pad).startswith("Zoë 0 Ben 0")
    assert "The tricks add up to 11" in text(pad)
    click(pad, "Undo", "5")
    assert text(pad).startswith("Zoë 0 , in the lead Ben 0 , in the lead")
    click(pad, "Round 1, Zoë: bid 3, tricks 5, 0 points", "5", "Done")
    assert text(pad).startswith("Zoë 15")


def test_a_short_game_of_own_trumps_names_its_winner():
    pad = started("Zoë", "Ben", game=own_trumps, length="Short game: 1 round")
    click(pad, "20", "1", "12", "3")
    assert "Zoë wins with 19 points" in text(pad)


def test_it_needs_enough_different_names():
    assert "Add at least 2 players." in text(started("Zoë"))
    assert "Two players are called 'Zoë'" in text(started("Zoë", "Zoë"))


def test_it_follows_the_familys_box():
    choose_rules(rage.Rules.preset("fundex"))
    pad = started("Zoë", "Ben")
    click(pad, "0", "1", "0", "10")
    assert text(pad).startswith("Zoë 5 Ben 10")


def test_it_survives_a_restart_and_two_tabs_share_one_sheet():
    first = started("Zoë", "Ben")
    second = ScorePad(rage)
    click(first, "3", "7")
    click(second, "4")
    assert "changed in another tab" in text(second)
    click(second, "4")
    assert "Round 1, Zoë: bid 3, tricks 4" in labels(ScorePad(rage))
    click(first, "Undo")
    assert "Round 1, Ben: bid 7" in labels(first)
    click(first, "New evening", "Full game: 10 rounds")
    click(second, "6")
    assert "Round 1, Ben: blank" in labels(second)


def test_a_tab_that_is_returned_to_catches_up():
    first = started("Zoë", "Ben")
    second = ScorePad(rage)
    click(first, "3")
    second._top._handle_custom_msg({"act": "catch-up", "serial": 0, "repeat": True}, [])
    assert "What does Ben bid?" in text(second)
    assert "Bid: Zoë 3. That is 3 in all." in text(second)


def test_a_name_is_corrected_and_the_scores_stay():
    pad = started("Zeo", "Ben")
    click(pad, "3", "7", "3", "7", "Rename")
    zoe, _ = (each for each in shown(pad) if isinstance(each, ipywidgets.Text))
    zoe.value = "Ben"
    click(pad, "Use these names")
    assert "Two players are called 'Ben'" in text(pad)
    zoe.value = "Zoë"
    click(pad, "Use these names")
    assert text(ScorePad(rage)).startswith("Zoë 13 Ben 17")


def test_the_end_names_every_round_that_does_not_add_up():
    pad = ScorePad(own_trumps)
    rows = "".join(f"{round},{name},{10 * round},0\n" for round in (1, 2, 3) for name in "AB")
    upload(pad, "ours.csv", f"round,player,taken,left\n{rows}".encode())
    assert "Correct rounds 2 and 3 to find the winner" in text(pad)


def test_a_rule_set_in_place_of_the_game_is_followed():
    pad = started("Zoë", "Ben", game=rage.Rules(hand_sizes=[2]), length="Full game: 1 round")
    assert "Ben deals 2 cards each" in text(pad)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"earlier": [[]]}, "of the wrong kind"),
        ({"current": EVENING | {"cards": [1] * 101}}, "The number of rounds"),
        ({"current": new_evening(2, own_trumps.Rules()).to_record()}, "evening of Own Trumps"),
    ],
)
def test_a_misshapen_record_is_damage_with_its_cause(cardkit_home, change, cause):
    stored = cardkit_home / "evenings" / "rage.json"
    stored.parent.mkdir()
    stored.write_text(
        json.dumps({"format": "cardkit-evenings", "version": 1, "data": change}), "utf-8"
    )
    assert cause in text(started("Zoë", "Ben"))


def test_a_new_evening_keeps_the_old_one():
    pad = started("Zoë", "Ben")
    click(pad, "3", "7", "3", "7", "New evening", "Short game: 5 rounds", "1", "New evening")
    click(pad, "Zoë 13, Ben 17")
    assert "Round 2 of 10" in text(pad)


def test_a_sheet_is_opened_and_rescored_under_other_rules():
    pad = ScorePad(rage)
    upload(pad, "ours.csv", (SAMPLES / "own_trumps_sheet.csv").read_bytes())
    assert "ours.csv: It is a sheet for Own Trumps" in text(pad)
    upload(pad, "ours.csv", (SAMPLES / "rage_sheet.csv").read_bytes())
    click(pad, "Other rules")
    next(each for each in shown(pad) if isinstance(each, ipywidgets.Dropdown)).value = "fundex"
    assert "Zoë 14 14 Ben 10 15 Mary Ann leads: 25 leads: 25" in text(pad)
    click(pad, "Score with these rules")
    assert text(ScorePad(rage)).startswith("Zoë 14 Ben 15")


def test_it_opens_the_referee():
    pad = started("Zoë", "Ben")
    click(pad, "Referee")
    assert "Who takes the trick?" in text(pad)


def test_a_stored_evening_of_version_1_opens(cardkit_home):
    (cardkit_home / "evenings").mkdir()
    shutil.copy(SAMPLES / "evenings_v1.json", cardkit_home / "evenings" / "rage.json")
    assert text(ScorePad(rage)).startswith("Zoë 14 Ben 10 Mary Ann 25")


def test_a_damaged_file_is_left_alone_and_the_pad_still_works(cardkit_home):
    stored = cardkit_home / "evenings" / "rage.json"
    stored.parent.mkdir()
    stored.write_text("{oops", "utf-8")
    pad = started("Zoë", "Ben")
    click(pad, "3", "7", "3", "7")
    assert text(pad).startswith("Zoë 13 Ben 17")
    assert "is damaged" in text(pad)
    assert stored.read_text("utf-8") == "{oops"
