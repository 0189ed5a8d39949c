"""Play-outs: from a view to the kernel's evidence, then imagined deals, each played to the end.

The unseen cards lie in a row: the other hands, then the stock, then any that are out of play.
Cards swap places at random, and a swap stands unless it fits the evidence worse. That visits the
deals that fit, or the least strained ones when a renege has left none that fits. A swap that suits
the open bids less stands only some of the time (Metropolis' rule), so each deal comes up in
proportion to how well it suits them.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from cardkit.bots.kernel import (
    AS_IT_STANDS,
    DECK_LUCK,
    MADE,
    MOST_SEATS,
    OUTCOME,
    POINTS,
    TRICKS,
    WON,
    Study,
    below,
    cells,
    share_of_win,
)
from cardkit.core.cards import Card, Colour
from cardkit.core.chance import key
from cardkit.rage.engine.cards import BONUS, EVERY_KIND, MAD, WILD
from cardkit.rage.engine.events import Challenged
from cardkit.rage.engine.moves import Play
from cardkit.rage.engine.tricks import Played, leaves_colour
from cardkit.rage.engine.view import View
from cardkit.rage.kernel.bidders import UNIT, readings
from cardkit.rage.kernel.bots import nearest_bid, tricks_expected
from cardkit.rage.kernel.lookup import page
from cardkit.rage.kernel.rules import lay_action_card, make_bid, play, round_points, show, standing
from cardkit.rage.kernel.shrewd import STEP, shrewd_bid, shrewd_play
from cardkit.rage.kernel.table import (
    CARD_NUMBERS,
    COLOUR_NUMBERS,
    MOST_CARDS,
    NO_CARD,
    NO_COLOUR,
    NO_TRUMP,
    PackedTable,
    bury,
    empty_table,
    encode,
    give,
)

SUITS = NO_COLOUR + 1
"""The six colours, and the action cards as a seventh."""

KINDS = len(EVERY_KIND.cards)

_FEWEST_FIRST_SWEEPS, _MOST_FIRST_SWEEPS = 4, 60
_DIE = 1024

# A player who leaves a colour may be reneging. A challenge's verdict is beyond doubt.
_SHOWN, _PROVED = 1, 1000


@dataclass(slots=True)
class Evidence:
    """What one seat knows of the cards and bids that it cannot see.

    The first ``held`` places of ``row`` belong to their ``owners``. ``strain[SUITS * place +
    suit]`` is how far a card of that suit in that place goes against what was seen. ``known``
    and ``known_spares`` are the cards whose holders are certain, laid out as in a table.

    Each seat's bid has a ``Reading``: ``KINDS`` numbers of ``worth``, and ``steps`` of ``fit``.
    ``strengths`` are those of the hands as now imagined. With no bid to read, ``steps`` is 0.
    """

    seat: int
    points_so_far: int
    hidden_bids: int = 0
    unseen: int = 0
    held: int = 0
    sweeps: int = 1
    steps: int = 0
    totals: list[int] = cells(MOST_SEATS)
    standings: list[int] = cells(MOST_SEATS)
    row: list[int] = cells(MOST_CARDS)
    owners: list[int] = cells(MOST_CARDS)
    strain: list[int] = cells(SUITS * MOST_CARDS)
    known: list[int] = cells(2 * MOST_SEATS)
    known_spares: list[int] = cells(MOST_SEATS)
    worth: list[int] = cells(KINDS * MOST_SEATS)
    fit: list[int] = cells(100 // STEP * MOST_CARDS + MOST_SEATS)
    strengths: list[int] = cells(MOST_SEATS)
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
    """``table`` and ``start`` both come in at the position. Everyone plays on as ``shrewd``."""
    settle(evidence, seed)
    seat, at = evidence.seat, 0
    for number in range(deals):
        imagine(start, evidence)
        lay_stock(table, evidence, key(seed, number + 1))
        for move in moves:
            rewind(table, start)
            play_on(table, lookup, move)
            results[at + POINTS] = evidence.points_so_far + round_points(table, lookup, seat)
            results[at + TRICKS] = table.tricks[seat]
            results[at + MADE] = table.tricks[seat] == table.bids[seat]
            for each in range(table.players):
                total = evidence.totals[each] + round_points(table, lookup, each)
                evidence.standings[each] = standing(table, each, total)
            results[at + WON] = share_of_win(evidence.standings, table.players, seat)
            at += OUTCOME


def play_on(table: PackedTable, lookup: list[int], move: int) -> None:
    while table.bidders_left:
        make_bid(table, shrewd_bid(table, lookup) if move == AS_IT_STANDS else move)
        move = AS_IT_STANDS
    while table.tricks_left:
        play(table, shrewd_play(table, lookup) if move == AS_IT_STANDS else move)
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
        drawn = below(evidence.luck, 0, _DIE * (evidence.unseen - place))
        other = place + drawn // _DIE
        here, there, suit, other_suit = (
            SUITS * place,
            SUITS * other,
            row[place] >> 4,
            row[other] >> 4,
        )
        before = strain[here + suit] + strain[there + other_suit]
        after = strain[here + other_suit] + strain[there + suit]
        if after <= before and (
            not evidence.steps
            or suits_the_bids(evidence, place, other, drawn % _DIE if after == before else 0)
        ):
            row[place], row[other], suit = row[other], row[place], other_suit
        left += strain[here + suit]
    return left


def suits_the_bids(evidence: Evidence, place: int, other: int, roll: int) -> bool:
    """Whether a swap stands, on this ``roll`` of the die. If so, ``strengths`` are brought up to
    date. On a roll of 0 it always stands."""
    one, two = evidence.owners[place], evidence.owners[other]
    if one == two:
        return True
    worth, fit, strengths = evidence.worth, evidence.fit, evidence.strengths
    given, got = evidence.row[place], evidence.row[other]
    first = strengths[one] + worth[KINDS * one + got] - worth[KINDS * one + given]
    second = strengths[two] + worth[KINDS * two + given] - worth[KINDS * two + got]
    ones, twos = evidence.steps * one, evidence.steps * two
    before = fit[ones + strengths[one] // UNIT] * fit[twos + strengths[two] // UNIT]
    if roll * before >= _DIE * fit[ones + first // UNIT] * fit[twos + second // UNIT]:
        return False
    strengths[one], strengths[two] = first, second
    return True


def imagine(start: PackedTable, evidence: Evidence) -> None:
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


def lay_stock(table: PackedTable, evidence: Evidence, luck: int) -> None:
    """``rewind`` leaves ``shuffled`` alone, so every move meets the same stock."""
    table.deck_size = evidence.unseen - evidence.held
    for place in range(table.deck_size):
        table.deck[place] = evidence.row[evidence.held + place]
    table.shuffled = 0
    table.luck[DECK_LUCK] = luck


def rewind(table: PackedTable, start: PackedTable) -> None:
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


def study(view: View) -> Study:
    table, start = lay_out(view), lay_out(view)
    evidence = gather(view, start)
    plain_sweeps = evidence.sweeps
    _read_bids(view, evidence)
    reading = evidence.held * (2 * evidence.sweeps - plain_sweeps) if evidence.steps else 0
    cards = sum(view.cards_held)
    work = 25 + cards * (24 + start.tricks_left + 2 * max(0, start.tricks_left - 10)) // 5
    lookup = page(view._round_rules, view.cards_dealt, len(view.names))
    return Study((table, start, evidence, lookup), work, view.cards_dealt, reading)


def imagined_hands(
    view: View, deals: int, *, reads_bids: bool = True
) -> Iterator[list[list[Card]]]:
    """The unseen cards of each seat, on so many imagined deals."""
    evidence = gather(view, lay_out(view))
    if reads_bids:
        _read_bids(view, evidence)
    settle(evidence, 0)
    for _ in range(deals):
        for _ in range(evidence.sweeps):
            sweep(evidence)
        hands: list[list[Card]] = [[] for _ in view.names]
        for place in range(evidence.held):
            hands[evidence.owners[place]].append(EVERY_KIND.cards[evidence.row[place]])
        yield hands


def lay_out(view: View) -> PackedTable:
    """All that lies open, and this seat's hand."""
    table, now = empty_table(view.rules, len(view.names)), view._table.now
    table.size, table.tricks_left = now.size, now.size - len(now.tricks)
    table.bidders_left = now.bidders_left
    for seat, bid in enumerate(view.bids):
        taken = now.taken_by(seat)
        table.bids[seat], table.tricks[seat] = bid or 0, len(taken)
        table.bonus[seat] = sum(trick.copies(BONUS) for trick in taken)
        table.mad[seat] = sum(trick.copies(MAD) for trick in taken)
        table.bids_made[seat] = view._table.standing.bids_made[seat]
    table.bid_total = sum(table.bids)
    table.trump = COLOUR_NUMBERS[view.trump] if view.trump else NO_TRUMP
    table.trump_card = CARD_NUMBERS[now.trump.card] if now.trump.card else NO_CARD
    table.out = now.trump.out
    table.face_down = now.trump.stock_size - len(now.trump.seen)
    for card in now.trump.seen:
        bury(table, CARD_NUMBERS[card])
    for played in view.trick:
        _lay(table, played)
    table.seat = view.actor
    for card in view.hand:
        give(table, view.seat, CARD_NUMBERS[card])
    return table


def _lay(table: PackedTable, played: Played) -> None:
    table.seat, card = played.seat, played.card
    if card.colour:
        show(table, COLOUR_NUMBERS[card.colour], card.number)
    else:
        lay_action_card(table, encode(Play(card, played.declared)))
    table.played += 1


def gather(view: View, start: PackedTable) -> Evidence:
    """The cards that this seat has not seen, and what it knows of where they are."""
    now, plays, players = view._table.now, view._table.plays, len(view.names)
    unseen = [CARD_NUMBERS[card] for card in view.unseen]
    evidence = Evidence(view.seat, now.challenges_lost[view.seat] * view.rules.challenge_points)
    evidence.totals[:players] = view.scores
    only_wilds = {play.seat for play in plays if play.card == WILD and not play.declared}
    for seat, held in enumerate(view.cards_held):
        if seat == view.seat:
            continue
        if seat in only_wilds:
            for _ in range(held):
                unseen.remove(CARD_NUMBERS[WILD])
                give(start, seat, CARD_NUMBERS[WILD])
        else:
            _add_hand(evidence, seat, held, *colours_told(view, plays, seat))
    evidence.known[:], evidence.known_spares[:] = start.hands, start.spares
    evidence.row[: len(unseen)], evidence.unseen = unseen, len(unseen)
    have_bid = [(view.dealer + 1 + turn) % players for turn in range(players - now.bidders_left)]
    evidence.hidden_bids = sum(1 << seat for seat in have_bid if view.bids[seat] is None)
    return evidence


def _read_bids(view: View, evidence: Evidence) -> None:
    """The stock counts as this seat's. Like a seat with no open bid, it fits any card."""
    if not (found := readings(view)):
        return
    evidence.owners[evidence.held :] = [view.seat] * (MOST_CARDS - evidence.held)
    evidence.steps = steps = 100 // STEP * view.cards_dealt + 1
    evidence.fit[:] = [1] * len(evidence.fit)
    for seat, (worth, spent, fit) in found.items():
        evidence.worth[KINDS * seat : KINDS * (seat + 1)] = worth
        evidence.fit[steps * seat : steps * (seat + 1)] = fit
        places = (place for place in range(evidence.held) if evidence.owners[place] == seat)
        evidence.strengths[seat] = spent + sum(worth[evidence.row[place]] for place in places)
    # The fewer the cards, the more a bid says of each, and the more swaps are refused.
    evidence.sweeps = max(evidence.sweeps, 2 + 6 // view.cards_dealt)


def colours_told(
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
    for trick, (_, card, _, owed) in enumerate(each for each in plays if each.seat == seat):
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
        evidence.sweeps = 3  # Some swaps will be refused, so one sweep would not shuffle enough.
