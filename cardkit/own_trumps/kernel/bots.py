"""The ``random`` and ``steady`` bots, making the very moves that they make on the engine."""

from cardkit.bots.kernel import below, nth_bit
from cardkit.own_trumps.bots import RANK_SPENT, STACK_CARD, STACK_GIVEN, TRUMP_DRAWN, TRUMP_SPENT
from cardkit.own_trumps.kernel.rules import left_of, seconds
from cardkit.own_trumps.kernel.table import ALONE, PASS, PackedTable, above, lowest_of_each_colour


def random_play(table: PackedTable) -> int:
    cards, plays = table.hands[table.seat], 0
    while cards:
        plays += seconds(table, (cards & -cards).bit_length() - 1).bit_count()
        cards &= cards - 1
    choice = below(table.luck, table.seat, max(1, plays + table.free_pass))
    cards = table.hands[table.seat]
    while cards:
        first = (cards & -cards).bit_length() - 1
        cards &= cards - 1
        options = seconds(table, first)
        if choice < options.bit_count():
            return 64 * first + nth_bit(options, choice)
        choice -= options.bit_count()
    return PASS


def steady_play(table: PackedTable) -> int:
    """A higher card never costs less, so only the lowest that will do in each colour is tried."""
    hand = table.hands[table.seat]
    firsts = lowest_of_each_colour(hand)
    if table.top:
        firsts |= lowest_of_each_colour(hand & above(table.top))
    choice, least = PASS, 1 << 30
    while firsts:
        first = (firsts & -firsts).bit_length() - 1
        firsts &= firsts - 1
        options = seconds(table, first)
        options = options & ALONE | lowest_of_each_colour(options & ~ALONE)
        while options:
            second = (options & -options).bit_length() - 1
            options &= options - 1
            price = cost(table, first, second)
            if price < least:
                choice, least = 64 * first + second, price
    return choice


def cost(table: PackedTable, first: int, second: int) -> int:
    trump = table.trumps[table.seat]
    price, top = worth(first, trump), first
    if second:
        price, top = price + worth(second, trump), second
        if first // 10 != trump:
            price += STACK_GIVEN + STACK_CARD * table.stack
    return price - TRUMP_DRAWN if top // 10 == table.trumps[left_of(table, table.seat)] else price


def worth(card: int, trump: int) -> int:
    return RANK_SPENT * (card % 10 - 1) + (TRUMP_SPENT if card // 10 == trump else 0)
