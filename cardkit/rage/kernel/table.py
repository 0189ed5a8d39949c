"""A round of Rage on small integers: the record, how cards and moves are numbered, and the deal.

A card is its place in a sorted deck: ``16 * colour + number``, then the five action cards. A
move is a bid, a card, or ``DECLARED + 17 * colour + number`` for a Wild with its declaration.
"""

from dataclasses import dataclass
from functools import lru_cache

from cardkit.bots.kernel import DECK_LUCK, MOST_ROUNDS, MOST_SEATS, Seats, below, cells
from cardkit.core.cards import Card, Colour
from cardkit.core.chance import key
from cardkit.core.game import Move
from cardkit.rage.engine.cards import DECLARATIONS, EVERY_KIND, NUMBER_CARDS, deck, hand_sizes
from cardkit.rage.engine.moves import Bid, Play
from cardkit.rage.engine.rules import Rules

WILD, CHANGE, OUT, BONUS, MAD = range(96, 101)
NO_CARD = -1
DECLARED = 128
NO_COLOUR, NO_TRUMP = 6, 7

# A hand is two masks, because 101 kinds of card do not fit one integer.
HALF = 48
WILD_BIT = 1 << (WILD - HALF)
ACTION_BITS = 0b11111 * WILD_BIT

MOST_CARDS = 156
# 25 turns of the trump, each of which buries 60 action cards and the old trump card.
MOST_BURIED = MOST_CARDS + 25 * 61

CARD_NUMBERS = {card: number for number, card in enumerate(EVERY_KIND.cards)}
COLOUR_NUMBERS = {colour: number for number, colour in enumerate(Colour)}


def chance_to_win(card: Card, trump: Colour | None, opponents: int) -> int:
    """The percentage chance that no opponent beats the card."""
    if not card.colour:
        return 100 if CARD_NUMBERS[card] == WILD else 0
    past_one = 68 + 2 * card.number if card.colour is trump else 30 + 3 * card.number
    chance = 100
    for _ in range(opponents):
        chance = chance * past_one // 100
    return chance


_CHANCES = [
    chance_to_win(red, trump, opponents)
    for opponents in range(MOST_SEATS)
    for trump in (None, Colour.RED)
    for red in NUMBER_CARDS[:16]
]


@dataclass(slots=True, kw_only=True)
class PackedTable(Seats):
    # The rules. Only ``steady`` reads the points for a trick and a bid: scores are looked up.
    uneven_bids: int
    any_time: int  # The bits of the action cards that may be played instead of following.
    later_wins_tie: int
    one_wild_a_trick: int
    out_lasts_trick: int
    change_after_out: int
    leader_takes_colourless: int
    bonus_points: int
    mad_points: int
    trick_points: int
    exact_points: int
    zero_bid_points: int
    miss_points: int
    bids_break_tie: int
    hand_sizes: list[int] = cells(MOST_ROUNDS)
    whole_deck: list[int] = cells(MOST_CARDS)
    deck_size: int = 0

    # For 0, 1, 2... opponents, the chance that each number gets past them all: in a plain colour,
    # then in trump.
    chances: list[int] = cells(32 * MOST_SEATS)

    # The round.
    size: int = 0
    bidders_left: int = 0
    bid_total: int = 0
    tricks_left: int = 0
    trump: int = NO_TRUMP
    trump_card: int = NO_CARD
    out: int = 0

    # The trick. ``best`` holds each colour's best card, or 0: its number plus one, then four bits
    # that settle a tie, then four for its seat.
    played: int = 0
    led: int = NO_COLOUR
    wild_barred: int = 0
    trick_bonus: int = 0
    trick_mad: int = 0
    best: list[int] = cells(8)

    # The seats. ``spares`` counts second and later copies of each action card, in four bits.
    # ``bids_made`` counts the earlier rounds only.
    hands: list[int] = cells(2 * MOST_SEATS)
    spares: list[int] = cells(MOST_SEATS)
    bids: list[int] = cells(MOST_SEATS)
    tricks: list[int] = cells(MOST_SEATS)
    bonus: list[int] = cells(MOST_SEATS)
    mad: list[int] = cells(MOST_SEATS)
    bids_made: list[int] = cells(MOST_SEATS)

    # The stock is ``deck[drawn:face_down]``, then ``buried[unburied:buried_end]``. Cards of the
    # deck from ``shuffled`` on are still to be shuffled.
    drawn: int = 0
    shuffled: int = 0
    face_down: int = 0
    unburied: int = 0
    buried_end: int = 0
    deck: list[int] = cells(MOST_CARDS)
    buried: list[int] = cells(MOST_BURIED)


def empty_table(rules: Rules, players: int) -> PackedTable:
    cards, sizes = _numbered_deck(rules), hand_sizes(rules, players)
    table = PackedTable(
        players=players,
        uneven_bids=rules.bids == "uneven",
        any_time=ACTION_BITS if rules.actions_any_time else WILD_BIT * rules.wilds_any_time,
        later_wins_tie=rules.wild_tie == "last",
        one_wild_a_trick=rules.second_wild == "forbidden",
        out_lasts_trick=rules.out_lasts == "trick",
        change_after_out=rules.change_after_out,
        leader_takes_colourless=rules.colourless_trick == "leader",
        bonus_points=rules.bonus_points,
        mad_points=rules.mad_points,
        trick_points=rules.trick_points,
        exact_points=rules.exact_points,
        zero_bid_points=rules.zero_bid_points,
        miss_points=rules.miss_points,
        bids_break_tie=rules.tie_break == "most_exact_bids",
        rounds=len(sizes),
        deck_size=len(cards),
    )
    table.hand_sizes[: len(sizes)] = sizes
    table.whole_deck[: len(cards)] = cards
    table.chances[:] = _CHANCES
    return table


@lru_cache(maxsize=64)
def _numbered_deck(rules: Rules) -> list[int]:
    return [CARD_NUMBERS[card] for card in deck(rules).cards]


def encode(move: Move) -> int:
    if isinstance(move, Bid):
        return move.tricks
    assert isinstance(move, Play)
    if move.declared:
        return DECLARED + DECLARATIONS.cards.index(move.declared)
    return CARD_NUMBERS[move.card]


def decode(play: int) -> Play:
    if play < DECLARED:
        return Play(EVERY_KIND.cards[play])
    return Play(EVERY_KIND.cards[WILD], DECLARATIONS.cards[play - DECLARED])


def give(table: PackedTable, seat: int, card: int) -> None:
    half = card >= HALF
    place, bit = 2 * seat + half, 1 << (card - HALF * half)
    if table.hands[place] & bit:
        table.spares[seat] += 1 << 4 * (card - WILD)
    table.hands[place] |= bit


def copies_held(table: PackedTable, seat: int, action: int) -> int:
    first = table.hands[2 * seat + 1] >> (action - HALF) & 1
    return first + (table.spares[seat] >> 4 * (action - WILD) & 15)


def take_action_card(table: PackedTable, seat: int, action: int) -> None:
    if copies_held(table, seat, action) > 1:
        table.spares[seat] -= 1 << 4 * (action - WILD)
    else:
        table.hands[2 * seat + 1] ^= 1 << (action - HALF)


def of_colour(table: PackedTable, seat: int, colour: int) -> int:
    """The numbers that a seat holds in one of the six colours, as a mask."""
    half = colour >= 3
    return table.hands[2 * seat + half] >> (16 * colour - HALF * half) & 0xFFFF


def draw(table: PackedTable) -> int:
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


def shuffle_into(table: PackedTable, place: int) -> None:
    other = place + below(table.luck, DECK_LUCK, table.deck_size - place)
    table.deck[place], table.deck[other] = table.deck[other], table.deck[place]


def bury(table: PackedTable, card: int) -> None:
    table.buried[table.buried_end] = card
    table.buried_end += 1


def turn_trump(table: PackedTable) -> None:
    if table.trump_card != NO_CARD:
        bury(table, table.trump_card)
    table.trump_card, table.trump, table.out = NO_CARD, NO_TRUMP, 0
    for _ in range(table.face_down - table.drawn + table.buried_end - table.unburied):
        card = draw(table)
        if card < WILD:
            table.trump_card, table.trump = card, card >> 4
            return
        bury(table, card)


def deal(table: PackedTable, code: int, number: int) -> None:
    """Start round ``number`` (from 0) of a deal code, with the engine's very cards."""
    players, size = table.players, table.hand_sizes[number]
    table.size = table.tricks_left = size
    table.page = table.pages[number]
    table.seat = seat = number % players
    table.bidders_left, table.bid_total = players, 0
    for each in range(players):
        made = table.bids_made[each] + (table.bids[each] == table.tricks[each])
        table.bids_made[each] = made if number else 0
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
