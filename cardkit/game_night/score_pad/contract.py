"""The score pad's contract with a game: the columns of its sheet, and how they add up."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from cardkit.core.feature import Feature, G, R, V
from cardkit.core.game import highest
from cardkit.core.options import RuleSet
from cardkit.core.tally import Tally

Entry = Mapping[str, int]
"""One player's numbers for one round, by column. A blank is left out."""


@dataclass(frozen=True)
class Extra:
    """Something that seldom happens, and is counted: what ``one`` is called, the question that
    asks ``who`` had it, and the options that hold its ``points`` and how many are ``in_deck``."""

    one: str
    who: str
    points: str
    in_deck: str = ""

    def worth(self, rules: RuleSet) -> int:
        return int(getattr(rules, self.points))

    def most_likely(self, rules: RuleSet) -> int:
        """More than this for one player in one round is probably not a count."""
        return int(getattr(rules, self.in_deck)) if self.in_deck else 4


@dataclass(frozen=True)
class SheetColumn:
    """A column of the sheet. A required one is asked of each player, with ``{name}`` in its
    ``question``. An ``early`` one is known before the play, and one that ``shares_cards`` adds up
    to the cards that each player was dealt. A heading that is only ``perhaps_called`` so gives way
    to a surer one."""

    name: str
    label: str
    question: str = ""
    early: bool = False
    shares_cards: bool = False
    also_called: tuple[str, ...] = ()
    perhaps_called: tuple[str, ...] = ()
    extra: Extra | None = None

    @property
    def required(self) -> bool:
        return self.extra is None


@dataclass(frozen=True)
class Doubt:
    """Something wrong with a round (``fatal``), or merely odd. ``seat`` is where it shows,
    and "{name}" in the text stands for that seat's player."""

    text: str
    fatal: bool = False
    seat: int | None = None


class SheetLayout(Feature[R, G, V]):
    """A score sheet's columns, deals and sums. A game subclasses it in its ``score_pad.py``."""

    module = "score_pad"
    missing = "There is no score pad for {game} yet."

    columns: tuple[SheetColumn, ...]

    short_game: tuple[int, ...]
    """The cards dealt in each round of a short game, as ``with_cards`` takes them."""

    @abstractmethod
    def cards(self, rules: R, players: int) -> tuple[int, ...]:
        """The cards that each player is dealt in each round."""

    @abstractmethod
    def with_cards(self, rules: R, cards: Sequence[int]) -> R:
        """The rules that deal those cards."""

    @abstractmethod
    def dealt(self, rules: R, cards: int, players: int) -> int:
        """The cards each in a round planned with ``cards``, if ``players`` turn out to play it."""

    @abstractmethod
    def most(self, cards: int) -> int:
        """The largest number in a required column, in a round of that many cards each."""

    @abstractmethod
    def tally(self, rules: R, cards: int, entry: Entry, players: int | None = None) -> Tally:
        """One player's points for a round. A formula that cannot score it raises InputError."""

    @abstractmethod
    def doubts(self, rules: R, cards: int, entries: Sequence[Entry]) -> Iterable[Doubt]:
        """What is wrong or odd in a round whose required cells are filled."""

    def winners(
        self, rules: R, totals: Sequence[int], rounds: Sequence[Sequence[Entry]]
    ) -> tuple[int, ...]:
        """The seats that lead after these rounds. One who sat out has an empty entry."""
        return highest(totals)
