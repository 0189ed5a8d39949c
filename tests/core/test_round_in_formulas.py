"""``round`` and ``rounds`` mean the same wherever a formula is worked out."""

from itertools import product

import pytest

from cardkit import InputError, bots, lab, own_trumps, rage
from cardkit.core.options import worked_scores
from cardkit.game_night.score_pad.evening import Cell, Evening

RISING = rage.Rules(hand_sizes=[2, 2, 1], scoring="100 * round + rounds")
OWN_RISING = own_trumps.Rules(scoring="100 * ROUND + rounds")


def played(game):
    bot = bots.make("shrewd")
    while not game.is_over:
        game = game.play(bot(game.view(game.to_act)))
    return game


@pytest.mark.parametrize(("package", "rules"), [(rage, RISING), (own_trumps, OWN_RISING)])
def test_each_round_is_scored_by_its_own_number(package, rules):
    game = played(package.new_game(2, 1, rules))
    assert [tallies[0].items[0].points for tallies in game.score_sheet] == [103, 203, 303]


def test_a_position_is_the_only_round_of_its_game():
    assert played(rage.position(["R1", "R2"], "G5", rules=RISING)).scores == (101, 101)
    assert played(own_trumps.position(["B7", "B9"], rules=OWN_RISING)).scores == (101, 101)
    with pytest.raises(InputError, match=r"\(1 round\), the formula divides by 0"):
        own_trumps.Rules(scoring="6 // (rounds - 1)")
    with pytest.raises(InputError, match=r"\(1 round\), the formula divides by 0"):
        rage.Rules(scoring="6 // (rounds - 1)")


def test_score_asks_for_the_round_only_if_the_formula_uses_it():
    assert rage.score(bid=1, tricks=1, round=2, rules=RISING) == 203
    assert own_trumps.score(taken=1, left=1, round=3, rules=OWN_RISING) == 303
    assert rage.score(bid=1, tricks=1, rules=rage.Rules(scoring="rounds²")) == 100
    with pytest.raises(InputError, match="give round= too"):
        rage.score(bid=1, tricks=1, rules=RISING)
    with pytest.raises(InputError, match="round must be a whole number from 1 to 3"):
        rage.score(bid=1, tricks=1, round=4, rules=RISING)


def test_a_formula_is_checked_in_each_round_with_that_rounds_cards():
    for package in (rage, own_trumps):
        with pytest.raises(InputError, match=r"\(round 3\), the formula divides by 0"):
            package.Rules(scoring="6 // (round - 3)")
    never_zero = rage.Rules(scoring="60 // (cards - round + 2)")
    assert lab.win_chances(never_zero, [0, 0], 1)[0].value < 1


def test_the_map_and_the_worked_scores_say_which_round():
    assert lab.score_map(RISING, round=3).tally.total == 303
    assert lab.score_map(OWN_RISING, round=2).tally.total == 203
    assert worked_scores(RISING)[0] == ("Bid 1, took 1, in round 2", 203)


@pytest.mark.parametrize(
    "rules",
    [
        rage.Rules(hand_sizes=[1, 1], scoring="tricks * (500 if round = rounds = 2 else 1)"),
        own_trumps.Rules(rounds=2, scoring="taken * (500 if round = rounds = 2 else 1)"),
    ],
)
def test_the_chances_of_winning_know_that_the_last_round_counts_most(rules):
    behind, _ = lab.win_chances(rules, totals=[0, 100], rounds_left=1)
    assert behind.value > 0.2


def test_a_hint_plays_for_the_round_that_it_is():
    rules = rage.Rules(hand_sizes=[2, 2], scoring="9 * bid if round = 1 else -9 * bid")
    game, advised = rage.new_game(2, 1, rules), []
    while len(advised) < 2:
        view = game.view(game.to_act)
        if view.is_bidding and len(advised) < game.round:
            advised.append(str(bots.hint(view).move))
        game = game.play(view.legal_moves()[0])
    assert advised == ["bid 2", "bid 0"]


def test_the_pad_scores_each_round_by_its_number_among_the_evenings_rounds():
    evening = Evening(RISING, ("Ada", "Ben"), (1, 1))
    for round, seat, column in product((1, 2), (0, 1), ("bid", "tricks")):
        evening = evening.write(Cell(round, seat, column), seat)
    assert [each[0].total for each in evening.tallies.values()] == [102, 202]
