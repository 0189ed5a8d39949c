"""The check-up, answered by clicking."""

import re
import shutil
from pathlib import Path

import pytest

from cardkit import InputError, own_trumps, rage
from cardkit.files.backup import load_backup, save_backup
from cardkit.files.box import choose_rules
from cardkit.files.learner import choose_name
from cardkit.learn.check_up.contract import Form
from cardkit.learn.check_up.sitting import Sitting
from cardkit.learn.course.progress import read_progress
from cardkit.widgets import CheckUp
from tests import tiny_game
from tests.clicking import announced, click, labels, text
from tests.sitting import clicks_for
from tests.solving import still


def sit(check_up, belief=""):
    if "Start" in labels(check_up):
        click(check_up, "Start")
    while case := check_up.probe:
        assert "Not quite" not in text(check_up)
        if case.topic.form is Form.CARDS:
            assert "Winning" not in text(check_up)
        click(check_up, *clicks_for(case, belief))
    return text(check_up)


@pytest.mark.parametrize("game", [rage, own_trumps])
def test_a_learner_who_knows_the_rules_is_told_so(game):
    assert "We found no misunderstanding" in sit(CheckUp(game, seed=1))


def test_it_names_the_belief_and_deals_puzzles_that_its_holder_gets_wrong():
    check_up = CheckUp(own_trumps, seed=1)
    said = sit(check_up, "passer-takes")
    assert "You may think: The stack goes to whoever passes." in said
    assert "In fact: Whoever passes does not get the stack." in said
    click(check_up, "Mend it with a puzzle")
    click(check_up, *clicks_for(check_up.series.probe, "passer-takes"))
    assert "Not quite. Whoever passes does not get the stack." in text(check_up)
    click(check_up, *clicks_for(check_up.series.probe), "Next")
    click(check_up, *clicks_for(check_up.series.probe), "Done")
    assert "Done: 1 of 2 right first time." in text(check_up)
    assert "mended" not in text(check_up)
    click(check_up, "Once more", "Stop", "Mend it with a puzzle")
    for button in ("Next", "Done"):
        click(check_up, *clicks_for(check_up.series.probe), button)
    assert "Done, and mended!" in text(check_up)
    assert "You have mended every mix-up." in announced(check_up)


def test_going_back_from_the_result_does_not_count_the_misses_again():
    sit(check_up := CheckUp(own_trumps, seed=1), "passer-takes")
    misses = read_progress().answers
    click(check_up, "Back")
    click(check_up, *clicks_for(check_up.probe, "passer-takes"))
    assert "You may think" in text(check_up)
    assert read_progress().answers == misses != {}


def test_a_missed_question_is_tried_again_in_place_of_the_result():
    check_up = CheckUp(own_trumps, seed=1)
    sit(check_up, "passer-takes")
    click(check_up, next(label for label in labels(check_up) if label.startswith("Try")))
    assert re.match(r"Question \d+ again", text(check_up))
    click(check_up, "Stop", "New check-up")
    assert "Question 1" in text(check_up)


def test_the_same_belief_is_wrong_in_one_box_and_right_in_another():
    check_up = CheckUp(rage, seed=1)
    stable = still(check_up)
    assert "A missed bid costs nothing." in sit(check_up, "miss-is-free")
    later = CheckUp(rage, seed=2)
    choose_rules(rage.Rules.preset("fundex"))
    said = sit(later, "miss-is-free")
    assert "no misunderstanding" in said
    assert "Fundex rules" in said
    assert still(later) == stable


def test_back_returns_to_the_same_question():
    check_up = CheckUp(rage)
    click(check_up, "Start")
    first = text(check_up)
    click(check_up, *clicks_for(check_up.probe))
    assert "Question 2" in text(check_up)
    assert announced(check_up).startswith("Question 2.")
    assert announced(check_up).count(check_up.probe.scene().prompt) == 1
    click(check_up, "Back")
    assert text(check_up) == first
    click(check_up, "Back", "Start")
    assert text(check_up) != first


def test_a_game_without_beliefs_is_refused():
    with pytest.raises(InputError, match="There is no check-up for High Card yet"):
        CheckUp(tiny_game)


def test_the_learner_has_one_name_in_every_question():
    probes = Sitting(rage.Rules(), seed=1).moments()[0].unasked[::5]
    assert {probe.question.situation.seat for probe in probes} == {0, 2}
    assert {probe.question.situation.name for probe in probes} == {"Ada"}


def test_a_half_done_check_up_and_its_result_outlive_a_reload_a_backup_and_a_new_name():
    click(first := CheckUp(own_trumps, seed=1), "Start")
    for _ in range(3):
        click(first, *clicks_for(first.probe, "passer-takes"))
    backup, second = save_backup().content, CheckUp(own_trumps)
    assert text(second) == text(first)
    said = sit(second, "passer-takes")
    misses = read_progress().answers
    load_backup(backup)
    assert text(CheckUp(own_trumps)) == said
    choose_name("Ben")
    third = CheckUp(own_trumps)
    assert text(third).startswith(said[: said.index("Question")])
    click(third, "Back")
    sit(third, "passer-takes")
    assert read_progress().answers == misses


SAMPLE = Path(__file__).parent / "samples/kept_v1_numbered/check_ups"


def test_a_frozen_result_opens_and_a_new_check_up_leaves_it_in_the_list(cardkit_home):
    shutil.copytree(SAMPLE, cardkit_home / "kept/check_ups")
    check_up = CheckUp(own_trumps)
    said = text(check_up)
    assert "You may think: The stack goes to whoever passes." in said
    click(check_up, "New check-up", "Stop", "Open")
    assert text(check_up) == said


def test_a_result_whose_questions_were_dealt_another_way_keeps_its_score(cardkit_home):
    shutil.copytree(SAMPLE.parents[1] / "kept_v1/check_ups", cardkit_home / "kept/check_ups")
    said = text(CheckUp(own_trumps))
    assert "no longer the same" in said
    assert "Own Trumps check-up: 8 of 10 right" in said


@pytest.mark.parametrize(
    "change", [(b'"seed":1', b'"seed":2'), (b'"seat ', b'"sofa '), (b'["own_trumps/', b'["other/')]
)
def test_answers_are_never_matched_with_other_questions(cardkit_home, change):
    shutil.copytree(SAMPLE, cardkit_home / "kept/check_ups")
    (path,) = cardkit_home.glob("kept/check_ups/*/*.json")
    path.write_bytes(path.read_bytes().replace(*change))
    said = text(CheckUp(own_trumps))
    assert "no longer the same" in said
    assert re.search(r"Own Trumps check-up: \d+ of \d+ right", said)
