"""``simulate``: many whole games between bots."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import ModuleType

import numpy as np
from numpy.typing import NDArray

from cardkit.bots.kernel import Kernel
from cardkit.bots.roster import STEADY_NOTE, Bot, usual_bot
from cardkit.core.chance import read_seed
from cardkit.core.descriptor import describe, rules_of
from cardkit.core.errors import InputError, whole_number
from cardkit.core.game import Game
from cardkit.core.options import RuleSet
from cardkit.lab.arguments import read_bots, read_start, usual_table
from cardkit.lab.bot_packing import name_of
from cardkit.lab.estimates import estimate, share
from cardkit.lab.reports import ByName, Report, Reported
from cardkit.lab.runs import deal_codes, play_deals
from cardkit.lab.sampling import Start
from cardkit.lab.sittings import BotError
from cardkit.lab.workers import read_workers

_MOST_GAMES = 50_000_000
_MOST_NUMBERS = 500_000_000


@dataclass(frozen=True, eq=False, repr=False)
class Simulation(Reported):
    """The results of ``simulate``.

    ``scores`` and ``won`` are arrays of games x seats, and ``codes`` has each game's deal code.
    With ``details=True``, ``rounds`` holds arrays of games x rounds x seats: ``"points"``, and
    what the game counts, such as ``"bid"`` and ``"tricks"``. ``interrupted`` says whether fewer
    games were played than were asked for.
    """

    rules: RuleSet
    bots: tuple[str, ...]
    codes: NDArray[np.uint32]
    scores: NDArray[np.int32]
    won: NDArray[np.bool_]
    rounds: Mapping[str, NDArray[np.int32]]
    interrupted: bool
    _start: Start
    _flat: NDArray[np.int32]

    def _report(self) -> Report:
        games = len(self.scores)
        title = f"{describe(self.rules).title}: {games:,} simulated game{'s' * (games > 1)}"
        title += " from a position" if isinstance(self._start, Game) else ""
        title += " (interrupted)" if self.interrupted else ""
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
    which is one for each core by default. A long run shows its ``progress``, and Interrupt returns
    the games finished so far.

    >>> from cardkit import rage
    >>> simulate(rage.Rules(), bots=["steady", "random"], games=100, seed=1).scores.shape
    (100, 2)
    """
    games = whole_number("games", games, 1, _MOST_GAMES)
    start, seed, workers = read_start(rules), read_seed(seed), read_workers(workers)
    if bots is None:
        seats = len(start.names) if isinstance(start, Game) else usual_table(start)
        bots = [usual_bot(start)] * seats
    try:
        return simulated(start, bots, games, seed, bool(details), workers, progress)
    except (BotError, KeyboardInterrupt) as stop:
        raise stop.with_traceback(None) from None  # Drop cardkit's frames from the traceback.


def simulated(
    start: Start,
    bots: Sequence[str | Bot],
    games: int,
    seed: int,
    details: bool,
    workers: int,
    progress: bool,
    keeps: bool = True,
) -> Simulation:
    rules, bots = rules_of(start), read_bots(bots, start)
    kernel = describe(rules).feature(Kernel) if describe(rules).has(Kernel) else None
    seats, columns = len(bots), (kernel.columns if kernel else ("points",)) if details else ()
    width = kernel.width(rules, seats, details=details) if kernel else 2 * seats
    if games > (most := _MOST_NUMBERS // width):
        raise InputError(
            f"The results of {games:,} games would not fit in 2 GB. Play at most "
            f"{most:,} at a time, and go on with another seed."
        )
    codes, seatings = deal_codes(seed, games), np.broadcast_to(np.arange(seats), (games, 1, seats))
    flat = play_deals(start, bots, codes, seatings, details, workers, progress, keeps)[:, 0]
    rounds = {
        name: flat[:, 2 * seats + place :: len(columns)].reshape(len(flat), -1, seats)
        for place, name in enumerate(columns)
    }
    return Simulation(
        rules,
        tuple(map(name_of, bots)),
        codes[: len(flat)],
        scores=flat[:, :seats],
        won=flat[:, seats : 2 * seats].astype(bool),
        rounds=ByName(rounds, "count", "Simulate with details=True to keep rounds."),
        interrupted=len(flat) < games,
        _start=start,
        _flat=flat,
    )
