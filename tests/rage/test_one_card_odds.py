"""The exact chances, against every deal played through the engine."""

from fractions import Fraction
from itertools import permutations

import pytest

from cardkit import InputError, rage
from cardkit.lab.one_card import Holding
from cardkit.rage.engine.cards import CHANGE, EVERY_KIND, deck
from cardkit.rage.one_card import ExactCount, RageOneCard, play_out

ODDS = RageOneCard()

ODD = rage.Rules(
    change_after_out=True, second_wild="allowed", wild_tie="last", colourless_trick="leader"
)


def holding(card="R9", trump="G5", rules="classic", **table):
    return Holding(rage.Rules.preset(rules), *EVERY_KIND.read_many([card, trump]), **table)


def by_brute_force(card, trump, unseen, seat, players, rules):
    """Every deal of the unseen cards, and every order of the number cards that a Change reaches."""
    chances = []
    for places in permutations(range(len(unseen)), players - 1):
        held = [unseen[place] for place in places]
        held.insert(seat, card)
        numbers = [each for each in unseen if each.colour and each not in held]
        results = [
            play_out(
                rage.position([[c] for c in held], trump, top, bids=[0] * players, rules=rules)
            ).tricks_taken[seat]
            for top in permutations(numbers, held.count(CHANGE))
        ]
        chances.append(Fraction(sum(results), len(results)))
    return sum(chances) / len(chances)


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("card", ["R9", "G12", "wild"])
def test_two_players_with_the_whole_deck(card, seat):
    card, trump = EVERY_KIND.read_many([card, "G5"])
    unseen = deck().leftover([card, trump])
    exact = by_brute_force(card, trump, unseen, seat, 2, rage.Rules())
    held = holding(card, seat=seat)
    assert ODDS.chance(held) == exact
    cases = ODDS.cases(held)
    assert sorted(each for case in cases for each in map(str, case.cards)) == sorted(
        map(str, unseen)
    )
    assert sum(case.wins for case in cases) / len(unseen) == exact


@pytest.mark.parametrize(
    ("card", "seat", "players", "rules", "unseen"),
    [
        ("R9", 0, 4, rage.Rules(), "R2 R12 G7 B1 wild change change out"),
        ("R9", 2, 4, ODD, "R2 R12 G7 B1 wild change out mad"),
        ("G9", 3, 4, rage.Rules(), "G2 G12 B1 R3 wild wild change out"),
        ("wild", 1, 4, ODD, "R2 G7 B1 B2 wild change change out"),
        ("wild", 2, 3, rage.Rules(), "R2 G7 B1 wild change out bonus mad"),
        ("change", 0, 3, ODD, "R2 G7 B1 wild change out bonus mad"),
        ("out", 1, 3, ODD, "R2 G7 B1 change out bonus mad"),
    ],
)
def test_more_players_with_a_short_deck_full_of_action_cards(card, seat, players, rules, unseen):
    card, trump = EVERY_KIND.read_many([card, "G5"])
    unseen = EVERY_KIND.read_many(unseen)
    exact = ExactCount(Holding(rules, card, trump, players, seat), unseen).chance()
    assert exact == by_brute_force(card, trump, unseen, seat, players, rules)


def test_dealt_rounds_come_out_near_the_exact_chance():
    held = holding("G9", rules="amigo", players=6, seat=2)
    took = sum(ODDS.took(ODDS.played(held, n), 2) for n in range(600))
    assert took / 600 == pytest.approx(float(ODDS.chance(held)), abs=0.06)


@pytest.mark.parametrize("rules", [rage.Rules(), rage.Rules.preset("fundex"), ODD])
def test_both_bids_are_worth_the_same_at_the_break_even_chance(rules):
    even = ODDS.break_even(rules)
    assert ODDS.expected(rules, 0, even) == ODDS.expected(rules, 1, even)
    assert ODDS.expected(rules, 0, even + Fraction(1, 99)) < ODDS.expected(
        rules, 1, even + Fraction(1, 99)
    )


def test_no_break_even_when_the_bid_earns_nothing():
    assert ODDS.break_even(rage.Rules(exact_points=0, zero_bid_points=0, miss_points=0)) is None


@pytest.mark.parametrize(
    ("given", "says"),
    [
        ({"card": "G5"}, "2 times"),
        ({"trump": "wild"}, "cannot be trump"),
        ({"seat": 2}, "nearest is 1"),
        ({"players": 12}, "nearest is 11"),
    ],
)
def test_impossible_rounds_are_refused(given, says):
    with pytest.raises(InputError, match=says):
        holding(**given)
