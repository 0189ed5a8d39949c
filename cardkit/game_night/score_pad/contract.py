"""The score pad's contract with a game: the columns of its sheet, and how they add up."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from cardkit.core.feature import Feature, G, R, V
from cardkit.core.game import highest
from cardkit.core.tally import Tally

Entry = Mapping[str, int]
"""One player's numbers for one round, by column. A blank is left out."""


@dataclass(frozen=True)
class Column:
    """A column of the sheet. A required one is asked for, with ``{name}`` in its ``question``;
    the others count things that seldom happen. An ``early`` one is known before the play."""

    name: str
    label: str
    question: str = ""
    early: bool = False
    also_called: tuple[str, ...] = ()

    @property
    def required(self) -> bool:
        return bool(self.question)


@dataclass(frozen=True)
class Doubt:
    """Something wrong with a round (``fatal``), or merely odd. ``seat`` is where it shows."""

    text: str
    fatal: bool = False
    seat: int | None = None


class SheetLayout(Feature[R, G, V]):
    """A score sheet's columns, deals and sums. A game subclasses it in its ``score_pad.py``."""

    module = "score_pad"
    missing = "There is no score pad for {game} yet."

    columns: tuple[Column, ...]

    short_game: tuple[int, ...]
    """The cards dealt in each round of a short game, as ``with_cards`` takes them."""

    @abstractmethod
    def cards(self, rules: R, players: int) -> tuple[int, ...]:
        """The cards that each player is dealt in each round."""

    @abstractmethod
    def with_cards(self, rules: R, cards: Sequence[int]) -> R:
        """The rules that deal those cards."""

    @abstractmethod
    def most(self, cards: int) -> int:
        """The largest number in a required column, in a round of that many cards each."""

    @abstractmethod
    def tally(self, rules: R, cards: int, entry: Entry) -> Tally:
        """One player's points for a round."""

    @abstractmethod
    def doubts(self, rules: R, cards: int, entries: Sequence[Entry]) -> Iterable[Doubt]:
        """What is wrong or odd in a round whose required cells are filled."""

    def winners(
        self, rules: R, totals: Sequence[int], rounds: Sequence[Sequence[Entry]]
    ) -> tuple[int, ...]:
        """The seats that lead after these rounds."""
        return highest(totals)
