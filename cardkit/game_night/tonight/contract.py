"""The contract between "Play tonight" and a game."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from cardkit.core.cards import Card
from cardkit.core.feature import Feature, G, R, V
from cardkit.core.game import Game


@dataclass(frozen=True, slots=True)
class Chore:
    """One thing to do with the real cards. Each of ``cards`` is drawn over its caption."""

    text: str
    cards: tuple[tuple[Card, str], ...] = ()


@dataclass(frozen=True, slots=True)
class Drill:
    """Something to read, then a puzzle on it. ``goal`` names a goal of ``cardkit.learn``."""

    title: str
    tell: tuple[str, ...]
    position: Game
    ask: str
    goal: str
    teaches: str


class QuickStart(Feature[R, G, V]):
    """What "Play tonight" needs from a game, which subclasses it in its own ``tonight.py``."""

    module = "tonight"
    missing = "There is no quick start for {game} yet."

    round_advice: str
    """What to try for in the short round."""
    counts: Mapping[Card, str] = MappingProxyType({})
    """The option that counts each action card. Editions are told apart by their total."""

    @abstractmethod
    def chores(self, rules: R) -> tuple[Chore, ...]:
        """How to set the real cards up."""

    @abstractmethod
    def drills(self, rules: R) -> tuple[Drill, ...]:
        """The few puzzles that teach enough to play."""

    @abstractmethod
    def short_round(self, rules: R) -> G:
        """A round of three cards, to play with open hands."""
