"""From a view to the kernel: the table as it lies, and what the passes and the sixes tell."""

from collections.abc import Iterable
from itertools import takewhile

from cardkit.core.cards import Card
from cardkit.core.events import Dealt, Event
from cardkit.core.parts.kernel import Study
from cardkit.own_trumps._cards import COLOURS, DECK, LOWEST
from cardkit.own_trumps._events import CardsPlayed, Passed
from cardkit.own_trumps._moves import Play
from cardkit.own_trumps._parts.kernel.rules import play
from cardkit.own_trumps._parts.kernel.sampler import NOBODY, Evidence
from cardkit.own_trumps._parts.kernel.table import (
    CARD_NUMBERS,
    DECK_SIZE,
    PASS,
    Table,
    above,
    empty_table,
    encode,
    of_colour,
)
from cardkit.own_trumps._view import View


def study(view: View) -> Study:
    """Replay the round so far, noting what each pass gave away."""
    start, evidence = _empty_table(view), Evidence(view.seat)
    events = _this_round(view)
    plays = [event for event in events if isinstance(event, CardsPlayed)]
    held = list(view.cards_held)
    for event in plays:
        held[event.seat] += len(event.cards)
    if sum(held) == DECK_SIZE and view.rounds == view.rules.rounds:
        _note_sixes(view, evidence)
    start.seat = (view.dealer + 1) % start.players
    for move in events:
        if isinstance(move, CardsPlayed):
            _note_cards(evidence, move)
            held[move.seat] -= len(move.cards)
            play(start, encode(Play(move.cards)))
        elif isinstance(move, Passed):
            _note_pass(evidence, start, held[move.seat])
            play(start, PASS)
    _share_out(view, evidence, [card for event in plays for card in event.cards])
    return Study((_empty_table(view), start, evidence), 40 + 9 * sum(held), None)


def _empty_table(view: View) -> Table:
    table = empty_table(view.rules, len(view.names))
    table.trumps[: table.players] = map(COLOURS.index, view.trumps)
    return table


def _this_round(view: View) -> list[Event]:
    return list(takewhile(lambda event: not isinstance(event, Dealt), reversed(view.events)))[::-1]


def _mask(cards: Iterable[Card]) -> int:
    return sum(1 << CARD_NUMBERS[card] for card in cards)


def _note_sixes(view: View, evidence: Evidence) -> None:
    """In a dealt game, nobody holds the six of another player's trump."""
    for seat, trump in enumerate(view.trumps):
        evidence.lacks[seat] |= _mask(Card(c, LOWEST) for c in view.trumps if c is not trump)


def _note_pass(evidence: Evidence, table: Table, held: int) -> None:
    """A forced pass shows no card that beats, no trump to play, and no pair to start a stack."""
    if table.free_pass:
        return
    seat, top, trump = table.seat, table.top, table.trumps[table.seat]
    if top:
        evidence.lacks[seat] |= above(top)
        must_beat = table.trump_must_beat_own_colour and top // 10 == trump
        if (held > 1 or table.lone_trump) and not must_beat:
            evidence.lacks[seat] |= of_colour(trump)
    for colour in range(len(COLOURS)):
        if colour not in (trump, table.led):
            evidence.at_most_one[seat] |= of_colour(colour)


def _note_cards(evidence: Evidence, event: CardsPlayed) -> None:
    """A player who had at most one card of a colour, and plays it, has none."""
    for card in event.cards:
        colour = of_colour(CARD_NUMBERS[card] // 10)
        evidence.lacks[event.seat] |= evidence.at_most_one[event.seat] & colour


def _share_out(view: View, evidence: Evidence, played: list[Card]) -> None:
    """Give every unseen card some owner, to start the swaps from."""
    unseen = DECK.leftover([*view.hand, *played])
    others = [seat for seat in range(len(view.names)) if seat != view.seat]
    owners = [seat for seat in others for _ in range(view.cards_held[seat])]
    owners += [NOBODY] * (len(unseen) - len(owners))
    evidence.unseen = len(unseen)
    evidence.hands[view.seat] = _mask(view.hand)
    evidence.lacks[view.seat] = evidence.at_most_one[view.seat] = 0
    for place, (card, owner) in enumerate(zip(unseen, owners, strict=True)):
        evidence.row[place], evidence.owners[place] = CARD_NUMBERS[card], owner
        evidence.hands[owner] |= _mask([card])
    if len(set(owners)) > 1:
        evidence.sweeps = 4 if any(evidence.at_most_one) else 2
