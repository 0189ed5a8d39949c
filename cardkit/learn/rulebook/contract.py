"""How a game's rules are laid out for readers: chapters, notes, a summary and examples.

The wording of each rule stays in the game's rulebook. A handbook only names rules by id.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from cardkit.core.cards import Card
from cardkit.core.feature import Feature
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


@dataclass(frozen=True, kw_only=True)
class Handbook(Feature[Any, Any, Any]):
    """A game's ``handbook`` part.

    ``notes`` are by rule id, and true under every rule set. ``examples`` are by rule id too, for
    the rules in which editions differ. ``unconfirmed`` names, by preset, the options that we could
    not check for that edition. ``in_code`` is Markdown, for the page of the docs alone.
    """

    module = "handbook"
    missing = "There is no rulebook page for {game} yet."

    aim: str
    about: tuple[str, ...]
    chapters: Mapping[str, tuple[str, ...]]
    notes: Mapping[str, str]
    summary: Mapping[str, tuple[Gist, ...]]
    sums: Callable[[Any], tuple[tuple[str, int], ...]]
    in_code: tuple[str, ...] = ()
    examples: Mapping[str, Callable[[Any], Example]] = field(default_factory=dict)
    unconfirmed: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
