"""Rage's part of the exact search: keys, bounds, and the moves worth trying.

Only the order of the cards still held matters, unless somebody holds a Wild. A Wild fits between
7 and 9 but may not fit between 7 and 8, so until the last is played every number counts as itself.
"""

from dataclasses import dataclass

from cardkit.bots.alpha_beta import BEYOND, NO_KEY, UNKNOWN, Sizing, offer, searcher
from cardkit.bots.kernel import cells
from cardkit.rage.kernel.rules import lowest_winner, play, playable, round_points
from cardkit.rage.kernel.table import (
    BONUS,
    CHANGE,
    DECLARED,
    HALF,
    MAD,
    NO_COLOUR,
    NO_TRUMP,
    OUT,
    WILD,
    WILD_BIT,
    PackedTable,
    copies_held,
    of_colour,
    turn_trump,
)

MOST_SLOTS = 60
_EVERY_NUMBER = (1 << 17) - 1
_OPEN = -1

UPSETTING = (WILD, CHANGE, OUT)
"""The action cards that can change who takes a trick."""
_UPSETS = sum(1 << card - HALF for card in UPSETTING)


@dataclass(slots=True)
class Aim:
    """The value is the round's points for ``seat``, with its ``penalties`` for challenges.

    Each card held when the search began has a slot, in the deck's order, and a bit in the key. By
    slot: its card, its owner, the ``copies`` of that card in the owner's earlier slots, and its
    ``kin``, which are the owner's slots of that colour. ``upsets`` are those of ``UPSETTING``.
    """

    seat: int
    penalties: int
    slots: int
    first_action: int
    upsets: int
    cards: list[int] = cells(MOST_SLOTS)
    owners: list[int] = cells(MOST_SLOTS)
    copies: list[int] = cells(MOST_SLOTS)
    kin: list[int] = cells(MOST_SLOTS)


def size_up(table: PackedTable, aim: Aim, lookup: list[int]) -> Sizing:
    """The bounds come from the tricks that the seat can still take, and the Bonus and Mad cards."""
    seat, fewest, most, in_trick = aim.seat, 0, table.tricks_left, 0
    if table.played:
        fewest = trick_fate(table, seat) if has_played(table, seat) else _OPEN
        if fewest == _OPEN:
            return UNKNOWN
        most += fewest - 1
        in_trick = table.trick_bonus * table.bonus_points + table.trick_mad * table.mad_points
    at = table.page + table.bids[seat] * (table.size + 1) + table.tricks[seat]
    banked = aim.penalties + round_points(table, lookup, seat) - lookup[at] + fewest * in_trick
    if not most:
        return banked + lookup[at], banked + lookup[at], 0, 0, NO_KEY, 0
    actions, least_extra, most_extra = 0, 0, 0
    for slot in range(aim.first_action, aim.slots):
        card = aim.cards[slot]
        if copies_held(table, aim.owners[slot], card) > aim.copies[slot]:
            actions |= 1 << slot
            points = table.bonus_points * (card == BONUS) + table.mad_points * (card == MAD)
            least_extra, most_extra = least_extra + min(points, 0), most_extra + max(points, 0)
    low, high = BEYOND, -BEYOND
    if not actions & aim.upsets:
        fewest += top_trumps(table, seat)
    for more in range(fewest, most + 1):
        low = min(low, banked + lookup[at + more] + least_extra * (more > 0))
        high = max(high, banked + lookup[at + more] + most_extra * (more > 0))
    if table.played or low == high:
        return low, high, 0, 0, NO_KEY, 0
    # The trump card says how far the stock has gone round.
    turn = table.trump_card + 1 | table.trump << 7 | table.out << 10 | table.seat << 11
    return low, high, banked, 0, actions | cards_key(table, aim), turn | at << 15


def cards_key(table: PackedTable, aim: Aim) -> int:
    """Each number card takes the lowest slot of its kin that keeps the order, so that positions
    with the cards in one order have one key."""
    key, later, is_exact = 0, -1, holds_wild(table)
    for slot in range(aim.first_action):
        card = aim.cards[slot]
        if table.hands[2 * aim.owners[slot] + card // HALF] >> card % HALF & 1:
            free = 1 << slot if is_exact else aim.kin[slot] & later
            key |= free & -free
            later = -2 * (free & -free)
    return key


def has_played(table: PackedTable, seat: int) -> bool:
    return (seat - table.seat) % table.players >= table.players - table.played


def taker(table: PackedTable) -> int:
    """The seat that is winning the trick, or -1."""
    best = table.best[table.trump] if table.best[table.trump] else table.best[table.led]
    return best & 15 if best else -1


def trick_fate(table: PackedTable, seat: int) -> int:
    """For a seat that has played: 1 if it is sure of this trick, 0 if it cannot have it."""
    if table.led == NO_COLOUR:
        return _OPEN
    is_winning = taker(table) == seat
    for turn in range(table.players - table.played):
        other = (table.seat + turn) % table.players
        follows = of_colour(table, other, table.led)
        if table.hands[2 * other + 1] & _UPSETS & (table.any_time if follows else -1):
            return _OPEN
        colour = table.led if follows else table.trump
        may_beat = is_winning and colour != NO_TRUMP
        if may_beat and of_colour(table, other, colour) >> lowest_winner(table, colour):
            return _OPEN
    return 1 if is_winning else 0


def top_trumps(table: PackedTable, seat: int) -> int:
    """How many of the seat's trumps are above all the others. Each has to take a trick."""
    if table.trump == NO_TRUMP:
        return 0
    own, others = of_colour(table, seat, table.trump), 0
    for other in range(table.players):
        others |= of_colour(table, other, table.trump)
    return (own >> (others ^ own).bit_length()).bit_count()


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
    end = start
    for colour in range(NO_COLOUR):
        cards = (high if colour >= 3 else low) >> 16 * (colour % 3) & 0xFFFF
        if cards:
            if cards & cards - 1 and not holds_wild(table):
                cards = one_of_each_run(table, colour, cards)
            end = offer_each(table, aim, colour, cards, 16 * colour, is_wanted, path, start, end)
    if high < WILD_BIT:
        return end
    for card in range(WILD, MAD + 1):
        if not high >> card - HALF & 1:
            continue
        if card != WILD or table.wild_barred:
            end = offer(path, start, end, card, action_cost(table, aim, card))
            continue
        trumps = possible_trumps(table)
        for colour in range(NO_COLOUR):
            numbers, first = declarations(table, colour, trumps), DECLARED + 17 * colour
            if numbers:
                end = offer_each(table, aim, colour, numbers, first, is_wanted, path, start, end)
    return end


def action_cost(table: PackedTable, aim: Aim, card: int) -> int:
    if table.seat != aim.seat and card == MAD:
        return 0 if taker(table) == aim.seat else 90
    if table.seat != aim.seat and card == BONUS:
        return 90 if taker(table) == aim.seat else 30
    if table.seat != aim.seat and card == OUT:
        return 25 if table.trump != NO_TRUMP and of_colour(table, aim.seat, table.trump) else 45
    return 38


def offer_each(
    table: PackedTable,
    aim: Aim,
    colour: int,
    numbers: int,
    first_move: int,
    is_wanted: bool,
    path: list[int],
    start: int,
    end: int,
) -> int:
    """A wanted trick is best taken cheaply, and an unwanted one left with a high card."""
    enough = lowest_winner(table, colour)
    spent = 20 * (first_move >= DECLARED) + 8 * (colour == table.trump)
    if table.seat == aim.seat:
        for turn in range(1, table.players - table.played):
            rival = of_colour(table, (table.seat + turn) % table.players, colour)
            enough = max(enough, (rival if is_wanted else rival & -rival).bit_length())
    elif not has_played(table, aim.seat):
        rival = of_colour(table, aim.seat, colour)
        enough = max(enough, (rival if is_wanted else rival & -rival).bit_length())
        if not rival and not table.played and table.trump != NO_TRUMP:
            may_trump = of_colour(table, aim.seat, table.trump) != 0
            spent += 50 * (may_trump or not is_wanted)
    elif taker(table) != aim.seat:
        enough = 17
    while numbers:
        number = (numbers & -numbers).bit_length() - 1
        numbers &= numbers - 1
        if is_wanted:
            cost = spent + number + 40 * (number < enough)
        else:
            cost = spent + 16 - number + 40 * (number >= enough)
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


def possible_trumps(table: PackedTable) -> int:
    """A bit for each colour that can be trump when this trick ends."""
    trump, trump_card, out = table.trump, table.trump_card, table.out
    drawn, unburied, buried_end = table.drawn, table.unburied, table.buried_end
    colours = 1 << trump
    for turn in range(1, table.players - table.played):
        if copies_held(table, (table.seat + turn) % table.players, CHANGE):
            turn_trump(table)
            colours |= 1 << table.trump
    table.trump, table.trump_card, table.out = trump, trump_card, out
    table.drawn, table.unburied, table.buried_end = drawn, unburied, buried_end
    return colours


def declarations(table: PackedTable, colour: int, trumps: int) -> int:
    """The numbers of a colour worth declaring: the lowest of each run that beats the same cards.
    Colours that cannot take the trick have none, as 0 of the first of them stands for them all."""
    if table.led != NO_COLOUR and not (trumps | 1 << table.led) >> colour & 1:
        return 1 if colour == harmless_colour(table, trumps) else 0
    to_come = 0
    for turn in range(1, table.players - table.played):
        seat = (table.seat + turn) % table.players
        to_come |= of_colour(table, seat, colour)
        if table.hands[2 * seat + 1] & WILD_BIT and not table.one_wild_a_trick:
            return _EVERY_NUMBER
    winner = 1 << lowest_above_best(table, colour)
    return 1 | (to_come << table.later_wins_tie | winner) & -winner & _EVERY_NUMBER


def harmless_colour(table: PackedTable, trumps: int) -> int:
    others = ~(trumps | 1 << table.led)
    return (others & -others).bit_length() - 1


def advance(table: PackedTable, move: int) -> None:
    """The last trick is played at once, as far as any Wild: nobody else has a choice."""
    play(table, move)
    if table.tricks_left == 1 and not table.played:
        for _ in range(table.players):
            low, high = table.hands[2 * table.seat], table.hands[2 * table.seat + 1]
            if high == WILD_BIT:
                return
            play(table, low.bit_length() - 1 if low else high.bit_length() - 1 + HALF)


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
    at += 22
    for each in range(table.players):
        path[at] = table.tricks[each] | table.bonus[each] << 8 | table.mad[each] << 16
        path[at + 1], path[at + 2] = table.hands[2 * each], table.hands[2 * each + 1]
        at += 3
    return at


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
        at += 22
        for each in range(table.players):
            table.hands[2 * each], table.hands[2 * each + 1] = path[at + 1], path[at + 2]
            won, at = path[at], at + 3
            table.tricks[each], table.bonus[each] = won & 255, won >> 8 & 255
            table.mad[each] = won >> 16


search = searcher(size_up, list_moves, advance, save, restore)
