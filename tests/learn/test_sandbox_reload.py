"""A sandbox goes on where it was after a reload."""

import json
import shutil
from pathlib import Path

import pytest

from cardkit import own_trumps, rage
from cardkit.files.backup import load_backup, save_backup
from cardkit.play.sandbox.codes import to_code
from cardkit.widgets import Sandbox
from tests.clicking import click, labels, text
from tests.play.test_kept_games import put_sample
from tests.play.test_sandbox import DUCK, LAST_NIGHT

SAMPLE = Path(__file__).with_name("sandbox_v1.json")


def entered(sandbox):
    return [label for label in labels(sandbox) if ": " in label]


@pytest.mark.parametrize("taps", [LAST_NIGHT[:11], LAST_NIGHT, (*LAST_NIGHT, "green 15", "Next")])
def test_the_cards_the_unknowns_and_the_moves_come_back(taps):
    click(sandbox := Sandbox(rage), *taps)
    reloaded = Sandbox(rage)
    assert reloaded.game == sandbox.game
    assert repr(reloaded) == repr(sandbox)
    assert "Start again" not in labels(Sandbox(own_trumps))
    click(reloaded, "Start again")
    assert reloaded.game is None
    assert "Start again" not in labels(Sandbox(rage))
    click(reloaded, "Undo")
    click(sandbox, "Set up")
    assert entered(reloaded) == entered(sandbox)


def test_the_lines_side_by_side_come_back():
    link = to_code(DUCK)
    click(sandbox := Sandbox(rage, link=link), "red 12", "Play it out", "Start", "red 8")
    reloaded = Sandbox(rage, link=link)
    assert text(reloaded).endswith(text(sandbox))
    click(reloaded, "Show the other line")
    assert reloaded.game.trick == DUCK.play("R12").trick


def test_an_impossible_position_comes_back_as_it_was_entered():
    click(sandbox := Sandbox(rage), "Wild", "Ada's tricks taken: 0", "2")
    assert sandbox.game is None
    assert entered(Sandbox(rage)) == entered(sandbox)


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


def test_version_1_opens_with_its_lines(cardkit_home):
    shutil.copy(SAMPLE.with_name("sandbox_lines_v1.json"), cardkit_home / "sandbox.json")
    assert "Green 15 On show Blue 12" in text(Sandbox(rage))


def test_the_kept_record_opens():
    put_sample("kept_sandbox_v1.json", "learn")
    assert "Green 15 On show Blue 12" in text(Sandbox(rage))


@pytest.mark.parametrize(
    "taps",
    [
        ["Start again"],
        ["Set up", "Clear"],
        ["Set up", "Deal", "Deal"],
        ["Set up", "Ada's hand: blue 12", "Mad", "Play"],
    ],
)
def test_what_replaces_the_cards_is_undone_after_a_reload(taps):
    click(first := Sandbox(rage), *LAST_NIGHT, "green 15", "Back", "blue 12")
    click(Sandbox(rage), *taps)
    click(reloaded := Sandbox(rage), "Earlier positions")
    assert labels(reloaded).count("Open") == 1
    click(reloaded, "Open", "Play")
    assert reloaded.game == Sandbox(rage).game == first.game
    assert "Green 15 On show Blue 12" in text(reloaded)


def test_after_start_again_one_tap_brings_it_back():
    click(first := Sandbox(rage), *LAST_NIGHT)
    click(Sandbox(rage), "Start again")
    click(reloaded := Sandbox(rage), "Bring it back")
    assert reloaded.game == first.game


def test_a_line_outlasts_a_step_back_and_a_look_at_the_set_up():
    click(sandbox := Sandbox(rage), *LAST_NIGHT, "Play it out")
    end = sandbox.game
    click(sandbox, "Start", "Set up")
    click(reloaded := Sandbox(rage), "Play")
    assert f"Move 2 of {len(end.moves)}" in text(reloaded)


def test_no_start_is_forgotten_and_a_backup_undoes_nothing():
    links = [to_code(rage.position([f"R{n}", "G1"], bids=[0, 1])) for n in range(1, 13)]
    click(Sandbox(rage, link=links[0]), "Next")
    backup = save_backup().content
    for link in links:
        click(Sandbox(rage, link=link), "Next")
    load_backup(backup)
    assert Sandbox(rage, link=links[0]).game.is_over


def test_work_that_does_not_fit_is_named_and_put_aside(cardkit_home):
    whole = json.loads(SAMPLE.read_bytes())
    whole["data"]["rage.Rules()"]["position"] = "v1-z"
    (cardkit_home / "sandbox.json").write_text(json.dumps(whole), encoding="utf-8")
    sandbox = Sandbox(rage)
    assert "cannot be opened, and is put aside" in text(sandbox)
    click(sandbox, "Wild", "Earlier positions")
    assert "Delete" in labels(sandbox)


def test_a_damaged_file_is_named_and_left_alone(cardkit_home):
    (file := cardkit_home / "sandbox.json").write_text("{", encoding="utf-8")
    click(sandbox := Sandbox(rage), "Wild")
    assert "sandbox.json is damaged" in text(sandbox)
    assert file.read_text(encoding="utf-8") == "{"
