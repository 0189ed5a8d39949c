"""Five minutes from an open box to a first game: a game's ``quick_start`` part."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from cardkit.core.cards import Card
from cardkit.core.feature import Feature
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


@dataclass(frozen=True, kw_only=True)
class QuickStart(Feature[Any, Any, Any]):
    """Each function takes the family's rules.

    ``counts`` gives the option that counts each action card. The editions of a game that has
    them are told apart by how many they hold in all.
    """

    module = "tonight"
    missing = "There is no quick start for {game} yet."

    chores: Callable[[Any], tuple[Chore, ...]]
    drills: Callable[[Any], tuple[Drill, ...]]
    short_round: Callable[[Any], Game]
    round_advice: str
    counts: Mapping[Card, str] = field(default_factory=dict)
