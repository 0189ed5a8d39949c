"""Where the cards are: hands, the stock, the trump card, and the deal."""

from cardkit.core.chance import key
from cardkit.core.parts.kernel import below
from cardkit.rage._parts.kernel.table import DECK_LUCK, HALF, NO_CARD, NO_TRUMP, WILD, Table


def give(table: Table, seat: int, card: int) -> None:
    half = card >= HALF
    place, bit = 2 * seat + half, 1 << (card - HALF * half)
    if table.hands[place] & bit:
        table.spares[seat] += 1 << 4 * (card - WILD)
    table.hands[place] |= bit


def copies_held(table: Table, seat: int, action: int) -> int:
    first = table.hands[2 * seat + 1] >> (action - HALF) & 1
    return first + (table.spares[seat] >> 4 * (action - WILD) & 15)


def take_action_card(table: Table, seat: int, action: int) -> None:
    if copies_held(table, seat, action) > 1:
        table.spares[seat] -= 1 << 4 * (action - WILD)
    else:
        table.hands[2 * seat + 1] ^= 1 << (action - HALF)


def of_colour(table: Table, seat: int, colour: int) -> int:
    """The numbers that a seat holds in one of the six colours, as a mask."""
    half = colour >= 3
    return table.hands[2 * seat + half] >> (16 * colour - HALF * half) & 0xFFFF


def draw(table: Table) -> int:
    """The top card of the stock. The deck is shuffled only as far as anyone looks."""
    place = table.drawn
    if place == table.face_down:
        table.unburied += 1
        return table.buried[table.unburied - 1]
    if place == table.shuffled:
        shuffle_into(table, place)
        table.shuffled += 1
    table.drawn += 1
    return table.deck[place]


def shuffle_into(table: Table, place: int) -> None:
    other = place + below(table.luck, DECK_LUCK, table.deck_size - place)
    table.deck[place], table.deck[other] = table.deck[other], table.deck[place]


def bury(table: Table, card: int) -> None:
    table.buried[table.buried_end] = card
    table.buried_end += 1


def turn_trump(table: Table) -> None:
    if table.trump_card != NO_CARD:
        bury(table, table.trump_card)
    table.trump_card, table.trump, table.out = NO_CARD, NO_TRUMP, 0
    for _ in range(table.face_down - table.drawn + table.buried_end - table.unburied):
        card = draw(table)
        if card < WILD:
            table.trump_card, table.trump = card, card >> 4
            return
        bury(table, card)


def deal(table: Table, code: int, number: int) -> None:
    """Start round ``number`` (from 0) of a deal code, with the engine's very cards."""
    players, size = table.players, table.hand_sizes[number]
    table.size = table.tricks_left = size
    table.seat = seat = number % players
    table.bidders_left, table.bid_total = players, 0
    for each in range(players):
        table.tricks[each] = table.bonus[each] = table.mad[each] = 0
    for place in range(table.deck_size):
        table.deck[place] = table.whole_deck[place]
    table.luck[DECK_LUCK] = key(code, number)
    table.drawn = table.shuffled = size * players
    table.unburied = table.buried_end = 0
    table.face_down = table.deck_size
    for place in range(size * players):
        shuffle_into(table, place)
        give(table, seat, table.deck[place])
        seat = seat + 1 if seat + 1 < players else 0
    table.trump_card = NO_CARD
    turn_trump(table)
