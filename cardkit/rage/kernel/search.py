"""Rage's part of the exact search: keys, bounds, and the moves worth trying.

Only the order of the cards still held matters, unless somebody holds a Wild. A Wild fits between
7 and 9 but may not fit between 7 and 8, so until the last is played every number counts as itself.
"""

from dataclasses import dataclass

from cardkit.bots.alpha_beta import BEYOND, NO_KEY, offer, searcher
from cardkit.bots.kernel import cells
from cardkit.rage.kernel.rules import lowest_winner, play, playable, round_points
from cardkit.rage.kernel.table import (
    BONUS,
    CHANGE,
    DECLARED,
    HALF,
    MAD,
    NO_COLOUR,
    WILD,
    WILD_BIT,
    PackedTable,
    copies_held,
    of_colour,
)

# ruff: noqa: RUF009  (``cells`` makes a field, not a shared default)

MOST_SLOTS = 60
_EVERY_NUMBER = (1 << 17) - 1


@dataclass(slots=True)
class Aim:
    """The value is the round's points for ``seat``, with its ``penalties`` for challenges.

    Each card held when the search began has a slot, in the deck's order, and a bit in the key. By
    slot: its card, its owner, the ``copies`` of that card in the owner's earlier slots, and its
    ``kin``, which are the owner's slots of that colour.
    """

    seat: int
    penalties: int
    slots: int
    cards: list[int] = cells(MOST_SLOTS)
    owners: list[int] = cells(MOST_SLOTS)
    copies: list[int] = cells(MOST_SLOTS)
    kin: list[int] = cells(MOST_SLOTS)


def size_up(table: PackedTable, aim: Aim, lookup: list[int]) -> tuple[int, int, int, int, int]:
    """Positions are remembered between tricks. Their key moves each card to the lowest slot of its
    kin that keeps the order, so that positions with the cards in one order have one key."""
    if table.played:
        return -BEYOND, BEYOND, 0, NO_KEY, 0
    bid, tricks = table.bids[aim.seat], table.tricks[aim.seat]
    at = table.page + bid * (table.size + 1) + tricks
    low = high = lookup[at]
    banked = aim.penalties + round_points(table, lookup, aim.seat) - low
    if not table.tricks_left:
        return banked + low, banked + high, 0, NO_KEY, 0
    for more in range(1, table.tricks_left + 1):
        low, high = min(low, lookup[at + more]), max(high, lookup[at + more])
    key, last, is_exact = 0, 0, holds_wild(table)
    for slot in range(aim.slots):
        card, owner = aim.cards[slot], aim.owners[slot]
        if card >= WILD:
            if copies_held(table, owner, card) > aim.copies[slot]:
                key |= 1 << slot
                points = table.bonus_points * (card == BONUS) + table.mad_points * (card == MAD)
                low, high = low + min(points, 0), high + max(points, 0)
        elif table.hands[2 * owner + card // HALF] >> card % HALF & 1:
            free = 1 << slot if is_exact else aim.kin[slot] & -2 * last if last else aim.kin[slot]
            last = free & -free
            key |= last
    # The trump card says how far the stock has gone round.
    trump = table.trump_card + 1 | table.trump << 7 | table.out << 10
    return banked + low, banked + high, banked, key, trump | table.seat << 11 | at << 15


def holds_wild(table: PackedTable) -> bool:
    held = 0
    for seat in range(table.players):
        held |= table.hands[2 * seat + 1]
    return held & WILD_BIT != 0


def list_moves(
    table: PackedTable, aim: Aim, lookup: list[int], target: int, path: list[int], start: int
) -> int:
    """Of cards that no other card lies between, only the lowest is tried."""
    low, high = playable(table)
    # If the seat is short of its target it wants this trick, and so the others do. If it is not,
    # nobody does.
    is_wanted = aim.penalties + round_points(table, lookup, aim.seat) < target
    end, is_exact = start, holds_wild(table)
    for colour in range(NO_COLOUR):
        if cards := (high if colour >= 3 else low) >> 16 * (colour % 3) & 0xFFFF:
            if cards & cards - 1 and not is_exact:
                cards = one_of_each_run(table, colour, cards)
            end = offer_each(table, colour, cards, 16 * colour, is_wanted, path, start, end)
    for card in range(WILD, MAD + 1 if high >= WILD_BIT else WILD):
        if not high >> card - HALF & 1:
            continue
        if card != WILD or table.wild_barred:
            end = offer(path, start, end, card, 40 if is_wanted else 0)
            continue
        for colour in range(NO_COLOUR):
            numbers, first = declarations(table, colour), DECLARED + 17 * colour
            end = offer_each(table, colour, numbers, first, is_wanted, path, start, end)
    return end


def offer_each(
    table: PackedTable,
    colour: int,
    numbers: int,
    first_move: int,
    is_wanted: bool,
    path: list[int],
    start: int,
    end: int,
) -> int:
    winner = lowest_winner(table, colour)
    while numbers:
        number = (numbers & -numbers).bit_length() - 1
        numbers &= numbers - 1
        if number < winner:
            cost = 40 + number if is_wanted else 20 - number
        else:
            cost = 20 - number if is_wanted else 40 + number
        end = offer(path, start, end, first_move + number, cost)
    return end


def lowest_above_best(table: PackedTable, colour: int) -> int:
    """The lowest number that would be its colour's best in the trick. It may yet be trump."""
    best = table.best[colour] >> 8
    return best - table.later_wins_tie if best else 0


def one_of_each_run(table: PackedTable, colour: int, cards: int) -> int:
    fences = 1 << lowest_above_best(table, colour)
    for seat in range(table.players):
        if seat != table.seat:
            fences |= of_colour(table, seat, colour)
    kept = 0
    while cards:
        kept |= cards & -cards
        higher = fences & -2 * (cards & -cards)
        cards &= -(higher & -higher)
    return kept


def declarations(table: PackedTable, colour: int) -> int:
    """The numbers of a colour worth declaring: the lowest of each run that beats the same cards.
    Colours that cannot take the trick have none, as 0 of any one of them stands for them all."""
    to_come, actions = 0, 0
    for turn in range(1, table.players - table.played):
        seat = (table.seat + turn) % table.players
        to_come |= of_colour(table, seat, colour)
        actions |= table.hands[2 * seat + 1]
    may_change = actions >> CHANGE - HALF & 1
    if not (may_change or table.led in (NO_COLOUR, colour) or colour == table.trump):
        return 1 if colour == harmless_colour(table) else 0
    if actions & WILD_BIT and not table.one_wild_a_trick:
        return _EVERY_NUMBER
    winner = 1 << lowest_above_best(table, colour)
    return 1 | (to_come << table.later_wins_tie | winner) & -winner & _EVERY_NUMBER


def harmless_colour(table: PackedTable) -> int:
    colour = 0
    while colour in (table.led, table.trump):
        colour += 1
    return colour


def save(table: PackedTable, path: list[int], at: int) -> int:
    seat = table.seat
    path[at], path[at + 1], path[at + 2] = seat, table.played, table.led
    path[at + 3], path[at + 4] = table.hands[2 * seat], table.hands[2 * seat + 1]
    path[at + 5], path[at + 6] = table.spares[seat], table.wild_barred
    path[at + 7], path[at + 8] = table.trick_bonus, table.trick_mad
    path[at + 9], path[at + 10], path[at + 11] = table.trump, table.trump_card, table.out
    path[at + 12], path[at + 13], path[at + 14] = table.drawn, table.unburied, table.buried_end
    for colour in range(NO_COLOUR):
        path[at + 15 + colour] = table.best[colour]
    if table.played + 1 < table.players:
        return at + 21
    path[at + 21] = table.tricks_left
    for each in range(table.players):
        path[at + 22 + each] = table.tricks[each] | table.bonus[each] << 8 | table.mad[each] << 16
    return at + 22 + table.players


def restore(table: PackedTable, path: list[int], at: int) -> None:
    seat = path[at]
    table.seat, table.played, table.led = seat, path[at + 1], path[at + 2]
    table.hands[2 * seat], table.hands[2 * seat + 1] = path[at + 3], path[at + 4]
    table.spares[seat], table.wild_barred = path[at + 5], path[at + 6]
    table.trick_bonus, table.trick_mad = path[at + 7], path[at + 8]
    table.trump, table.trump_card, table.out = path[at + 9], path[at + 10], path[at + 11]
    table.drawn, table.unburied, table.buried_end = path[at + 12], path[at + 13], path[at + 14]
    for colour in range(NO_COLOUR):
        table.best[colour] = path[at + 15 + colour]
    if table.played + 1 == table.players:
        table.tricks_left = path[at + 21]
        for each in range(table.players):
            won = path[at + 22 + each]
            table.tricks[each], table.bonus[each] = won & 255, won >> 8 & 255
            table.mad[each] = won >> 16


search = searcher(size_up, list_moves, play, save, restore)
