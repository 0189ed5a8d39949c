"""Wrong beliefs about a game, each as the answers that someone who held it would give."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import Any

from cardkit.core.chance import Chance
from cardkit.core.feature import Feature
from cardkit.core.game import Game
from cardkit.core.options import RuleSet


class Form(Enum):
    """A kind of question, and what its answer is."""

    CARDS = auto()
    """Which cards may be played: a frozenset of them."""
    TAKER = auto()
    """Who takes what the last move settled: a seat, or None."""
    NEXT = auto()
    """Whose turn it is: a seat, or None if the round is over."""
    SCORE = auto()
    """What the first seat scores for the round: a number."""
    PASS = auto()
    """Whether the seat to act may pass: a bool."""


@dataclass(frozen=True, eq=False)
class Belief:
    """``claim`` is the belief in its holder's words, and ``rule`` the id of the rule it breaks.

    ``answer`` bends the engine's answer in this one respect and no other. So under a rule set that
    makes the claim true it gives the right answer every time, and the belief is never tested.
    """

    name: str
    claim: str
    rule: str
    answer: Callable[[Any], Hashable]


@dataclass(frozen=True, eq=False)
class Topic:
    """Questions of one form. ``deal`` makes a fresh position under the given rules, or fails
    with None. ``truth`` reads the engine's answer. ``hide`` names the facts that would give it
    away in this position."""

    form: Form
    ask: str
    deal: Callable[[Any, Chance], Game | None]
    truth: Callable[[Any], Hashable]
    beliefs: tuple[Belief, ...]
    hide: Callable[[Any], tuple[str, ...]] = lambda game: ()


@dataclass(frozen=True)
class Beliefs(Feature[Any, Any, Any]):
    """A game's ``beliefs`` part."""

    module = "check_up"
    missing = "There is no check-up for {game} yet."

    topics: tuple[Topic, ...]


@lru_cache(maxsize=64)
def bent(rules: RuleSet, /, **options: Hashable) -> Any:
    """``rules.replace``, remembered: checking the options costs more than dealing a question."""
    return rules.replace(**options)
