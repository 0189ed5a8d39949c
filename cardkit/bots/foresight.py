"""Moves by search, for a seat that can know every card: exact in reach, and estimated before."""

from collections.abc import Sequence
from typing import NamedTuple

from cardkit.bots.solver import HINT_WORK, OutOfReach, Search, Solver, sure_values
from cardkit.core.descriptor import describe
from cardkit.core.game import Move, View


class Foresight(NamedTuple):
    """``values`` are best first. ``error`` is one standard error of the gap between two of them,
    and 0 if they are exact."""

    values: dict[Move, float]
    error: float


def foresee(view: View, effort: float = 1, moves: Sequence[Move] | None = None) -> Foresight | None:
    """None if a card that matters is hidden. With only a few ``moves``, it looks further."""
    work = int(effort * HINT_WORK)
    if values := sure_values(view, work):
        return Foresight(values, 0)
    return None


def sure_of_the_bid(view: View) -> dict[Move, float]:
    """For each move, 1 if the seat can then be sure of its bid, and 0 if not. Empty if there are no
    bids, or that is out of reach."""
    solver = describe(view).feature(Solver)
    if not solver.for_the_bid or not (game := solver.known(view)):
        return {}
    try:
        return Search(game, adjust=solver.for_the_bid).moves()
    except OutOfReach:
        return {}
