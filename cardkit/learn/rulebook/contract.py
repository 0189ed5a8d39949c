"""How a game's rules are laid out for readers: chapters, notes, a summary and examples.

The wording of each rule stays in the game's rulebook. A handbook only names rules by id.
"""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import MappingProxyType

from cardkit.core.cards import Card
from cardkit.core.feature import Feature, G, R, V
from cardkit.core.scene import Pile


@dataclass(frozen=True, slots=True)
class Example:
    """A rule at work under one rule set: some cards, and what the engine made of them."""

    piles: tuple[Pile, ...]
    outcome: str


@dataclass(frozen=True, slots=True)
class Gist:
    """A paragraph of the one-page summary: these rules' texts, beside these cards."""

    rule_ids: tuple[str, ...]
    cards: tuple[Card, ...] = ()


class Handbook(Feature[R, G, V]):
    """A game's rules, laid out for readers."""

    module = "handbook"
    missing = "There is no rulebook page for {game} yet."

    aim: str
    about: tuple[str, ...]
    chapters: Mapping[str, tuple[str, ...]]
    """The rule ids under each heading."""
    notes: Mapping[str, str]
    """By rule id. Each is true under every rule set."""
    asked: Mapping[str, str] = MappingProxyType({})
    """By rule id, a few everyday questions that it answers, for the search."""
    summary: Mapping[str, tuple[Gist, ...]]
    in_code: tuple[str, ...] = ()
    """Markdown, for the page of the docs alone."""
    examples: Mapping[str, Callable[[R], Example]] = MappingProxyType({})
    """By rule id, for the rules in which editions differ."""
    unconfirmed: Mapping[str, tuple[str, ...]] = MappingProxyType({})
    """By preset, the ids of the rules that we could not check for that edition."""

    @abstractmethod
    def sums(self, rules: R) -> tuple[tuple[str, int], ...]:
        """A few rounds in words, each with what it scores."""
