"""The projector takes suggestions from the room, and goes on where it was after a reload."""

import random
import re
from pathlib import Path

import nbformat
import pytest

from cardkit import InputError, own_trumps, rage
from cardkit.core.descriptor import describe
from cardkit.play.sandbox.codes import to_code
from cardkit.widgets.classroom import Projector
from tests.clicking import click, labels, text

ROOT = Path(__file__).parents[2]
DUCK = rage.position(["R8 R12 wild", "R9 B1 B2"], "G5", bids=[0, 1], leader=1).play("R9")


def test_a_click_plays_a_card_for_its_seat_and_the_clicker_goes_on_from_there():
    projector = Projector(DUCK, at=1)
    click(projector, "red 12", "Wild", "Blue", "16", "Next", "Reveal")
    assert list(map(str, projector.game.moves))[:3] == ["R9", "R12", "wild=B16"]
    assert projector.game.tricks_taken == (2, 0)


@pytest.mark.parametrize(
    ("card", "says"),
    [("Wild", "you must play red. In your hand"), ("blue 1", "It is Ada's turn, not Ben's")],
)
def test_a_card_that_may_not_be_played_shows_the_room_why(card, says):
    projector = Projector(DUCK, at=1)
    click(projector, card)
    assert says in text(projector)
    assert projector.game == DUCK
    assert not any("enege" in label for label in labels(projector))


def test_the_favourite_is_played_against_the_runner_up():
    projector = Projector(DUCK, at=1)
    click(projector, "Ask which card", "5 more for Red 12", "red 8", "Wild", "red 8")
    assert "What should Ada play?" in text(projector)
    assert "Red 8 2" in text(projector)
    click(projector, "Play them out")
    assert projector.game == DUCK.play("R12")
    assert "Red 12: Ada scores -" in text(projector)
    assert "Red 8: Ada scores 10" in text(projector)
    click(projector, "Show the other line")
    assert projector.game == DUCK.play("R8")


THREE_WAYS = rage.position(["R2 R8 R12 R14", "R9 B1 B2 B3"], "G5", bids=[0, 1], leader=1).play("R9")


def scored(projector):
    return re.findall(r"Red (\d+): Ada scores", text(projector))


def test_three_suggestions_stand_side_by_side_and_a_fourth_loses_none():
    projector = Projector(THREE_WAYS, at=1)
    click(projector, "red 12", "Back", "red 2", "Back", "red 8")
    assert scored(projector) == ["12", "2", "8"]
    for card in ("R12", "R2", "R8"):
        click(projector, "Show the next line")
        assert projector.game == THREE_WAYS.play(card)
    click(projector, "Back", "red 2", "Back", "red 14")
    assert scored(projector) == ["2", "8", "14"]
    assert "3 of 4" in text(projector)
    click(projector, "Show the next line")
    assert (projector.game, scored(projector)) == (THREE_WAYS.play("R12"), ["12", "2", "8"])


def test_a_ballot_plays_out_the_three_with_the_most_votes():
    projector = Projector(THREE_WAYS, at=1)
    click(projector, "Ask which card", "red 8", "5 more for Red 14", "red 12", "red 12")
    click(projector, "Play them out")
    assert scored(projector) == ["14", "12", "8"]


def test_the_suggestions_outlive_a_reload():
    link = f"position={to_code(THREE_WAYS)}"
    projector = Projector(rage, link=link)
    click(projector, "red 12", "Back", "red 2", "Back", "red 8", "Show the next line")
    again = Projector(rage, link=link)
    assert (again.game, text(again)) == (THREE_WAYS.play("R12"), text(projector))
    click(again, "Back")
    click(again := Projector(rage, link=link), "red 14")
    click(again := Projector(rage, link=link), "Show the next line")
    assert (scored(again), "3 of 4" in text(again)) == (["12", "2", "8"], True)


def test_with_many_moves_the_room_suggests_them():
    projector = Projector(own_trumps, link="deal=3")
    first, second = projector.game.legal_moves()[:2]
    click(projector, "Hands closed", "Ask which card")
    assert "Play them out" not in labels(projector)
    click(projector, first.cards[0].name, second.cards[0].name, second.cards[0].name)
    click(projector, "Play them out")
    assert projector.game.moves == (second,)


def test_only_a_line_that_the_class_has_seen_is_set_beside_another():
    unseen, seen = Projector(DUCK, at=1), Projector(DUCK, at=1)
    click(unseen, "red 12")
    click(seen, "red 8", "Back", "red 12")
    assert ["Show the other line" in labels(each) for each in (unseen, seen)] == [False, True]


def demonstration():
    cells = nbformat.read(ROOT / "notebooks/classroom/what_if.ipynb", 4).cells
    names = {}
    for cell in (cell for cell in cells if cell.cell_type == "code"):
        last = cell.source.splitlines()[-1]
        exec(cell.source, names)
        if last.startswith("Projector"):
            yield eval(last, names)


def test_in_the_demonstration_one_changed_card_changes_each_answer():
    trick, card, bid, _ = demonstration()
    click(trick, "Ask the class", "Reveal")
    assert "Ada takes the trick" in text(trick)
    click(trick, "Change the cards", "Cleo's hand: blue 15", "Green", "green 0")
    click(trick, "Show these cards", "Ask the class", "Reveal")
    assert "Cleo takes the trick" in text(trick)

    click(card, "Ask which card", "Play them out")
    assert "Green 15: Ada scores -3" in text(card)
    assert "Blue 12: Ada scores 11" in text(card)
    click(card, "Back", "Change the cards", "Cleo's hand: blue 7", "Wild", "Show these cards")
    click(card, "Ask which card", "Play them out")
    assert "Green 15: Ada scores 11" in text(card)
    assert "Blue 12: Ada scores -5" in text(card)

    click(bid, "Ask which bid", "Play them out")
    assert "Bid 0: Ada scores -4" in text(bid)
    assert "Bid 1: Ada scores 11" in text(bid)
    click(bid, "Back", "Change the cards", "Ada's hand: green 14", "Blue", "blue 4")
    click(bid, "Show these cards", "Ask which bid", "Play them out")
    assert "Bid 0: Ada scores 10" in text(bid)
    assert "Bid 1: Ada scores -5" in text(bid)


def sure_of(projector):
    """Each marked card, with its mark."""
    return {card: mark for mark, card in re.findall(r"([-+]\d+) ([a-z]+ \d+)", text(projector))}


def test_best_play_marks_the_open_cards_and_plays_the_line_that_it_promises():
    *_, sure = demonstration()
    assert sure_of(sure) == {}
    click(sure, "Ask which card", "Best play")
    assert sure_of(sure) == {"red 1": "+12", "red 15": "-2", "green 4": "-2"}
    click(sure, "Hands closed")
    assert not {"Best play", "Play the best line"} & set(labels(sure))
    click(sure, "Hands open", "Play the best line")
    assert list(map(str, sure.game.moves)) == ["R1"]
    while not sure.game.is_over:
        click(sure, "Reveal" if "Reveal" in labels(sure) else "Next")
    assert sure.game.scores[0] == 12
    click(sure, "Start again", "Change the cards", "Ben's hand: blue 6", "Green", "green 6")
    click(sure, "Show these cards", "Best play")
    assert sure_of(sure) == {"red 1": "-5", "red 15": "+12", "green 4": "-4"}


def test_best_play_says_when_a_deal_is_out_of_reach():
    projector = Projector(rage, link="deal=7&players=4")
    click(projector, "Best play")
    assert "40 cards are too many" in text(projector)
    assert "Play the best line" not in labels(projector)


def change_trump(projector):
    trump = next(label for label in labels(projector) if label.startswith("Trump: "))
    click(projector, trump, "No trump", "Show these cards")


def test_changed_cards_are_not_called_the_deal_and_there_is_a_way_back():
    dealt, given = Projector(rage, link="deal=7"), Projector(DUCK, at=1)
    for projector, way_back in [(dealt, "class's deal"), (given, "first cards")]:
        before = projector.game
        click(projector, "Change the cards", "Clear")
        assert "Show these cards" not in labels(projector)
        click(projector, "Undo")
        change_trump(projector)
        assert (projector.game.trump, projector.game.hands) == (None, before.hands)
        click(projector, f"Back to the {way_back}")
        assert projector.game == before
    assert Projector(rage, link="deal=7").game == dealt.game


@pytest.mark.parametrize("button", ["Start again", "Back to the class's deal"])
def test_starting_again_can_be_undone_after_a_reload(button):
    projector = Projector(rage, link="deal=7")
    click(projector, "Change the cards")
    change_trump(projector)
    click(projector, "1", "Back", "2", "Next")
    game, scores = projector.game, re.findall(r"Bid \d: \w+ scores", text(projector))
    click(projector, button)
    again = Projector(rage, link="deal=7")
    assert again.game.moves == ()
    click(again, "Bring it back")
    assert again.game == Projector(rage, link="deal=7").game == game
    assert re.findall(r"Bid \d: \w+ scores", text(again)) == scores != []
    assert "Not the class's deal" in text(again)


@pytest.mark.parametrize("button", ["Start again", "Back to the first cards"])
@pytest.mark.parametrize("link", [None, f"position={to_code(DUCK)}"], ids=["given", "linked"])
def test_starting_a_prepared_position_again_can_be_undone(button, link):
    projector = Projector(rage, link=link) if link else Projector(DUCK, at=1)
    click(projector, "Change the cards")
    change_trump(projector)
    click(projector, "red 12")
    game = projector.game
    click(projector, button)
    projector = Projector(rage, link=link) if link else projector
    assert projector.game != game
    click(projector, "Bring it back")
    assert projector.game == game


@pytest.mark.parametrize(
    "later", [["1", "Back", "2"], ["Ask which bid", "0", "3", "Play them out"]]
)
def test_lines_that_part_later_leave_the_earlier_ones_to_go_back_to(later):
    projector = Projector(rage, link="deal=7")
    click(projector, "1", "Back", "2", *later)
    assert "Ben scores" in text(projector)
    click(again := Projector(rage, link="deal=7"), "Back", "Back", "4")
    assert re.findall(r"Bid (\d): Ada scores", text(again)) == ["1", "2", "4"]


def test_a_game_given_in_python_opens_afresh_and_what_was_done_with_it_comes_back():
    projector = Projector(DUCK, at=1)
    click(projector, "Change the cards")
    change_trump(projector)
    click(projector, "red 12")
    other_trump = rage.position(["R8 R12 wild", "R9 B1 B2"], "Y5", bids=[0, 1], leader=1)
    assert "Bring it back" not in labels(Projector(other_trump.play("R9"), at=1))
    reloaded = Projector(DUCK, at=1)
    assert reloaded.game == DUCK
    click(reloaded, "Bring it back")
    assert reloaded.game == projector.game


def dealer(projector):
    players = describe(rage).scene(projector.game.view(0), ()).players
    return [each.name for each in players if each.dealer]


def test_changing_a_card_in_mid_round_leaves_the_dealer():
    projector = Projector(rage, link="deal=7")
    click(projector, "Ask before each result", *["Next"] * 9)
    assert dealer(projector) == ["Dev"]
    click(projector, "Change the cards")
    change_trump(projector)
    assert dealer(projector) == dealer(Projector(rage, link="deal=7")) == ["Dev"]


def test_a_reload_goes_on_where_it_was():
    projector = Projector(rage, link="deal=7")
    click(projector, "Next", "3", "Next", "Hands closed", "Larger")
    again = Projector(rage, link="deal=7")
    assert (again.game, text(again), repr(again)) == (
        projector.game,
        text(projector),
        repr(projector),
    )
    assert Projector(rage, link="deal=8").game == rage.new_game(seed=8)
    click(again, "Change the cards")
    change_trump(again)
    click(again, "Next")
    assert Projector(rage, link="deal=7").game == again.game


def test_a_link_puts_a_position_on_show():
    projector = Projector(own_trumps, link=f"position={to_code(DUCK)}")
    assert (projector.game.hands, projector.game.trick) == (DUCK.hands, DUCK.trick)
    assert "cut off" in text(Projector(rage, link=f"position={to_code(DUCK)[:-9]}"))
    with pytest.raises(InputError, match="at must be a whole number from 0 to 1"):
        Projector(DUCK, at=2)


def test_the_game_can_be_observed_but_not_set():
    projector, seen = Projector(rage, link="deal=7"), []
    projector.observe(lambda change: seen.append(len(change.new.moves)), "game")
    click(projector, "2", "Hands closed", "Next", "Start again", "Bring it back")
    with pytest.raises(InputError, match="can be read, but not set"):
        projector.game = DUCK
    assert seen == [1, 2, 0, 2]


def test_leaving_the_cards_as_they_were_changes_nothing():
    before = text(projector := Projector(DUCK, at=1))
    click(projector, "Change the cards", "Clear", "Leave them as they were")
    assert text(projector) == before


@pytest.mark.slow
@pytest.mark.parametrize("game", [rage, own_trumps])
def test_no_run_of_clicks_breaks_it(game):
    chance = random.Random(1)
    projector = Projector(game.Rules(), link="players=3")
    for _ in range(60):
        choices = [label for label in labels(projector) if "deal" not in label.lower()]
        click(projector, chance.choice([*choices, *[choices[0]] * 3]))
        assert projector.game.restart().play(*projector.game.moves) == projector.game
