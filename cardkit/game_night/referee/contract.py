"""A dispute at a real table: what the referee asks, and what it decides.

A dispute is the list of answers tapped so far. A game turns that list into the next question and
the verdict as things stand, so taking an answer back is dropping the last one.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from cardkit.core.cards import Cards, Colour
from cardkit.core.feature import Feature
from cardkit.core.rule import Rule
from cardkit.core.scene import Face, Scene

Answers = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Key:
    """A button that gives ``answer``. With a ``face`` it is drawn as that card."""

    label: str
    answer: str
    colour: Colour | None = None
    face: Face | None = None
    spent: bool = False


@dataclass(frozen=True, slots=True)
class RefereePrompt:
    """A question. ``cards`` go on a pad of colours and numbers, and answer with their notation;
    those that are ``spent`` are already on the table."""

    prompt: str
    keys: tuple[Key, ...] = ()
    cards: Cards = ()
    spent: Cards = ()

    @property
    def answers(self) -> list[str]:
        """All that can be tapped."""
        cards = (str(card) for card in self.cards if card not in self.spent)
        return [*(key.answer for key in self.keys if not key.spent), *cards]


@dataclass(frozen=True, slots=True)
class Reason:
    """A sentence, the rule behind it, and the card that it is about, if any."""

    text: str
    rule: Rule
    face: Face | None = None


@dataclass(frozen=True, slots=True)
class RefereeCall:
    headline: str
    reasons: tuple[Reason, ...]
    allowed: bool = True


@dataclass(frozen=True, slots=True)
class Hearing:
    scene: Scene
    asking: RefereePrompt
    verdict: RefereeCall | None = None


@dataclass(frozen=True)
class Refereeing(Feature[Any, Any, Any]):
    """A game's ``referee`` part. ``hear`` takes the rules and the answers so far."""

    module = "referee"
    missing = "There is no referee for {game} yet."

    settles: str
    hear: Callable[[Any, Answers], Hearing]


def colour_keys(colours: tuple[Colour, ...]) -> tuple[Key, ...]:
    return tuple(Key(colour.title(), colour.value, colour) for colour in colours)
