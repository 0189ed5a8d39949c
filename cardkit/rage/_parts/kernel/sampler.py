"""Imagine the hidden cards, and play the round out on each imagined deal.

The unseen cards lie in a row: the other hands, then the stock, then any that are out of play.
Cards swap places at random, and a swap stands unless it fits the evidence worse. That visits the
deals that fit equally often, and the least strained ones when a renege has left none that fits.
"""

# ruff: noqa: RUF009  (``cells`` makes a field, not a shared default)

from dataclasses import dataclass

from cardkit.core.chance import key
from cardkit.core.parts.kernel import (
    AS_IT_STANDS,
    MADE,
    OUTCOME,
    POINTS,
    TRICKS,
    below,
    cells,
)
from cardkit.rage._parts.kernel.bots import nearest_bid, steady_bid, steady_play, tricks_expected
from cardkit.rage._parts.kernel.cards import give
from cardkit.rage._parts.kernel.rules import make_bid, play, round_points
from cardkit.rage._parts.kernel.table import DECK_LUCK, MOST_CARDS, MOST_SEATS, NO_COLOUR, Table

SUITS = NO_COLOUR + 1
"""The six colours, and the action cards as a seventh."""

_FEWEST_FIRST_SWEEPS, _MOST_FIRST_SWEEPS = 4, 60


@dataclass(slots=True)
class Evidence:
    """What one seat knows of the cards and bids that it cannot see.

    The first ``held`` places of ``row`` belong to their ``owners``. ``strain[SUITS * place +
    suit]`` is how far a card of that suit in that place goes against what was seen. ``known``
    and ``known_spares`` are the cards whose holders are certain, laid out as in a table.
    """

    seat: int
    points_so_far: int
    hidden_bids: int = 0
    unseen: int = 0
    held: int = 0
    sweeps: int = 1
    row: list[int] = cells(MOST_CARDS)
    owners: list[int] = cells(MOST_CARDS)
    strain: list[int] = cells(SUITS * MOST_CARDS)
    known: list[int] = cells(2 * MOST_SEATS)
    known_spares: list[int] = cells(MOST_SEATS)
    luck: list[int] = cells(1)


def play_outs(
    table: Table,
    start: Table,
    evidence: Evidence,
    moves: list[int],
    deals: int,
    seed: int,
    results: list[int],
) -> None:
    """``table`` and ``start`` both come in at the position. Everyone plays on as ``steady``."""
    settle(evidence, seed)
    seat, at = evidence.seat, 0
    for number in range(deals):
        imagine(start, evidence)
        lay_stock(table, evidence, key(seed, number + 1))
        for move in moves:
            rewind(table, start)
            play_on(table, move)
            results[at + POINTS] = evidence.points_so_far + round_points(table, seat)
            results[at + TRICKS] = table.tricks[seat]
            results[at + MADE] = table.tricks[seat] == table.bids[seat]
            at += OUTCOME


def play_on(table: Table, move: int) -> None:
    while table.bidders_left:
        make_bid(table, steady_bid(table) if move == AS_IT_STANDS else move)
        move = AS_IT_STANDS
    while table.tricks_left:
        play(table, steady_play(table) if move == AS_IT_STANDS else move)
        move = AS_IT_STANDS


def settle(evidence: Evidence, seed: int) -> None:
    """Go from the sorted row to one that fits, if any does."""
    evidence.luck[0] = key(seed, 0)
    for done in range(_MOST_FIRST_SWEEPS):
        if sweep(evidence) == 0 and done >= _FEWEST_FIRST_SWEEPS:
            return


def sweep(evidence: Evidence) -> int:
    """Offer each held card a swap, and give the strain that is left. With no evidence to keep
    to, this is a plain shuffle."""
    row, strain, left = evidence.row, evidence.strain, 0
    for place in range(evidence.held):
        other = place + below(evidence.luck, 0, evidence.unseen - place)
        here, there, suit, other_suit = (
            SUITS * place,
            SUITS * other,
            row[place] >> 4,
            row[other] >> 4,
        )
        before = strain[here + suit] + strain[there + other_suit]
        if strain[here + other_suit] + strain[there + suit] <= before:
            row[place], row[other], suit = row[other], row[place], other_suit
        left += strain[here + suit]
    return left


def imagine(start: Table, evidence: Evidence) -> None:
    """Fill in the other hands, and any hidden bid as ``steady`` would make it of that hand."""
    for _ in range(evidence.sweeps):
        sweep(evidence)
    for seat in range(start.players):
        start.hands[2 * seat] = evidence.known[2 * seat]
        start.hands[2 * seat + 1] = evidence.known[2 * seat + 1]
        start.spares[seat] = evidence.known_spares[seat]
    for place in range(evidence.held):
        give(start, evidence.owners[place], evidence.row[place])
    for seat in range(start.players):
        if evidence.hidden_bids >> seat & 1:
            start.bids[seat] = start.tricks[seat] + nearest_bid(tricks_expected(start, seat))


def lay_stock(table: Table, evidence: Evidence, luck: int) -> None:
    """``rewind`` leaves ``shuffled`` alone, so every move meets the same stock."""
    table.deck_size = evidence.unseen - evidence.held
    for place in range(table.deck_size):
        table.deck[place] = evidence.row[evidence.held + place]
    table.shuffled = 0
    table.luck[DECK_LUCK] = luck


def rewind(table: Table, start: Table) -> None:
    """Put back all that bids and play can change."""
    table.seat, table.tricks_left = start.seat, start.tricks_left
    table.bidders_left, table.bid_total = start.bidders_left, start.bid_total
    table.trump, table.trump_card, table.out = start.trump, start.trump_card, start.out
    table.drawn, table.unburied, table.buried_end = start.drawn, start.unburied, start.buried_end
    table.played, table.led, table.wild_barred = start.played, start.led, start.wild_barred
    table.trick_bonus, table.trick_mad = start.trick_bonus, start.trick_mad
    for colour in range(NO_COLOUR):
        table.best[colour] = start.best[colour]
    for seat in range(start.players):
        table.hands[2 * seat] = start.hands[2 * seat]
        table.hands[2 * seat + 1] = start.hands[2 * seat + 1]
        table.spares[seat], table.bids[seat] = start.spares[seat], start.bids[seat]
        table.tricks[seat] = start.tricks[seat]
        table.bonus[seat], table.mad[seat] = start.bonus[seat], start.mad[seat]
