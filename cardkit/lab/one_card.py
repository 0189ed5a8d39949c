"""The part of a game that has a round small enough to count exactly."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Protocol

from cardkit.core.cards import Card, Cards
from cardkit.core.feature import Feature
from cardkit.core.game import Game
from cardkit.core.options import RuleSet, presets


@dataclass(frozen=True, slots=True)
class CardGroup:
    """Some of the cards that the one other player may hold, and your ``chance`` against each."""

    label: str
    cards: Cards
    chance: Fraction

    @property
    def wins(self) -> Fraction:
        return len(self.cards) * self.chance

    @property
    def verdict(self) -> str:
        return "win" if self.chance == 1 else "lose" if self.chance == 0 else "depends"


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
    ) -> tuple[CardGroup, ...]: ...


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
        against: Cards = (),
    ) -> Game: ...


@dataclass(frozen=True, kw_only=True)
class OneCard(Feature[Any, Any, Any]):
    """The round of one card each, where you hold ``card`` and sit at ``seat`` (0 leads).

    ``chance`` is that of taking the trick, and ``cases`` is its count by hand for two players.
    ``played`` deals the hidden cards by a seed, those ``against`` you first, and plays the round
    out; ``took`` says whether a seat took that trick. ``points(rules, bid, tricks)`` is the score.
    ``break_even(rules)`` is the chance above which a bid of 1 beats a bid of 0, or None if the
    bid never matters. ``rule_ids`` are the rules that someone needs to count by hand.
    ``example`` is a card and a trump card for a class, and its note says what else they must know.
    """

    module = "one_card"
    missing = "This needs a round of one card each, and {game} is never played that way."

    assumptions: tuple[str, ...]
    rule_ids: tuple[str, ...]
    example: tuple[Card, Card]
    example_note: str
    chance: ExactChance
    cases: CountedCases
    played: DealtRound
    took: Callable[[Any, int], bool]
    points: Callable[[Any, int, int], int]
    break_even: Callable[[Any], Fraction | None]

    def expected(self, rules: Any, bid: int, chance: Fraction) -> Fraction:
        """The points that a bid scores on average, with this chance of taking the trick."""
        return chance * self.points(rules, bid, 1) + (1 - chance) * self.points(rules, bid, 0)

    def editions(self, rules: RuleSet) -> dict[str, RuleSet]:
        """The first edition with each different break-even chance, by its name."""
        first: dict[Fraction | None, str] = {}
        for name in presets(rules):
            first.setdefault(self.break_even(rules.preset(name)), name)
        return {name.title(): rules.preset(name) for name in first.values()}
