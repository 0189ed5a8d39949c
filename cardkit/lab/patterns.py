"""What a simulation shows about seats, leads and trumps. Every interval counts a game once."""

import numpy as np
from numpy.typing import NDArray

from cardkit.core.estimate import Estimate
from cardkit.lab.estimates import estimate, ratio, share
from cardkit.lab.simulation import Simulation

_ENOUGH_GAMES = 30


def ordinal(number: int) -> str:
    """For the places at a table, which are fewer than 21."""
    return {1: "1st", 2: "2nd", 3: "3rd"}.get(number, f"{number}th")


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


def edge_by_turn(games: Simulation) -> dict[str, Estimate]:
    """A round's points above the table's average, by place in that round's order of play."""
    points = games.rounds["points"]
    above = points - points.mean(axis=2, keepdims=True)
    rounds, seats = np.arange(points.shape[1]), points.shape[2]
    return {
        ordinal(turn + 1): estimate(above[:, rounds, (rounds + turn) % seats].mean(axis=1))
        for turn in range(seats)
    }


def points_by_count(games: Simulation, column: str) -> dict[int, Estimate]:
    """A round's points for each value of a count, leaving out those too rare to judge."""
    points, counts = games.rounds["points"], games.rounds[column]
    found = {}
    for count in np.unique(counts).tolist():
        matches = counts == count
        if matches.any(axis=(1, 2)).sum() >= _ENOUGH_GAMES:
            found[count] = ratio((points * matches).sum(axis=(1, 2)), matches.sum(axis=(1, 2)))
    return found


def worth_of_one(games: Simulation, column: str) -> Estimate:
    """The slope of a round's points against a count, among hands of the same round and seat."""
    points, counts = (
        each - each.mean(axis=0) for each in (games.rounds["points"], games.rounds[column])
    )
    return ratio((points * counts).sum(axis=(1, 2)), (counts * counts).sum(axis=(1, 2)))
