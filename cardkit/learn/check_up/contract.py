"""The check-up's contract: a game's wrong beliefs, each as the answers its holder would give."""

from abc import abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import Any, Generic

from cardkit.core.chance import Chance
from cardkit.core.feature import Feature, G, R, V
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
class Belief(Generic[G]):
    """A misunderstanding of one rule.

    ``claim`` is the belief in its holder's words, ``denial`` what they are told, and ``rule`` the
    id of the rule that it breaks.

    ``answer`` bends the engine's answer in this one respect and no other. So under a rule set that
    makes the claim true it gives the right answer every time, and the belief is never tested.
    """

    name: str
    claim: str
    denial: str
    rule: str
    answer: Callable[[G], Hashable]


@dataclass(frozen=True, eq=False)
class Topic(Generic[R, G]):
    """Questions of one form. ``deal`` makes a fresh position under the given rules, or fails
    with None. ``truth`` reads the engine's answer. ``hide`` names the facts that would give it
    away in this position."""

    form: Form
    ask: str
    deal: Callable[[R, Chance], G | None]
    truth: Callable[[G], Hashable]
    beliefs: tuple[Belief[G], ...]
    hide: Callable[[G], tuple[str, ...]] = lambda game: ()


class Beliefs(Feature[R, G, V]):
    """What people get wrong about a game, and the questions that bring it out."""

    module = "check_up"
    missing = "There is no check-up for {game} yet."

    @property
    @abstractmethod
    def topics(self) -> tuple[Topic[R, G], ...]:
        """The kinds of question, each with the beliefs that it tests."""


AnyBelief = Belief[Any]


@lru_cache(maxsize=64)
def rules_with(rules: RuleSet, /, **options: Hashable) -> Any:
    """A cached ``rules.replace``: checking the options costs more than dealing a question."""
    return rules.replace(**options)
