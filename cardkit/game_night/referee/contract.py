"""The referee's contract with a game: the questions about a dispute, and the verdict.

A dispute is the list of answers tapped so far. A game turns that list into the next question and
the verdict as things stand, so taking an answer back is dropping the last one.
"""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from cardkit.core.cards import Cards, Colour
from cardkit.core.feature import Feature, G, R, V
from cardkit.core.rule import Rule
from cardkit.core.scene import Face, Scene

Answers = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Key:
    """A button that gives ``answer``."""

    label: str
    answer: str
    colour: Colour | None = None


@dataclass(frozen=True, slots=True)
class RefereePrompt:
    """A question. ``cards`` go on the card picker, and answer with their notation;
    those that are ``spent`` are already on the table."""

    prompt: str
    keys: tuple[Key, ...] = ()
    cards: Cards = ()
    spent: Cards = ()

    @property
    def answers(self) -> list[str]:
        """All that can be tapped."""
        cards = (str(card) for card in self.cards if card not in self.spent)
        return [*(key.answer for key in self.keys), *cards]


@dataclass(frozen=True, slots=True)
class Reason:
    """A sentence, the rule behind it, and the card that it is about, if any."""

    text: str
    rule: Rule
    face: Face | None = None


@dataclass(frozen=True, slots=True)
class RefereeCall:
    """The verdict, with its reasons."""

    headline: str
    reasons: tuple[Reason, ...]
    allowed: bool = True


@dataclass(frozen=True, slots=True)
class Hearing:
    """A dispute as it stands: the cards told so far, the next question and any verdict."""

    scene: Scene
    asking: RefereePrompt
    verdict: RefereeCall | None = None


class Refereeing(Feature[R, G, V]):
    """Judges a dispute from a real table. A game subclasses it in its own ``referee.py``."""

    module = "referee"
    missing = "There is no referee for {game} yet."

    settles: str
    """The question that this referee answers."""

    who_began: str
    """The question that asks, where the players' names are known, whose play comes first."""

    @abstractmethod
    def hear(self, rules: R, answers: Answers, names: Sequence[str] = ()) -> Hearing:
        """The next question to ask and, once enough is known, the verdict.

        ``names``, if they are known, go round the table from the player who began.
        """


def colour_keys(colours: tuple[Colour, ...]) -> tuple[Key, ...]:
    return tuple(Key(colour.title(), colour.value, colour) for colour in colours)
