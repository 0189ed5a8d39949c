"""``tournament``: bots against each other, with the luck of the deal and of the seat taken out."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from types import ModuleType

import numpy as np
from numpy.typing import NDArray

from cardkit.bots.roster import STEADY_NOTE, Bot
from cardkit.core.chance import Chance, read_seed
from cardkit.core.descriptor import describe, rules_of
from cardkit.core.errors import unknown, whole_number
from cardkit.core.estimate import Estimate
from cardkit.core.game import Game
from cardkit.core.options import RuleSet
from cardkit.core.players import read_name
from cardkit.lab.arguments import read_bots, read_start
from cardkit.lab.bot_packing import name_of
from cardkit.lab.estimates import estimate, share
from cardkit.lab.reports import Report, Reported
from cardkit.lab.runs import deal_codes, play_deals
from cardkit.lab.sittings import BotError
from cardkit.lab.workers import read_workers

_MOST_DEALS = 100_000
_SEATING_STREAM = 0x60000000


@dataclass(frozen=True, eq=False, repr=False)
class Tournament(Reported):
    """The results of ``tournament``. A bot that had several seats gets their average.

    The games of one deal are not independent, so every interval counts a deal once.
    """

    rules: RuleSet
    interrupted: bool
    _entries: tuple[str, ...]
    _codes: Sequence[int]
    # These are deals x rotations x seats. A seating has each seat's place among the entries.
    _seatings: NDArray[np.int64]
    _scores: NDArray[np.int32]
    _wins: NDArray[np.float64]

    @property
    def deals(self) -> int:
        """How many deals were finished. Each was played once for each seat."""
        return len(self._scores)

    @cached_property
    def points(self) -> dict[str, Estimate]:
        """Each bot's points in a game, best first."""
        found = {name: estimate(self._by_deal(name, self._scores)) for name in self._entries}
        return dict(sorted(found.items(), key=lambda item: -item[1].value))

    @cached_property
    def wins(self) -> dict[str, Estimate]:
        """Each bot's share of the wins. A tie is split among its winners."""
        return {name: share(self._by_deal(name, self._wins)) for name in self.points}

    def lead(self, bot: str | Bot, over: str | Bot) -> Estimate:
        """How many more points in a game one bot scores than another, on the same deals."""
        one, other = (self._by_deal(name_of(each), self._scores) for each in (bot, over))
        return estimate(one - other)

    @property
    def rows(self) -> list[dict[str, int | float | str]]:
        """One row for each seat of each game, ready for ``pandas.DataFrame``."""
        return [
            {
                "deal": deal,
                "code": self._codes[deal],
                "rotation": rotation,
                "seat": seat,
                "bot": self._entries[self._seatings[deal, rotation, seat]],
                "points": int(points),
                "win": float(self._wins[deal, rotation, seat]),
            }
            for (deal, rotation, seat), points in np.ndenumerate(self._scores)
        ]

    def _by_deal(self, name: str, values: NDArray[np.int32 | np.float64]) -> NDArray[np.float64]:
        if name not in self._entries:
            raise unknown("bot", name, dict.fromkeys(self._entries))
        is_theirs = np.array([entry == name for entry in self._entries])[self._seatings]
        return np.asarray((values * is_theirs).sum(axis=(1, 2)) / is_theirs.sum(axis=(1, 2)))

    def _report(self) -> Report:
        deals = "deals" if self.deals > 1 else "deal"
        stopped = " (interrupted)" if self.interrupted else ""
        title = (
            f"{describe(self.rules).title}: {self.deals:,} {deals}, "
            f"each played {len(self._entries)} ways{stopped}"
        )
        rows = [(name, points, self.wins[name]) for name, points in self.points.items()]
        names, sentences = list(self.points), []
        for ahead, behind in pairwise(names):
            lead = self.lead(ahead, behind)
            sentences.append(
                f"{ahead} and {behind} are too close to call: the gap is {lead} points a game."
                if 0 in lead
                else f"{ahead} beats {behind} by {lead} points a game."
            )
        if "steady" in self._entries:
            sentences.append(STEADY_NOTE)
        return Report(title, [("Bot", "Points a game", "Wins"), *rows], sentences)


def tournament(
    rules: RuleSet | ModuleType | Game,
    bots: Sequence[str | Bot] | Mapping[str, str | Bot],
    deals: int = 100,
    seed: int = 0,
    *,
    workers: int | None = None,
    progress: bool = True,
) -> Tournament:
    """Seat the ``bots`` at one table, and play each deal once for every rotation of the seats.

    A bot is ``"random"``, ``"steady"``, ``"shrewd"``, ``"expert"`` or any function from a view to a
    move. Give a list, or a dict to name them yourself. Interrupt returns the deals finished so far.
    A bot that raises, or plays illegally, gives a BotError that holds the position. Given a
    position for ``rules``, the games play on from it, as in ``simulate``.

    A bot may renege, as ``bots.make(reneges=True)`` does. Then every bot is asked after each card
    whether to challenge it: ours now and then do, and yours if it has a ``challenge(view)``.

    The results depend on ``seed`` and not on ``workers``, which is one for each core by default.
    Each game gets a fresh copy of each bot, so a bot cannot remember earlier games.

    >>> from cardkit import rage
    >>> result = tournament(rage.Rules(), ["steady", "random", "random"], deals=20)
    >>> result.lead("steady", over="random").low > 0
    True
    """
    start = read_start(rules)
    players = read_bots(list(bots.values()) if isinstance(bots, Mapping) else bots, start)
    entries = tuple(map(read_name, bots)) if isinstance(bots, Mapping) else _names(players)
    deals, seed = whole_number("deals", deals, 1, _MOST_DEALS), read_seed(seed)
    workers, codes, seats = read_workers(workers), deal_codes(seed, deals), len(players)
    seatings = np.array([_seatings(code, seats) for code in codes.tolist()])
    try:
        games = play_deals(start, players, codes, seatings, False, workers, progress)
    except (BotError, KeyboardInterrupt) as stop:
        raise stop.with_traceback(None) from None  # Drop cardkit's frames from the traceback.
    (scores, won), done = np.split(games, 2, axis=2), len(games)
    wins = won / won.sum(axis=2, keepdims=True)
    return Tournament(
        rules_of(start), done < deals, entries, codes.tolist(), seatings[:done], scores, wins
    )


def _names(bots: Sequence[str | Bot]) -> tuple[str, ...]:
    """The same bot has the same name in every seat. Different bots never share one."""
    names: list[str] = []
    for place, bot in enumerate(bots):
        if bot in bots[:place]:
            names.append(names[bots.index(bot)])
            continue
        candidates = [name_of(bot), *(f"{name_of(bot)} {n}" for n in range(2, len(bots) + 1))]
        names.append(next(name for name in candidates if name not in names))
    return tuple(names)


def _seatings(code: int, seats: int) -> list[list[int]]:
    """Rotation alone never changes a bot's neighbours, so each deal also draws an order."""
    order = Chance(code, _SEATING_STREAM).shuffled(range(seats))
    return [order[turn:] + order[:turn] for turn in range(seats)]
