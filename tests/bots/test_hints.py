"""Hints rank the moves, own up to close calls, and depend on nothing that is hidden."""

import pytest
from hypothesis import assume, given, settings

from cardkit import IllegalMove, InputError, bots, own_trumps, rage
from cardkit.bots.expert import best_move
from cardkit.bots.hints import can_hint
from cardkit.core.chance import Chance
from cardkit.files.saved_games import from_record, to_record
from cardkit.learn import play_well
from cardkit.learn.puzzles.move_goals import pose
from tests import tiny_game
from tests.coached_games import any_game

DUCK = rage.position(["R9 B1", "R8 R12"], "G5", bids=[1, 0], names=["<b>Zoë</b>", "Ben"]).play("R9")
ALIKE = rage.position(["R9 B1", "R3 R4"], "G5", bids=[1, 0]).play("R9")
STACK = own_trumps.position(["B7 O8", "B14 G6 O6"], names=["<b>Zoë</b>", "Ben"]).play("B7")


def test_options_are_ranked_and_the_first_is_the_experts_move():
    game = rage.new_game(4, 7, rage.Rules(hand_sizes=[3]))
    advice = bots.hint(game.view(0))
    points = [option.points for option in advice.options]
    assert points == sorted(points, reverse=True)
    assert {option.move for option in advice.options} == set(game.legal_moves())
    assert advice.move == best_move(game.view(0), seed=0)
    assert all(0 <= option.chance <= 1 for option in advice.options)


def test_a_certain_outcome_is_given_exactly():
    game = rage.position(["R9", "R12"], "G5", bids=[0, 1]).play("R9")
    [option] = bots.hint(game.view(1)).options
    assert (option.points, option.margin, option.chance) == (11, 0, 1)


def test_close_calls_are_called_close_and_clear_ones_are_not():
    close, clear = bots.hint(ALIKE.view(1)), bots.hint(DUCK.view(1))
    assert close.is_close
    assert not clear.is_close
    for shown in (repr, lambda advice: advice.html, lambda advice: advice._repr_html_()):
        assert "close call" in shown(close)
        assert "close" not in shown(clear)


def test_own_trumps_has_a_lead_and_no_bid_and_names_stay_text():
    advice = bots.hint(STACK.view(1))
    assert {option.chance for option in advice.options} == {None}
    assert ">Lead<" in advice.html
    assert "&lt;b&gt;Zoë" in advice.html
    assert "<b>Zoë" not in f"{advice.html}{advice._repr_html_()}"


def disguised(game, chance):
    """A game that differs in its deal code, its later deals, and wherever else it can."""
    seat, record = game.to_act, to_record(game)
    record["deal_code"] ^= 1
    for deal in record["deals"][game.round :]:
        deal["hands"].reverse()
    twin = from_record(record).game
    for _ in range(12):
        trial = to_record(twin.restart())
        deal = trial["deals"][game.round - 1]
        piles = [pile.split() for pile in [*deal["hands"], deal.get("stock", "")]]
        places = [(pile, n) for pile in piles if pile is not piles[seat] for n in range(len(pile))]
        (one, here), (other, there) = chance.choice(places), chance.choice(places)
        one[here], other[there] = other[there], one[here]
        *deal["hands"], stock = map(" ".join, piles)
        deal.update({"stock": stock} if "stock" in deal else {})
        try:
            swapped = from_record(trial).game.play(*game.moves)
        except IllegalMove:
            continue
        twin = swapped if swapped.view(seat).events == game.view(seat).events else twin
    return twin


@settings(max_examples=6, deadline=None)
@given(any_game().filter(lambda game: not game.round_is_over))
def test_games_that_a_seat_cannot_tell_apart_give_the_same_hint(game):
    twin = disguised(game, Chance(game.seed))
    assume(twin.hands != game.hands)
    one, other = (bots.hint(each.view(game.to_act)) for each in (game, twin))
    assert (one.options, one.why, one.html) == (other.options, other.why, other.html)


def test_a_hidden_bid_and_an_unchallenged_renege_change_no_hint():
    def after(hand, bid, card):
        game = rage.position(["R9 R2 B1", hand], "G5", rules=rage.Rules(bids="hidden"))
        return bots.hint(game.play("bid 1", bid, "R9", card).view(0))

    assert after("Y1 Y2 G15", "bid 0", "Y1") == after("Y1 R15 R14", "bid 3", "renege Y1")


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (DUCK, "Expected one seat's view"),
        (DUCK.view(0), "not <b>Zoë</b>'s turn"),
        (DUCK.play("R8", "B1", "R12").view(0), "Round 1 is over"),
        (tiny_game.new_game(seed=1).view(0), "no coach for High Card"),
    ],
    ids=["a game", "out of turn", "round over", "third game"],
)
def test_a_hint_that_cannot_be_given_says_why(given, cause):
    with pytest.raises(InputError, match=cause):
        bots.hint(given)
    assert given is DUCK or not can_hint(given)


def test_the_coach_grades_a_puzzle_and_accepts_a_close_call():
    right, wrong = pose(DUCK, play_well).answers()
    assert (right.right, wrong.right) == (True, False)
    assert "stays under red 9" in right.reason
    assert "make your bid 0% of the time" in wrong.reason
    answers = list(pose(ALIKE, play_well).answers())
    assert all(answer.right for answer in answers)
    assert sum("close call" in answer.reason for answer in answers) == 1
