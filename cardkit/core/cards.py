"""Colours and cards, and how people write them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from enum import StrEnum
from typing import NamedTuple

from cardkit.core.errors import InputError, quoted
from cardkit.core.words import capital, counted, listed


class Colour(StrEnum):
    RED = "red"
    ORANGE = "orange"
    YELLOW = "yellow"
    GREEN = "green"
    BLUE = "blue"
    PURPLE = "purple"

    @property
    def letter(self) -> str:
        return self.name[0]

    def __repr__(self) -> str:
        return repr(self.value)


COLOUR_WORDS = {word: colour for colour in Colour for word in (colour.value, colour.value[0])}


class Card(NamedTuple):
    """A number card has a colour and a number. An action card has only its ``action``.

    >>> card = Card(Colour.RED, 7)
    >>> str(card), card.name
    ('R7', 'red 7')
    """

    colour: Colour | None
    number: int = -1
    action: str = ""

    @property
    def name(self) -> str:
        """The card as it is said aloud."""
        if self.colour:
            return f"{self.colour} {self.number}"
        return f"{'an' if self.action[0] in 'aeiou' else 'a'} {self.action.title()}"

    def __str__(self) -> str:
        return f"{self.colour.letter}{self.number}" if self.colour else self.action

    def __repr__(self) -> str:
        return str(self)


Cards = tuple[Card, ...]

_WORDS = re.compile(r"[a-z]+|[0-9]+|[^\s,]")
_LONGEST_TEXT = 5000


def named(cards: Iterable[Card], joiner: str = "and") -> str:
    return listed((card.name for card in cards), joiner)


def written(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def without(cards: Cards, card: Card) -> Cards:
    at = cards.index(card)
    return cards[:at] + cards[at + 1 :]


class Deck:
    """A game's cards in their sorted order. It reads cards as people type them.

    >>> deck = Deck([Card(Colour.RED, 7), Card(Colour.BLUE, 2), Card(None, action="wild")])
    >>> deck.read_many("2 blue, WILD r7")
    (B2, wild, R7)
    """

    def __init__(self, cards: Iterable[Card]) -> None:
        self.cards: Cards = tuple(cards)
        self._order = {card: place for place, card in enumerate(self.cards)}
        self._copies = Counter(self.cards)

    def sort(self, cards: Iterable[Card]) -> Cards:
        return tuple(sorted(cards, key=self._order.__getitem__))

    def read(self, given: object) -> Card:
        if isinstance(given, Card) and given in self._order:
            return self.cards[self._order[given]]
        cards = self.read_many(given)
        if len(cards) != 1:
            raise InputError(f"Expected one card, such as {self.cards[1]}, not {quoted(given)}.")
        return cards[0]

    def read_many(self, given: object) -> Cards:
        """Cards from one line of text, or from a list of cards or of their names."""
        if isinstance(given, Card):
            given = str(given)
        if isinstance(given, list | tuple) and len(given) > _LONGEST_TEXT:
            raise InputError(f"No deck has {len(given):,} cards.")
        if isinstance(given, list | tuple) and all(isinstance(c, str | Card) for c in given):
            return tuple(self.read(card) for card in given)
        if not isinstance(given, str) or len(given) > _LONGEST_TEXT:
            raise InputError(f"Write cards like {written(self.cards[1:3])!r}, not {quoted(given)}.")
        words = _WORDS.findall(given.lower())
        cards = []
        while words:
            size = 2 if words[0] in COLOUR_WORDS or words[0].isdigit() else 1
            cards.append(self._card(words[:size], words))
            del words[:size]
        return tuple(cards)

    def leftover(self, used: Iterable[Card]) -> Cards:
        """The rest of the deck, or an error if ``used`` has more of a card than the deck."""
        left = self._copies.copy()
        for card, count in Counter(used).items():
            if count > left[card]:
                raise InputError(
                    f"{capital(card.name)} is there {counted(count, 'time')}, "
                    f"but the deck has {left[card] or 'none'}."
                )
            left[card] -= count
        return tuple(left.elements())

    def _card(self, words: Sequence[str], rest: Sequence[str]) -> Card:
        colour, number = words[::-1] if len(words) == 2 and words[0].isdigit() else (*words, "")[:2]
        if colour in COLOUR_WORDS and number.isascii() and number.isdigit() and len(number) < 6:
            card = Card(COLOUR_WORDS[colour], int(number))
        else:
            card = Card(None, action=" ".join(words))
        if card in self._order:
            return card
        numbered = len(words) == 1 and len(rest) > 1 and rest[1].isdigit()
        raise self._no_such(card, "".join(rest[:2]) if numbered else str(card))

    def _no_such(self, card: Card, typed: str) -> InputError:

        def likeness(other: Card) -> tuple[float, float]:
            if card.colour:
                return other.colour is card.colour, -abs(other.number - card.number)
            spellings = (str(other).lower(), other.name.replace(" ", ""))
            return 0, max(SequenceMatcher(None, typed[:40], s).ratio() for s in spellings)

        numbered = [other for other in self._order if other.colour]
        colours = dict.fromkeys(f"{c.colour.letter} ({c.colour})" for c in numbered if c.colour)
        numbers = [other.number for other in numbered]
        actions = [other.action for other in self._order if other.action]
        return InputError(
            f"There is no card {quoted(typed)}. The nearest is {max(self._order, key=likeness)}. "
            f"Cards are {min(numbers)} to {max(numbers)} in {listed(colours)}"
            + (f", and {listed(actions)}." if actions else ".")
        )
