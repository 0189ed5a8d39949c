"""The part of a game that has a round small enough to count exactly."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Protocol

from cardkit.core.cards import Card, Cards
from cardkit.core.game import Game


@dataclass(frozen=True, slots=True)
class Case:
    """Some of the cards that the one other player may hold, and your ``chance`` against each."""

    label: str
    cards: Cards
    chance: Fraction

    @property
    def wins(self) -> Fraction:
        return len(self.cards) * self.chance


class ExactChance(Protocol):
    def __call__(
        self,
        card: Card | str,
        trump: Card | str,
        *,
        seat: int = 0,
        players: int = 2,
        rules: Any = None,
        seen: Cards | str = (),
    ) -> Fraction: ...


class CountedCases(Protocol):
    def __call__(
        self, card: Card | str, trump: Card | str, *, seat: int = 0, rules: Any = None
    ) -> tuple[Case, ...]: ...


class DealtRound(Protocol):
    def __call__(
        self,
        card: Card | str,
        trump: Card | str,
        *,
        seat: int = 0,
        players: int = 2,
        rules: Any = None,
        seed: int = 0,
        bid: int = 1,
    ) -> Game: ...


@dataclass(frozen=True, kw_only=True)
class OneCard:
    """The round of one card each, where you hold ``card`` and sit at ``seat`` (0 leads).

    ``chance`` is that of taking the trick, and ``cases`` is its count by hand for two players.
    ``played`` deals the hidden cards by a seed and plays the round out, and ``took`` says whether
    a seat took that trick. ``points(rules, bid, tricks)`` is the score; ``break_even(rules)`` is
    the chance above which a bid of 1 beats a bid of 0, or None if the bid never matters.
    """

    assumptions: tuple[str, ...]
    chance: ExactChance
    cases: CountedCases
    played: DealtRound
    took: Callable[[Any, int], bool]
    points: Callable[[Any, int, int], int]
    break_even: Callable[[Any], Fraction | None]

    def expected(self, rules: Any, bid: int, chance: Fraction) -> Fraction:
        """The points that a bid scores on average, with this chance of taking the trick."""
        return chance * self.points(rules, bid, 1) + (1 - chance) * self.points(rules, bid, 0)
