"""The coach reads the open bids: softly, and less so from a player whose bids have meant little."""

from statistics import fmean

import pytest

from cardkit import bots, lab, rage
from cardkit.bots.judging import judge
from cardkit.bots.kernel import shrewd
from cardkit.core.game import history
from cardkit.rage.engine.moves import Bid
from cardkit.rage.kernel.bidders import UNIT, readings
from cardkit.rage.kernel.sampler import imagined_hands, lay_out
from cardkit.rage.kernel.shrewd import strength_step
from cardkit.rage.kernel.table import CARD_NUMBERS
from cardkit.widgets import Review
from tests.clicking import settle, text
from tests.coached_games import played

REASON = "Two players bid 1, so a higher trump is probably out."


def small_trump(*bids, rules=None):
    return rage.position(["?", "?", "R4", "?"], trump="R9", bids=[*bids, None, None], rules=rules)


def trumps_imagined(view, seat):
    """The average number of trumps and Wilds that ``view`` imagines a seat to hold."""
    return fmean(
        sum(card.colour is view.trump or str(card) == "wild" for card in hands[seat])
        for hands in imagined_hands(view, 400)
    )


def test_after_two_bids_of_1_a_small_trump_bids_0_and_says_why():
    advice = bots.hint(small_trump(1, 1).view(2))
    zero, one = advice.options
    assert (str(zero.move), zero.close, one.close) == ("bid 0", False, False)
    assert 0.04 < one.chance < 0.25
    assert advice.why.startswith(REASON)


def test_after_two_bids_of_0_it_bids_1():
    advice = bots.hint(small_trump(0, 0).view(2))
    assert str(advice.move) == "bid 1"
    assert advice.options[0].chance > 0.7


def test_the_review_and_the_bid_lab_agree_with_the_hint():
    game = small_trump(1, 1)
    assert not judge(game.view(2), Bid(0)).is_mistake
    assert lab.bid_odds(game, effort=1).best == 0
    settle(review := Review(played(game.play("bid 1")), 2))
    assert f"It was better to bid 0. {REASON}" in text(review)


@pytest.mark.parametrize(
    ("hands", "bids", "moves", "said"),
    [
        (["?", "?", "?", "R1"], [0, 0, 0, None], [], "Three players bid 0, so probably nobody"),
        (["?" + " ?" * 4] * 3 + ["R3 R8 B14 O2 Y7"], [3, 2, 2, None], [], "bid 7 in all, so"),
        (["R4 B2", "? ?", "? ?"], [0, 2, 0], [], "Ben bid 2, so a higher trump is probably out."),
    ],
    ids=["low bids", "a longer round", "a lead"],
)
def test_the_reason_tells_what_the_bids_suggest(hands, bids, moves, said):
    game = rage.position(hands, "R9", bids=bids).play(*moves)
    view = game.view(game.to_act)
    move = bots.hint(view).move if view.is_bidding else view.legal_moves()[0]
    assert said in bots.hints.reason(view, move)


@pytest.mark.parametrize(
    "game",
    [
        rage.position(["?", "?", "R15", "?"], "R9", bids=[1, 1, None, None]),
        rage.position(["?", "?", "B2", "?"], "R9", bids=[1, 1, None, None]),
        small_trump(1, 1, rules=rage.Rules(bids="hidden")),
    ],
    ids=["the top trump", "a hopeless card", "hidden bids"],
)
def test_the_reason_leaves_out_bids_that_do_not_matter(game):
    assert "probably" not in bots.hint(game.view(2)).why


def test_no_bid_rules_a_hand_out():
    for bid, held in ((1, (0.55, 0.9)), (0, (0.002, 0.06))):
        assert held[0] < trumps_imagined(small_trump(0, bid).view(2), 1) < held[1]


def test_deals_come_up_as_often_as_they_are_weighted():
    view = rage.position(["?", "R4"], "R9", bids=[1, None]).view(1)
    worth, _, fit = readings(view)[0]
    weights = [(card, fit[worth[CARD_NUMBERS[card]] // UNIT]) for card in view.unseen]
    trumps = sum(weight for card, weight in weights if card.colour == "red" or str(card) == "wild")
    share = trumps / sum(weight for _, weight in weights)
    assert trumps_imagined(view, 0) == pytest.approx(share, abs=0.05)


def test_a_player_whose_bids_have_meant_nothing_is_hardly_believed():
    def believed(bot):
        game = rage.new_game(4, 3, rage.Rules(hand_sizes=(9, 9, 8, 8, 7, 7, 6, 6, 1)))
        while game.round < 9:
            game = played(
                game, bot if game.to_act == 0 else "shrewd", moves=1, seed=len(game.moves)
            )
        return trumps_imagined(game.play("bid 1").view(1), 0)

    assert believed("random") < 0.25
    assert believed("shrewd") > 0.6


def test_a_hand_is_weighed_as_it_was_dealt_whatever_has_been_played_or_turned_since():
    rules = rage.Rules(hand_sizes=[6], change_cards=9)
    states = history(played(rage.new_game(3, 2, rules), "shrewd"))[:-1]
    steps = [strength_step(lay_out(states[seat].view(seat))) for seat in range(3)]
    assert len({game.trump for game in states}) > 1
    for game in states[3:]:
        for seat, (worth, spent, fit) in readings(game.view(2)).items():
            step = (spent + sum(worth[CARD_NUMBERS[card]] for card in game.hands[seat])) // UNIT
            assert step == steps[seat]
            assert game.bids[seat] == shrewd(states[seat].view(seat)).tricks
            assert fit[step] > 0.9 * max(fit)


def test_a_barred_bid_is_allowed_for():
    """With the bids at 0, the last bidder may not bid 1. So that 0 says nothing."""
    game = rage.position(["R4", "?"], "R9", bids=[0, 0], rules=rage.Rules(bids="uneven"))
    assert trumps_imagined(game.view(0), 1) == pytest.approx(16 / 106, abs=0.05)


def test_in_a_position_part_way_through_the_tricks_taken_stand_for_the_cards_played():
    def held(bid):
        game = rage.position(["R4 B2", "? ?", "? ?"], "red", bids=[1, bid, 0], taken=[1, 1, 0])
        return trumps_imagined(game.view(0), 1)

    assert held(3) > held(1) + 0.2
