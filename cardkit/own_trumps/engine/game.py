"""The state of a game of Own Trumps: the tabletop, and the hands."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from cardkit.core import game as protocol
from cardkit.core.cards import Cards, Colour
from cardkit.core.chance import Chance
from cardkit.core.events import Event
from cardkit.core.game import Deal, Move
from cardkit.core.positions import (
    AsGiven,
    RoundResumed,
    TotalsCarried,
    fill_in,
    known_cards,
    redrawn,
)
from cardkit.core.rule import Refusal
from cardkit.core.tabletop import Hands, Setting, deal_out, put
from cardkit.core.trail import Trail
from cardkit.draw.pictures import Pictured, hand_of
from cardkit.own_trumps.engine import flow, legality
from cardkit.own_trumps.engine.cards import DECK
from cardkit.own_trumps.engine.events import StackFound
from cardkit.own_trumps.engine.moves import OwnMove, read_move
from cardkit.own_trumps.engine.rules import Rules
from cardkit.own_trumps.engine.tabletop import OnOwnTable, Tabletop
from cardkit.own_trumps.engine.view import View


class Stated(NamedTuple):
    """What a position states besides the hands. ``taken`` and ``scores`` are by seat."""

    taken: tuple[int, ...]
    scores: tuple[int, ...]
    stack: Cards
    led: Colour | None
    passes: int
    to_act: int


class Script(NamedTuple):
    """All that chance decides: each round's hands as dealt, before any six is handed over."""

    deals: tuple[Hands, ...]
    seed: int | None = None
    given: Stated | None = None
    as_given: AsGiven = AsGiven()

    @property
    def is_position(self) -> bool:
        return self.given is not None


# Not frozen, which would slow each move. All that is public is a read-only property.
@dataclass(unsafe_hash=True, slots=True, repr=False)
class Game(Pictured, OnOwnTable, protocol.Game):
    """A game of Own Trumps at one moment. Make one with ``new_game`` or ``position``."""

    _hands: Hands
    _table: Tabletop
    _moves: Trail[Move]
    _script: Script

    @property
    def hands(self) -> Hands:
        """Each seat's cards."""
        return tuple([hand_of(cards, self._table.setting.rules) for cards in self._hands])

    @property
    def seed(self) -> int | None:
        return self._script.seed

    @property
    def moves(self) -> tuple[Move, ...]:
        return self._moves.items()

    def legal_moves(self) -> tuple[Move, ...]:
        seat = self._table.to_act
        return () if seat is None else legality.legal_moves(self._table, self._hands[seat])

    def _restart_in(self, setting: Setting[Rules]) -> Game:
        return start(setting, self.trumps, self._script)

    def _redrawn(self, code: int) -> Game:
        script = self._script
        if not script.given:
            later = deals(self.rules, len(self.names), code)[self.round :]
            return replace(self, _script=script._replace(deals=script.deals[: self.round] + later))
        rows = script.as_given.hands_once_played(script.deals[0], self.hands)
        spare = DECK.leftover(known_cards([*rows, script.given.stack, self._table.setting.gone]))

        def draw(chance: Chance) -> Game:
            hands = tuple(map(DECK.sort, fill_in(rows, chance.shuffled(spare))[0]))
            return start(self._table.setting, self.trumps, script._replace(deals=(hands,)))

        return redrawn(self, draw, code)

    def view(self, seat: int) -> View:
        seat = self._seat(seat)
        return View(seat, hand_of(self._hands[seat], self._table.setting.rules), self._table)

    def _read(self, move: object) -> OwnMove:
        return read_move(move)

    def _refusal(self, move: OwnMove) -> Refusal | None:
        return legality.refusal(self._table, self._hands[self.actor], move)

    def _after(self, move: OwnMove) -> Game:
        table, hands, seat = self._table, self._hands, self.actor
        if isinstance(move, Deal):
            table, hands = flow.deal(table, self._script.deals[table.round], hand_over_sixes=True)
        elif rule_id := legality.rule_allowing(table, hands[seat], move):
            table = flow.play_cards(table, seat, move.cards, rule_id)
            hands = put(hands, seat, tuple([c for c in hands[seat] if c not in move.cards]))
        else:
            table = flow.pass_turn(table, seat)
        return Game(hands, table, self._moves.add(move), self._script)


def deals(rules: Rules, players: int, code: int) -> tuple[Hands, ...]:
    """Every round's hands, from a deal code."""
    decks = (Chance(code, number).shuffled(DECK.cards) for number in range(rules.rounds))
    return tuple(tuple(map(DECK.sort, deal_out(d, players, n))) for n, d in enumerate(decks))


def start(setting: Setting[Rules], trumps: tuple[Colour, ...], script: Script) -> Game:
    """The game before its first move."""
    table = Tabletop(setting, trumps, (0,) * len(trumps), (), Trail())
    table, hands = flow.deal(table, script.deals[0], hand_over_sixes=not script.is_position)
    return Game(hands, _set_out(table, script.given) if script.given else table, Trail(), script)


def _set_out(table: Tabletop, stated: Stated) -> Tabletop:
    names, book = table.setting.names, table.setting.book
    events: list[Event] = []
    if any(stated.scores):
        events.append(TotalsCarried(book["own.winner"], names, stated.scores))
    if any(stated.taken):
        events.append(RoundResumed(book["own.take"], names, stated.taken, "card"))
    if stated.led:
        events.append(StackFound(book["own.led-colour"], stated.stack, stated.led, stated.passes))
    return table._replace(events=table.events.add(*events), **stated._asdict())
