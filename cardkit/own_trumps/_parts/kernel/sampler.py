"""Imagine the hidden cards, and play the round out on each imagined deal.

Each unseen card has an owner: another seat, or nobody in a position that leaves cards out. Cards
swap owners at random, and a swap stands unless it fits the evidence worse.
"""

# ruff: noqa: RUF009  (``cells`` makes a field, not a shared default)

from dataclasses import dataclass

from cardkit.core.chance import key
from cardkit.core.parts.kernel import AS_IT_STANDS, OTHERS_POINTS, OUTCOME, POINTS, below, cells
from cardkit.own_trumps._cards import MOST_PLAYERS
from cardkit.own_trumps._parts.kernel.bots import random_play, steady_play
from cardkit.own_trumps._parts.kernel.rules import play, round_points
from cardkit.own_trumps._parts.kernel.table import DECK_SIZE, Table, lowest_of_each_colour

NOBODY = MOST_PLAYERS

# Against opponents who never slip, two players would have one line of play for each move, and
# the best move would be whichever happened to trap ``steady``.
_SLIP_ONE_IN = 8
# Some deals that fit are not joined by swaps that fit, so start afresh now and then.
_DEALS_A_START = 16
_MOST_FIRST_SWEEPS = 200


@dataclass(slots=True)
class Evidence:
    """What one seat knows of the cards that it cannot see.

    By owner: ``hands`` as now imagined, the cards that it ``lacks``, and the colours of which it
    holds ``at_most_one`` card. Each card of ``row`` is with the owner at its place in ``owners``.
    """

    seat: int
    unseen: int = 0
    sweeps: int = 0
    row: list[int] = cells(DECK_SIZE)
    owners: list[int] = cells(DECK_SIZE)
    hands: list[int] = cells(NOBODY + 1)
    lacks: list[int] = cells(NOBODY + 1)
    at_most_one: list[int] = cells(NOBODY + 1)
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
    """Everyone plays on as ``steady``, but the opponents sometimes slip and play at random."""
    evidence.luck[0] = key(seed, 0)
    at = 0
    for number in range(deals):
        imagine(evidence, number)
        luck = key(seed, number + 1)
        for move in moves:
            rewind(table, start, evidence, luck)
            play_on(table, move, evidence.seat)
            for seat in range(table.players):
                column = POINTS if seat == evidence.seat else OTHERS_POINTS
                results[at + column] += round_points(table, seat)
            at += OUTCOME


def play_on(table: Table, move: int, own_seat: int) -> None:
    while table.passes < table.players:
        if move == AS_IT_STANDS:
            slips = table.seat != own_seat and below(table.luck, table.seat, _SLIP_ONE_IN) == 0
            move = random_play(table) if slips else steady_play(table)
        play(table, move)
        move = AS_IT_STANDS


def rewind(table: Table, start: Table, evidence: Evidence, luck: int) -> None:
    table.seat, table.passes = start.seat, start.passes
    table.stack, table.top, table.led = start.stack, start.top, start.led
    for seat in range(table.players):
        table.hands[seat], table.taken[seat] = evidence.hands[seat], start.taken[seat]
        table.luck[seat] = luck ^ seat << 28


def imagine(evidence: Evidence, number: int) -> None:
    """Move ``evidence.hands`` on to the next deal."""
    if evidence.sweeps and number % _DEALS_A_START == 0:
        sweep(evidence, False)
        for _ in range(_MOST_FIRST_SWEEPS):
            if fits(evidence):
                break
            sweep(evidence, True)
    for _ in range(evidence.sweeps):
        sweep(evidence, True)


def sweep(evidence: Evidence, heeds_evidence: bool) -> None:
    """Offer each card a swap. With no evidence to heed, this is a plain shuffle."""
    row, hands = evidence.row, evidence.hands
    for place in range(evidence.unseen):
        other = place + below(evidence.luck, 0, evidence.unseen - place)
        one, two = evidence.owners[place], evidence.owners[other]
        if one != two:
            both = 1 << row[place] | 1 << row[other]
            before = misfits(evidence, one, hands[one]) + misfits(evidence, two, hands[two])
            after = misfits(evidence, one, hands[one] ^ both)
            if heeds_evidence and after + misfits(evidence, two, hands[two] ^ both) > before:
                continue
            hands[one] ^= both
            hands[two] ^= both
        row[place], row[other] = row[other], row[place]


def misfits(evidence: Evidence, owner: int, hand: int) -> int:
    """How many cards this owner would have to give up for the hand to fit."""
    limited = hand & evidence.at_most_one[owner] & ~evidence.lacks[owner]
    return (hand & evidence.lacks[owner] | limited ^ lowest_of_each_colour(limited)).bit_count()


def fits(evidence: Evidence) -> bool:
    total = 0
    for owner in range(NOBODY + 1):
        total += misfits(evidence, owner, evidence.hands[owner])
    return total == 0
