"""The contract for a round of one card each, which is small enough to count exactly."""

from abc import abstractmethod
from dataclasses import dataclass
from fractions import Fraction

from cardkit.core.cards import Card, Cards
from cardkit.core.feature import Feature, G, R, V
from cardkit.core.options import presets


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


class OneCard(Feature[R, G, V]):
    """The round of one card each, where you hold ``card`` and sit at ``seat`` (0 leads)."""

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
    def chance(
        self,
        card: Card | str,
        trump: Card | str,
        *,
        seat: int = 0,
        players: int = 2,
        rules: R | None = None,
        seen: Cards | str = (),
    ) -> Fraction:
        """The exact chance of taking the trick. ``seen`` are cards known to be in nobody's hand."""

    @abstractmethod
    def cases(
        self, card: Card | str, trump: Card | str, *, seat: int = 0, rules: R | None = None
    ) -> tuple[CardGroup, ...]:
        """The count by hand for two players: what the other may hold."""

    @abstractmethod
    def played(
        self,
        card: Card | str,
        trump: Card | str,
        *,
        seat: int = 0,
        players: int = 2,
        rules: R | None = None,
        seed: int = 0,
        bid: int = 1,
        against: Cards = (),
    ) -> G:
        """The round played out. ``seed`` deals the hidden cards, those ``against`` you first."""

    @abstractmethod
    def took(self, game: G, seat: int) -> bool:
        """Whether a seat took the trick of a round from ``played``."""

    @abstractmethod
    def points(self, rules: R, bid: int, tricks: int, players: int = 2) -> int:
        """The round's score."""

    @abstractmethod
    def break_even(self, rules: R) -> Fraction | None:
        """The one chance at which bids of 0 and 1 are worth the same to one of two players."""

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
