"""High Card: a third game in one file, to show that the shared layers know no game.

Each player holds a few red cards. In turn, each plays one, but not a card just one above the card
before it unless there is no other. The highest card on the table scores a point.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

from cardkit.core import game as protocol
from cardkit.core.cards import Card, Cards, Colour, Deck, without
from cardkit.core.chance import Chance, read_seed
from cardkit.core.descriptor import Descriptor, register
from cardkit.core.events import Event, GameWon, Scored, SeatEvent
from cardkit.core.options import RuleSet, option, read_rules
from cardkit.core.players import read_names
from cardkit.core.rule import Basis, Refusal, Rule
from cardkit.core.scene import Click, Pile, Player, Scene, Spot, number_face
from cardkit.core.tabletop import Setting, deal_out, put
from cardkit.core.tally import Item, Tally
from cardkit.core.trail import Trail

DECK = Deck(Card(Colour.RED, number) for number in range(1, 13))

PLAY = Rule("high.play", "Playing", "Play a card from your hand.", Basis.STATED)
GAP = Rule("high.gap", "Leave a gap", "Do not go just one higher, if you can help it.", Basis.HOUSE)
POINT = Rule("high.point", "Scoring", "The highest card scores. Most points win.", Basis.STATED)


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules(RuleSet):
    cards: int = option(3, "Cards each", PLAY.id, low=1, high=4)


@dataclass(frozen=True, repr=False)
class Play(protocol.Move):
    card: Card

    def __str__(self):
        return str(self.card)


@dataclass(frozen=True, repr=False)
class Played(SeatEvent):
    card: Card

    def told_to(self, you):
        return f"{self.name} plays {self.card.name}."


@dataclass(frozen=True)
class Tabletop:
    setting: Setting
    scores: tuple[int, ...]
    held: tuple[int, ...]
    events: Trail[Event]
    to_act: int | None = 0
    pile: Cards = ()
    round: int = 1
    sheet: tuple = ()

    def allowed(self, hand):
        barred = self.pile[-1].number + 1 if self.pile else None
        return tuple(Play(card) for card in hand if card.number != barred or len(hand) == 1)


class OnTable(protocol.Open):
    @property
    def events(self):
        return self._table.events.items()


@dataclass(frozen=True)
class View(OnTable, protocol.View):
    seat: int
    hand: Cards
    _table: Tabletop

    def legal_moves(self):
        return self._table.allowed(self.hand) if self.to_act == self.seat else ()


@dataclass(frozen=True)
class Game(OnTable, protocol.Game):
    hands: tuple[Cards, ...]
    _table: Tabletop
    seed: int = 0
    moves: tuple[Play, ...] = ()

    def _restart_in(self, setting):
        return new_game(setting.names, self.seed, setting.rules)

    def view(self, seat):
        return View(self._seat(seat), self.hands[seat], self._table)

    def legal_moves(self):
        return () if self.is_over else self.view(self.to_act).legal_moves()

    def _read(self, move):
        return move if isinstance(move, Play) else Play(DECK.read(move))

    def _refusal(self, move):
        if move in self.legal_moves():
            return None
        if self.is_over or move.card not in self.hands[self.to_act]:
            return Refusal(PLAY, f"You do not hold {move.card.name}.")
        return Refusal(GAP, f"You need a gap: {move.card.name} is just one higher.")

    def _after(self, move):
        table, seat = self._table, self.to_act
        table = replace(
            table,
            to_act=table.setting.left_of(seat),
            pile=(*table.pile, move.card),
            held=put(table.held, seat, table.held[seat] - 1),
            events=table.events.add(Played(PLAY, seat, self.names[seat], move.card)),
        )
        if len(table.pile) == len(self.names):
            table = _score(table)
        hands = put(self.hands, seat, without(self.hands[seat], move.card))
        return Game(hands, table, self.seed, (*self.moves, move))


def _score(table):
    names, best = table.setting.names, table.pile.index(max(table.pile))
    scores = put(table.scores, best, table.scores[best] + 1)
    events = table.events.add(Scored(POINT, best, names[best], 1, "played highest"))
    if any(table.held):
        return replace(table, pile=(), scores=scores, events=events)
    won = GameWon(POINT, tuple(names[seat] for seat in protocol.highest(scores)), max(scores))
    sheet = (tuple(Tally("", (Item("highest", points, POINT.id),)) for points in scores),)
    return replace(table, to_act=None, pile=(), scores=scores, events=events.add(won), sheet=sheet)


def new_game(players=2, seed=None, rules=None):
    names, seed, rules = read_names(players, 2, 3), read_seed(seed), read_rules(rules, Rules())
    count = len(names)
    hands = deal_out(Chance(seed).shuffled(DECK.cards)[: rules.cards * count], count, first=0)
    setting = Setting(names, rules, rounds=1, leader=0, book={})
    table = Tabletop(setting, (0,) * count, (rules.cards,) * count, Trail())
    return Game(tuple(map(DECK.sort, hands)), table, seed)


def scene(view, picked=()):
    table, legal = view._table, view.legal_moves()
    pile = (Spot(number_face(card), str(card), seat) for seat, card in enumerate(table.pile))
    return Scene(
        "High Card",
        view.seat,
        players=tuple(
            Player(name, table.held[seat], view.scores[seat], to_act=seat == view.to_act)
            for seat, name in enumerate(view.names)
        ),
        piles=(Pile("Table", tuple(pile), main=True),),
        hand=tuple(
            Spot(
                number_face(card),
                str(card),
                click=Click(str(card)) if legal else None,
                barred=bool(legal) and Play(card) not in legal,
            )
            for card in view.hand
        ),
        prompt="Play a card." if legal else "",
    )


HIGH_CARD = register(
    Descriptor(
        name="high_card",
        title="High Card",
        package=__name__,
        rules=Rules,
        game=Game,
        view=View,
        new_game=new_game,
        player_counts=lambda rules: range(2, 4),
        rulebook=lambda rules: (PLAY, GAP, POINT),
        deck=lambda rules: DECK.cards,
        scene=scene,
        steady=lambda view: view.legal_moves()[-1],
    )
)
