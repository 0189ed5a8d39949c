"""Pick or deal a hand, and see what each bid is worth."""

from __future__ import annotations

from collections.abc import Iterator
from types import ModuleType

import ipywidgets
import traitlets

from cardkit.core.cards import Card, Deck, named
from cardkit.core.chance import Chance, read_seed
from cardkit.core.errors import InputError, whole_number
from cardkit.core.game import View
from cardkit.core.options import RuleSet
from cardkit.core.words import counted, listed
from cardkit.draw.chart import Bar, bar_chart
from cardkit.draw.controls import Button
from cardkit.draw.pages import Page, row, stack
from cardkit.explore.panel import Findings, GuessPrompt, LabPanel, Section, simulated
from cardkit.lab.bids import BidOdds, advice, sharpening_odds
from cardkit.lab.contracts import Bidding
from cardkit.lab.reports import ordinal
from cardkit.ui.card_picker import CardPicker
from cardkit.ui.hand_picker import HandAndTrump, HandPicker
from cardkit.ui.panel import Layout, Shown
from cardkit.ui.rules_form import fields

_DEALT = 6
_BIDS_OFFERED = 16


class WhatToBid(LabPanel):
    """The chance of each number of tricks, and the expected points of each bid.

    Without a ``hand``, one is dealt by ``seed``. ``trump`` is the face-up card, and ``seat`` is
    your place in the bidding, from 0. Each earlier bid can be set, and is read as a hint reads it.
    ``result`` is like that of ``lab.bid_odds``.

    >>> from cardkit import rage
    >>> WhatToBid(rage, hand="G15 G3 R14 B2 wild", trump="G5")
    <WhatToBid: What should I bid?>
    """

    def __init__(
        self,
        rules: RuleSet | ModuleType,
        hand: str | None = None,
        trump: str | None = None,
        players: int = 4,
        seat: int = 0,
        seed: int = 0,
        *,
        guess: bool = True,
        layout: Layout = None,
    ) -> None:
        self._begin_with(rules)
        self._bidding = self._game.feature(Bidding)
        self._players = self._players_dropdown(players)
        self._chance, deck = Chance(read_seed(seed)), self._deck()
        self._hand = deck.sort(deck.read_many(() if hand is None else hand))
        self._trump = self._turn() if trump is None else deck.read(trump)
        if hand is None:
            self._hand = deck.sort(self._chance.shuffled(deck.leftover([self._trump]))[:_DEALT])
        self._picker: HandPicker | CardPicker | None = None
        seat = whole_number("seat", seat, 0, self._players.value - 1)
        self._seat = self._seat_dropdown("You bid", seat)
        self._aim = self._bid_dropdown("Show tricks for", "the best bid", "a bid of {}")
        self._bid_controls: list[ipywidgets.Dropdown] = []
        self._fields = fields()
        question = self._ask(self._view())
        super().__init__("What should I bid?", question if guess else None, layout)

    def _deck(self) -> Deck:
        return Deck(self._game.deck(self.rules))

    def _turn(self) -> Card:
        return self._chance.choice([c for c in self._deck().leftover(self._hand) if c.colour])

    def _cards(self) -> Page:
        *hand, trump = (self._game.face(card, self.rules) for card in (*self._hand, self._trump))
        return HandAndTrump(hand, trump)

    def _bid_dropdown(self, label: str, unset: str, words: str) -> ipywidgets.Dropdown:
        bids = [(unset, -1), *((words.format(bid), bid) for bid in range(_BIDS_OFFERED))]
        return self._dropdown(label, lambda: bids, -1)

    def _earlier(self) -> list[ipywidgets.Dropdown]:
        """A control for each bid before yours. Each is made when it is first needed."""
        count = min(self._seat.value, self._players.value - 1)
        for place in range(len(self._bid_controls) + 1, count + 1):
            control = self._bid_dropdown(f"{ordinal(place)} bid", "a fair share", "{}")
            self._bid_controls.append(control)
        return self._bid_controls[:count]

    def _bids(self) -> list[int]:
        fair = len(self._hand) // self._players.value
        return [fair if bid.value < 0 else bid.value for bid in self._earlier()]

    def _before_you(self) -> str:
        bids = listed(map(str, self._bids()))
        return f"Before you, they bid {bids}. " if self._seat.value else ""

    def _view(self) -> View:
        players, seat = self._players.value, self._seat.value
        if not self._hand:
            raise InputError("Your hand is empty. Pick some cards, or deal a hand.")
        if seat >= players:
            raise InputError(f"With {players} players, you bid {ordinal(players)} at the latest.")
        view: View = self._bidding.seated(
            self.rules, players, self._bids(), self._hand, self._trump
        )
        return view

    def _ask(self, view: View) -> GuessPrompt:
        bids = [self._bidding.tricks(move) or 0 for move in view.legal_moves()]
        return GuessPrompt(
            f"{self._players.value} play, and you bid {ordinal(self._seat.value + 1)}. Trump is "
            f"{self._trump.colour}, and you hold {named(self._hand)}. "
            f"{self._before_you()}What would you bid?",
            {f"Bid {bid}": bid for bid in bids},
            self._cards(),
            correction="The best is: {}.",
        )

    def _body(self) -> Shown:
        self._fields.children = [self._players, self._seat, *self._earlier(), self._aim]
        picker = self._picker
        buttons = row(
            Button("Deal another hand", self._deal, "primary"),
            Button("Pick cards", self._pick_cards, pressed=isinstance(picker, HandPicker)),
            Button("Pick trump", self._pick_trump, pressed=isinstance(picker, CardPicker)),
        )
        cards: Shown = picker if isinstance(picker, HandPicker) else self._cards()
        if isinstance(picker, CardPicker):
            numbers = [card for card in self._deck().cards if card.colour]
            cards = [cards, picker.page(numbers, self.rules, [*self._hand, self._trump])]
        return [stack(self._heading, buttons), cards, self._findings(), self._fields, self._form]

    def _close_picker(self) -> object:
        picker, self._picker = self._picker, None
        if isinstance(picker, HandPicker):
            picker.close()
        return picker

    def _pick_cards(self) -> None:
        if not isinstance(self._close_picker(), HandPicker):
            self._picker = HandPicker(self.rules, self._hand, trump=self._trump)
            self._picker.observe(self._window.guarded(self._use_hand), "value")

    def _pick_trump(self) -> None:
        if not isinstance(self._close_picker(), CardPicker):
            self._picker = CardPicker(self._use_trump)
            self._picker.colour = self._trump.colour

    def _use_hand(self, change: traitlets.Bunch) -> None:
        self._hand = change.new
        self._changed()

    def _use_trump(self, card: Card) -> None:
        self._trump = card
        self._changed()

    def _on_new_rules(self) -> None:
        self._close_picker()
        self._changed()

    def _deal(self) -> None:
        self._close_picker()
        deck = self._deck()
        self._hand = deck.sort(self._chance.shuffled(deck.cards)[: len(self._hand) or _DEALT])
        self._trump = self._turn()
        self._changed()

    def _find(self) -> Iterator[Findings]:
        for odds, deals, done in sharpening_odds(self._view()):
            close = [bid for bid, behind in odds.behind.items() if 0 in behind]
            basis = self._before_you() + simulated(
                f"{deals:,} deals that fit what you see, each played out for every bid"
            )
            sections = [_worth(odds), self._tricks(odds)]
            yield Findings(odds, sections, basis, [odds.best, *close], done)

    def _tricks(self, odds: BidOdds) -> Section:
        aim = self._aim.value if self._aim.value in odds.points else odds.best
        chances = odds.tricks[aim]
        likeliest = max((n for n in chances if n != aim), key=lambda tricks: chances[tricks].value)
        said = [
            f"Playing for {aim}, the likeliest miss is {counted(likeliest, 'trick')}: "
            f"{chances[likeliest]} of the time.",
        ]
        if self._aim.value not in (aim, -1):
            allowed = listed(map(str, odds.points), "or")
            said.append(f"You cannot bid {self._aim.value} here, only {allowed}.")
        bars = {str(n): Bar.of(chance, marked=n == aim) for n, chance in chances.items()}
        title = f"Tricks taken when playing for {aim}"
        return Section(said, bar_chart(title, bars, unit="Chance", percent=True))


def _worth(odds: BidOdds) -> Section:
    bars = {str(bid): Bar.of(each, marked=bid == odds.best) for bid, each in odds.points.items()}
    chart = bar_chart("What each bid is worth", bars, unit="Points on average")
    return Section(advice(odds), chart)
