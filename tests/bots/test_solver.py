"""The exact search, held to plain minimax over the engine."""

from fractions import Fraction

import pytest

from cardkit import own_trumps, rage
from cardkit.bots.solver import OutOfReach, Search, sure_values
from cardkit.core.chance import Chance
from cardkit.core.descriptor import describe
from cardkit.core.options import options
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


def rage_ending(seed, cards=9, wilds=(0, 0, 1)):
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
    for _ in range(players - chance.choice((0, 0, 0, 1, 2)) * ("wild" not in held)):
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


def blunder_in_waiting():
    hands = ["R12 B14 O8 O9 O10", "G13 B7 B8 O12 O14"]
    named = {*" ".join(hands).split(), "B6", "O13"}
    stack = ["B6", *(str(card) for card in own_trumps.deck() if str(card) not in named), "O13"]
    return own_trumps.position(hands, "RG", leader=1, stack=stack)


def test_a_seat_that_can_know_every_card_finds_the_sure_win():
    values = {str(move): it for move, it in sure_values(blunder_in_waiting().view(1)).items()}
    assert next(iter(values.items())) == ("O14", 20)
    assert values["G13+O12"] == -24


def test_a_seat_that_cannot_know_every_card_gets_no_answer():
    assert sure_values(own_trumps.position(["B7 O8", "B9 G6"]).view(0)) is None
    assert sure_values(rage.position(["R9", "R5"], bids=[1, 0]).view(0)) is None
    assert sure_values(blunder_in_waiting().view(0)) is None


def test_a_search_stops_at_its_budget():
    search = Search(own_trumps.new_game(players=2, seed=1), 500)
    with pytest.raises(OutOfReach):
        search.moves()
    assert search.spent == 500
