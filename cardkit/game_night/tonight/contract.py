"""The contract between "Play tonight" and a game."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from cardkit.core.cards import Card
from cardkit.core.feature import Feature, G, R, V


@dataclass(frozen=True, slots=True)
class Chore:
    """One thing to do with the real cards, in a few words. Each of ``cards`` is drawn over its
    caption, and None is face down. ``more`` is a tap away."""

    text: str
    more: str
    cards: tuple[tuple[Card | None, str], ...] = ()


class QuickStart(Feature[R, G, V]):
    """What "Play tonight" needs from a game, which subclasses it in its own ``tonight.py``."""

    module = "tonight"
    missing = "There is no quick start for {game} yet."

    steps: tuple[str, ...]
    """The titles of the few steps of the course that teach enough to play."""
    round: str
    """The title of the step that puts them together in a whole round."""
    counts: Mapping[Card, str] = MappingProxyType({})
    """The option that counts each action card. Editions are told apart by their total."""

    @abstractmethod
    def chores(self, rules: R) -> tuple[Chore, ...]:
        """How to set the real cards up."""
