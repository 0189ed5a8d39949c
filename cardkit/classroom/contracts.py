"""The contracts that a game fills in for the classroom, all in its own ``classroom.py``."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic

from cardkit.core.chance import Chance
from cardkit.core.events import Event
from cardkit.core.feature import Feature, G, R, V
from cardkit.core.game import Move
from cardkit.core.scene import Pile


class Polling(Feature[R, G, V]):
    """The question that the projector puts to a class before each result: who takes it?"""

    module = "classroom"
    missing = "The projector has no questions about {game} yet."

    prize: str
    """What is taken at an event that ``pauses``, such as "trick"."""

    can_be_nobody: bool = False
    """Whether "nobody" is among the answers."""

    @abstractmethod
    def taker(self, event: Event) -> int | None:
        """The seat that takes the prize at an event that ``pauses``, or None for nobody."""

    def is_bid(self, move: Move) -> bool:
        """Whether the class is asked "which bid" about this move, and not "which card"."""
        return False


@dataclass(frozen=True, kw_only=True)
class Dilemma(Generic[R, G]):
    """Some cards to judge from the written rules alone.

    ``deal`` gives the finished round under a rule set, with cards that vary by chance. ``quotes``
    are the ids of the written rules to read, and ``rule`` is the one that settles it. Where there
    is room for doubt, ``readings`` words each value that ``option`` might have, ours first. If
    ours is ``arguable`` from the written rules, to give it as the answer is not wrong.
    """

    title: str
    deal: Callable[[R, Chance], G]
    quotes: tuple[str, ...]
    rule: str
    option: str = ""
    readings: tuple[tuple[object, str], ...] = ()
    arguable: bool = False


class Rulings(Feature[R, G, V]):
    """The material of the lesson on reading rules."""

    module = "classroom"
    missing = "The lesson on reading the rules is not made for {game}."

    opening: G
    """A finished round that shows how the game goes."""

    dilemmas: tuple[Dilemma[R, G], ...]

    @abstractmethod
    def hidden(self, game: G) -> tuple[Pile, ...]:
        """Any face-down cards of a dilemma's position that the class needs to see."""


@dataclass(frozen=True)
class Character:
    """A simulated player, under a name that says how it plays. The kernel knows it as ``bot``."""

    name: str
    habit: str
    bot: str


class Fairness(Feature[R, G, V]):
    """The material of the lesson on fair scoring."""

    module = "classroom"
    missing = "The lesson on fair scoring is not made for {game}."

    cast: tuple[Character, ...]
    """The ways of playing that sit at one table. The first is the one with skill."""

    short: Mapping[str, object]
    """The options that make a game quick, and easy to add up."""

    levers: tuple[str, ...]
    """The scoring options that pupils may change."""

    example: Mapping[str, int]
    """One such change."""
