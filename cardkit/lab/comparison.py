"""What a house rule changes: the same bots, on the same deals, under two rule sets."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardkit.bots.roster import STEADY_NOTE, Bot
from cardkit.core.chance import read_seed
from cardkit.core.descriptor import describe
from cardkit.core.errors import whole_number
from cardkit.core.estimate import Change, Estimate
from cardkit.core.options import RuleSet
from cardkit.core.words import listed
from cardkit.lab.arguments import NEW_CARDS, changes_in_words, deal_alike, read_pair, usual_table
from cardkit.lab.contracts import Measure
from cardkit.lab.estimates import estimate, share
from cardkit.lab.fixtures import read_bots
from cardkit.lab.reports import Report, Reported, ordinal
from cardkit.lab.simulation import Simulation, simulate

_MOST_GAMES = 1_000_000


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Reported):
    """The results of ``compare``. ``original`` and ``changed`` are its two simulations."""

    original: Simulation
    changed: Simulation

    @cached_property
    def measures(self) -> dict[str, Change]:
        """By name, like "Lead changes". Each has ``original``, ``changed`` and ``difference``."""
        before, after, found = _measured(self.original), _measured(self.changed), {}
        for label, (values, is_share) in before.items():
            average, others = (share if is_share else estimate), after[label][0]
            difference = replace(estimate(others - values), is_share=is_share)
            found[label] = Change(average(values), average(others), difference)
        return found

    @property
    def winner_changes(self) -> Estimate:
        """The share of deals that end with a different winner, or a different tie."""
        return estimate((self.original.won != self.changed.won).any(axis=1))

    @property
    def scores(self) -> dict[str, NDArray[np.int32]]:
        """Every final score under each rule set, for ``plots.spread``."""
        return {"original": self.original.scores, "changed": self.changed.scores}

    @property
    def seats(self) -> dict[str, dict[str, Estimate]]:
        """Each seat's share of the wins under each rule set, for ``plots.intervals``."""
        return {"original": wins_by_seat(self.original), "changed": wins_by_seat(self.changed)}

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
        return Report(title, [("Measure", "Original", "Changed", "Difference"), *rows], said)

    def _sentences(self) -> list[str]:
        same_points = np.array_equal(self.original.rounds["points"], self.changed.rounds["points"])
        if same_points and not self.winner_changes.value:
            return [
                "Every round scored the same under both rule sets, so these bots "
                "never met the difference: simulations have no reneges and no challenges."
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
    steady bots. The result has ``measures``, ``winner_changes``, ``scores`` and ``seats``.

    >>> from cardkit import rage
    >>> result = compare(rage.Rules(), rage.Rules(miss_points=0), games=200)
    >>> result.measures["Final score"].difference.low > 0
    True
    """
    pair = read_pair(original, changed)
    if bots is None:
        bots = ["steady"] * usual_table(*pair)
    for rules in pair:
        read_bots(bots, rules)
    games, seed = whole_number("games", games, 2, _MOST_GAMES), read_seed(seed)
    play = partial(simulate, details=True, workers=workers, progress=progress)
    return Comparison(play(pair[0], bots, games, seed), play(pair[1], bots, games, seed))


def _measured(games: Simulation) -> dict[str, tuple[NDArray[Any], bool]]:
    """For each measure: its value in each game, and whether it is a share."""
    found = {
        "Final score": (games.scores.mean(axis=1), False),
        "Gap from first to last": (np.ptp(games.scores, axis=1), False),
    }
    if (game := describe(games.rules)).has(Measure):
        measure = game.feature(Measure)
        values = measure.of(games.rounds)
        found[measure.label] = values.mean(axis=(1, 2)), values.dtype == bool
    return found | {
        "Lead changes": (lead_changes(games.rounds["points"]), False),
        "Wins for the first seat": (win_parts(games)[:, 0], True),
    }


def win_parts(games: Simulation) -> NDArray[np.float64]:
    """Each seat's part of each game's win."""
    return np.asarray(games.won / games.won.sum(axis=1, keepdims=True))


def wins_by_seat(games: Simulation) -> dict[str, Estimate]:
    return {ordinal(seat + 1): share(parts) for seat, parts in enumerate(win_parts(games).T)}


def lead_changes(points: NDArray[np.int32]) -> NDArray[np.int64]:
    """How often in each game a new player goes ahead. Drawing level does not take the lead.

    >>> lead_changes(np.array([[[5, 0], [0, 5], [0, 1], [9, 0]]])).tolist()
    [2]
    """
    leader, changes = np.full(len(points), -1), np.zeros(len(points), np.int64)
    for totals in points.cumsum(axis=1).swapaxes(0, 1):
        is_alone = (totals == totals.max(axis=1, keepdims=True)).sum(axis=1) == 1
        now = np.where(is_alone, totals.argmax(axis=1), leader)
        changes += (now != leader) & (leader >= 0)
        leader = now
    return changes
