"""``HandPicker``: choose a hand by tapping."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from types import ModuleType

import ipywidgets
import traitlets
from markupsafe import Markup

from cardkit.core.cards import Card, Cards, Deck, without, written
from cardkit.core.descriptor import describe, rules_of
from cardkit.core.options import RuleSet
from cardkit.core.scene import Face
from cardkit.core.words import capital
from cardkit.draw.controls import Button
from cardkit.draw.pages import Page, stack
from cardkit.draw.pictures import Hand, hand_of
from cardkit.draw.stills import text_still
from cardkit.ui.card_picker import CardPicker
from cardkit.ui.panel import Layout, Panel, Shown, State


class HandAndTrump(Page, template="ui/hand.html"):
    """With ``put_back``, each card of the hand is a button."""

    hand: Sequence[Face]
    trump: Face | None
    put_back: Sequence[Button] | None = None
    label: str = "Your hand"


class HandPicker(Panel, ipywidgets.ValueWidget):  # type: ignore[misc]
    """Choose a hand from the deck of ``rules``, or of a game. It suits ``interact``.

    ``value`` has the cards in order, which ``position`` takes as a hand. You may observe, link or
    set it. A face-up ``trump`` is shown beside the hand, and cannot be picked.

    >>> from cardkit import rage
    >>> HandPicker(rage, "G2 R9").value
    (R9, G2)
    """

    value = State[Cards]()
    description = State[str]("")

    def __init__(
        self,
        rules: RuleSet | ModuleType,
        hand: str | Sequence[Card | str] = (),
        *,
        trump: str | Card | None = None,
        layout: Layout = None,
    ) -> None:
        self._rules = rules_of(rules)
        self._deck = Deck(describe(self._rules).deck(self._rules))
        self._face_up = () if trump is None else (self._deck.read(trump),)
        self._first = self.value = self._read(hand)
        self._pad = CardPicker(self._pick)
        self._pad.colour = next(c.colour for c in (*self._face_up, *self._deck.cards) if c.colour)
        super().__init__(layout)

    def _read(self, given: object) -> Hand:
        cards = self._deck.read_many(given)
        self._deck.leftover([*cards, *self._face_up])
        return hand_of(self._deck.sort(cards), self._rules)

    @traitlets.validate("value")
    def _check_value(self, proposal: traitlets.Bunch) -> Cards:
        return self._read(proposal.value)

    def _pick(self, card: Card) -> None:
        self.value = (*self.value, card)

    def _put_back(self, card: Card) -> None:
        self.value = without(self.value, card)

    def _faces(self, cards: Cards) -> list[Face]:
        return [describe(self._rules).face(card, self._rules) for card in cards]

    def _page(self) -> Shown:
        put_back = [Button(c.name, partial(self._put_back, c), said=c.name) for c in self.value]
        trump = next(iter(self._faces(self._face_up)), None)
        label = capital(self.description.replace("_", " ") or "your hand")
        deck = Counter(self._deck.cards)
        spent = deck.keys() - (deck - Counter([*self.value, *self._face_up]))
        return stack(
            HandAndTrump(self._faces(self.value), trump, put_back, label),
            self._pad.page(deck, self._rules, spent),
        )

    def _summary(self) -> str:
        return f"<HandPicker: {written(self._first) or 'no cards'}>"

    def _still(self) -> Markup:
        rows = [("Trump", self._face_up), ("Your hand", self._first)]
        return text_still("Pick a hand", rows=[(w, self._faces(each)) for w, each in rows if each])
