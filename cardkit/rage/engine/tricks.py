"""A trick: which cards may be played to it, which card takes it, and why the others do not."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from cardkit.core.cards import Card, Cards, Colour
from cardkit.rage.engine.cards import WILD
from cardkit.rage.engine.rules import Rules

_TRUMP_HEIGHT = 100

packed = tuple.__new__
"""``packed(Trick, (plays, led))`` is ``Trick(plays, led)`` in half the time, for every card."""


class Played(NamedTuple):
    """A card on the table. It ``counts_as`` itself, or as what a Wild was declared to be.
    ``owed`` is the led colour as it stood when the card was played."""

    seat: int
    card: Card
    counts_as: Card
    owed: Colour | None

    @property
    def declared(self) -> Card | None:
        return None if self.counts_as == self.card else self.counts_as

    @property
    def name(self) -> str:
        return f"{self.card.name} as {self.declared.name}" if self.declared else self.card.name


class Trick(NamedTuple):
    plays: tuple[Played, ...] = ()
    led_colour: Colour | None = None

    def add(self, seat: int, card: Card, declared: Card | None = None) -> Trick:
        led, counts_as = self.led_colour, declared or card
        played = packed(Played, (seat, card, counts_as, led))
        return packed(Trick, ((*self.plays, played), led or counts_as.colour))

    def copies(self, card: Card) -> int:
        return [played.card for played in self.plays].count(card)

    def best(self, trump: Colour | None, rules: Rules) -> Played | None:
        """The card that takes the trick as it stands; None if no card has a colour."""
        best, highest, led = None, -1, self.led_colour
        for played in self.plays if rules.wild_tie == "first" else reversed(self.plays):
            colour = played.counts_as.colour
            if colour and (colour is trump or colour is led):
                height = played.counts_as.number + _TRUMP_HEIGHT * (colour is trump)
                if height > highest:
                    best, highest = played, height
        return best

    def taker(self, trump: Colour | None, rules: Rules) -> int | None:
        if best := self.best(trump, rules):
            return best.seat
        return self.plays[0].seat if self.plays and rules.colourless_trick == "leader" else None

    def bars_wild(self, rules: Rules) -> bool:
        return rules.second_wild == "forbidden" and self.copies(WILD) > 0


class Taken(NamedTuple):
    """A finished trick, the trump that decided it, and who took it, if anyone."""

    trick: Trick
    trump: Colour | None
    seat: int | None


def of_colour(hand: Cards, colour: Colour | None) -> Cards:
    return tuple([card for card in hand if card.colour is colour]) if colour else ()


def is_free(card: Card, rules: Rules) -> bool:
    """Whether these rules let this card be played from a hand that could follow."""
    return not card.colour and (rules.actions_any_time or (rules.wilds_any_time and card == WILD))


def leaves_colour(card: Card, owed: Colour | None, rules: Rules) -> bool:
    """Whether this card is honest only from a hand that has none of the colour ``owed``."""
    return owed is not None and card.colour is not owed and not is_free(card, rules)


def playable(hand: Cards, trick: Trick, rules: Rules) -> Cards:
    """The cards of a sorted hand that may honestly be played. Legality starts here."""
    if led := trick.led_colour:
        following = tuple([card for card in hand if card.colour is led])
        if following and not (rules.actions_any_time or rules.wilds_any_time):
            return following
        if following:
            hand = following + tuple([card for card in hand if is_free(card, rules)])
    if hand and hand[-1].action and WILD in hand and trick.bars_wild(rules):
        return tuple([card for card in hand if card != WILD]) or hand
    return hand


def why_it_loses(
    card: Card, best: Card, taken: Taken, earlier_trumps: Collection[Colour | None], rules: Rules
) -> tuple[str, str]:
    """The rule's id, and the end of a sentence that has named ``card``."""
    trump, led = taken.trump, taken.trick.led_colour
    replaced = set(earlier_trumps) - {trump, None}
    if card == best:
        return "rage.wild-tie", f"of two cards alike the {rules.wild_tie} one played is higher."
    if card.colour is best.colour:
        return (
            "rage.win-trump" if best.colour is trump else "rage.win-led",
            f"{best.name} is higher.",
        )
    if card.colour is led:
        now = " now" if replaced else ""
        return "rage.win-trump", f"{trump} is trump{now}, and any trump beats it."
    if card.colour in replaced:
        return "rage.trump-now", f"{card.colour} was no longer trump when the trick ended."
    nor_trump = f", and {trump} is trump" if trump else ""
    return "rage.win-led", f"{led} was led{nor_trump}. So no {card.colour} card can win."
