"""One class link holds for the whole lesson, and no work is lost on the way."""

import re

import pytest

from cardkit import rage
from cardkit.classroom.activities import ACTIVITIES
from cardkit.classroom.links import Link, read_link
from cardkit.classroom.rulings.dilemmas import SILENT
from cardkit.ui.surface import Surface
from cardkit.widgets.classroom import (
    ChanceExperiment,
    ClassTable,
    ClassTally,
    CountTheCases,
    HouseRuleTest,
    Projector,
    ReadTheRules,
    ShareLink,
    WhichBid,
)
from tests.classroom.test_classroom_widgets import fill
from tests.clicking import click, labels, shown, text

PAGES = {
    "play": ClassTable,
    "projector": Projector,
    "rulings": ReadTheRules,
    "chance": ChanceExperiment,
    "tally": ClassTally,
    "house_rule": HouseRuleTest,
}


def marked(widget, pattern):
    pages = (each._frame["html"] for each in shown(widget) if isinstance(each, Surface))
    found = re.search(pattern, "".join(pages))
    return found and found[1].replace("&amp;", "&")


def seal(widget):
    return marked(widget, r"The class's sign: ([a-z, ]+)")


def new_address(widget):
    return marked(widget, r'data-class-link="([^"]+)"')


def type_link(widget, link):
    click(widget, "Change the deal")
    fill(widget, "Link or deal code", link)


@pytest.mark.parametrize("activity", PAGES)
def test_the_pupils_seal_is_the_one_on_the_teachers_screen(activity):
    share = ShareLink(rage, activity, site="school.example")
    fill(share, "Deal code", 4711)
    assert seal(PAGES[activity](rage, link=share.address)) == seal(share)
    assert seal(PAGES[activity](rage, link="4711")) == seal(share)
    assert seal(PAGES[activity](rage, link="4712")) not in (None, seal(share))


def test_a_deal_code_typed_alone_does_not_pass_for_the_classs_deal():
    ours, alone = ClassTable(rage, link="deal=4711&players=3"), ClassTable(rage)
    type_link(alone, "4711")
    assert "Deal code 4711 · 3 players" in text(ours)
    assert "Deal code 4711 · 4 players" in text(alone)
    assert seal(ours) != seal(alone)


def test_after_a_new_game_the_footer_says_so_and_leads_back():
    table = ClassTable(rage, link="deal=4711&players=3")
    click(table, "New game")
    assert seal(table) is None
    click(table, "Deal the cards")
    assert "Not the class's deal" in text(table)
    assert f"Deal code {table._table.game.seed} " in text(table)
    click(table, "Back to the class's deal")
    assert table._table.game.restart().hands == rage.new_game(3, 4711).hands
    assert seal(table)


def test_the_parts_of_a_page_follow_one_link(monkeypatch):
    monkeypatch.setenv("QUERY_STRING", "seat=1&rules=fundex")
    first, second, third = ChanceExperiment(rage), CountTheCases(rage), WhichBid(rage)
    alone = CountTheCases(rage, link="card=B3")
    assert third._editions.rules == rage.Rules.preset("fundex")
    assert new_address(first) is None
    type_link(second, "deal=9&card=Y2&rules=amigo")
    for part in (first, second, CountTheCases(rage)):
        assert "You hold yellow 2 and play first" in text(part)
        assert new_address(part) == "game=rage&deal=9&rules=amigo&card=Y2"
    assert third._editions.rules == rage.Rules.preset("amigo")
    assert "blue 3" in text(alone)
    assert WhichBid(rage, "classic")._editions.rules == rage.Rules()


def test_the_share_page_keeps_what_the_teacher_chose(monkeypatch):
    share = ShareLink(rage, site="school.example")
    fill(share, "Activity", "chance")
    assert "players=2" in share.address
    fill(share, "Players", 3)
    fill(share, "Their turn", 2)
    share._form._rules.rules = rage.Rules.preset("fundex")
    address = share.address
    for activity in (*ACTIVITIES, "chance"):
        fill(share, "Activity", activity)
    assert share.address == address
    monkeypatch.setenv("QUERY_STRING", new_address(share))
    assert ShareLink(rage, site="school.example").address == address
    assert read_link(new_address(share), Link(rage.Rules())).seat == 1


def test_each_pupil_number_keeps_its_own_guess_and_deals():
    experiment = ChanceExperiment(rage)
    fill(experiment, "Your number", "7")
    click(experiment, "12", "Deal", "Deal")
    fill(experiment, "Your number", "8")
    assert "Guess first" in text(experiment)
    fill(experiment, "Your number", "7")
    assert "Deal 2: you" in text(experiment)


def test_two_tabs_add_to_each_others_work():
    left, right = ClassTally(rage), ClassTally(rage)
    for tab, typed in ((left, "15 17"), (right, "1"), (right, "15 17 12"), (left, "15 17 9")):
        fill(tab, "Each pupil", typed)
    assert ClassTally(rage)._typed.value == "15 17 12 9"

    left, right = ReadTheRules(rage), ReadTheRules(rage)
    click(left, SILENT, "Next case", SILENT)
    click(right, "Nobody")
    assert "Case 1 of" in text(right)
    assert ReadTheRules(rage)._answers == {0: "Nobody", 1: SILENT}

    left, right = ChanceExperiment(rage), ChanceExperiment(rage)
    for tab, number in ((left, "7"), (right, "8")):
        fill(tab, "Your number", number)
        click(tab, "12", "Deal")
    click(left, "Deal")
    assert left._number.value == "7"
    assert {n: each["deals"] for n, each in ChanceExperiment(rage)._pupils.items()} == {
        "7": 2,
        "8": 1,
    }

    left, right = CountTheCases(rage), CountTheCases(rage)
    click(left, "I win", "I do not win", "I win")
    click(right, "I win")
    assert CountTheCases(rage)._sorted == 3
    assert labels(right) == labels(left)
