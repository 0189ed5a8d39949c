from collections import Counter
from itertools import permutations
from zlib import crc32

import pytest

from cardkit import own_trumps, rage
from cardkit.core.chance import Chance


def chi_square(counts, cells):
    expected = sum(counts.values()) / cells
    missing = (cells - len(counts)) * expected
    return missing + sum((count - expected) ** 2 / expected for count in counts.values())


def looks_uniform(counts, cells):
    """Within four standard deviations of what a fair draw gives, either way."""
    return abs(chi_square(counts, cells) - (cells - 1)) < 4 * (2 * (cells - 1)) ** 0.5


def test_the_check_for_uniformity_notices_a_naive_shuffle():
    def naive(seed):
        cards, chance = list("abcd"), Chance(seed)
        for place in range(4):
            other = chance.below(4)
            cards[place], cards[other] = cards[other], cards[place]
        return tuple(cards)

    assert not looks_uniform(Counter(map(naive, range(12_000))), 24)


def test_every_order_is_equally_likely():
    orders = Counter(tuple(Chance(seed).shuffled("abcde")) for seed in range(24_000))
    assert set(orders) == set(permutations("abcde"))
    assert looks_uniform(orders, 120)


def test_every_card_is_equally_likely_in_every_place():
    deals = (Chance(seed).shuffled(range(36)) for seed in range(4000))
    assert looks_uniform(Counter(pair for deal in deals for pair in enumerate(deal)), 36 * 36)


def test_neighbouring_seeds_and_rounds_are_unrelated():
    def top(seed, stream):
        return Chance(seed, stream).below(20)

    seeds = range(20_000)
    assert looks_uniform(Counter((top(s, 0), top(s + 1, 0)) for s in seeds), 400)
    assert looks_uniform(Counter((top(s, 0), top(s, 1)) for s in seeds), 400)
    assert looks_uniform(Counter((top(s, 1), top(s + 1, 0)) for s in seeds), 400)


def test_a_shuffle_makes_the_same_draws_as_one_card_at_a_time():
    together, singly, cards = Chance(2**32 - 1), Chance(2**32 - 1), list(range(108))
    for place in range(107):
        other = place + singly.below(108 - place)
        cards[place], cards[other] = cards[other], cards[place]
    assert together.shuffled(range(108)) == cards
    assert together.shuffled([]) == []
    assert together.below(2**32) == singly.below(2**32)


def test_a_deal_code_gives_these_cards_for_good():
    assert (
        repr(rage.new_game(4, seed=7).hands[0]) == "(O10, O11, Y5, B4, P2, P3, P5, P11, P13, out)"
    )
    assert (
        repr(own_trumps.new_game(4, seed=7).hands[0]) == "(R6, R7, R12, B8, B11, O9, O11, O12, O13)"
    )


@pytest.mark.parametrize(("package", "checksum"), [(rage, 3034180976), (own_trumps, 2960300530)])
def test_every_round_every_seat_and_the_stock_are_dealt_for_good(package, checksum):
    game, deals = package.new_game(3, seed=2**32 - 1), {}
    while not game.is_over:
        deals.setdefault(game.round, (game.hands, getattr(game, "stock", ())))
        game = game.play(game.legal_moves()[0])
    assert crc32(repr(list(deals.values())).encode()) == checksum


def test_later_deals_do_not_depend_on_the_play():
    def second_deal(choose):
        game = rage.new_game(3, seed=5)
        while game.round == 1:
            game = game.play(game.legal_moves()[choose])
        return game.hands, game.stock

    assert second_deal(0) == second_deal(-1)
