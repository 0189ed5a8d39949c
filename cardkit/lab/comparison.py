"""What a house rule changes: the same bots, on the same deals, under two rule sets."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from types import ModuleType

import numpy as np
from numpy.typing import NDArray

from cardkit.bots.roster import STEADY_NOTE, Bot
from cardkit.core.chance import read_seed
from cardkit.core.descriptor import describe
from cardkit.core.errors import whole_number
from cardkit.core.estimate import Change, Estimate
from cardkit.core.options import RuleSet
from cardkit.core.words import listed
from cardkit.lab.arguments import (
    NEW_CARDS,
    changes_in_words,
    deal_alike,
    read_bots,
    read_pair,
    refuse_positions,
    usual_table,
)
from cardkit.lab.contracts import Measures
from cardkit.lab.measures import MOST_GAMES, Measured, Setting
from cardkit.lab.reports import Report, Reported
from cardkit.lab.sampling import SKILLED
from cardkit.lab.simulation import Simulation, simulated
from cardkit.lab.sittings import BotError
from cardkit.lab.trial_runs import finished
from cardkit.lab.workers import read_workers


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Reported):
    """The results of ``compare``. ``original`` and ``changed`` are its two simulations.

    ``measures`` are by label, like "Lead changes", and each has ``original``, ``changed`` and
    ``difference``. ``winner_changes`` is the share of deals that end with a different winner, or
    a different tie. ``seats`` has each seat's share of the wins, for ``plots.intervals``.
    """

    original: Simulation
    changed: Simulation
    measures: dict[str, Change]
    winner_changes: Estimate
    seats: dict[str, dict[str, Estimate]]
    _judged: Measured

    @property
    def scores(self) -> dict[str, NDArray[np.int32]]:
        """Every final score under each rule set, for ``plots.spread``."""
        return {"original": self.original.scores, "changed": self.changed.scores}

    @property
    def rows(self) -> list[dict[str, float | str]]:
        """One row for each estimate in ``measures``, ready for ``pandas.DataFrame``."""
        return [
            {"measure": label, "of": of, "value": each.value, "low": each.low, "high": each.high}
            for label, change in self.measures.items()
            for of, each in vars(change).items()
        ]

    def _report(self) -> Report:
        bots = self.original.bots
        who = f"{len(bots)} {bots[0]} bots" if len(set(bots)) == 1 else listed(bots)
        title = f"{len(self.original.scores):,} simulated games between {who}"
        rows = [(label, *vars(change).values()) for label, change in self.measures.items()]
        said = [changes_in_words(self.original.rules, self.changed.rules)]
        if self.original.rules != self.changed.rules:
            said += self._sentences()
            if "steady" in bots:
                said.append(STEADY_NOTE)
        if self._judged.is_gamed:
            verdict = self._judged.verdicts["dull_plan"]
            said.append(f"Can the changed rules be gamed? {verdict}")
        return Report(title, [("Measure", "Original", "Changed", "Difference"), *rows], said)

    def _sentences(self) -> list[str]:
        same_points = np.array_equal(self.original.rounds["points"], self.changed.rounds["points"])
        if same_points and not self.winner_changes.value:
            return [
                "Every round scored the same under both rule sets, so these bots "
                "never met the difference."
            ]
        said = [f"The winner changes in {self.winner_changes} of the games."]
        if not deal_alike(self.original.rules, self.changed.rules, len(self.original.bots)):
            said.append(NEW_CARDS)
        up, down, level = "What goes up", "What goes down", "No clear change"
        moved: dict[str, list[str]] = {up: [], down: [], level: []}
        for label, change in self.measures.items():
            difference = change.difference
            way = level if 0 in difference else up if difference.low > 0 else down
            moved[way].append(label.lower())
        ways = (f"{way}: {listed(labels)}." for way, labels in moved.items() if labels)
        return [*said, " ".join(ways)]


def compare(
    original: RuleSet | ModuleType,
    changed: RuleSet | str,
    bots: Sequence[str | Bot] | None = None,
    games: int = 2000,
    seed: int = 0,
    *,
    workers: int | None = None,
    progress: bool = True,
) -> Comparison:
    """Play the same deals under two rule sets, and measure what differs.

    ``changed`` may be the name of a preset. ``bots`` has one for each seat; by default, four
    shrewd bots. The result has ``measures``, ``winner_changes``, ``scores`` and ``seats``. The
    wins for skill and for the best dull plan are among shrewd bots, whatever ``bots`` is.

    >>> from cardkit import rage
    >>> result = compare(rage.Rules(), rage.Rules(miss_points=0), games=200)
    >>> result.measures["Final score"].difference.low > 0
    True
    """
    refuse_positions(original, changed)
    pair = read_pair(original, changed)
    describe(pair[0]).feature(Measures)  # Refuse a game that has none before any is played.
    if bots is None:
        bots = [SKILLED] * usual_table(*pair)
    for rules in pair:
        read_bots(bots, rules)
    games, seed = whole_number("games", games, 2, MOST_GAMES), read_seed(seed)
    workers = read_workers(workers)
    try:
        both = [simulated(each, bots, games, seed, True, workers, progress, False) for each in pair]
    except (BotError, KeyboardInterrupt) as stop:
        raise stop.with_traceback(None) from None  # Drop cardkit's frames from the traceback.
    settings = [Setting(rules, len(bots), games, seed) for rules in pair]
    before, after = finished(settings, workers, progress, [each._flat for each in both])
    seats = {"original": before.seats, "changed": after.seats}
    changes = before.changes(after), before.winner_changes(after)
    return Comparison(both[0], both[1], *changes, seats, after.result())
