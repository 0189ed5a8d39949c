"""Class work outlives a reload, another link, a second tab, a backup and "Start again"."""

import json
import re
import shutil
from pathlib import Path

import pytest

from cardkit import rage
from cardkit.classroom.rulings.dilemmas import SILENT
from cardkit.files import shelf
from cardkit.files.backup import load_backup, save_backup
from cardkit.files.kept import everything
from cardkit.widgets.classroom import (
    ChanceExperiment,
    ClassTally,
    CountTheCases,
    HandIn,
    HouseRuleTest,
    Projector,
    ReadTheRules,
)
from tests.classroom.pupils import do_homework
from tests.classroom.test_classroom_widgets import fill
from tests.clicking import click, labels, text

SAMPLES = Path(__file__).parent / "samples"
# The first steps, words that they bring up, and a later step.
WORK = {
    ReadTheRules: ([SILENT, "Next case", SILENT], "Case 2 of 5", "Next case"),
    ChanceExperiment: ([("Your number", "7"), "12", "Deal", "Deal"], "Deal 2: you", "Deal"),
    CountTheCases: (["I win", "I do not win"], "a higher red 6 0", "I win"),
    ClassTally: ([("Each pupil", "15 17")], "won 32 of 40", ("Each pupil", "15 17 9")),
    HouseRuleTest: (
        ["Points for a made 0: lower"],
        "made 0 (usually 10)",
        "Points for a made 0: lower",
    ),
    Projector: (["2", "3"], "Ben bids 3", "1"),
}


def do(widget, *steps):
    for step in steps:
        click(widget, step) if isinstance(step, str) else fill(widget, *step)
    return widget


def worked_on(kind, link="7"):
    return do(kind(rage, link=link), *WORK[kind][0])


def has_work(widget):
    return WORK[type(widget)][1] in text(widget)


@pytest.mark.parametrize("kind", WORK)
def test_work_is_kept_by_link_and_opening_a_page_keeps_nothing(kind):
    assert not has_work(kind(rage, link="7"))
    assert list(everything()) == []
    worked_on(kind)
    assert (has_work(kind(rage, link="7")), has_work(kind(rage, link="8"))) == (True, False)


def test_no_links_work_is_dropped_to_make_room():
    for deal in range(1, 13):
        worked_on(ClassTally, str(deal))
    assert has_work(ClassTally(rage, link="1"))
    assert next(everything()).title == "The class's tallies, deal code 12: 15 17"


def test_links_to_the_same_cards_share_their_work():
    worked_on(ReadTheRules, "deal=7&players=4")
    assert has_work(ReadTheRules(rage, link="deal=7&exit_question=1"))


@pytest.mark.parametrize("kind", WORK)
def test_starting_again_can_be_undone_after_a_reload(kind):
    click(cleared := worked_on(kind), "Start again")
    assert not has_work(cleared)
    reloaded = kind(rage, link="7")
    assert not has_work(reloaded)
    click(reloaded, "Bring it back")
    assert has_work(reloaded)
    assert has_work(kind(rage, link="7"))


def test_after_new_work_has_begun_the_earlier_work_is_in_a_list():
    click(tally := worked_on(ClassTally), "Start again")
    fill(tally, "Each pupil", "9")
    assert "Bring it back" not in labels(tally)
    click(tally, "Earlier work", "Open")
    assert has_work(tally)
    click(tally, "Earlier work")
    assert "deal code 7: 9" in text(tally)
    click(tally, "Delete", "Delete for good")
    assert "Earlier work" not in labels(tally)
    assert has_work(ClassTally(rage, link="7"))


def test_the_box_keeps_its_place_when_typing_ends_the_offer_to_bring_work_back():
    click(tally := worked_on(ClassTally), "Start again")
    before = tally.children
    fill(tally, "Each pupil", "9")
    assert tally.children == before


def reload(*page):
    for each in page:
        each.close()
    return ChanceExperiment(rage), CountTheCases(rage)


def test_the_parts_of_a_page_are_cleared_together_and_come_back_together(monkeypatch):
    monkeypatch.setenv("QUERY_STRING", "deal=7")
    page = [do(part, *WORK[type(part)][0]) for part in reload()]
    click(page[0], "Start again")
    assert list(map(has_work, page)) == [False, False]
    page = reload(*page)
    click(page[1], "Bring it back")
    assert list(map(has_work, page)) == [True, True]

    click(page[0], "Start again")
    do(page[0], ("Your number", "8"), "12", "Deal", "Deal", "Start again", "Bring it back")
    assert list(map(has_work, page)) == [True, False], "The second pair had not begun to count."


@pytest.mark.parametrize(
    ("kind", "lesson"), [(ReadTheRules, 1), (CountTheCases, 2), (HouseRuleTest, 3)]
)
def test_the_next_pair_is_not_shown_the_last_pairs_name_code_or_score(kind, lesson, monkeypatch):
    monkeypatch.setenv("QUERY_STRING", "deal=7")
    activity, exit_question = worked_on(kind, None), HandIn(rage, exit_question=lesson)
    code = do_homework(exit_question, "Zoë and Sam")
    click(activity, "Start again")
    for page in (exit_question, HandIn(rage, exit_question=lesson)):
        assert not re.search("Zoë|CKIT|You got", text(page))
    click(activity, "Bring it back")
    assert exit_question.code == code


@pytest.mark.parametrize("kind", WORK)
def test_a_backup_never_undoes_later_work(kind):
    widget = worked_on(kind)
    backup = save_backup().content
    do(widget, WORK[kind][2])
    later = text(kind(rage, link="7"))
    load_backup(backup)
    assert text(kind(rage, link="7")) == later
    click(widget, "Start again")
    load_backup(backup)
    assert not has_work(kind(rage, link="7"))


def test_two_tabs_add_to_each_others_answers():
    left, right = ReadTheRules(rage), ReadTheRules(rage)
    click(left, SILENT, "Next case", SILENT)
    click(right, "Nobody")
    assert "Case 1 of" in text(right)
    assert "Well read" in text(do(ReadTheRules(rage), "Next case"))

    left, right = ChanceExperiment(rage), ChanceExperiment(rage)
    do(left, ("Your number", "7"), "12", "Deal")
    do(right, ("Your number", "8"), "12", "Deal")
    assert "Deal 2: you" in text(do(left, "Deal"))
    assert "Deal 1: you" in text(do(ChanceExperiment(rage), ("Your number", "8")))

    left, right = CountTheCases(rage), CountTheCases(rage)
    click(left, "I win", "I do not win", "I win")
    assert "a higher red 6 0" in text(do(right, "I win"))


def test_where_two_tabs_typed_other_tallies_both_are_kept():
    left, right = ClassTally(rage), ClassTally(rage)
    fill(left, "Each pupil", "15 17")
    fill(right, "Each pupil", "9")
    assert not has_work(ClassTally(rage))
    click(right, "Earlier work", "Open")
    assert has_work(ClassTally(rage))


def put_sample(name):
    whole = json.loads((SAMPLES / name).read_bytes())
    path = shelf.path_of(whole["kind"], whole["key"])
    path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(SAMPLES / name, path)
    return path, whole


KEPT_SAMPLES = {
    "kept_rulings_v1.json": ReadTheRules,
    "kept_chance_v1.json": ChanceExperiment,
    "kept_count_v1.json": CountTheCases,
    "kept_tallies_v1.json": ClassTally,
    "kept_house_rule_v1.json": HouseRuleTest,
    "kept_projector_v1.json": Projector,
}


@pytest.mark.parametrize(("name", "kind"), KEPT_SAMPLES.items())
def test_a_frozen_sample_opens(name, kind):
    put_sample(name)
    assert has_work(kind(rage, link="7"))


@pytest.mark.parametrize(("name", "kind"), KEPT_SAMPLES.items())
def test_misshapen_work_is_named_and_never_lost(name, kind):
    path, whole = put_sample(name)
    for field in whole["data"]:
        path.write_text(json.dumps(whole | {"data": whole["data"] | {field: [[1]]}}), "utf-8")
        assert "is damaged" in text(widget := kind(rage, link="7"))
    damaged = path.read_bytes()
    assert has_work(do(widget, *WORK[kind][0]))
    assert damaged in [each.read_bytes() for each in path.parent.iterdir()]


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("kept_rulings_v1.json", {"at": 9}),
        ("kept_rulings_v1.json", {"rulings": {"2": 7}}),
        ("kept_count_v1.json", {"sorted": -1}),
        ("kept_projector_v1.json", {"moves": ["R99"]}),
    ],
)
def test_work_that_does_not_fit_the_cards_is_put_aside(name, change):
    path, whole = put_sample(name)
    path.write_text(json.dumps(whole | {"data": whole["data"] | change}), "utf-8")
    assert "does not fit these cards" in text(widget := KEPT_SAMPLES[name](rage, link="7"))
    assert "Earlier work" in labels(widget)


def put_released(cardkit_home, name, content):
    (cardkit_home / "classwork").mkdir(parents=True)
    (cardkit_home / f"classwork/{name}.json").write_bytes(content)


def test_the_first_releases_projector_opens_whole(cardkit_home):
    put_released(cardkit_home, "projector", (SAMPLES / "projector_v1.json").read_bytes())
    assert list(map(str, Projector(rage, link="deal=7").game.moves)) == ["bid 2", "bid 3"]


def test_the_second_releases_lines_open_whole(cardkit_home):
    put_released(cardkit_home, "projector", (SAMPLES / "projector_lines_v1.json").read_bytes())
    shown = text(Projector(rage, link="deal=7&hand_sizes=2.1"))
    assert re.findall(r"Bid (\d): Ben scores", shown) == ["0", "1", "2"]


def test_every_pupil_and_link_of_the_second_release_opens(cardkit_home):
    put_released(cardkit_home, "chance", (SAMPLES / "chance_pupils_v1.json").read_bytes())
    experiment = ChanceExperiment(rage, link="deal=7&players=2&card=R9&trump=G5")
    assert "Deal 1: you" in text(experiment)
    assert has_work(do(experiment, ("Your number", "7")))
    assert has_work(ChanceExperiment(rage, link="deal=9&players=3"))
    assert len(list(everything())) == 2, "A link that was started again holds nothing."
