"""The rules of the deal, play and scoring. They must match the engine move for move."""

from cardkit.bots.kernel import DECK_LUCK, below
from cardkit.core.chance import key
from cardkit.own_trumps.kernel.table import (
    ALONE,
    DECK_SIZE,
    NO_CARD,
    NO_COLOUR,
    PASS,
    PackedTable,
    above,
)


def deal(table: PackedTable, code: int, number: int) -> None:
    """Start round ``number`` (from 0) of a deal code, with the engine's very cards."""
    players, deck = table.players, table.deck
    for seat in range(players):
        table.hands[seat] = table.taken[seat] = 0
    for place in range(DECK_SIZE):
        deck[place] = place + place // 9 + 1
    table.luck[DECK_LUCK] = key(code, number)
    table.seat = seat = number % players
    for place in range(DECK_SIZE):
        other = place + below(table.luck, DECK_LUCK, DECK_SIZE - place)
        table.hands[seat] |= 1 << deck[other]
        deck[other] = deck[place]
        seat = left_of(table, seat)
    for owner in range(players):
        six = 1 << 10 * table.trumps[owner] + 1
        for seat in range(players):
            table.hands[seat] &= ~six
        table.hands[owner] |= six
    table.page = table.pages[number]
    table.stack = table.passes = 0
    table.top, table.led = NO_CARD, NO_COLOUR


def left_of(table: PackedTable, seat: int) -> int:
    return seat + 1 if seat + 1 < table.players else 0


def seconds(table: PackedTable, first: int) -> int:
    """The cards that the seat to act may put on ``first``, with ``ALONE`` if it needs none."""
    hand, top, colour = table.hands[table.seat], table.top, first // 10
    if not top and (table.led == NO_COLOUR or table.any_after_pass):
        return ALONE
    on_its_colour = top != NO_CARD and colour == top // 10
    alone = ALONE if on_its_colour and first > top else 0
    if colour != table.trumps[table.seat]:
        return alone if colour == table.led else alone | hand & above(first)
    if not top or (on_its_colour and not alone and table.trump_must_beat_own_colour):
        return 0
    others = hand ^ 1 << first
    return ALONE if table.lone_trump and not others else alone | others


def play(table: PackedTable, move: int) -> None:
    seat, first, second = table.seat, move >> 6, move & 63
    if move == PASS or (second and first // 10 != table.trumps[seat]):
        table.taken[seat - 1 if seat else table.players - 1] += table.stack
        table.stack, table.top = 0, NO_CARD
    table.seat = left_of(table, seat)
    if move == PASS:
        table.passes += 1
        return
    table.hands[seat] &= ~(1 << first | 1 << second)
    table.top = second if second else first
    if table.top_sets_led or not table.stack:
        table.led = table.top // 10
    table.stack += 2 if second else 1
    table.passes = 0


def standing(table: PackedTable, seat: int, total: int) -> int:
    """No tie is broken."""
    return total


def round_points(table: PackedTable, lookup: list[int], seat: int) -> int:
    left = table.hands[seat].bit_count()
    return lookup[table.page + table.taken[seat] * (DECK_SIZE + 1) + left]
