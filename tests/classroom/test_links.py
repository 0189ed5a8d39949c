from dataclasses import replace
from urllib.parse import urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardkit import InputError, own_trumps, rage
from cardkit.classroom.links import Link, read_link
from cardkit.core.options import options
from cardkit.files.addresses import LONGEST, read_site
from tests.playing import GAMES, rule_sets

PLAIN = Link(rage.Rules())


@given(st.data())
def test_any_link_reads_back_as_it_was_written(data):
    game = data.draw(
        st.sampled_from([each for each in GAMES if each.package.startswith("cardkit.")])
    )
    rules = data.draw(rule_sets(game))
    players = data.draw(st.sampled_from(game.player_counts(rules)))
    card, trump = (data.draw(st.none() | st.sampled_from(game.deck(rules))) for _ in range(2))
    link = Link(rules, data.draw(st.integers(0, 2**32 - 1)), players, card, trump, players - 1)
    assert (
        read_link(link.address("school.example", "play"), Link(rage.Rules(mad_points=-1))) == link
    )


def test_a_link_that_was_handed_out_keeps_its_meaning():
    link = read_link(
        "game=rage&deal=4711&players=3&rules=fundex&hand_sizes=3.2.1&sweep_doubles=yes", PLAIN
    )
    rules = rage.Rules.preset("fundex").replace(hand_sizes=[3, 2, 1], sweep_doubles=True)
    assert link.new_game() == rage.new_game(3, 4711, rules)
    assert read_link("game=own_trumps&deal=7", PLAIN).new_game() == own_trumps.new_game(seed=7)


@pytest.mark.parametrize(
    "text",
    [
        " 7\n",
        "deal=7",
        "?deal=7&",
        "deal=%37",
        "https://school.example/classroom/play.html?game=rage&amp;deal=7#top",
        "deal=7&utm_source=mail&authuser=0&token=abc",
        "deal=7&mc_cid=1f&mc_eid=2&mc_cid=3&__class__=1",
        "https://school.example/play.html?deal=7?mc_cid=1f",
        "deal=7.",
        "deal=7.&mc_cid=1f",
        "7.",
        "deal=7&deal=7",
        "(https://school.example/play.html?deal=7).",
        "<https://school.example/play.html?deal=7>,",
        "“https://school.example/play.html?deal=7”",
        "deal=7%E2%80%9D",
        "#7",
        "**https://school.example/play.html?deal=7**",
        "\u200ehttps://school.example/play.html?game=rage&\u200bdeal=7\u200e",
        "https://school.example/play.html?\r\nga\nme=rage& deal=7",
        "https://mail.example/?url=https%3A%2F%2Fschool.example%2Fplay.html%3Fdeal%3D7&data=05",
        "https://docs.example/url?q=https://school.example/play.html?deal%3D7&sa=D",
    ],
)
def test_links_as_they_arrive(text):
    assert read_link(text, PLAIN) == replace(PLAIN, code=7)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("game=os", "no game 'os'"),
        ("game=cardkit.rage", "Did you mean 'rage'"),
        ("deal=6*7", "whole number"),
        ("deal=", "whole number"),
        ("deal=4294967296", "nearest is 4294967295"),
        ("deal=1&deal=2", "'deal' twice"),
        ("players=12", "nearest is 11"),
        ("rules=fundx", "Did you mean 'fundex'"),
        ("mis_points=0", "Did you mean 'miss_points'"),
        ("Deal=7", "Did you mean 'deal'"),
        ("deal=7&playe", "Did you mean 'players'"),
        ("https://mail.example/safe?url=x", "holds no deal"),
        ("lessons=1.x", "A lesson must be"),
        ("exit_question=4", "nearest is 3"),
        ("miss_points=5", "Did you mean -5"),
        ("sweep_doubles=True", "'yes' and 'no'"),
        ("hand_sizes=" + "1." * 100 + "1", "1 to 100 numbers"),
        ("game=own_trumps&miss_points=0", "no setting"),
        ("card=R99", "nearest is R15"),
        ("players=3&seat=3", "nearest is 2"),
        ("https://school.example/play.html", "holds no deal"),
        ("deal=" + "1" * LONGEST, "at most 2000"),
        (b"deal=7", "A link is text"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_link_is_refused_with_its_cause(text, says):
    with pytest.raises(InputError, match=says):
        read_link(text, PLAIN)


KEYS = ["game", "deal", "players", "rules", "card", "trump", "seat", "rounds", "lessons"]
KEYS += [option.name for option in options(rage.Rules)]
VALUES = st.one_of(
    st.text(),
    st.integers(-20, 20).map(str),
    st.sampled_from(["rage", "own_trumps", "amigo", "yes", "R7", "wild", "3.2", "²", "9" * 99]),
)


@settings(max_examples=600)
@given(st.text() | st.lists(st.tuples(st.sampled_from(KEYS), VALUES), max_size=4).map(urlencode))
def test_whatever_a_link_holds_it_is_read_or_refused(text):
    try:
        link = read_link(text, PLAIN)
    except InputError:
        return
    assert read_link(link.query, PLAIN) == link


@pytest.mark.parametrize(
    "site",
    ["javascript:alert(1)", "file:///etc", "https://", "https://a b/", "http://[", "a" * 301, 7],
    ids=lambda value: str(value)[:30],
)
def test_only_a_web_address_is_a_site(site):
    with pytest.raises(InputError, match="not a site's address"):
        read_site(site)


def test_any_page_of_the_site_gives_its_root():
    page = "https://school.example/our cards/classroom/share.html?deal=1"
    assert read_site(page) == "https://school.example/our%20cards/"
