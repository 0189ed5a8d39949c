"""The events of a game, told from the tabletop's record when they are asked for.

Most games are played by bots and never read, so no move pays for its sentence.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from cardkit.core.events import Dealt, Event, GameWon, Scored
from cardkit.core.game import highest
from cardkit.core.tabletop import Setting
from cardkit.core.tally import Tally
from cardkit.core.words import counted
from cardkit.rage.engine.cards import BONUS, MAD, WILD, most_each
from cardkit.rage.engine.events import BidMade, CardCollected, CardPlayed, TrickTaken
from cardkit.rage.engine.rules import Rules
from cardkit.rage.engine.tabletop import Round, Tabletop
from cardkit.rage.engine.tricks import Played, Taken, Trick


class Renege(NamedTuple):
    """``card`` is how many cards had been played before it in its ``round``."""

    seat: int
    round: int
    card: int


Reneges = tuple[Renege, ...]


def tell(table: Tabletop, bids: Mapping[int, int | None], reneges: Reneges) -> tuple[Event, ...]:
    """Every event, for someone who knows these seats' ``bids`` and of these ``reneges``."""
    setting, events = table.setting, []
    for finished, tallies in zip(table.standing.finished, table.sheet, strict=True):
        record = finished.record
        if not finished.told:
            finished.told[:] = [
                *_played(setting, record, Trick()),
                *_scored(setting, record, tallies),
            ]
        known = {seat: record.bids[seat] for seat in bids}
        events += _with_secrets(setting, record, finished.told, known, reneges)
    if not table.scored:
        so_far = list(_played(setting, table.now, table.trick))
        events += _with_secrets(setting, table.now, so_far, bids, reneges)
    if table.to_act is None:
        events.append(_won(table))
    return tuple(events)


def _with_secrets(
    setting: Setting[Rules],
    record: Round,
    public: list[Event],
    bids: Mapping[int, int | None],
    reneges: Reneges,
) -> list[Event]:
    cheats = {renege.card for renege in reneges if renege.round == record.number}
    if not cheats and setting.rules.bids != "hidden":
        return public
    events, cards = list(public), 0
    for place, event in enumerate(public):
        if isinstance(event, BidMade) and event.seat in bids:
            events[place] = replace(event, tricks=bids[event.seat])
        elif isinstance(event, CardPlayed):
            if cards in cheats:
                events[place] = replace(event, rule=setting.book["rage.renege"])
            cards += 1
    return events


def _played(setting: Setting[Rules], record: Round, unfinished: Trick) -> Iterator[Event]:
    """A round as the whole table saw it, from the deal to the latest card."""
    book, names, players = setting.book, setting.names, len(setting.names)
    asides = defaultdict(list)
    for aside in record.asides:
        asides[aside.cards, aside.taken].append(aside.event)

    dealer, rules = setting.dealer(record.number), setting.rules
    cut_short = rules.hand_sizes[record.number - 1] > record.size == most_each(rules, players)
    rule = book["rage.full-table" if cut_short else "rage.rounds"]
    yield Dealt(rule, dealer, names[dealer], record.number, record.size)
    yield from asides[0, False]
    for turn in range(players - record.bidders_left):
        seat = (dealer + 1 + turn) % players
        bid = None if rules.bids == "hidden" else record.bids[seat]
        yield BidMade(book["rage.bid"], seat, names[seat], bid)
    yield from asides[0, True]

    plays = record.plays
    earlier = len(record.tricks) - len(plays) // players
    for place, played in enumerate([*plays, *unfinished.plays]):
        tricks, turn = divmod(earlier * players + place, players)
        rule = book[_rule_for(played, leads=not turn, first_trick=not tricks)]
        yield CardPlayed(rule, played.seat, names[played.seat], played, leads=not turn)
        yield from asides.get((place + 1, False), ())
        if turn == players - 1:
            yield from _taken(setting, record.tricks[tricks])
            yield from asides.get((place + 1, True), ())


def _rule_for(played: Played, *, leads: bool, first_trick: bool) -> str:
    """The rule behind a card as the table sees it, so the same for a renege as for a void."""
    if played.card == WILD:
        return "rage.wild" if played.counts_as.colour else "rage.last-wild"
    if played.card.colour and leads:
        return "rage.lead" if first_trick else "rage.next-lead"
    if played.owed is None:
        return "rage.action-lead"
    if played.card.colour:
        return "rage.follow" if played.card.colour is played.owed else "rage.void"
    return "rage.no-win" if played.card in (BONUS, MAD) else "rage.no-colour"


def _taken(setting: Setting[Rules], taken: Taken) -> Iterator[Event]:
    rules, plays = setting.rules, taken.trick.plays
    best = taken.trick.best(taken.trump, rules)
    if best is None:
        rule_id = "rage.colourless"
    elif [played.counts_as for played in plays].count(best.counts_as) > 1:
        rule_id = "rage.wild-tie"
    else:
        rule_id = "rage.win-trump" if best.counts_as.colour is taken.trump else "rage.win-led"
    name = setting.names[plays[0].seat if taken.seat is None else taken.seat]
    yield TrickTaken(setting.book[rule_id], name, taken, best)
    cards = [played.card for played in plays]
    for place, card in enumerate(cards):
        if card in (BONUS, MAD) and taken.seat is not None:
            worth = rules.bonus_points if card == BONUS else rules.mad_points
            rule = setting.book[f"rage.{card.action}"]
            yield CardCollected(rule, taken.seat, name, card, worth, card in cards[:place])


def _scored(setting: Setting[Rules], record: Round, tallies: tuple[Tally, ...]) -> Iterator[Scored]:
    for seat, name in enumerate(setting.names):
        bid, tricks = record.bids[seat], len(record.taken_by(seat))
        items, lines = tallies[seat].items, 1 if setting.rules.scoring else 2
        reason = f"made a bid of {bid}" if bid == tricks else f"bid {bid} but took {tricks}"
        points = sum(item.points for item in items[:lines])
        yield Scored(setting.book[items[0].rule_id], seat, name, points, reason)
        for item in items[lines:]:
            if item.rule_id != "rage.challenge":  # Lost challenges were scored at once.
                yield Scored(
                    setting.book[item.rule_id], seat, name, item.points, f"took {item.label}"
                )


def _won(table: Tabletop) -> GameWon:
    winners, tied = table.leaders(), highest(table.scores)
    made = counted(table.standing.bids_made[winners[0]], "bid")
    return GameWon(
        table.setting.book["rage.tie" if len(tied) > 1 else "rage.winner"],
        tuple(table.setting.names[seat] for seat in winners),
        max(table.scores),
        f", with {made} made to break the tie" if winners != tied else "",
    )
