"""Own Trumps' part of the exact search: keys, bounds, and the moves worth trying.

Only the order of the cards still held matters. So when a card is played, the lower cards of its
colour move up to close the gap, and positions that differ only in the cards gone become one.
"""

from dataclasses import dataclass

from cardkit.bots.alpha_beta import BEYOND, NO_KEY, Sizing, offer, searcher
from cardkit.own_trumps.kernel.guess import guess_lead
from cardkit.own_trumps.kernel.rules import left_of, play, round_points, seconds
from cardkit.own_trumps.kernel.table import ALONE, PASS, PackedTable, above, of_colour


@dataclass(slots=True)
class Aim:
    """The value is the lead of ``seat`` over each of the others, added up.

    A scoring ``is_even`` if every card taken is worth the same, ``per_taken``, and so is every card
    left. Then what has been taken is banked, and the stack is the stake. ``best_...`` and
    ``worst_...`` are the most and the least that a card can add to the value: in the stack, in
    this seat's hand, or in another.

    With no more cards held than the ``horizon``, the value is guessed. That is for two players,
    and a ``horizon`` of 0 never guesses.
    """

    seat: int
    is_even: int = 0
    per_taken: int = 0
    best_stacked: int = 0
    worst_stacked: int = 0
    best_own: int = 0
    worst_own: int = 0
    best_other: int = 0
    worst_other: int = 0
    horizon: int = 0


def close_gap(table: PackedTable, card: int) -> None:
    """The ``top`` then stands for a gap between two cards: those above it beat it."""
    lower = (1 << card) - (1 << card - card % 10)
    for seat in range(table.players):
        table.hands[seat] += table.hands[seat] & lower
    if table.top and lower >> table.top & 1:
        table.top += 1


def advance(table: PackedTable, move: int) -> None:
    play(table, move)
    if move != PASS:
        first, second = move >> 6, move & 63
        if second:
            close_gap(table, min(first, second))
        close_gap(table, max(first, second))
        settle_top(table)


def settle_top(table: PackedTable) -> None:
    """Only the seat to act meets this top card, so all that it meets alike become one."""
    hand, colour = table.hands[table.seat], table.top // 10
    beaters = hand & above(table.top)
    if beaters:
        # Playing any of some touching cards comes to the same, so let the lowest of them beat.
        table.top = (~hand & (beaters & -beaters) - 1).bit_length() - 1
    elif colour == table.trumps[table.seat] and table.trump_must_beat_own_colour:
        table.top = 10 * colour + 9
    else:
        table.top = 9 if table.trumps[table.seat] else 19


def size_up(table: PackedTable, aim: Aim, lookup: list[int]) -> Sizing:
    hands, taken, players = table.hands, table.taken, table.players
    if table.passes == players:
        lead = players * round_points(table, lookup, aim.seat)
        for seat in range(players):
            lead -= round_points(table, lookup, seat)
        return lead, lead, 0, 0, NO_KEY, 0
    # Two bits say who holds each card, and one more, below a colour's cards, how many there are.
    other_key = hands[2] | hands[3]
    held = hands[0] | hands[1] | other_key
    if aim.horizon and held.bit_count() <= aim.horizon:
        lead = guess_lead(table, lookup) * (1 if table.seat == aim.seat else -1)
        return lead, lead, 0, 0, NO_KEY, 0
    turn = table.top | table.led + 1 << 6 | table.seat << 9 | table.passes << 11
    key = hands[1] | hands[3] | held >> 1 & ~held | turn << 40
    if not aim.is_even:
        counts = taken[0] | taken[1] << 6 | taken[2] << 12
        return -BEYOND, BEYOND, 0, 0, key | table.stack << 53, other_key | counts << 40
    banked = aim.per_taken * (players * taken[aim.seat] - taken[0] - taken[1] - taken[2] - taken[3])
    banked += table.stack * aim.worst_stacked
    stake, own = table.stack * (aim.best_stacked - aim.worst_stacked), hands[aim.seat].bit_count()
    others = held.bit_count() - own
    low = banked + own * aim.worst_own + others * aim.worst_other
    high = banked + own * aim.best_own + others * aim.best_other + stake
    return low, high, banked, stake, key, other_key


def list_moves(
    table: PackedTable, aim: Aim, lookup: list[int], target: int, path: list[int], start: int
) -> int:
    """Of cards that touch in one hand, only the lowest is tried."""
    hands, end = table.hands, start
    firsts = hands[table.seat] & ~(hands[table.seat] << 1)
    while firsts:
        first = (firsts & -firsts).bit_length() - 1
        firsts &= firsts - 1
        options = seconds(table, first)
        options = options & ALONE | options & ~((options & ~ALONE) << 1)
        while options:
            second = (options & -options).bit_length() - 1
            options &= options - 1
            is_forced = end == start and not (firsts or options)
            price = 0 if is_forced else cost(table, first, second)
            end = offer(path, start, end, 64 * first + second, price)
    if end == start or table.free_pass:
        end = offer(path, start, end, PASS, 1000)
    return end


def cost(table: PackedTable, first: int, second: int) -> int:
    """The weights were tuned for the fewest positions searched, with two players."""
    top, following = second if second else first, left_of(table, table.seat)
    colour, trump, theirs = top // 10, table.trumps[table.seat], table.hands[following]
    price = 8 * (theirs & above(top)).bit_count() + 3 * (top % 10) + 30 * (colour == trump)
    if second and first // 10 != trump:
        return price + 38 + 5 * table.stack - 8 * (theirs & of_colour(colour)).bit_count()
    return price + 44 * (second != 0) - 16 * (colour == table.trumps[following])


def save(table: PackedTable, path: list[int], at: int) -> int:
    path[at], path[at + 1], path[at + 2] = table.seat, table.stack, table.top
    path[at + 3], path[at + 4] = table.led, table.passes
    at += 5
    for seat in range(table.players):
        path[at], path[at + 1] = table.hands[seat], table.taken[seat]
        at += 2
    return at


def restore(table: PackedTable, path: list[int], at: int) -> None:
    table.seat, table.stack, table.top = path[at], path[at + 1], path[at + 2]
    table.led, table.passes = path[at + 3], path[at + 4]
    at += 5
    for seat in range(table.players):
        table.hands[seat], table.taken[seat] = path[at], path[at + 1]
        at += 2


search = searcher(size_up, list_moves, advance, save, restore)
