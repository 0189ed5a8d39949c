"""``solve``: the exact answer to a position, with every card known."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from cardkit.bots.hints import is_rivalry
from cardkit.bots.solver import OutOfReach, Search, Solver, cards_held
from cardkit.core.descriptor import describe
from cardkit.core.errors import IllegalMove, InputError, quoted
from cardkit.core.game import Game, Move, View
from cardkit.core.words import counted, listed
from cardkit.lab.compiling import prepare_search
from cardkit.lab.reports import Report, Reported, progress_bar

WORK = 1_000_000
"""The positions that ``solve`` may look at, with an effort of 1."""

_WORTH_COMPILING = 100_000
_MOST_EFFORT = 10_000
_MOST_NAMED = 5


class _ByMove(dict[Move, float]):
    """Values that can be looked up by a move's notation too."""

    def __init__(self, game: Game, values: dict[Move, float]) -> None:
        super().__init__(values)
        self._game = game

    def __missing__(self, given: object) -> float:
        if refusal := self._game.why_not(given):
            raise IllegalMove(refusal)
        if (move := self._game._read(given)) not in self:
            raise InputError(f"Only honest moves in turn are solved, and {move} is not one.")
        return self[move]


@dataclass(frozen=True, repr=False)
class Solution(Reported):
    """The results of ``solve``, for the seat to act in ``game``.

    ``value`` is what it can be sure of: the round's points in Rage, and in Own Trumps the round's
    lead over the average opponent. ``moves[move]`` is the same after each legal move, best first.
    ``line`` is best play by all to the end of the round: ``Replay(answer)``.
    """

    game: Game
    value: float
    moves: dict[Move, float]
    line: tuple[Move, ...]

    def _report(self) -> Report:
        name, is_lead = self.game.names[self.game.actor], is_rivalry(self.game)
        value = _figure(self.value)
        worth = f"a lead of {value}" if is_lead else counted(int(self.value), "point")
        if is_lead and self.value < 0:
            worth = f"ending no more than {_figure(-self.value)} behind"
        by_value = groupby(self.moves, self.moves.__getitem__)
        rows = [(_some(moves), _figure(each)) for each, moves in by_value]
        if len(rows) == 1 < len(self.moves):
            rows = [("any move", value)]
        return Report(
            f"With every card known, {name} can be sure of {worth} in this round",
            [("Move", "Sure lead" if is_lead else "Sure points"), *rows],
            [f"A best line: {self._told()}."],
            has_intervals=False,
        )

    def _told(self) -> str:
        game, turns = self.game, []
        for move in self.line:
            turns.append(f"{game.names[game.actor]} {move}")
            game = game.play(move)
        return ", ".join(turns)


def _figure(value: float) -> str:
    return f"{round(value, 2):g}"


def _some(moves: Iterable[Move]) -> str:
    names = [str(move) for move in moves]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} more"]
    return listed(names, "or")


def solve(game: Game, *, effort: float = 1, progress: bool = True) -> Solution:
    """What the seat to act can be sure of in this round, whatever the others do.

    Every card is known, the stock too, and nobody reneges. ``effort`` scales the budget, which is
    counted in positions looked at. A position that is past it raises InputError.

    >>> from cardkit import rage
    >>> answer = solve(rage.position(["R9 R2", "R5 B1"], trump="G5", bids=[2, 0]))
    >>> answer.value, answer.moves["R2"], answer.line
    (12, -5, (R9, R5, R2, B1))
    """
    _check(game, effort)
    work = max(1, int(effort * WORK))
    what = "positions that the budget allows"
    with progress_bar(work, what, shown=progress) as advance:

        def report(spent: int) -> None:
            advance(spent)
            if spent >= _WORTH_COMPILING:
                prepare_search(game)  # The search goes on compiled from where it is.

        search = Search(game, work, report=report)
        try:
            if not search.is_hopeless:
                moves = _ByMove(game, search.moves())
                return Solution(game, max(moves.values()), moves, tuple(search.line()))
        except OutOfReach:
            pass
    raise InputError(_past_the_budget(game, work))


def _check(game: object, effort: object) -> None:
    if isinstance(game, View):
        raise InputError("solve needs every card, so give it the game and not one seat's view.")
    if not isinstance(game, Game):
        raise InputError(f"solve needs a game, such as rage.position(...), not {quoted(game)}.")
    if game.round_is_over:
        raise InputError(f"Round {game.round} is over, so there is nothing to solve.")
    if isinstance(effort, bool) or not (
        isinstance(effort, int | float) and 0 < effort <= _MOST_EFFORT
    ):
        raise InputError(
            f"effort must be above 0 and at most {_MOST_EFFORT:,}, not {quoted(effort)}."
        )


def _past_the_budget(game: Game, work: int) -> str:
    solver, cards = describe(game).feature(Solver), cards_held(game)
    reach = min(solver.reach(game, work), cards - 1)
    efforts = (each for each in (3, 10, 30, 100, 300, 1000, 3000, 10_000) if each * WORK > work)
    enough = next((each for each in efforts if solver.reach(game, each * WORK) >= cards), None)
    advice = f"Play on first, or try effort={enough}." if enough else "Play on first."
    return (
        f"The players hold {counted(cards, 'card')}, too many to solve. At a table like this one, "
        f"the budget of {work:,} positions manages about {reach}. {advice}"
    )
