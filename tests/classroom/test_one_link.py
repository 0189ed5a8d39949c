"""One class link holds for the whole lesson, and no work is lost on the way."""

import re
from html import unescape

import pytest

from cardkit import rage
from cardkit.classroom.activities import ACTIVITIES
from cardkit.classroom.links import Link, read_link
from cardkit.widgets import Table
from cardkit.widgets.classroom import (
    ChanceExperiment,
    ClassTable,
    ClassTally,
    CountTheCases,
    HandIn,
    HouseRuleTest,
    Marks,
    Projector,
    ReadTheRules,
    ShareLink,
    WhichBid,
)
from tests.classroom.test_classroom_widgets import fill
from tests.clicking import click, control, html, shown, text

PAGES = {
    "play": ClassTable,
    "projector": Projector,
    "rulings": ReadTheRules,
    "chance": ChanceExperiment,
    "tally": ClassTally,
    "house_rule": HouseRuleTest,
}


def marked(widget, pattern):
    found = re.search(pattern, html(widget))
    return found and found[1].replace("&amp;", "&")


def seal(widget):
    return marked(widget, r"The class's sign: ([a-z, ]+)")


def new_address(widget):
    return marked(widget, r'data-class-link="([^"]+)"')


def edition(widget):
    return marked(widget, r'aria-pressed="true">(\w+)<')


def game_on(class_table):
    return next(each for each in shown(class_table) if isinstance(each, Table)).game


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
    click(table, "Play now")
    assert "Not the class's deal" in text(table)
    assert f"Deal code {game_on(table).seed} " in text(table)
    click(table, "Back to the class's deal")
    assert game_on(table).restart().hands == rage.new_game(3, 4711).hands
    assert seal(table)


def test_the_parts_of_a_page_follow_one_link(monkeypatch):
    monkeypatch.setenv("QUERY_STRING", "seat=1&rules=fundex")
    first, second, third = ChanceExperiment(rage), CountTheCases(rage), WhichBid(rage)
    alone = CountTheCases(rage, link="card=B3")
    assert edition(third) == "Fundex"
    assert new_address(first) is None
    type_link(second, "deal=9&card=Y2&rules=amigo")
    for part in (first, second, CountTheCases(rage)):
        assert "You hold yellow 2 and play first" in text(part)
        assert new_address(part) == "game=rage&deal=9&rules=amigo&card=Y2"
    assert edition(third) == "Amigo"
    assert "blue 3" in text(alone)
    assert edition(WhichBid(rage, "classic")) == "Classic"


def test_the_share_page_keeps_what_the_teacher_chose(monkeypatch):
    share = ShareLink(rage, site="school.example")
    fill(share, "Activity", "chance")
    assert "players=2" in share.address
    fill(share, "Players", 3)
    fill(share, "Their turn", 2)
    fill(share, "Rules", "fundex")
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


def share_page(monkeypatch, query):
    monkeypatch.setenv("QUERY_STRING", query)
    return ShareLink(rage, site="school.example")


@pytest.mark.parametrize("first", ACTIVITIES)
def test_a_bookmark_hands_on_nothing_that_the_teacher_did_not_choose(first, monkeypatch):
    fill(share := share_page(monkeypatch, ""), "Deal code", 7)
    fill(share, "Activity", first)
    bookmark = new_address(share)
    assert "players" not in bookmark
    fresh, bookmarked = share_page(monkeypatch, "deal=7"), share_page(monkeypatch, bookmark)
    assert bookmarked.address == share.address
    for second in ACTIVITIES:
        fill(bookmarked, "Activity", second)
        fill(fresh, "Activity", second)
        assert bookmarked.address == fresh.address


@pytest.mark.parametrize(
    "bookmark",
    [
        "game=rage&deal=7&players=4&rules=fundex&activity=rulings",
        "game=rage&deal=7&players=4&rules=classic&activity=house_rule",
        "game=rage&deal=7&players=4&rules=classic&activity=play",
    ],
)
def test_after_a_released_bookmark_lesson_2_has_the_plans_chance(bookmark, monkeypatch):
    share = share_page(monkeypatch, bookmark)
    assert "players" not in new_address(share)
    fill(share, "Activity", "chance")
    assert "players=2&rules=classic" in share.address
    click(tally := ClassTally(rage, link=share.address), "Show the exact chance")
    assert "about 78%" in text(tally)


def test_a_hidden_choice_is_not_in_the_link_and_cannot_spoil_it(monkeypatch):
    share = share_page(monkeypatch, "rules=fundex&deal=7")
    fill(share, "Players", 99)
    fill(share, "Activity", "rulings")
    assert share.address.endswith("rulings.html?game=rage&deal=7&rules=classic")


def test_a_released_link_keeps_its_meaning_but_next_gets_no_hidden_players(monkeypatch):
    monkeypatch.setenv("QUERY_STRING", "game=rage&deal=7&players=4&rules=classic")
    assert "4 players, one card each" in text(chance := ChanceExperiment(rage))
    assert new_address(chance) is None
    assert new_address(ReadTheRules(rage)) == "game=rage&deal=7&rules=classic"


@pytest.mark.parametrize("activity", ["rulings", "chance", "tally", "house_rule"])
def test_the_share_pages_links_open_the_marks_of_the_lesson(activity, monkeypatch):
    fill(share := share_page(monkeypatch, "deal=7"), "Activity", activity)
    pupil = HandIn(rage, exit_question=ACTIVITIES[activity].lesson, link=share.address)
    title = repr(pupil).removeprefix("Homework to hand in. ")
    for query in (new_address(share), marked(share, r'href="([^"]+)"[^>]*>mark the exit')):
        assert title in text(marks := Marks(rage, link=query))
        assert "Deal code 7" in text(marks)
        assert seal(marks) in (None, seal(share))


def test_the_share_page_hands_on_its_lesson_before_it_knows_the_site():
    fill(share := ShareLink(rage), "Activity", "rulings")
    assert "exit_question=1" in new_address(share)


def test_lesson_twos_link_leads_the_teacher_to_the_tallies_of_the_same_hand():
    share = ShareLink(rage, "chance", site="school.example")
    control(share, "The pupils' card").value = "B3"
    found = re.search(r'href="([^"]*)"[^>]*>the class', html(share))
    assert unescape(found[1]) == share.address.replace("chance.html", "tally.html")
