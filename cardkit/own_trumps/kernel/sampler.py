"""Play-outs: from a view to the kernel's evidence, then imagined deals, each played to the end.

Each unseen card has an owner: another seat, or nobody in a position that leaves cards out. Cards
swap owners at random, and a swap stands unless it fits the evidence worse.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from cardkit.bots.kernel import (
    AS_IT_STANDS,
    OTHERS_POINTS,
    OUTCOME,
    POINTS,
    WON,
    Study,
    below,
    cells,
    share_of_win,
)
from cardkit.core.cards import Card, Cards
from cardkit.core.chance import key
from cardkit.own_trumps.engine.cards import COLOURS, DECK, LOWEST, MOST_PLAYERS
from cardkit.own_trumps.engine.events import CardsPlayed, Passed, SixHandedOver
from cardkit.own_trumps.engine.view import View
from cardkit.own_trumps.kernel.bots import random_play, shrewd_play
from cardkit.own_trumps.kernel.lookup import page, weigh
from cardkit.own_trumps.kernel.rules import play, round_points
from cardkit.own_trumps.kernel.table import (
    CARD_NUMBERS,
    DECK_SIZE,
    NO_CARD,
    NO_COLOUR,
    PackedTable,
    above,
    empty_table,
    lowest_of_each_colour,
    of_colour,
)

NOBODY = MOST_PLAYERS

# Against opponents who never slip, two players would have one line of play for each move, and
# the best move would be whichever happened to trap ``shrewd``.
_SLIP_ONE_IN = 8
# Swaps alone cannot reach every deal that fits, so start afresh now and then.
_DEALS_A_START = 16
_MOST_FIRST_SWEEPS = 200
# Passes do not pin down more cards than this among several hands.
_MOST_PINNED = 12


@dataclass(slots=True)
class Evidence:
    """What one seat knows of the cards that it cannot see.

    By owner: ``hands`` as now imagined, the cards that it ``lacks``, and the colours of which it
    holds ``at_most_one`` card. Each card of ``row`` is with the owner at its place in ``owners``.
    """

    seat: int
    unseen: int = 0
    sweeps: int = 0
    totals: list[int] = cells(MOST_PLAYERS)
    standings: list[int] = cells(MOST_PLAYERS)
    row: list[int] = cells(DECK_SIZE)
    owners: list[int] = cells(DECK_SIZE)
    hands: list[int] = cells(NOBODY + 1)
    lacks: list[int] = cells(NOBODY + 1)
    at_most_one: list[int] = cells(NOBODY + 1)
    luck: list[int] = cells(1)


def play_outs(
    table: PackedTable,
    start: PackedTable,
    evidence: Evidence,
    lookup: list[int],
    moves: list[int],
    deals: int,
    seed: int,
    results: list[int],
) -> None:
    """Everyone plays on as ``shrewd``, but the opponents sometimes slip and play at random."""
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
                points = round_points(table, lookup, seat)
                results[at + column] += points
                evidence.standings[seat] = evidence.totals[seat] + points
            results[at + WON] = share_of_win(evidence.standings, table.players, evidence.seat)
            at += OUTCOME


def play_on(table: PackedTable, move: int, own_seat: int) -> None:
    while table.passes < table.players:
        if move == AS_IT_STANDS:
            slips = table.seat != own_seat and below(table.luck, table.seat, _SLIP_ONE_IN) == 0
            move = random_play(table) if slips else shrewd_play(table)
        play(table, move)
        move = AS_IT_STANDS


def rewind(table: PackedTable, start: PackedTable, evidence: Evidence, luck: int) -> None:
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


def study(view: View) -> Study:
    """Go through the round so far, noting what each pass gave away."""
    evidence, events = Evidence(view.seat), view._table.since_deal
    # A position is one round long, and hands over no six.
    if view.rounds > 1 or any(isinstance(event, SixHandedOver) for event in events):
        _note_sixes(view, evidence)
    for event in events:
        if isinstance(event, CardsPlayed):
            _note_cards(evidence, event)
        elif isinstance(event, Passed) and not view.rules.free_pass:
            _note_pass(view, evidence, event)
    _share_out(view, evidence)
    evidence.totals[: len(view.names)] = view.scores
    lookup = page(view._round_rules.scoring, len(view.names))
    records = lay_out(view), lay_out(view), evidence, lookup
    return Study(records, 45 + 10 * sum(view.cards_held), None)


def only_deal(view: View) -> tuple[Cards, ...] | None:
    """Each seat's hand, if just one deal fits all that this seat has seen."""
    evidence: Evidence = study(view).records[2]
    cards, owners = evidence.row[: evidence.unseen], evidence.owners[: evidence.unseen]
    if len(set(owners)) > 1 and len(cards) > _MOST_PINNED:
        return None

    def deals(place: int, hands: dict[int, int]) -> Iterator[dict[int, int]]:
        if place == len(cards):
            yield hands
            return
        for owner, hand in hands.items():
            more = hand | 1 << cards[place]
            if more.bit_count() <= owners.count(owner) and not misfits(evidence, owner, more):
                yield from deals(place + 1, hands | {owner: more})

    found = list(islice(deals(0, dict.fromkeys(owners, 0)), 2))
    if len(found) != 1:
        return None
    hands = found[0] | {view.seat: mask(view.hand)}
    return tuple(
        tuple(card for card, number in CARD_NUMBERS.items() if hands.get(seat, 0) >> number & 1)
        for seat in range(len(view.names))
    )


def lay_out(view: View) -> PackedTable:
    """All that lies open, and this seat's hand."""
    table = empty_table(view.rules, players := len(view.names))
    weigh(table, page(view._round_rules.scoring, players))
    table.trumps[:players] = map(COLOURS.index, view.trumps)
    table.taken[:players] = view.cards_taken
    table.hands[view.seat] = mask(view.hand)
    table.seat, table.passes, table.stack = view.actor, view._table.passes, len(view.stack)
    table.top = CARD_NUMBERS[view.stack[-1]] if view.stack else NO_CARD
    table.led = COLOURS.index(view.led_colour) if view.led_colour else NO_COLOUR
    return table


def mask(cards: Iterable[Card]) -> int:
    return sum(1 << CARD_NUMBERS[card] for card in cards)


def _note_sixes(view: View, evidence: Evidence) -> None:
    """In a dealt game, nobody holds the six of another player's trump."""
    for seat, trump in enumerate(view.trumps):
        evidence.lacks[seat] |= mask(Card(c, LOWEST) for c in view.trumps if c is not trump)


def _note_pass(view: View, evidence: Evidence, event: Passed) -> None:
    """A forced pass shows no card that beats, no trump to play, and no pair to start a stack."""
    rules, seat, trump = view.rules, event.seat, view.trumps[event.seat]
    if top := event.on:
        evidence.lacks[seat] |= above(CARD_NUMBERS[top])
        must_beat = rules.trump_must_beat_own_colour and top.colour is trump
        if (event.held > 1 or rules.lone_trump) and not must_beat:
            evidence.lacks[seat] |= of_colour(COLOURS.index(trump))
    for number, colour in enumerate(COLOURS):
        if colour not in (trump, event.led):
            evidence.at_most_one[seat] |= of_colour(number)


def _note_cards(evidence: Evidence, event: CardsPlayed) -> None:
    """A player who had at most one card of a colour, and plays it, has none."""
    for card in event.cards:
        colour = of_colour(CARD_NUMBERS[card] // 10)
        evidence.lacks[event.seat] |= evidence.at_most_one[event.seat] & colour


def _share_out(view: View, evidence: Evidence) -> None:
    """Give every unseen card some owner, to start the swaps from."""
    unseen = DECK.leftover([*view.hand, *view._table.played])
    others = [seat for seat in range(len(view.names)) if seat != view.seat]
    owners = [seat for seat in others for _ in range(view.cards_held[seat])]
    owners += [NOBODY] * (len(unseen) - len(owners))
    evidence.unseen = len(unseen)
    evidence.hands[view.seat] = mask(view.hand)
    evidence.lacks[view.seat] = evidence.at_most_one[view.seat] = 0
    for place, (card, owner) in enumerate(zip(unseen, owners, strict=True)):
        evidence.row[place], evidence.owners[place] = CARD_NUMBERS[card], owner
        evidence.hands[owner] |= mask([card])
    if len(set(owners)) > 1:
        evidence.sweeps = 4 if any(evidence.at_most_one) else 2
