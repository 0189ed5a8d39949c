"""A round of Rage on small integers: the record, and how cards and moves are numbered.

A card is its place in a sorted deck: ``16 * colour + number``, then the five action cards. A
move is a bid, a card, or ``DECLARED + 17 * colour + number`` for a Wild with its declaration.
"""

# ruff: noqa: RUF009  (``cells`` makes a field, not a shared default)

from dataclasses import dataclass
from functools import cache

from cardkit.core.cards import Colour
from cardkit.core.parts.kernel import cells
from cardkit.rage._cards import DECLARATIONS, EVERY_KIND, NUMBER_CARDS, deck, hand_sizes
from cardkit.rage._moves import Bid, Play
from cardkit.rage._rules import Rules
from cardkit.rage._steady import chance_to_win

WILD, CHANGE, OUT, BONUS, MAD = range(96, 101)
NO_CARD = -1
DECLARED = 128
NO_COLOUR, NO_TRUMP = 6, 7

# A hand is two masks, because 101 kinds of card do not fit one integer.
HALF = 48
WILD_BIT = 1 << (WILD - HALF)
ACTION_BITS = 0b11111 * WILD_BIT

MOST_SEATS = 16
MOST_CARDS = 156
MOST_ROUNDS = 100
# 25 turns of the trump, each of which buries 60 action cards and the old trump card.
MOST_BURIED = MOST_CARDS + 25 * 61
DECK_LUCK = MOST_SEATS

CARD_NUMBERS = {card: number for number, card in enumerate(EVERY_KIND.cards)}
COLOUR_NUMBERS = {colour: number for number, colour in enumerate(Colour)}


@dataclass(slots=True)
class Table:
    # The rules.
    players: int
    uneven_bids: int
    actions_any_time: int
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
    sweep_doubles: int
    bids_break_tie: int
    rounds: int
    hand_sizes: list[int] = cells(MOST_ROUNDS)
    whole_deck: list[int] = cells(MOST_CARDS)
    deck_size: int = 0

    # What ``steady`` makes of each number when bidding: in a plain colour, then in trump.
    chances: list[int] = cells(32)

    # The round.
    size: int = 0
    seat: int = 0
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
    hands: list[int] = cells(2 * MOST_SEATS)
    spares: list[int] = cells(MOST_SEATS)
    bids: list[int] = cells(MOST_SEATS)
    tricks: list[int] = cells(MOST_SEATS)
    bonus: list[int] = cells(MOST_SEATS)
    mad: list[int] = cells(MOST_SEATS)
    trumps_dealt: list[int] = cells(MOST_SEATS)
    bids_made: list[int] = cells(MOST_SEATS)
    luck: list[int] = cells(MOST_SEATS + 1)

    # The stock is ``deck[drawn:face_down]``, then ``buried[unburied:buried_end]``. Cards of the
    # deck from ``shuffled`` on are still to be shuffled.
    drawn: int = 0
    shuffled: int = 0
    face_down: int = 0
    unburied: int = 0
    buried_end: int = 0
    deck: list[int] = cells(MOST_CARDS)
    buried: list[int] = cells(MOST_BURIED)


def empty_table(rules: Rules, players: int) -> Table:
    cards, sizes = deck(rules).cards, hand_sizes(rules, players)
    table = Table(
        players=players,
        uneven_bids=rules.bids == "uneven",
        actions_any_time=rules.actions_any_time,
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
        sweep_doubles=rules.sweep_doubles,
        bids_break_tie=rules.tie_break == "most_exact_bids",
        rounds=len(sizes),
        deck_size=len(cards),
    )
    table.hand_sizes[: len(sizes)] = sizes
    table.whole_deck[: len(cards)] = [CARD_NUMBERS[card] for card in cards]
    table.chances[:] = _chances(players)
    return table


@cache
def _chances(players: int) -> list[int]:
    reds = NUMBER_CARDS[:16]
    return [chance_to_win(red, trump, players - 1) for trump in (None, Colour.RED) for red in reds]


def encode(move: Bid | Play) -> int:
    if isinstance(move, Bid):
        return move.tricks
    if move.declared:
        return DECLARED + DECLARATIONS.cards.index(move.declared)
    return CARD_NUMBERS[move.card]
