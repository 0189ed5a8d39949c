"""From a view to the kernel: the table as it lies, the evidence, and the moves worth trying."""

from collections.abc import Iterator

from cardkit.core.cards import Card, Colour
from cardkit.core.game import Move
from cardkit.core.parts.kernel import Study
from cardkit.rage._cards import BONUS, HIGHEST_WILD, MAD, WILD, deck
from cardkit.rage._events import Challenged
from cardkit.rage._moves import Play
from cardkit.rage._parts.kernel.cards import bury, give
from cardkit.rage._parts.kernel.rules import lay_action_card, show
from cardkit.rage._parts.kernel.sampler import SUITS, Evidence
from cardkit.rage._parts.kernel.table import (
    CARD_NUMBERS,
    COLOUR_NUMBERS,
    NO_CARD,
    NO_TRUMP,
    Table,
    empty_table,
    encode,
)
from cardkit.rage._steady import declare
from cardkit.rage._tricks import Played, leaves_colour
from cardkit.rage._view import View

# A player who leaves a colour may be reneging. A challenge's verdict is beyond doubt.
_SHOWN, _PROVED = 1, 1000


def study(view: View) -> Study:
    table, start = lay_out(view), lay_out(view)
    evidence = gather(view, start)
    cards = sum(view.cards_held)
    work = 20 + cards * (24 + start.tricks_left) // 6
    return Study((table, start, evidence), work, view.cards_dealt)


def lay_out(view: View) -> Table:
    """All that lies open, and this seat's hand."""
    table, now = empty_table(view.rules, len(view.names)), view._table.now
    table.size, table.tricks_left = now.size, now.size - len(now.tricks)
    table.bidders_left = now.bidders_left
    for seat, bid in enumerate(view.bids):
        taken = now.taken_by(seat)
        table.bids[seat], table.tricks[seat] = bid or 0, len(taken)
        table.bonus[seat] = sum(trick.copies(BONUS) for trick in taken)
        table.mad[seat] = sum(trick.copies(MAD) for trick in taken)
    table.bid_total = sum(table.bids)
    table.trump = COLOUR_NUMBERS[view.trump] if view.trump else NO_TRUMP
    table.trump_card = CARD_NUMBERS[now.trump.card] if now.trump.card else NO_CARD
    table.out = now.trump.out
    table.face_down = now.trump.stock_size - len(now.trump.seen)
    for card in now.trump.seen:
        bury(table, CARD_NUMBERS[card])
    for played in view.trick:
        _lay(table, played)
    table.seat = view.to_act or 0
    for card in view.hand:
        give(table, view.seat, CARD_NUMBERS[card])
    return table


def _lay(table: Table, played: Played) -> None:
    table.seat, card = played.seat, played.card
    if card.colour:
        show(table, COLOUR_NUMBERS[card.colour], card.number)
    else:
        lay_action_card(table, encode(Play(card, played.counts_as if _declared(played) else None)))
    table.played += 1


def _declared(played: Played) -> bool:
    return played.counts_as != played.card


def gather(view: View, start: Table) -> Evidence:
    """The cards that this seat has not seen, and what it knows of where they are."""
    now, players = view._table.now, len(view.names)
    plays = [played for taken in now.tricks for played in taken.trick.plays] + list(view.trick)
    seen = [*view.hand, *now.trump.seen, *(played.card for played in plays)]
    seen += [now.trump.card] if now.trump.card else []
    evidence = Evidence(view.seat, now.challenges_lost[view.seat] * view.rules.challenge_points)
    only_wilds = {play.seat for play in plays if play.card == WILD and not _declared(play)}
    for seat, held in enumerate(view.cards_held):
        if seat == view.seat:
            continue
        if seat in only_wilds:
            seen += [WILD] * held
            for _ in range(held):
                give(start, seat, CARD_NUMBERS[WILD])
        else:
            _add_hand(evidence, seat, held, *_colours_told(view, plays, seat))
    evidence.known[:], evidence.known_spares[:] = start.hands, start.spares
    unseen = sorted(CARD_NUMBERS[card] for card in deck(view.rules).leftover(seen))
    evidence.row[: len(unseen)], evidence.unseen = unseen, len(unseen)
    have_bid = [(view.dealer + 1 + turn) % players for turn in range(players - now.bidders_left)]
    evidence.hidden_bids = sum(1 << seat for seat in have_bid if view.bids[seat] is None)
    return evidence


def _colours_told(
    view: View, plays: list[Played], seat: int
) -> tuple[dict[Colour, int], list[Colour]]:
    """The colours that a seat lacks, with how sure that is, and those it was caught holding."""
    caught_in_trick = {
        (aside.cards - 1) // len(view.names): aside.event.caught
        for aside in view._table.now.asides
        if isinstance(aside.event, Challenged) and aside.event.played.seat == seat
    }
    lacks: dict[Colour, int] = {}
    holds: list[Colour] = []
    for trick, (_, card, _, owed) in enumerate(play for play in plays if play.seat == seat):
        if card.colour:
            lacks.pop(card.colour, None)
            holds = [colour for colour in holds if colour is not card.colour]
        if owed is None or owed in holds or not leaves_colour(card, owed, view.rules):
            continue
        if trick not in caught_in_trick:
            lacks.setdefault(owed, _SHOWN)
        elif caught_in_trick[trick]:
            lacks.pop(owed, None)
            holds.append(owed)
        else:
            lacks[owed] = _PROVED
    return lacks, holds


def _add_hand(
    evidence: Evidence, seat: int, held: int, lacks: dict[Colour, int], holds: list[Colour]
) -> None:
    """A colour that the seat is known to hold gets a place of its own."""
    rows = [[_PROVED * (suit != COLOUR_NUMBERS[c]) for suit in range(SUITS)] for c in holds]
    rows += [[*(lacks.get(colour, 0) for colour in Colour), 0]] * (held - len(holds))
    for strains in rows:
        place = evidence.held
        evidence.owners[place] = seat
        evidence.strain[SUITS * place : SUITS * (place + 1)] = strains
        evidence.held += 1
    if lacks or holds:
        evidence.sweeps = 3  # Swaps will be refused, so one sweep leaves too much as it was.


def candidates(view: View) -> list[Move]:
    """Every legal move, but of a Wild's 102 declarations only those that differ in effect."""
    if view.is_bidding:
        return list(view.legal_moves())
    moves: list[Move] = []
    for card in view.playable:
        declares = card == WILD and not view._table.trick.bars_wild(view.rules)
        moves += dict.fromkeys(_declarations(view)) if declares else [Play(card)]
    return moves


def _declarations(view: View) -> Iterator[Play]:
    """The best card and a harmless one; and where the Wild sets the colour, both in each."""
    yield declare(view, WILD, wanted=True)
    yield declare(view, WILD, wanted=False)
    if len(view.trick) == len(view.names) - 1:
        return
    if view.led_colour:
        yield Play(WILD, Card(view.led_colour, HIGHEST_WILD))
    else:
        yield from (Play(WILD, Card(colour, n)) for colour in Colour for n in (0, HIGHEST_WILD))
