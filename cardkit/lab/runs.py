"""Many whole games on every core, for ``simulate``, ``tournament`` and ``compare``.

Our quick bots play new deals in the kernel. Any other game is played on the engine.
"""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardkit.bots.kernel import QUICK_BOTS, Kernel, deal_code
from cardkit.bots.roster import Bot, NamedBot
from cardkit.core.descriptor import describe
from cardkit.core.options import RuleSet
from cardkit.lab.bot_packing import name_of, pack
from cardkit.lab.compiling import prepare, prepare_expert
from cardkit.lab.reports import progress_bar
from cardkit.lab.sampling import ROUNDS_A_TASK, Start, rounds_of
from cardkit.lab.sittings import UnwatchedError, play_sittings
from cardkit.lab.workers import in_processes, on_cores

# Plain Python and the engine are slower, so their tasks are smaller.
_ROUNDS_AN_UNCOMPILED_TASK = 1000
_GAMES_AN_ENGINE_TASK = 8

_Numbers = NDArray[np.integer[Any]]
_Batch = tuple[_Numbers, _Numbers]
"""Some games' deal codes, and their seatings."""


def deal_codes(seed: int, deals: int) -> NDArray[np.uint32]:
    numbers: Any = np.arange(deals, dtype=np.uint32)  # deal_code also works on arrays.
    return np.asarray(deal_code(seed, numbers), np.uint32)


def play_deals(
    start: Start,
    bots: Sequence[str | Bot],
    codes: _Numbers,
    seatings: _Numbers,
    details: bool,
    workers: int,
    progress: bool,
    keeps: bool = True,
) -> NDArray[np.int32]:
    """Play each deal in each of its ``seatings``: deals x ways x seats, of places among ``bots``.

    The result is deals x ways x the numbers that ``Kernel.play`` gives for a game. If the run
    ``keeps`` them, an Interrupt returns the deals that were finished.
    """
    deals, ways, seats = seatings.shape
    games = np.repeat(codes, ways), seatings.reshape(-1, seats)
    gather = partial(_gather, deals=deals, ways=ways, progress=progress, keeps=keeps)
    if isinstance(start, RuleSet) and runs_in_kernel(start, bots):
        return gather(_in_kernel(start, list(map(name_of, bots)), games, details, workers))
    on_engine = partial(_on_engine, start, bots, games, details, workers)
    # The bots challenge each other only at a table where one of them cheats or has a challenge of
    # its own. If that shows only in play, the run starts again.
    if not any(b.reneges if isinstance(b, NamedBot) else hasattr(b, "challenge") for b in bots):
        with suppress(UnwatchedError):
            return gather(on_engine(watching=False))
    return gather(on_engine(watching=True))


def runs_in_kernel(rules: RuleSet, bots: Sequence[str | Bot]) -> bool:
    return describe(rules).has(Kernel) and all(bot in QUICK_BOTS for bot in bots)


def _gather(
    batches: Generator[_Numbers, None, None], deals: int, ways: int, progress: bool, keeps: bool
) -> NDArray[np.int32]:
    results, done = np.empty(0, np.int32), 0
    what = "deals" if ways > 1 else "games"
    bar = progress_bar(deals, what, shown=progress, keeps=keeps, at_once=ways > 1)
    try:
        with bar as advance, closing(batches):
            for rows in batches:
                if not done:
                    results = np.empty((deals * ways, rows.shape[1]), np.int32)
                results[done : done + len(rows)] = rows
                done += len(rows)
                advance(done // ways)
    except KeyboardInterrupt:
        if done < ways:
            raise KeyboardInterrupt("No deal was finished. Does a bot loop for ever?") from None
        if not keeps:
            raise
    return results.reshape(deals, ways, -1)[: done // ways]


def _batches(games: _Batch, size: int) -> Iterator[_Batch]:
    codes, seatings = games
    return ((codes[at : at + size], seatings[at : at + size]) for at in range(0, len(codes), size))


def _in_kernel(
    rules: RuleSet, bots: Sequence[str], games: _Batch, details: bool, workers: int
) -> Generator[_Numbers, None, None]:
    is_compiled = prepare(rules)
    size = (ROUNDS_A_TASK if is_compiled else _ROUNDS_AN_UNCOMPILED_TASK) // rounds_of(rules)
    play = partial(_play_in_kernel, rules, bots, details)
    workers = workers if len(games[0]) > size else 1
    return on_cores(play, _batches(games, size), workers, is_compiled=is_compiled)


def _play_in_kernel(rules: RuleSet, bots: Sequence[str], details: bool, batch: _Batch) -> _Numbers:
    """The games that have the same kind of bot in each seat are played together."""
    (codes, seatings), kernel = batch, describe(rules).feature(Kernel)
    kinds = np.array([QUICK_BOTS.index(bot) for bot in bots])[seatings]
    line_ups = kinds @ len(QUICK_BOTS) ** np.arange(len(bots))  # A digit for each seat.
    rows = np.empty((len(codes), kernel.width(rules, len(bots), details=details)), np.int32)
    for line_up in np.unique(line_ups):
        theirs = np.flatnonzero(line_ups == line_up)
        seated = [QUICK_BOTS[kind] for kind in kinds[theirs[0]]]
        played = kernel.play(rules, seated, codes[theirs].tolist(), details=details)
        rows[theirs] = np.asarray(played).reshape(len(theirs), -1)
    return rows


def _on_engine(
    start: Start,
    bots: Sequence[str | Bot],
    games: _Batch,
    details: bool,
    workers: int,
    watching: bool,
) -> Generator[_Numbers, None, None]:
    if has_expert := "expert" in bots:
        prepare_expert(start)  # Once, so that every worker finds it in the cache.
    packed = [(name_of(bot), bot if isinstance(bot, str) else pack(bot)) for bot in bots]
    play = partial(play_sittings, start, packed, details, watching)
    return in_processes(play, _batches(games, 1 if has_expert else _GAMES_AN_ENGINE_TASK), workers)
