"""Practice: five questions and an ending, leaning towards what was missed."""

import shutil
from datetime import date, timedelta
from itertools import islice
from pathlib import Path

import pytest

from cardkit import own_trumps, rage
from cardkit.learn.check_up.contract import Form
from cardkit.learn.check_up.practice import draw, extra_weight
from cardkit.learn.check_up.probes import beliefs_of
from cardkit.learn.course.progress import FirstAnswer, read_progress, record_answer
from cardkit.widgets import Practice
from tests.clicking import click, labels, text
from tests.sitting import clicks_for

TODAY = date(2026, 3, 1)


@pytest.mark.parametrize("game", [rage, own_trumps])
def test_five_different_questions_and_then_an_ending(game):
    practice, asked = Practice(game), set()
    click(practice, "Start")
    for button in ["Next"] * 4 + ["Done"]:
        asked.add(practice.series.probe)
        click(practice, *clicks_for(practice.series.probe), button)
    assert len(asked) == 5
    assert "Every one right first time!" in text(practice)
    assert labels(practice) == ["Five more"]


def test_only_the_first_answer_counts_and_its_rule_is_named_at_the_end():
    practice = Practice(rage, seed=1)
    click(practice, "Start")
    probe = practice.series.probe
    belief = next(iter(probe.astray))
    click(practice, *clicks_for(probe, belief.name), "Show me", "Next", "Stop")
    assert "0 of 1 right first time To remember:" in text(practice)
    assert [answer.right for answer in read_progress().answers[belief.rule]] == [False]


def test_a_reload_returns_to_the_same_question_until_the_five_are_over():
    click(practice := Practice(own_trumps), "Start")
    probe = practice.series.probe
    click(practice, *clicks_for(probe, next(iter(probe.astray)).name), "Show me", "Next")
    asked = {probe.number}
    for button in ["Next"] * 3 + ["Done"]:
        before, practice = text(practice), Practice(own_trumps)
        assert text(practice) == before
        asked.add(practice.series.probe.number)
        click(practice, *clicks_for(practice.series.probe), button)
    assert len(asked) == 5
    assert "4 of 5 right first time To remember:" in text(practice)
    assert labels(Practice(own_trumps)) == ["Start"]


@pytest.fixture
def frozen(cardkit_home):
    """Rage's classic rules and seed 1, with two questions answered."""
    shutil.copytree(Path(__file__).parent / "samples/kept_v1_practice", cardkit_home / "kept")
    return next(cardkit_home.glob("kept/practice/*.json"))


def test_a_frozen_place_opens_unless_other_questions_are_wanted_or_it_was_stopped(frozen):
    assert labels(Practice(rage, seed=2)) == labels(Practice(rage, "amigo")) == ["Start"]
    click(practice := Practice(rage), "Stop")
    assert "1 of 2 right first time" in text(practice)
    assert labels(Practice(rage)) == ["Start"]


def test_a_damaged_place_is_named_and_stops_nothing(frozen):
    frozen.write_bytes(frozen.read_bytes().replace(b'["rage.', b'["gone.'))
    practice = Practice(rage)
    assert "is damaged" in text(practice)
    click(practice, "Start")


@pytest.mark.slow
def test_a_missed_rule_comes_up_more_often():
    def times_asked():
        firsts = (islice(draw(rage.Rules(), seed), 3) for seed in range(6))
        return sum(probe.topic.form is Form.NEXT for three in firsts for probe in three)

    record_answer([belief.rule for belief in beliefs_of(rage)], right=True)
    usual = times_asked()
    record_answer(["rage.next-lead"], right=False)
    assert times_asked() >= usual + 4


def test_a_miss_fades_with_time_and_with_right_answers():
    def weight(*answers):
        given = [FirstAnswer(TODAY - timedelta(days), right) for days, right in answers]
        return extra_weight(given, TODAY)

    assert weight((0, False)) == 2 * weight((30, False)) == 2 * weight((0, False), (0, True))
    assert weight((0, True)) == 0


def test_a_beginner_is_mostly_asked_what_they_have_met():
    record_answer(["rage.win-led", "rage.win-trump", "rage.next-lead"], right=True)
    asked = [probe.topic.form for seed in range(4) for probe in islice(draw(rage.Rules(), seed), 5)]
    assert asked.count(Form.TAKER) + asked.count(Form.NEXT) >= 13
