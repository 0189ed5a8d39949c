"""What a game fills in for the lab: bids, corner cases, dials, exercises, endgames and rows."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Generic, NamedTuple

from cardkit.core.cards import Card, Cards
from cardkit.core.chance import Chance
from cardkit.core.feature import Feature, G, R, V
from cardkit.core.game import Move, Open, history
from cardkit.core.tally import Tally

Settings = Mapping[str, int]
Row = dict[str, Any]


class Bidding(Feature[R, G, V]):
    """A game's bids, for weighing up what each is worth to a hand."""

    module = "lab"
    missing = "Nobody bids in {game}, so there is no bid to weigh up."

    @abstractmethod
    def tricks(self, move: Move) -> int | None:
        """The number bid, or None for a move that is not a bid."""

    @abstractmethod
    def seated(self, rules: R, players: int, bids: Sequence[int], hand: Cards, trump: Card) -> V:
        """The view of a seat about to bid with these cards, after the earlier seats' ``bids``."""


@dataclass(frozen=True)
class Start(Generic[R, G]):
    """A position to try under each of two rule sets, and ``moves`` to try first.

    ``under(rules)`` raises InputError if the rules do not allow the position.
    """

    under: Callable[[R], G]
    moves: tuple[Move, ...] = ()


class CornerCases(Feature[R, G, V]):
    """Small positions in which an option of the rules is likely to matter."""

    module = "lab"
    missing = "There are no tricky positions to search in {game} yet."

    @abstractmethod
    def deal(self, pair: tuple[R, R], option: str, size: int, chance: Chance) -> Start[R, G] | None:
        """A position for an option that the pair set differently, if any. ``size`` is from 0."""

    def move(self, game: G, chance: Chance) -> Move:
        """A legal move, in turn or out of it, that favours rare clashes."""
        return chance.choice(game.legal_moves())


@dataclass(frozen=True, slots=True)
class Dial:
    """A whole number from ``low`` to ``high``, which stands at ``start`` until it is moved.
    ``said`` puts a setting in words, such as "a bid of 3"."""

    name: str
    label: str
    start: int
    low: int
    high: int
    said: Callable[[int], str] = str


class Dials(Feature[R, G, V]):
    """The score explorer's sliders, and the score that they add up to."""

    module = "lab"
    missing = "There is no score explorer for {game} yet."

    @abstractmethod
    def counts(self, rules: R, settings: Settings) -> tuple[Dial, ...]:
        """What happened in a round. The first two are the map's axes.

        Their limits may depend on the others' settings, where those are given.
        """

    @abstractmethod
    def values(self, rules: R) -> tuple[Dial, ...]:
        """What things are worth."""

    @abstractmethod
    def itemise(self, rules: R, settings: Settings) -> Tally:
        """The round's score, line by line. Raises InputError for a round that cannot happen."""


@dataclass(frozen=True, slots=True)
class SampleCall:
    """One call of a learner's function. ``story`` puts the ``arguments`` in words."""

    arguments: tuple[object, ...]
    accepted: tuple[object, ...]
    story: str


@dataclass(frozen=True, slots=True)
class Contest:
    """A bot must beat ``rival`` by ``margin`` points a game, one against one."""

    rival: str
    margin: int
    deals: int


class Exercises(Feature[R, G, V]):
    """The coding exercises that ``lab.check`` marks."""

    module = "lab"
    missing = "There are no coding exercises for {game} yet."

    by_name: Mapping[str, Callable[[], Iterable[SampleCall]] | Contest]
    """By the name of the function that the learner is to write."""


class Measures(Feature[R, G, V]):
    """What it takes to judge a rule set. The game's kernel must have the ``YARDSTICKS``."""

    module = "lab"
    missing = "The rule sets of {game} cannot be measured yet."

    name: str
    label: str
    column: str
    """A measure of the game's own: the average of one column of its kernel."""

    last = ""
    """Words for taking every round's last choice, where those differ."""

    @abstractmethod
    def choices(self, rules: R, players: int) -> Sequence[Sequence[str]]:
        """Ways to play without thought: for each round, what each value of ``dull``'s plan does,
        such as "bid 2"."""


class Endgame(Feature[R, G, V]):
    """The rounds that are left, one at a time, for the chances of winning. Rounds count from 0."""

    module = "lab"
    missing = "The chances of winning cannot be worked out for {game} yet."

    proviso = ""
    """What ``swing`` leaves out, as the end of a sentence."""

    @abstractmethod
    def rounds(self, rules: R) -> int:
        """How many rounds a game has."""

    @abstractmethod
    def only_round(self, rules: R, number: int) -> R:
        """The rules of a game that is just this round."""

    @abstractmethod
    def swing(self, rules: R, players: int, number: int, own: int = 1, rivals: int = 1) -> int:
        """The most that ``own`` times one player's points in this round can exceed the sum of so
        many ``rivals``' points. By default, what one can gain on another. It is never too low."""

    def tie_rule(self, rules: R) -> str:
        """A sentence on how a tie is broken, by a count of rounds. Empty if the win is shared."""
        return ""

    def breaks_ties(self, counts: Mapping[str, int]) -> bool:
        """Whether a player's round is one that ``tie_rule`` counts, from the kernel's counts."""
        return False

    def tie_breakers(self, game: Open) -> Sequence[Sequence[bool]]:
        """The same for a game or a view, by finished round and then by seat."""
        return ()

    @abstractmethod
    def tell(self, rounds: Sequence[Mapping[str, int]]) -> str:
        """What a player does in these rounds, from the kernel's counts: "makes 2 of 3 bids"."""


def lowest_sums(points: Sequence[int], players: int) -> dict[int, int]:
    """The least that so many players can score together, by the tricks or cards that they share.

    ``points`` has the least that one player scores with none of them, with one, and so on.

    >>> lowest_sums([-5, -4, -9], players=2)
    {0: -10, 1: -9, 2: -14}
    """
    sums = {0: 0}
    for _ in range(players):
        sums = {
            shared: min(
                sums[others] + points[shared - others] for others in sums if others <= shared
            )
            for shared in range(len(points))
        }
    return sums


class TrickRows(NamedTuple):
    """A row for each of a trick's ``plays``, with ``seat`` and ``card``. One that is finished has
    an ``outcome``, with ``leader`` and ``winner``."""

    round: int
    number: int
    plays: list[Row]
    outcome: Row | None


class Rows(Feature[R, G, V]):
    """A game as flat rows of plain values, for ``lab.rows``. Rounds and tricks count from 1."""

    module = "rows"
    missing = "{game} cannot be laid out as rows of data yet."

    @abstractmethod
    def tricks(self, game: G) -> Iterator[TrickRows]:
        """Every trick, the one being played included."""

    @abstractmethod
    def counts(self, start: G, end: G, seat: int) -> dict[str, int]:
        """A seat's counts for the round between two states, named as the kernel's columns are."""

    def round_counts(self, game: G) -> dict[str, list[int]]:
        """The finished rounds' counts, in the form that a simulation keeps them."""
        found: dict[str, list[int]] = defaultdict(list)
        for _, states in groupby(history(game), lambda state: state.round):
            start, *rest = states
            if rest and (end := rest[-1]).round_is_over:
                for seat, tally in enumerate(end.score_sheet[-1]):
                    counts = {"points": tally.total, **self.counts(start, end, seat)}
                    for name, count in counts.items():
                        found[name].append(count)
        return found
