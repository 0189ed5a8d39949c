"""The state of a game of Rage: the tabletop, and the cards and bids that are hidden."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from cardkit.core import game as protocol
from cardkit.core.cards import Card, Cards, without
from cardkit.core.events import Dealt, Event
from cardkit.core.game import Move
from cardkit.core.rule import Refusal
from cardkit.core.tabletop import Hands, Setting, put
from cardkit.core.trail import Trail
from cardkit.draw.pictures import PicturedGame
from cardkit.rage import _flow, _legality
from cardkit.rage._events import BidMade, CardPlayed, TrumpTurned
from cardkit.rage._moves import Bid, Challenge, Play, RageMove, read_move
from cardkit.rage._rules import Rules
from cardkit.rage._tabletop import OnRageTable, Round, Tabletop, Trump
from cardkit.rage._tricks import Trick
from cardkit.rage._view import Secrets, View, with_secrets


class Layout(NamedTuple):
    """One round's cards after the deal, with the stock top first."""

    hands: Hands
    stock: Cards


class Given(NamedTuple):
    """What a position states, where a dealt game would turn a trump and bid."""

    trump: Card | None
    bids: tuple[int, ...]


class Script(NamedTuple):
    """All that chance decides in a game. With the moves, it gives every state."""

    layouts: tuple[Layout, ...]
    seed: int | None = None
    given: Given | None = None


@dataclass(frozen=True, slots=True, repr=False)
class Game(PicturedGame, OnRageTable, protocol.Game):
    """A game of Rage at one moment. Make one with ``new_game`` or ``position``."""

    hands: Hands
    stock: Cards
    bids: tuple[int | None, ...]
    _table: Tabletop
    _moves: Trail[Move]
    _secrets: Secrets
    _script: Script

    @property
    def seed(self) -> int | None:
        return self._script.seed

    @property
    def moves(self) -> tuple[Move, ...]:
        return self._moves.items()

    @property
    def events(self) -> tuple[Event, ...]:
        return with_secrets(self._table, self._secrets)

    def legal_moves(self) -> tuple[Move, ...]:
        seat = self._table.to_act
        return () if seat is None else _legality.legal_moves(self._table, self.hands[seat])

    def restart(self) -> Game:
        return start(self._table.setting, self._script)

    def view(self, seat: int) -> View:
        seat = self._seat(seat)
        own = tuple([secret for secret in self._secrets if secret[1].seat == seat])
        return View(seat, self.hands[seat], self.bids[seat], self._table, own)

    def _read(self, move: object) -> RageMove:
        move = read_move(move)
        if isinstance(move, Challenge):
            self._seat(move.seat)
            self._seat(move.by)
        return move

    def _refusal(self, move: RageMove) -> Refusal | None:
        return _legality.refusal(self._table, self.hands[self._table.to_act or 0], move)

    def _after(self, move: RageMove) -> Game:
        seat, moves = self._table.to_act or 0, self._moves.add(move)
        match move:
            case Play():
                return self._after_card(seat, move, moves)
            case Bid():
                return self._after_bid(seat, move.tricks, moves)
            case Challenge():
                table = _flow.settle_challenge(self._table, move, self.hands[move.seat])
                return replace(self, _table=table, _moves=moves)
        return _deal(self._table, self._script, moves, self._secrets)

    def _after_bid(self, seat: int, tricks: int, moves: Trail[Move]) -> Game:
        table, secrets = self._table, self._secrets
        setting, now = table.setting, table.now
        event = BidMade(setting.book["rage.bid"], seat, setting.names[seat], tricks)
        if setting.rules.bids == "hidden":
            secrets += ((table.events.size(), event),)
            event = replace(event, tricks=None)
        now = now._replace(
            bids=put(now.bids, seat, event.tricks), bidders_left=now.bidders_left - 1
        )
        table = table._replace(
            to_act=setting.left_of(seat), now=now, events=table.events.add(event)
        )
        bids = put(self.bids, seat, tricks)
        return Game(self.hands, self.stock, bids, table, moves, secrets, self._script)

    def _after_card(self, seat: int, play: Play, moves: Trail[Move]) -> Game:
        before, secrets = self._table, self._secrets
        table, stock = _flow.play_card(before, self.stock, seat, play)
        if play.renege:
            rule, played = before.setting.book["rage.renege"], table.latest_trick.plays[-1]
            event = CardPlayed(rule, seat, self.names[seat], played, leads=False)
            secrets += ((before.events.size(), event),)
        if len(table.now.tricks) == table.now.size:
            table = _flow.score_round(table, tuple([bid or 0 for bid in self.bids]))
        hands = put(self.hands, seat, without(self.hands[seat], play.card))
        return Game(hands, stock, self.bids, table, moves, secrets, self._script)


def start(setting: Setting[Rules], script: Script) -> Game:
    """The game before its first move."""
    zeros = (0,) * len(setting.names)
    no_round = Round(0, Trump(), (), 0, ())
    table = Tabletop(setting, 0, None, no_round, Trick(), zeros, (), zeros, Trail())
    game = _deal(table, script, Trail(), ())
    if script.given:
        for step in range(len(script.given.bids)):
            bid = script.given.bids[(setting.leader + step) % len(zeros)]
            game = game.play(Bid(bid))
    return replace(game, _moves=Trail())


def _deal(table: Tabletop, script: Script, moves: Trail[Move], secrets: Secrets) -> Game:
    setting, number = table.setting, table.round + 1
    hands, stock = script.layouts[table.round]
    players, dealer = len(setting.names), setting.dealer(number)
    size, no_bids = len(hands[0]), (None,) * players
    cut_short = not script.given and size < setting.rules.hand_sizes[table.round]
    rule = setting.book["rage.full-table" if cut_short else "rage.rounds"]
    events = table.events.add(Dealt(rule, dealer, setting.names[dealer], number, size))
    card = script.given.trump if script.given else None
    if script.given:
        events = events.add(TrumpTurned(setting.book["rage.trump"], card))
    now = Round(size, Trump(card, stock_size=len(stock)), no_bids, players, (0,) * players)
    table = table._replace(round=number, to_act=setting.left_of(dealer), now=now, events=events)
    if not script.given:
        table, stock = _flow.turn_trump(table, stock, "rage.trump")
    return Game(hands, stock, no_bids, table, moves, secrets, script)
