"""The contract for a round of one card each, which is small enough to count exactly."""

from abc import abstractmethod
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Generic

from cardkit.core.cards import Card, Cards, Deck
from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError, whole_number
from cardkit.core.feature import Feature, G, R, V
from cardkit.core.options import presets
from cardkit.core.words import capital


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


@dataclass(frozen=True)
class Holding(Generic[R]):
    """A round of one card each, in which you hold ``card`` and sit at ``seat``. Seat 0 leads.

    Two players are allowed under any rules: that is the case that can be counted by hand.
    """

    rules: R
    card: Card
    trump: Card
    players: int = 2
    seat: int = 0
    unseen: Cards = field(init=False)

    def __post_init__(self) -> None:
        game, trump = describe(self.rules), self.trump
        if not trump.colour:
            raise InputError(
                f"{capital(trump.name)} cannot be trump. Give a number card, such as G5."
            )
        object.__setattr__(self, "unseen", Deck(game.deck(self.rules)).leftover([self.card, trump]))
        whole_number("The number of players", self.players, 2, game.player_counts(self.rules)[-1])
        whole_number("A seat", self.seat, 0, self.players - 1)


class OneCard(Feature[R, G, V]):
    """The chances and the points in a round of one card each."""

    module = "one_card"
    missing = "This needs a round of one card each, and {game} is never played that way."

    assumptions: tuple[str, ...]
    """What the count takes for granted, in sentences."""

    rule_ids: tuple[str, ...]
    """The rules that someone needs to count by hand."""

    example: tuple[Card, Card]
    """A card and a trump card for a class to count."""

    example_note: str
    """What else the class must know to count the example."""

    @abstractmethod
    def chance(self, held: Holding[R]) -> Fraction:
        """The exact chance of taking the trick."""

    @abstractmethod
    def cases(self, held: Holding[R]) -> tuple[CardGroup, ...]:
        """The count by hand for two players: what the other may hold."""

    @abstractmethod
    def played(self, held: Holding[R], seed: int = 0, against: Cards = ()) -> G:
        """The round played out. ``seed`` deals the hidden cards, those ``against`` you first."""

    @abstractmethod
    def took(self, game: G, seat: int) -> bool:
        """Whether a seat took the trick of a round from ``played``."""

    @abstractmethod
    def points(self, rules: R, bid: int, tricks: int, players: int = 2) -> int:
        """The round's score."""

    def break_even(self, rules: R) -> Fraction | None:
        """The one chance at which bids of 0 and 1 are worth the same to one of two players."""
        cost = self.points(rules, 0, 0) - self.points(rules, 1, 0)
        gain = self.points(rules, 1, 1) - self.points(rules, 0, 1)
        return Fraction(cost, cost + gain) if cost + gain and cost * gain >= 0 else None

    def expected(self, rules: R, bid: int, chance: Fraction, players: int = 2) -> Fraction:
        """The points that a bid scores on average, with this chance of taking the trick."""
        without, with_trick = (self.points(rules, bid, tricks, players) for tricks in (0, 1))
        return chance * with_trick + (1 - chance) * without

    def editions(self, rules: R) -> dict[str, R]:
        """The first edition with each different break-even chance, by its name."""
        first: dict[Fraction | None, str] = {}
        for name in presets(rules):
            first.setdefault(self.break_even(rules.preset(name)), name)
        return {name.title(): rules.preset(name) for name in first.values()}
