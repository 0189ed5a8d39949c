"""``Kernel``: the contract for a game's quick simulator, which has its rules on small integers.

A kernel is plain Python that numba can compile, with the same results either way. So its
functions call only each other, allocate nothing, and keep every integer under 63 bits. Their
arguments are integers, lists of integers, and records: dataclasses whose fields are integers
and ``cells``. An entry point writes its results into its last argument.
"""

from abc import abstractmethod
from array import array
from collections.abc import Callable, Iterable, Sequence
from dataclasses import field
from typing import Any, NamedTuple

from cardkit.core.chance import MASK, STEP, key, mix
from cardkit.core.descriptor import describe
from cardkit.core.feature import Feature, G, R, V
from cardkit.core.game import DEAL, Move, View

EntryPoint = Callable[..., None]

# Far from the streams that deal, so that a bot's luck says nothing of the cards.
MOVE_STREAM = 0x80000000
_SEAT_STREAM = 0x40000000

QUICK_BOTS = ("random", "steady", "shrewd")
"""The bots that play in every kernel. A seat's bot is stored as its place in ``Kernel.bots``."""
RANDOM, STEADY, SHREWD, SLIPPING, DULL = range(5)

YARDSTICKS = ("slipping", "dull")
"""What the lab measures ``shrewd`` against: itself with a slip now and then, and a player who
keeps to the table's ``plan``."""

AS_IT_STANDS = -1
"""In place of a first move: play on from the position, whoever is to act."""

POINTS, OTHERS_POINTS, TRICKS, MADE, WON = range(5)
OUTCOME = 5
"""How many numbers a play-out gives. The names above are their places."""

WHOLE_WIN = 720_720
"""``WON`` for a seat that would then lead alone. Up to 16 seats can share it exactly."""


COMPILED: dict[EntryPoint, EntryPoint] = {}
"""The entry points that the lab has compiled in this process. Nothing here starts a compile."""


class Study(NamedTuple):
    """A view, ready for ``play_outs``: its first arguments, and what the results mean.

    ``work`` is the rough cost of one play-out, in microseconds of plain Python. It is worked out
    from the position and never timed. ``most_tricks`` is None in a game with no bids.
    ``reading`` is what it costs, for each deal, to weigh the deal by the bids.
    """

    records: tuple[Any, ...]
    work: int
    most_tricks: int | None
    reading: int = 0


class Kernel(Feature[R, G, V]):
    """Plays many rounds at once. A game subclasses it in its own ``kernel/__init__.py``."""

    module = "kernel"
    missing = "{game} has no quick simulator yet, which the stronger bots and the labs need."

    columns: tuple[str, ...]
    """The names of the details that are kept for each round and seat."""

    rivalry: bool
    """Whether moves rank by the lead over the average opponent, and not by points alone."""

    bots: tuple[str, ...] = QUICK_BOTS
    """The names that ``play`` accepts. A game may add some that only its labs use."""

    play_games: EntryPoint
    """``play_games(*set_up(rules, bots), codes, details, results)`` does the work of ``play``."""

    play_outs: EntryPoint
    """``play_outs(*study(view).records, moves, deals, seed, results)`` imagines that many deals,
    and on each plays the round out after each move, as ``encode`` writes it."""

    def play(
        self,
        rules: R,
        bots: Sequence[str],
        codes: Iterable[int],
        *,
        details: bool = False,
        plan: Sequence[int] = (),
        turned: int | None = None,
    ) -> Sequence[int]:
        """Play a game for each deal code, with one of ``self.bots`` in each seat.

        Each game gives every seat's score, then whether each won, and with ``details`` the
        ``columns`` for each round and seat: ``width`` numbers in all. ``plan`` is for ``dull``.
        If ``turned`` is given, the bots start so many seats back, and go back one more each game.
        """
        games, width = list(codes), self.width(rules, len(bots), details=details)
        seated = [self.bots.index(bot) for bot in bots]
        turn = (turned or 0) % len(bots)
        table, *records = self.set_up(rules, seated[turn:] + seated[:turn])
        table.plan[: len(plan)], table.turns = plan, turned is not None
        return run(self.play_games, table, *records, games, details, results=len(games) * width)

    def width(self, rules: R, players: int, *, details: bool = False) -> int:
        """How many numbers ``play`` gives for each game."""
        return players * (2 + (self.rounds(rules) * len(self.columns) if details else 0))

    @abstractmethod
    def rounds(self, rules: R) -> int:
        """How many rounds a game has."""

    @abstractmethod
    def set_up(self, rules: R, bots: Sequence[int]) -> tuple[Any, ...]:
        """The first arguments of ``play_games``: a table, and what it looks scores up in."""

    @abstractmethod
    def choose(self, view: V, bot: int) -> Move:
        """The move of ``STEADY`` or ``SHREWD``, which are written only in the kernel."""

    @abstractmethod
    def details_of(self, game: G) -> list[int]:
        """The details that ``play_games`` gives, for a game that was played on the engine."""

    @abstractmethod
    def study(self, view: V) -> Study:
        """What one seat knows, ready for ``play_outs``."""

    @abstractmethod
    def candidates(self, view: V) -> Sequence[Move]:
        """The moves that are worth playing out."""

    @abstractmethod
    def encode(self, move: Move) -> int:
        """A move as the kernel numbers it."""


def steady(view: View) -> Move:
    """The ``steady`` bot's move for the seat to act."""
    return _quick_move(view, STEADY)


def shrewd(view: View) -> Move:
    """The ``shrewd`` bot's move for the seat to act."""
    return _quick_move(view, SHREWD)


def _quick_move(view: View, bot: int) -> Move:
    return DEAL if view.round_is_over else describe(view).feature(Kernel).choose(view, bot)


def run(entry: EntryPoint, *arguments: object, results: int) -> Sequence[int]:
    """The results of an entry point, from its compiled version if that is already loaded."""
    buffer = array("q", bytes(8 * results))
    COMPILED.get(entry, entry)(*arguments, buffer)
    return buffer


def cells(count: int) -> list[int]:
    """Declare a record's field that holds ``count`` integers."""
    return field(default_factory=lambda: [0] * count)


def deal_code(seed: int, game: int) -> int:
    """The deal code of a simulation's game, counted from 0. One seed never repeats a code."""
    return key(seed, game)


def bot_seed(code: int, seat: int) -> int:
    """The seed of the bot in one seat of a simulated game."""
    return key(code, _SEAT_STREAM + seat)


def turn_seats(bots: list[int], players: int) -> None:
    """Each bot moves one seat back, and the first goes to the last."""
    for seat in range(players - 1):
        bots[seat], bots[seat + 1] = bots[seat + 1], bots[seat]


def below(luck: list[int], stream: int, limit: int) -> int:
    """``Chance.below``, for the state that is kept in ``luck[stream]``."""
    luck[stream] = state = (luck[stream] + STEP) & MASK
    return mix(state) * limit >> 32


def nth_bit(mask: int, n: int) -> int:
    """The place of a mask's set bit number ``n``, counting both from 0.

    >>> nth_bit(0b101100, 0), nth_bit(0b101100, 2)
    (2, 5)
    """
    # The first few steps always run: a processor is slow at loops of random length.
    for step in range(5):
        mask &= mask - (step < n)
    while n > 5:
        mask, n = mask & mask - 1, n - 1
    return (mask & -mask).bit_length() - 1
