"""The state of a game of Rage: the tabletop, and the cards and bids that are hidden."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from cardkit.core import game as protocol
from cardkit.core.cards import Cards
from cardkit.core.chance import Chance
from cardkit.core.events import Event
from cardkit.core.game import Move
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
from cardkit.rage.engine import flow, legality
from cardkit.rage.engine.cards import EVERY_KIND, deck, hand_sizes
from cardkit.rage.engine.events import TrumpCancelled, TrumpNamed, TrumpTurned
from cardkit.rage.engine.moves import Bid, Challenge, Play, RageMove, read_move
from cardkit.rage.engine.narration import Renege, Reneges, tell
from cardkit.rage.engine.rules import Rules
from cardkit.rage.engine.tabletop import OnRageTable, Round, Standing, Tabletop, Trump
from cardkit.rage.engine.tricks import Taken, packed
from cardkit.rage.engine.view import View

_NO_TRUMP = Trump()


class Layout(NamedTuple):
    """One round's cards after the deal, with the stock top first."""

    hands: Hands
    stock: Cards


def deals(rules: Rules, players: int, code: int) -> tuple[Layout, ...]:
    """Every round's cards, from a deal code."""
    cards, layouts = deck(rules).cards, []
    for number, size in enumerate(hand_sizes(rules, players)):
        shuffled = Chance(code, number).shuffled(cards)
        hands = deal_out(shuffled[: size * players], players, first=number)
        layouts.append(
            Layout(tuple(map(EVERY_KIND.sort, hands)), tuple(shuffled[size * players :]))
        )
    return tuple(layouts)


class Stated(NamedTuple):
    """What a position states, where a dealt game would turn a trump and bid. Rows are by seat."""

    trump: Trump
    bids: tuple[int | None, ...]
    taken: tuple[int, ...]
    scores: tuple[int, ...]
    leader: int


class Script(NamedTuple):
    """All that chance decides in a game. With the moves, it gives every state."""

    layouts: tuple[Layout, ...]
    seed: int | None = None
    given: Stated | None = None
    as_given: AsGiven = AsGiven()


class Hidden(NamedTuple):
    """All that is hidden, besides the hands."""

    script: Script
    stock: Cards
    bids: tuple[int | None, ...]
    reneges: Reneges


# Not frozen, which would slow each move. All that is public is a read-only property.
@dataclass(unsafe_hash=True, slots=True, repr=False)
class Game(Pictured, OnRageTable, protocol.Game):
    """A game of Rage at one moment. Make one with ``new_game`` or ``position``."""

    _hands: Hands
    _table: Tabletop
    _hidden: Hidden
    _moves: Trail[Move]

    @property
    def hands(self) -> Hands:
        """Each seat's cards."""
        return tuple([hand_of(cards, self._table.setting.rules) for cards in self._hands])

    @property
    def stock(self) -> Cards:
        """The cards that were not dealt, top first."""
        return self._hidden.stock

    @property
    def bids(self) -> tuple[int | None, ...]:
        """By seat; None until it is made."""
        return self._hidden.bids

    @property
    def seed(self) -> int | None:
        return self._script.seed

    @property
    def moves(self) -> tuple[Move, ...]:
        return self._moves.items()

    @property
    def events(self) -> tuple[Event, ...]:
        return tell(self._table, dict(enumerate(self.bids)), self._hidden.reneges)

    def legal_moves(self) -> tuple[Move, ...]:
        seat = self._table.to_act
        return () if seat is None else legality.legal_moves(self._table, self._hands[seat])

    def _restart_in(self, setting: Setting[Rules]) -> Game:
        return start(setting, self._script)

    def _redrawn(self, code: int) -> Game:
        setting, script = self._table.setting, self._script
        if not script.given:
            later = deals(self.rules, len(self.names), code)[self.round :]
            script = script._replace(layouts=script.layouts[: self.round] + later)
            return replace(self, _hidden=self._hidden._replace(script=script))
        [(dealt, stock)], trump = script.layouts, self._table.now.trump
        turned = len(stock) - (trump.stock_size - len(trump.seen))
        rows = script.as_given.hands_once_played(dealt, self.hands)
        rows.append(stock[:turned] + script.as_given.stock[turned:])
        face_up = script.given.trump
        spare = deck(self.rules).leftover(known_cards([*rows, (face_up.card,), setting.gone]))

        def draw(chance: Chance) -> Game:
            cards = chance.shuffled(spare)
            if face_up.named:  # One card of that colour lies face up.
                cards.remove(next(card for card in cards if card.colour is face_up.named))
            (*hands, pile), _ = fill_in(rows, cards)
            layout = Layout(tuple(map(EVERY_KIND.sort, hands)), pile)
            return start(setting, script._replace(layouts=(layout,)))

        return redrawn(self, draw, code)

    def view(self, seat: int) -> View:
        seat, hidden = self._seat(seat), self._hidden
        own = hidden.reneges and tuple([each for each in hidden.reneges if each.seat == seat])
        hand = hand_of(self._hands[seat], self._table.setting.rules)
        return View(seat, hand, hidden.bids[seat], self._table, own)

    @property
    def _script(self) -> Script:
        return self._hidden.script

    def _read(self, move: object) -> RageMove:
        if isinstance(move, (Play, Bid)):
            return move
        move = read_move(move)
        if isinstance(move, Challenge):
            self._seat(move.seat)
            self._seat(move.by)
        return move

    def _refusal(self, move: RageMove) -> Refusal | None:
        return legality.refusal(self._table, self._hands[self.actor], move)

    def _after(self, move: RageMove) -> Game:
        table, hidden, seat = self._table, self._hidden, self.actor
        if not isinstance(move, Play):
            return self._after_no_card(seat, move)
        if move.renege:
            renege = Renege(seat, table.round, len(table.plays))
            hidden = hidden._replace(reneges=(*hidden.reneges, renege))
        table, stock = flow.play_card(table, hidden.stock, seat, move)
        if stock is not hidden.stock:
            hidden = Hidden(hidden.script, stock, hidden.bids, hidden.reneges)
        hands, hand = list(self._hands), list(self._hands[seat])
        hand.remove(move.card)
        hands[seat] = tuple(hand)
        if not hand and not any(hands):
            table = flow.score_round(table, hidden.bids)
        return Game(tuple(hands), table, hidden, self._moves.add(move))

    def _after_no_card(self, seat: int, move: RageMove) -> Game:
        table, (script, stock, bids, reneges) = self._table, self._hidden
        moves = self._moves.add(move)
        if isinstance(move, Bid):
            hidden = packed(Hidden, (script, stock, put(bids, seat, move.tricks), reneges))
            return Game(self._hands, flow.make_bid(table, seat, move.tricks), hidden, moves)
        if isinstance(move, Challenge):
            table = flow.settle_challenge(table, move, self._hands[move.seat])
            return Game(self._hands, table, self._hidden, moves)
        return replace(_deal(table.setting, table.standing, script, reneges), _moves=moves)


def start(setting: Setting[Rules], script: Script) -> Game:
    """The game before its first move."""
    if script.given:
        return _set_out(setting, script, script.given)
    zeros = (0,) * len(setting.names)
    return _deal(setting, Standing(zeros, zeros), script, ())


def _new_round(setting: Setting[Rules], standing: Standing, size: int) -> Tabletop:
    number, players = len(standing.sheet) + 1, len(setting.names)
    now = Round(number, size, (None,) * players, players, _NO_TRUMP)
    return Tabletop(setting, standing, now, flow.NO_TRICK, setting.left_of(setting.dealer(number)))


def _deal(setting: Setting[Rules], standing: Standing, script: Script, reneges: Reneges) -> Game:
    hands, stock = script.layouts[len(standing.sheet)]
    table = _new_round(setting, standing, len(hands[0]))
    table, stock = flow.turn_trump(table, stock, "rage.trump")
    return Game(hands, table, Hidden(script, stock, table.now.bids, reneges), Trail())


def _set_out(setting: Setting[Rules], script: Script, stated: Stated) -> Game:
    """A position, with the bids made that it states. Raises IllegalMove if one cannot be."""
    [(hands, stock)], names, book = script.layouts, setting.names, setting.book
    trump = stated.trump._replace(stock_size=len(stock))
    standing = Standing(stated.scores, (0,) * len(names))
    table = _new_round(setting, standing, len(hands[0]) + sum(stated.taken))
    if any(stated.scores):
        table = flow.note(table, TotalsCarried(book["rage.winner"], names, stated.scores), trump)
    table = flow.note(table, _trump_event(setting, trump), trump)
    in_turn = [*range(setting.leader, len(names)), *range(setting.leader)]
    bids = [Bid(bid) for seat in in_turn if (bid := stated.bids[seat]) is not None]
    game = Game(hands, table, Hidden(script, stock, table.now.bids, ()), Trail()).play(*bids)
    game = replace(game, _moves=Trail())  # The stated bids are no moves of this game.
    if not any(stated.taken):
        return game
    # The leader's come last, as whoever leads has taken the latest trick.
    from_leader = [*range(stated.leader, len(names)), *range(stated.leader)]
    takers = [seat for seat in reversed(from_leader) for _ in range(stated.taken[seat])]
    earlier = tuple(Taken(flow.NO_TRICK, trump.colour, seat) for seat in takers)
    table = game._table._replace(now=game._table.now._replace(tricks=earlier), to_act=stated.leader)
    resumed = RoundResumed(book["rage.next-lead"], names, stated.taken, "trick")
    return replace(game, _table=flow.note(table, resumed, trump))


def _trump_event(setting: Setting[Rules], trump: Trump) -> Event:
    if trump.out:
        return TrumpCancelled(setting.book["rage.out"], None, setting.rules.out_lasts)
    if trump.named:
        return TrumpNamed(setting.book["rage.trump"], trump.named)
    return TrumpTurned(setting.book["rage.trump"], trump.card)
