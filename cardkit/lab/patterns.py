"""What a simulation's arrays show about seats and leads. Every interval counts a game once."""

import numpy as np
from numpy.typing import NDArray

from cardkit.core.estimate import Estimate
from cardkit.lab.estimates import share
from cardkit.lab.reports import ordinal
from cardkit.lab.simulation import Simulation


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
