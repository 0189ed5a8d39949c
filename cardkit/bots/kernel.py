"""``Kernel``: the contract for a game's quick simulator, which has its rules on small integers.

A kernel is plain Python that numba can compile, with the same results either way. So its
functions call only each other, allocate nothing, and keep every integer under 63 bits. Their
arguments are integers, lists of integers, and records: dataclasses whose fields are integers
and ``cells``. An entry point writes its results into its last argument.
"""

from abc import abstractmethod
from array import array
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cardkit.core.chance import MASK, STEP, key, mix
from cardkit.core.descriptor import describe
from cardkit.core.feature import Feature, G, R, V
from cardkit.core.game import DEAL, Move, View
from cardkit.core.options import in_round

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


MOST_SEATS, MOST_ROUNDS = 16, 100
DECK_LUCK = MOST_SEATS


def cells(count: int) -> list[int]:
    """Declare a record's field that holds ``count`` integers."""
    return field(default_factory=lambda: [0] * count)


@dataclass(slots=True, kw_only=True)
class Seats:
    """The start of every kernel's table. ``luck`` has a stream for each seat, then the deck's."""

    players: int
    rounds: int
    seat: int = 0
    bots: list[int] = cells(MOST_SEATS)
    luck: list[int] = cells(MOST_SEATS + 1)

    # Where this round's page of the lookup starts, and where each round's does.
    page: int = 0
    pages: list[int] = cells(MOST_ROUNDS)

    # For the lab: whether the bots change seats after each game, ``dull``'s choice for this round
    # and for each, and the trumps that each seat was dealt.
    turns: int = 0
    planned: int = 0
    plan: list[int] = cells(MOST_ROUNDS)
    trumps_dealt: list[int] = cells(MOST_SEATS)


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
    """What ``game_player`` makes of the game's kernel functions. It does the work of ``play``."""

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
        table, lookup = self.set_up(rules, seated[turn:] + seated[:turn])
        table.plan[: len(plan)], table.turns = plan, turned is not None
        return run(self.play_games, table, lookup, games, details, results=len(games) * width)

    def width(self, rules: R, players: int, *, details: bool = False) -> int:
        """How many numbers ``play`` gives for each game."""
        return players * (2 + (self.rounds(rules) * len(self.columns) if details else 0))

    def set_up(self, rules: R, bots: Sequence[int]) -> tuple[Any, list[int]]:
        """The first arguments of ``play_games``: a table, and what it looks scores up in."""
        table, lookup = self.empty_table(rules, len(bots)), list[int]()
        table.bots[: len(bots)] = bots
        for number in range(table.rounds):
            table.pages[number] = len(lookup)
            lookup += self.page(in_round(rules, number + 1, table.rounds), table, number)
        return table, lookup

    @abstractmethod
    def rounds(self, rules: R) -> int:
        """How many rounds a game has."""

    @abstractmethod
    def empty_table(self, rules: R, players: int) -> Seats:
        """The game's table, with its rules filled in."""

    @abstractmethod
    def page(self, rules: R, table: Any, number: int) -> list[int]:
        """The part of the lookup for round ``number`` (from 0), which has these ``rules``."""

    @abstractmethod
    def choose(self, view: V, bot: int) -> Move:
        """The move of ``STEADY`` or ``SHREWD``, which are written only in the kernel."""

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


def deal_code(seed: int, game: int) -> int:
    """The deal code of a simulation's game, counted from 0. One seed never repeats a code."""
    return key(seed, game)


def bot_seed(code: int, seat: int) -> int:
    """The seed of the bot in one seat of a simulated game."""
    return key(code, _SEAT_STREAM + seat)


def game_player(
    play_round: Callable[[Any, list[int], int, int], None],
    round_points: Callable[[Any, list[int], int], int],
    write_details: Callable[[Any, int, list[int], int], int],
    standing: Callable[[Any, int, int], int],
) -> EntryPoint:
    """Whole games, from one game's kernel functions.

    ``play_round(table, lookup, code, number)`` deals a round and plays it to the end.
    ``write_details(table, seat, results, at)`` writes the columns that follow the points, and gives
    the place after them. The seats with the highest ``standing(table, seat, total)`` win.
    """

    def play_games(
        table: Any, lookup: list[int], codes: list[int], details: int, results: list[int]
    ) -> None:
        players, at = table.players, 0
        for code in codes:
            scores, won, at = at, at + players, at + 2 * players
            for seat in range(players):
                table.luck[seat] = key(bot_seed(code, seat), MOVE_STREAM)
            for number in range(table.rounds):
                table.planned = table.plan[number]
                play_round(table, lookup, code, number)
                for seat in range(players):
                    points = round_points(table, lookup, seat)
                    results[scores + seat] += points
                    if details:
                        results[at] = points
                        at = write_details(table, seat, results, at + 1)
            best = standing(table, 0, results[scores])
            for seat in range(players):
                best = max(best, standing(table, seat, results[scores + seat]))
            for seat in range(players):
                results[won + seat] = standing(table, seat, results[scores + seat]) == best
            if table.turns:  # Each bot moves one seat back, and the first goes to the last.
                for seat in range(players - 1):
                    table.bots[seat], table.bots[seat + 1] = table.bots[seat + 1], table.bots[seat]

    return play_games


def share_of_win(standings: list[int], players: int, seat: int) -> int:
    """A seat's part of ``WHOLE_WIN``, if the game ends with these standings."""
    level = 0
    for other in range(players):
        if standings[other] > standings[seat]:
            return 0
        level += standings[other] == standings[seat]
    return WHOLE_WIN // level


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
