"""``simulate``: many whole games between bots."""

from __future__ import annotations

from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import chain
from types import ModuleType
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from cardkit.bots.kernel import COMPILED, QUICK_BOTS, Kernel, deal_code
from cardkit.bots.roster import STEADY_NOTE, Bot, usual_bot
from cardkit.core.chance import read_seed
from cardkit.core.descriptor import USUAL_PLAYERS, describe
from cardkit.core.errors import InputError, unknown, whole_number
from cardkit.core.game import Game
from cardkit.core.options import RuleSet
from cardkit.lab.arguments import rules_of
from cardkit.lab.bot_packing import name_of
from cardkit.lab.compiling import prepare_aloud, prepare_expert
from cardkit.lab.contracts import Rows
from cardkit.lab.estimates import estimate, share
from cardkit.lab.fixtures import (
    BotError,
    Sitting,
    Start,
    play_fixtures,
    read_bots,
    read_start,
    watching_if_needed,
)
from cardkit.lab.reports import Report, Reported, progress_bar
from cardkit.lab.workers import in_order, in_threads, read_workers

_MOST_GAMES = 50_000_000
_MOST_NUMBERS = 500_000_000

# Small enough to keep a progress bar moving and to answer Interrupt.
_ROUNDS_A_CHUNK, _ROUNDS_AN_UNCOMPILED_CHUNK = 40_000, 1000

_QUIET_SECONDS = 1


class _Rounds(dict[str, NDArray[np.int32]]):
    def __missing__(self, name: str) -> NoReturn:
        why = unknown("count", name, self) if self else "Simulate with details=True to keep rounds."
        raise KeyError(str(why))


@dataclass(frozen=True, eq=False, repr=False)
class Simulation(Reported):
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
    _position: Game | None = None

    def _played_again(self, number: int) -> Game:
        """One of the games with all its moves, if the bots were given by name."""
        sitting = Sitting(self.bots, self.bots, int(self.codes[number]))
        return sitting.play(self._position or self.rules)

    def _report(self) -> Report:
        games = len(self.scores)
        noun = "games" if games > 1 else "game"
        title = f"{describe(self.rules).title}: {games:,} simulated {noun}"
        title += " from a position" if self._position else ""
        wins = self.won / self.won.sum(axis=1, keepdims=True)
        rows = [
            (seat, bot, estimate(self.scores[:, seat]), share(wins[:, seat]))
            for seat, bot in enumerate(self.bots)
        ]
        notes = [STEADY_NOTE] if "steady" in self.bots else []
        return Report(title, [("Seat", "Bot", "Points a game", "Wins"), *rows], notes)


def simulate(
    rules: RuleSet | ModuleType | Game,
    bots: Sequence[str | Bot] | None = None,
    games: int = 1000,
    seed: int = 0,
    *,
    details: bool = False,
    workers: int | None = None,
    progress: bool = True,
) -> Simulation:
    """Play whole games between ``bots``, one for each seat: names, or functions of a view.
    Without any, four ``shrewd`` bots play. Given a position for ``rules``, each game plays on from
    it, and draws its "?" cards and any later rounds afresh.

    A game's deal depends only on ``seed`` and its number, so other rules or other bots meet the
    same deals. ``details`` keeps each round's figures. The results do not depend on ``workers``,
    which is one for each core by default. A long run shows its ``progress``.

    >>> from cardkit import rage
    >>> simulate(rage.Rules(), bots=["steady", "random"], games=100, seed=1).scores.shape
    (100, 2)
    """
    games = whole_number("games", games, 1, _MOST_GAMES)
    start, seed, workers = read_start(rules), read_seed(seed), read_workers(workers)
    bots, details = read_bots(_usual_bots(start) if bots is None else bots, start), bool(details)
    _check_size(rules_of(start), len(bots), games, details)
    numbers: Any = np.arange(games, dtype=np.uint32)  # deal_code also works on arrays.
    codes = np.asarray(deal_code(seed, numbers))
    try:
        with progress_bar(games, "games", shown=progress, after=_QUIET_SECONDS) as advance:
            return simulate_deals(start, bots, codes, workers, details=details, advance=advance)
    except (BotError, KeyboardInterrupt) as stop:
        raise stop.with_traceback(None) from None  # Drop cardkit's frames from the traceback.


def _usual_bots(start: Start) -> list[str]:
    if isinstance(start, Game):
        return [usual_bot(start)] * len(start.names)
    return [usual_bot(start)] * describe(start).nearest_player_count(start, USUAL_PLAYERS)


def simulate_deals(
    start: Start,
    bots: Sequence[str | Bot],
    codes: Sequence[int] | NDArray[np.integer[Any]],
    workers: int,
    *,
    details: bool = False,
    advance: Callable[[int], object] = lambda done: None,
) -> Simulation:
    """``simulate``, for one or more given deal codes. The arguments have been checked."""
    run = partial(_simulate, start, bots, np.asarray(codes, np.uint32), workers, details, advance)
    return watching_if_needed(bots, run)


def _simulate(
    start: Start,
    bots: Sequence[str | Bot],
    codes: NDArray[np.uint32],
    workers: int,
    details: bool,
    advance: Callable[[int], object],
    watching: bool,
) -> Simulation:
    rules, kernel = rules_of(start), _kernel_of(start)
    columns = (kernel.columns if kernel else ("points",)) if details else ()
    if kernel and runs_in_kernel(start, bots):
        chunks = _in_kernel(kernel, rules, bots, codes, details, workers)
    else:
        chunks = _on_engine(start, bots, codes, details, workers, watching)
    seats, done = len(bots), 0
    scores, won = np.empty((len(codes), seats), np.int32), np.empty((len(codes), seats), np.bool_)
    rounds = _Rounds()
    with closing(chunks):
        for chunk in chunks:
            rows = slice(done, done := done + len(chunk))
            scores[rows], won[rows] = chunk[:, :seats], chunk[:, seats : 2 * seats]
            for place, name in enumerate(columns):
                column = chunk[:, 2 * seats + place :: len(columns)].reshape(len(chunk), -1, seats)
                if name not in rounds:
                    rounds[name] = np.empty((len(codes), *column.shape[1:]), np.int32)
                rounds[name][rows] = column
            advance(done)
    position = start if isinstance(start, Game) else None
    return Simulation(rules, tuple(map(name_of, bots)), codes, scores, won, rounds, position)


def runs_in_kernel(start: Start, bots: Sequence[str | Bot]) -> bool:
    is_dealt = isinstance(start, RuleSet)
    return is_dealt and describe(start).has(Kernel) and all(bot in QUICK_BOTS for bot in bots)


def _kernel_of(start: Start) -> Kernel[Any, Any, Any] | None:
    game = describe(start)
    return game.feature(Kernel) if game.has(Kernel) else None


def _check_size(rules: RuleSet, seats: int, games: int, details: bool) -> None:
    kernel, numbers_a_game = _kernel_of(rules), 2 * seats
    if kernel and details:
        numbers_a_game += seats * len(kernel.columns) * kernel.rounds(rules)
    if games * numbers_a_game > _MOST_NUMBERS:
        raise InputError(
            f"The results of {games:,} games would not fit in 2 GB. Play at most "
            f"{_MOST_NUMBERS // numbers_a_game:,} at a time, and go on with another seed."
        )


def _in_kernel(
    kernel: Kernel[Any, Any, Any],
    rules: RuleSet,
    bots: Sequence[str | Bot],
    codes: NDArray[np.uint32],
    details: bool,
    workers: int,
) -> Generator[NDArray[np.int64], None, None]:
    """Compiled code runs side by side in threads. Plain Python needs processes for that."""
    prepare_aloud(rules)
    is_compiled = kernel.play_games in COMPILED
    size = (_ROUNDS_A_CHUNK if is_compiled else _ROUNDS_AN_UNCOMPILED_CHUNK) // kernel.rounds(rules)
    chunks = [codes[at : at + size] for at in range(0, len(codes), size)]
    play = partial(_play_chunk, rules, list(map(name_of, bots)), details)
    if min(workers, len(chunks)) == 1:
        yield from map(play, chunks)
    else:
        yield from (in_threads if is_compiled else in_order)(play, chunks, workers)


def _play_chunk(
    rules: RuleSet, bots: Sequence[str], details: bool, codes: NDArray[np.uint32]
) -> NDArray[np.int64]:
    results = describe(rules).feature(Kernel).play(rules, bots, codes.tolist(), details=details)
    return np.asarray(results).reshape(len(codes), -1)


def _on_engine(
    start: Start,
    bots: Sequence[str | Bot],
    codes: NDArray[np.uint32],
    details: bool,
    workers: int,
    watching: bool,
) -> Generator[NDArray[np.int64], None, None]:
    if "expert" in bots:
        prepare_expert(start)
    fixtures = ((int(code), range(len(bots))) for code in codes)
    read = _detailed_row if details else _row
    rows = play_fixtures(start, bots, fixtures, read=read, workers=workers, watching=watching)
    with closing(rows):
        for row in rows:
            yield np.array([row])


def _row(game: Game) -> list[int]:
    """A finished game, in the form that a kernel gives it."""
    return [*game.scores, *(seat in game.winners for seat in range(len(game.names)))]


def _detailed_row(game: Game) -> list[int]:
    if kernel := _kernel_of(game.rules):
        if game.seed is not None:
            return _row(game) + kernel.details_of(game)
        counts = describe(game).feature(Rows).round_counts(game)
        return _row(game) + list(chain(*zip(*map(counts.__getitem__, kernel.columns), strict=True)))
    return _row(game) + [tally.total for tallies in game.score_sheet for tally in tallies]
