"""Moves by search, for a seat that can know every card: exact in reach, and estimated before."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from cardkit.bots.solver import (
    HINT_WORK,
    OutOfReach,
    Records,
    Search,
    Solver,
    cards_held,
    has_solver,
)
from cardkit.core.descriptor import describe
from cardkit.core.game import Game, Move, View

# How far a look ahead is out, in points: over every move, and following just a few.
_ERROR, _ERROR_OF_A_FEW = 8.0, 5.0

_FIRST_DEPTH, _DEEPER = 3, 2
_FINALISTS = 3
_WORK_A_MOVE = 25
"""What it costs to set one move before the search, in positions."""


class Foresight(NamedTuple):
    """``values`` are best first. ``error`` is one standard error of a value, or of the gap between
    two, and 0 if they are exact."""

    values: dict[Move, float]
    error: float


def foresee(view: View, effort: float = 1, moves: Sequence[Move] = ()) -> Foresight | None:
    """For the seat to act: the value of every move, or of just these ``moves``, which it can then
    follow further. None if a card that matters is hidden, or the search cannot tell."""
    if view.round_is_over or not has_solver(view):
        return None
    solver, work = describe(view).feature(Solver), int(effort * HINT_WORK)
    if not (game := solver.known(view)):
        return None
    if cards_held(game) <= solver.reach(game, 2 * work):
        with suppress(OutOfReach):
            return Foresight(Search(game, work).moves(moves), 0)
    horizon = solver.horizon(game)
    return _look_ahead(game, horizon, work // 2, moves) if horizon else None


def _look_ahead(
    game: Game, horizon: Callable[[int, Records], Records], work: int, moves: Sequence[Move]
) -> Foresight | None:
    """Look further and further until the work runs out. Each time the worse half of the moves drops
    out, and is placed by how far behind it then was."""
    top, behind, error = 0.0, dict[Move, float](), _ERROR_OF_A_FEW if moves else _ERROR
    for cards in range(cards_held(game) - _FIRST_DEPTH, 0, -_DEEPER):
        search = Search(game, work, adjust=partial(horizon, cards))
        try:
            values = search.moves(moves)
        except OutOfReach:
            break
        work -= search.spent + _WORK_A_MOVE * len(values)
        top, dropped = (
            max(values.values()),
            {m: gap for m, gap in behind.items() if m not in values},
        )
        behind = {move: top - value for move, value in values.items()} | dropped
        moves = list(values)[: max(_FINALISTS, (len(values) + 1) // 2)]
    ranked = sorted(behind, key=behind.__getitem__)
    return Foresight({move: top - behind[move] for move in ranked}, error) if ranked else None


def points_with_best_play(view: View, move: Move) -> int | None:
    """The seat's own points for the round, if all play their best after this move."""
    if game := describe(view).feature(Solver).known(view):
        with suppress(OutOfReach):
            after: Game = game.play(move)
            line = () if after.round_is_over else Search(after, seat=view.seat).line()
            return after.play(*line).score_sheet[-1][view.seat].total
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
