"""Many whole games between bots."""

import warnings
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from types import ModuleType
from typing import Any

import joblib
import numpy as np
from numpy.typing import NDArray

from cardkit.core.chance import MASK, read_seed
from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError, quoted, whole_number
from cardkit.core.game import Game
from cardkit.core.options import RuleSet
from cardkit.core.parts.kernel import COMPILED, Kernel, deal_code, run
from cardkit.core.words import counted, listed
from cardkit.lab._compiled import prepare_aloud
from cardkit.lab._engine import Player, play_fixtures, read_bots, read_workers
from cardkit.lab._packing import name_of
from cardkit.lab._reading import read_rule_set

_IN_KERNEL = ("random", "steady")
_MOST_GAMES = 50_000_000
_MOST_NUMBERS = 500_000_000

# Small enough to keep a progress bar moving and to answer Interrupt.
_ROUNDS_A_CHUNK, _ROUNDS_AN_UNCOMPILED_CHUNK = 40_000, 1000

Progress = Callable[[int, int], object]


@dataclass(frozen=True, eq=False, repr=False)
class Simulation:
    """The results of ``simulate``.

    ``scores`` and ``won`` are arrays of games x seats, and ``codes`` has each game's deal code.
    With ``details=True``, ``rounds`` holds arrays of games x rounds x seats: ``"points"``, and
    what the game counts, such as ``"bid"`` and ``"tricks"``.
    """

    rules: RuleSet
    bots: tuple[str, ...]
    codes: NDArray[np.uint32]
    scores: NDArray[np.int32]
    won: NDArray[np.bool_]
    rounds: Mapping[str, NDArray[np.int32]]

    def __repr__(self) -> str:
        means = (f"{b} {m:.1f}" for b, m in zip(self.bots, self.scores.mean(axis=0), strict=True))
        games = counted(len(self.scores), "game")
        return f"<{games} of {describe(self.rules).title}. Mean scores: {listed(means)}>"


def simulate(
    rules: RuleSet | ModuleType,
    bots: Sequence[Player] = ("steady",) * 4,
    games: int = 1000,
    seed: int = 0,
    *,
    details: bool = False,
    first: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Simulation:
    """Play whole games between ``bots``, one for each seat: names, or functions of a view.

    A game's deal depends only on ``seed`` and its number, counted from ``first``. So other rules
    or other bots meet the same deals. ``progress(done, games)`` is called along the way. The
    results do not depend on ``workers``, which is one for each core by default.

    >>> from cardkit import rage
    >>> simulate(rage.Rules(), bots=["steady", "random"], games=100, seed=1).scores.shape
    (100, 2)
    """
    games = whole_number("games", games, 1, _MOST_GAMES)
    first = whole_number("first", first, 0, MASK - games)
    rules, seed = read_rule_set(rules), read_seed(seed)
    _check_size(rules, len(read_bots(bots, rules)), games, bool(details))
    numbers: Any = np.arange(first, first + games, dtype=np.uint32)  # The sums suit arrays too.
    codes = np.asarray(deal_code(seed, numbers))
    return simulate_deals(rules, bots, codes, details=details, workers=workers, progress=progress)


def simulate_deals(
    rules: RuleSet | ModuleType,
    bots: Sequence[Player],
    codes: Sequence[int] | NDArray[np.integer[Any]],
    *,
    details: bool = False,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Simulation:
    """``simulate``, for one or more given deal codes."""
    rules = read_rule_set(rules)
    bots, workers = read_bots(bots, rules), read_workers(workers)
    if progress is not None and not callable(progress):
        raise InputError(f"progress must be a function of (done, games), not {quoted(progress)}.")
    codes = np.asarray(codes, dtype=np.uint32)
    kernel = _kernel_of(rules)
    columns = (kernel.columns if kernel else ("points",)) if details else ()
    if kernel and all(isinstance(bot, str) and bot in _IN_KERNEL for bot in bots):
        chunks = _in_kernel(kernel, rules, bots, codes, bool(details), workers)
    else:
        chunks = _on_engine(rules, bots, codes, bool(details), workers)
    seats, done = len(bots), 0
    scores, won = np.empty((len(codes), seats), np.int32), np.empty((len(codes), seats), np.bool_)
    rounds: dict[str, NDArray[np.int32]] = {}
    with closing(chunks):
        for chunk in chunks:
            rows = slice(done, done := done + len(chunk))
            scores[rows], won[rows] = chunk[:, :seats], chunk[:, seats : 2 * seats]
            for place, name in enumerate(columns):
                column = chunk[:, 2 * seats + place :: len(columns)].reshape(len(chunk), -1, seats)
                if name not in rounds:
                    rounds[name] = np.empty((len(codes), *column.shape[1:]), np.int32)
                rounds[name][rows] = column
            if progress:
                progress(done, len(codes))
    return Simulation(rules, tuple(map(name_of, bots)), codes, scores, won, rounds)


def _kernel_of(rules: RuleSet) -> Kernel | None:
    game = describe(rules)
    return game.part("kernel", Kernel) if game.has("kernel") else None


def _check_size(rules: RuleSet, seats: int, games: int, details: bool) -> None:
    kernel, numbers_a_game = _kernel_of(rules), 2 * seats
    if kernel and details:
        numbers_a_game += seats * len(kernel.columns) * kernel.rounds(rules)
    if games * numbers_a_game > _MOST_NUMBERS:
        raise InputError(
            f"The results of {games:,} games would not fit in 2 GB. Play at most "
            f"{_MOST_NUMBERS // numbers_a_game:,} at a time, and go on with first=."
        )


def _in_kernel(
    kernel: Kernel,
    rules: RuleSet,
    bots: Sequence[Player],
    codes: NDArray[np.uint32],
    details: bool,
    workers: int,
) -> Generator[NDArray[np.int64], None, None]:
    """Compiled code runs side by side in threads. Plain Python needs processes for that."""
    prepare_aloud(rules)
    is_compiled = kernel.play_games in COMPILED
    size = (_ROUNDS_A_CHUNK if is_compiled else _ROUNDS_AN_UNCOMPILED_CHUNK) // kernel.rounds(rules)
    starts = range(0, len(codes), size)
    steady_seats = sum(1 << seat for seat, bot in enumerate(bots) if bot == "steady")
    parallel = joblib.Parallel(
        n_jobs=min(workers, len(starts)),
        prefer="threads" if is_compiled else "processes",
        batch_size=1,
        return_as="generator",
    )
    chunks = parallel(
        joblib.delayed(_play_chunk)(rules, len(bots), steady_seats, codes[at : at + size], details)
        for at in starts
    )
    try:
        for chunk in chunks:  # noqa: UP028  (``yield from`` would close it, warning and all)
            yield chunk
    finally:
        with warnings.catch_warnings(action="ignore"):  # After an Interrupt, of chunks unplayed.
            chunks.close()


def _play_chunk(
    rules: RuleSet, seats: int, steady_seats: int, codes: NDArray[np.uint32], details: bool
) -> NDArray[np.int64]:
    kernel = describe(rules).part("kernel", Kernel)
    width = seats * (2 + details * kernel.rounds(rules) * len(kernel.columns))
    arguments = (kernel.table(rules, seats), steady_seats, codes.tolist(), details)
    results = run(kernel.play_games, *arguments, results=len(codes) * width)
    return np.asarray(results).reshape(len(codes), width)


def _on_engine(
    rules: RuleSet, bots: Sequence[Player], codes: NDArray[np.uint32], details: bool, workers: int
) -> Generator[NDArray[np.int64], None, None]:
    if "expert" in bots:
        prepare_aloud(rules)
    fixtures = ((int(code), range(len(bots))) for code in codes)
    read = _detailed_row if details else _row
    with closing(play_fixtures(rules, bots, fixtures, read=read, workers=workers)) as rows:
        for row in rows:
            yield np.array([row])


def _row(game: Game) -> list[int]:
    """A finished game, in the form that a kernel gives it."""
    return [*game.scores, *(seat in game.winners for seat in range(len(game.names)))]


def _detailed_row(game: Game) -> list[int]:
    if kernel := _kernel_of(game.rules):
        return _row(game) + kernel.details_of(game)
    return _row(game) + [tally.total for tallies in game.score_sheet for tally in tallies]
