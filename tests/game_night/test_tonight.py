"""Play tonight, from the open box to the links at the end."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardkit import own_trumps, rage
from cardkit.core.descriptor import shipped_games
from cardkit.files.box import choose_rules, my_rules
from cardkit.widgets import Referee, Table, Tonight
from tests.clicking import click, labels, settle, text
from tests.playing import rule_sets
from tests.sitting import TONIGHT


@pytest.mark.parametrize(("count", "name"), [(12, "classic"), (14, "fundex"), (16, "amigo")])
def test_the_count_tells_the_box_and_it_carries_through(count, name):
    tonight = Tonight(rage)
    stable = repr(tonight), tonight._still()
    click(tonight, f"{count} cards", "A round")
    assert my_rules(rage) == tonight._inner.game.rules == rage.Rules.preset(name)
    click(tonight, "Play!")
    assert f"{name.title()} rules" in text(tonight)
    assert Referee(rage)._editions.rules == Table(rage)._start.rules == my_rules(rage)
    assert (repr(Tonight(rage)), Tonight(rage)._still()) == stable


def test_a_box_that_has_lost_a_card_keeps_its_editions_rules():
    tonight = Tonight(rage)
    click(tonight, "16 cards", "Another number", "One fewer Mad")
    assert my_rules(rage) == rage.Rules.preset("amigo").replace(mad_cards=2)
    assert "15 action cards, 111 cards in all, for 3 to 8 players" in text(tonight)
    click(tonight, "Classic")
    assert my_rules(rage) == rage.Rules(change_cards=4, out_cards=4, bonus_cards=3)
    click(tonight, "One fewer Mad", "One fewer Mad")
    assert "One fewer Mad" not in labels(tonight)


def test_a_damaged_box_file_is_reported_and_the_choice_still_holds(cardkit_home):
    cardkit_home.mkdir(exist_ok=True)
    (cardkit_home / "box.json").write_text("{")
    tonight = Tonight(rage)
    click(tonight, "14 cards")
    assert "is damaged" in text(tonight)
    click(tonight, "Play!")
    assert "Fundex rules" in text(tonight)
    assert (cardkit_home / "box.json").read_text() == "{"


@pytest.mark.parametrize("game", shipped_games(), ids=lambda game: game.name)
def test_the_six_puzzles_are_solved_by_clicking(game):
    tonight = Tonight(game)
    click(tonight, "Puzzles")
    for clicks in TONIGHT[game.name]:
        assert "Next" not in labels(tonight)
        assert any(not answer.right for answer in tonight._inner.answers())
        click(tonight, *clicks)
        settle(tonight)
        assert "Yes!" in text(tonight)
        click(tonight, "Next")
    assert [len(hand) for hand in tonight._inner.game.hands] == [3, 3, 3]


@pytest.mark.parametrize(
    ("box", "skips", "right"),
    [
        ("12 cards", 3, ["play a Wild as green 16"]),
        ("16 cards", 3, ["play a Wild as green 15", "play a Wild as green 16"]),
        ("12 cards", 5, ["2"]),
        ("14 cards", 5, ["7"]),
    ],
)
def test_the_puzzles_follow_the_box(box, skips, right):
    tonight = Tonight(rage)
    click(tonight, box, "Puzzles", *["Skip"] * skips)
    assert [answer.label for answer in tonight._inner.answers() if answer.right] == right
    assert "just here" not in text(tonight)


def test_an_ordinary_deck_is_explained():
    said = text(Tonight(own_trumps))
    assert "green 6 ♣ clubs" in said
    assert "red 14 ace" in said


@pytest.mark.parametrize("game", shipped_games(), ids=lambda game: game.name)
@settings(max_examples=4, deadline=None)
@given(data=st.data())
def test_every_page_opens_under_any_house_rules(game, data):
    choose_rules(data.draw(rule_sets(game)))
    tonight = Tonight(game)
    click(tonight, "Set up", "Next", *["Skip"] * 7)
    assert "You are ready" in text(tonight)


@pytest.mark.parametrize("game", [rage, own_trumps])
def test_the_learner_is_the_same_player_in_every_puzzle(game):
    tonight = Tonight(game)
    click(tonight, "Puzzles")
    for _ in tonight._titles:
        assert tonight._inner._question.situation.name == "Ada"
        click(tonight, "Skip")
