"""The exact search, held to plain minimax over the engine."""

import importlib.util
from fractions import Fraction
from unittest.mock import patch

import pytest

from cardkit import own_trumps, rage
from cardkit.bots import solver
from cardkit.bots.foresight import foresee
from cardkit.bots.kernel import COMPILED
from cardkit.bots.solver import OutOfReach, Search
from cardkit.core.chance import Chance
from cardkit.core.descriptor import describe
from cardkit.core.options import options
from cardkit.lab.compiling import prepare_search
from tests.playing import unruly_move

FORMULAS = {
    "rage": ["", "", "round * (10 + bid) if made else -off", "tricks % 2 * 7 - off ** 2"],
    "own_trumps": ["", "", "3 * left - 2 * taken + round", "taken % 3 * 4 - left ** 2"],
}


def result(game, seat):
    points = [tally.total for tally in game.score_sheet[-1]]
    if describe(game).name == "rage":
        return points[seat]
    return points[seat] - Fraction(sum(points) - points[seat], len(points) - 1)


def minimax(game, seat):
    if game.round_is_over:
        return result(game, seat)
    values = [minimax(game.play(move), seat) for move in game.legal_moves()]
    return max(values) if game.to_act == seat else min(values)


def random_rules(game, chance, **fixed):
    rules = game.Rules()
    changes = {
        each.name: chance.choice(each.choices or (False, True))
        for each in options(rules)
        if each.choices or isinstance(each.default, bool)
    }
    if scoring := chance.choice(FORMULAS[describe(game).name]):
        changes.pop("sweep_doubles", None)
    return rules.replace(**changes, scoring=scoring, **fixed)


def own_trumps_ending(seed, cards=8):
    chance = Chance(seed)
    rules, players = random_rules(own_trumps, chance), chance.choice((2, 2, 3, 4))
    cards -= 3 * rules.free_pass
    deck = chance.shuffled(own_trumps.deck())[: cards + 2]
    hands = [deck[seat::players] for seat in range(players)]
    trumps = chance.shuffled("RGBO")[:players]
    game = own_trumps.position(hands, list(trumps), chance.below(players), rules)
    return wind_on(game, chance, cards)


def rage_ending(seed, cards=9, wilds=(0, 0, 1), bidding=(0, 0, 0, 1, 2)):
    """Few colours and near numbers, so that cards touch, tie and have to follow."""
    chance = Chance(seed)
    rules, players = random_rules(rage, chance), chance.choice((2, 3, 4))
    size, lowest = max(2, cards // players), chance.choice((0, 5, 10))
    numbers = [f"{colour}{lowest + n}" for colour in "RYB" for n in range(6)]
    actions = chance.shuffled(["change", "change", "out", "out", "bonus", "bonus", "mad", "mad"])
    trump, *deck = chance.shuffled(numbers)
    deck = ["wild"] * chance.choice(wilds) + actions[: chance.below(4)] + deck
    held, stock = chance.shuffled(deck[: size * players]), deck[size * players :]
    hands = [held[seat::players] for seat in range(players)]
    stock = stock[: chance.below(4)]
    game = rage.position(hands, trump=trump, stock=stock, rules=rules)
    for _ in range(players - chance.choice(bidding) * ("wild" not in held)):
        game = game.play(chance.choice(game.legal_moves()))
    left = size * players - (0 if game.is_bidding else chance.below(players + 1))
    return wind_on(game, chance, left)


def wind_on(game, chance, cards):
    while sum(game.cards_held) > cards:
        if (after := game.play(unruly_move(game, chance))).round_is_over:
            break
        game = after
    return game


def check(game):
    seat, search = game.to_act, Search(game, 10**6)
    truth = {move: minimax(game.play(move), seat) for move in game.legal_moves()}
    assert search.moves() == {move: float(value) for move, value in truth.items()}
    assert result(game.play(*search.line()), seat) == max(truth.values())


@pytest.mark.parametrize("seed", range(40))
def test_own_trumps_agrees_with_minimax(seed):
    check(own_trumps_ending(seed))


@pytest.mark.parametrize("seed", range(40))
def test_rage_agrees_with_minimax(seed):
    check(rage_ending(seed, cards=6))


@pytest.mark.parametrize("seed", range(40, 70))
def test_longer_rage_with_no_wild_agrees_with_minimax(seed):
    check(rage_ending(seed, cards=9, wilds=(0,), bidding=(0,)))


def blunder_in_waiting():
    hands = ["R12 B14 O8 O9 O10", "G13 B7 B8 O12 O14"]
    named = {*" ".join(hands).split(), "B6", "O13"}
    stack = ["B6", *(str(card) for card in own_trumps.deck() if str(card) not in named), "O13"]
    return own_trumps.position(hands, "RG", leader=1, stack=stack)


def test_a_seat_that_can_know_every_card_finds_the_sure_win():
    values = {str(move): it for move, it in foresee(blunder_in_waiting().view(1)).values.items()}
    assert next(iter(values.items())) == ("O14", 20)
    assert values["G13+O12"] == -24


def test_a_seat_that_cannot_know_every_card_gets_no_answer():
    assert foresee(own_trumps.position(["B7 O8", "B9 G6"]).view(0)) is None
    assert foresee(rage.position(["R9", "R5"], bids=[1, 0]).view(0)) is None


def test_a_search_stops_at_its_budget():
    search = Search(own_trumps.new_game(players=2, seed=1), 500)
    with pytest.raises(OutOfReach):
        search.moves()
    assert search.spent == 500


@pytest.mark.parametrize("ending", [own_trumps_ending, rage_ending])
@pytest.mark.parametrize("seed", [100, 101, 103])
def test_pauses_and_a_crowded_memory_change_no_value(ending, seed, monkeypatch):
    """These positions are too large for minimax, and large enough to meet the memory often."""
    game = ending(seed, cards=12)
    whole = Search(game, 10**6)
    values = whole.moves()
    monkeypatch.setattr(solver, "_PLAIN_STRETCH", 7)
    paused = Search(game, 10**6)
    assert (paused.moves(), paused.spent) == (values, whole.spent)
    monkeypatch.setattr(solver, "_FEWEST_BUCKETS", 1)
    monkeypatch.setattr(solver, "_MOST_BUCKETS", 16)
    assert Search(game, 10**6).moves() == values


@pytest.mark.parametrize(("seed", "cards"), [(100, 10), (111, 10), (72, 12)])
def test_what_is_remembered_holds_at_another_stake_and_not_for_another_led_colour(
    seed, cards, monkeypatch
):
    """In each of these, one order of the cards comes up again on a different stack."""
    game = own_trumps_ending(seed, cards)
    values = Search(game, 10**6).moves()
    monkeypatch.setattr("cardkit.bots.alpha_beta.recall", lambda *_: -1)
    with patch.dict(COMPILED, clear=True):
        assert Search(game, 10**6).moves() == values


def test_numbers_count_as_themselves_while_a_wild_is_held():
    """A Wild cannot duck under red 0 here, so Ben's red 0 and red 1 are not alike."""
    rules = rage.Rules(actions_any_time=True, scoring="tricks % 2 * 7 - off ** 2")
    hands = ["R4 B3 wild", "R0 R1 B2"]
    check(rage.position(hands, "B5", "", bids=[2, 0], taken=[1, 0], rules=rules))


@pytest.mark.parametrize("tie", ["first", "last"])
def test_a_wild_is_answered_by_a_wild(tie):
    rules = rage.Rules(second_wild="allowed", wild_tie=tie)
    game = rage.position(["wild", "wild"], trump="G5", bids=[1, 0], rules=rules)
    values = {str(move): value for move, value in Search(game).moves().items()}
    assert [move for move, value in values.items() if value == 11] == (
        ["wild=G16"] if tie == "first" else []
    )


@pytest.mark.skipif(not importlib.util.find_spec("numba"), reason="numba is missing")
@pytest.mark.parametrize("ending", [own_trumps_ending, rage_ending])
def test_the_compiled_search_does_the_very_same_work(ending):
    def solved():
        searches = [Search(ending(seed, cards=12), 10**6) for seed in range(12)]
        return [(each.moves(), list(each.line()), each.spent) for each in searches]

    prepare_search(ending(0))
    assert describe(ending(0)).feature(solver.Solver).search in COMPILED
    compiled = solved()
    with patch.dict(COMPILED, clear=True):
        assert solved() == compiled
