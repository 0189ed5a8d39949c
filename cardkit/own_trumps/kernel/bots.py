"""The quick bots. ``random`` makes the very moves that it makes on the engine."""

from cardkit.bots.kernel import below, nth_bit
from cardkit.own_trumps.kernel.rules import left_of, seconds
from cardkit.own_trumps.kernel.table import (
    ALONE,
    PASS,
    PackedTable,
    above,
    lowest_of_each_colour,
    of_colour,
)

# ``steady``'s rough costs, in tenths of a point.
STACK_GIVEN, STACK_CARD = 20, 10
TRUMP_SPENT, RANK_SPENT = 60, 4
TRUMP_DRAWN = 10

_TAKEN_SCALE = 16
"""A move changes the cards taken far more than it changes the cards left at the end."""

LOWEST_CARDS, HIGHEST_CARD, TWO_CARDS, TRUMPING, NEW_STACKS, PASSING = range(6)
"""The plans that ``dull`` may keep to."""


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


def dull_play(table: PackedTable) -> int:
    """The move that fits the plan, and of those the one with the lowest cards. Trumps are high."""
    if table.planned == PASSING:
        return PASS
    cards, choice, least = table.hands[table.seat], PASS, 1 << 60
    while cards:
        first = (cards & -cards).bit_length() - 1
        cards &= cards - 1
        options = seconds(table, first)
        while options:
            second = (options & -options).bit_length() - 1
            options &= options - 1
            price = height(table, first) + height(table, second) - 100 * fit(table, first, second)
            if price < least:
                choice, least = 64 * first + second, price
    return choice


def height(table: PackedTable, card: int) -> int:
    return card % 10 + 10 * (card // 10 == table.trumps[table.seat]) if card else 0


def fit(table: PackedTable, first: int, second: int) -> int:
    if table.planned == HIGHEST_CARD:
        return (second if second else first) % 10
    if not second:
        return 0
    is_trump = first // 10 == table.trumps[table.seat]
    return int(table.planned in (TWO_CARDS, TRUMPING if is_trump else NEW_STACKS))


def steady_play(table: PackedTable) -> int:
    """Keep a stack alive as cheaply as possible, and save trumps for big ones."""
    return cheapest_play(table, False)


def shrewd_play(table: PackedTable) -> int:
    return cheapest_play(table, True)


def cheapest_play(table: PackedTable, is_shrewd: bool) -> int:
    """Only the lowest card that will do in each colour is tried. It passes only when it must."""
    hand = table.hands[table.seat]
    firsts = lowest_of_each_colour(hand)
    if table.top:
        firsts |= lowest_of_each_colour(hand & above(table.top))
    choice, least = PASS, 1 << 60
    while firsts:
        first = (firsts & -firsts).bit_length() - 1
        firsts &= firsts - 1
        options = seconds(table, first)
        options = options & ALONE | lowest_of_each_colour(options & ~ALONE)
        while options:
            second = (options & -options).bit_length() - 1
            options &= options - 1
            price = shrewd_cost(table, first, second) if is_shrewd else cost(table, first, second)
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


def shrewd_cost(table: PackedTable, first: int, second: int) -> int:
    """Each move has a cost in cards taken and a cost in cards left over, and the scoring says how
    much each of those matters. The weights were found by trial against ``steady``."""
    trump, top = table.trumps[table.seat], second if second else first
    kept = table.hands[table.seat] & of_colour(top // 10) & ~(1 << first | 1 << second)
    # A high card on top is hard to beat, and a colour is worth keeping alive in the hand.
    taken, left = -4 * (top % 10), 3 * (top % 10)
    if not kept:
        taken += 32
    elif not kept & kept - 1:  # A card that is alone in its colour can start no stack.
        taken, left = taken + 16, left + 8
    if top // 10 == trump:
        taken, left = taken + 60, left + 6
    if top // 10 == table.trumps[left_of(table, table.seat)]:
        taken -= 10  # To keep the stack, the next player has to spend a trump.
    if second:
        taken, left = taken + 4 * (first % 10), left - 5 * (first % 10)
        if first // 10 == trump:
            taken += 28
        else:
            taken, left = taken + 84 + 10 * table.stack, left - 20
    return _TAKEN_SCALE * table.per_taken * taken + table.per_left * left
