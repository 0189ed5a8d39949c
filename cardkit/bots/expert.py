"""The ``expert`` bot: from a view alone, try each move on many imagined deals and take the best.

Where the seat can know every card, it searches instead: see ``foresight.py``.

The budget is counted in work, never in time, so one view and one seed give the same figures on
every machine, compiled or not.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Any

from cardkit.bots.foresight import foresee
from cardkit.bots.kernel import (
    AS_IT_STANDS,
    MADE,
    OTHERS_POINTS,
    OUTCOME,
    POINTS,
    TRICKS,
    WHOLE_WIN,
    WON,
    Kernel,
    run,
    shrewd,
)
from cardkit.core.chance import key, read_seed
from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError, quoted
from cardkit.core.estimate import Estimate, around, total_of
from cardkit.core.game import Move, View


@dataclass(frozen=True, slots=True, kw_only=True)
class Outlook:
    """Averages over imagined deals.

    ``points`` are the seat's own for the whole round, those already won or lost included.
    ``worth`` is what moves are ranked by: the points themselves, or the lead over the average
    opponent in a game where one player's points come out of the others'. ``behind`` is the
    worth given up against the best move, on the very same deals. In a game with bids,
    ``tricks[n]`` is the chance of ending the round with ``n`` tricks, and ``made`` that of
    making the bid.
    """

    move: Move
    points: Estimate
    worth: Estimate
    behind: Estimate
    made: float | None
    tricks: tuple[float, ...]
    deals: int


_BUDGET = 250_000
"""In a study's units of work."""

_FEWEST_DEALS, _MOST_DEALS = 2, 400
_MOST_EFFORT = 1000

# With too many moves to give each enough deals, the worse half drops out after each stage.
_ENOUGH_DEALS = 100
_FINALISTS = 4


class PlayOuts:
    """What came of one move, deal by deal."""

    def __init__(self, move: Move | None) -> None:
        self.move = move
        self.points: list[int] = []
        self.values: list[float] = []
        self.tricks: list[int] = []
        self.wins: list[float] = []
        self.made = 0

    def total(self) -> float:
        # Rounded, so that equal moves stay equal whatever order their deals were added up in.
        return round(sum(self.values), 6)

    def total_wins(self) -> tuple[float, float]:
        """To rank by the chance of winning the game, and then by points."""
        return round(sum(self.wins), 6), self.total()


class Imagination:
    """One view's imagined deals. Every move tried in a stage meets the same ones."""

    def __init__(self, view: View, seed: int, effort: float) -> None:
        game = describe(view)
        if not game.has(Kernel):
            raise InputError(
                f"The expert cannot play {game.title}, which has no kernel. Choose 'steady'."
            )
        if isinstance(effort, bool) or not (
            isinstance(effort, int | float) and 0 < effort <= _MOST_EFFORT
        ):
            raise InputError(
                f"effort must be above 0 and at most {_MOST_EFFORT}, not {quoted(effort)}."
            )
        self.kernel = game.feature(Kernel)
        self._view, self._seed, self._effort = view, read_seed(seed), effort
        self._study = self.kernel.study(view)

    def deals_for(self, moves: int) -> int:
        """How many deals the budget gives to each of so many moves."""
        playing = moves * self._study.work
        deals = min(_MOST_DEALS * playing, _BUDGET) / (playing + self._study.reading)
        return max(_FEWEST_DEALS, int(self._effort * deals))

    def try_out(self, trials: Sequence[PlayOuts], deals: int, stage: int = 0) -> None:
        kernel, stride = self.kernel, OUTCOME * len(trials)
        moves = [kernel.encode(each.move) if each.move else AS_IT_STANDS for each in trials]
        records = kernel.study(self._view).records  # Afresh: play-outs change them.
        seed = key(self._seed, stage)
        results = run(kernel.play_outs, *records, moves, deals, seed, results=stride * deals)
        share = 1 / (len(self._view.names) - 1) if kernel.rivalry else 0
        for trial, at in zip(trials, range(0, stride, OUTCOME), strict=True):
            points, others = results[at + POINTS :: stride], results[at + OTHERS_POINTS :: stride]
            trial.points += points
            trial.values += [own - share * rest for own, rest in zip(points, others, strict=True)]
            trial.tricks += results[at + TRICKS :: stride]
            trial.wins += [part / WHOLE_WIN for part in results[at + WON :: stride]]
            trial.made += sum(results[at + MADE :: stride])

    def contest(
        self, moves: Sequence[Move], include: Iterable[Move] = (), *, to_win: bool = False
    ) -> list[PlayOuts]:
        """A trial of each move, the winner first. Those to ``include`` get every deal, but have
        no say in the budget or in who drops out, so they change no other move's figures."""
        trials = {move: PlayOuts(move) for move in [*moves, *include]}
        rank: Callable[[PlayOuts], Any] = PlayOuts.total_wins if to_win else PlayOuts.total
        kept = [trials[move] for move in include]
        fields = [len(moves)]
        while fields[-1] > _FINALISTS and self.deals_for(len(moves)) < _ENOUGH_DEALS:
            fields.append((fields[-1] + 1) // 2)
        field = [trials[move] for move in moves]
        for stage, size in enumerate(fields):
            best = sorted(field, key=rank, reverse=True)[:size]
            field = [trial for trial in field if trial in best]
            deals = self.deals_for(size * len(fields))
            self.try_out(list(dict.fromkeys(field + kept)), deals, stage)
        winner = max(field + kept, key=rank)
        return list(dict.fromkeys([winner, *trials.values()]))

    def outlook(self, trial: PlayOuts, best: PlayOuts) -> Outlook:
        assert trial.move is not None
        deals, most = len(trial.values), self._study.most_tricks
        behind = gap(best.values[:deals], trial.values)
        return Outlook(
            move=trial.move,
            points=_beside(trial.points, best.points),
            worth=_beside(trial.values, best.values),
            behind=behind if behind.value >= 0 else around(0.0, behind.error),
            made=None if most is None else trial.made / deals,
            tricks=tuple(trial.tricks.count(n) / deals for n in range(most + 1 if most else 0)),
            deals=deals,
        )


def _mean(samples: Sequence[float]) -> Estimate:
    count = len(samples)
    mean = sum(samples) / count
    return around(mean, sqrt(sum((each - mean) ** 2 for each in samples) / (count - 1) / count))


def gap(samples: Sequence[float], others: Sequence[float]) -> Estimate:
    """How far ``samples`` lie above ``others``, pair by pair."""
    return _mean([a - b for a, b in zip(samples, others, strict=True)])


def _beside(samples: Sequence[float], best: Sequence[float]) -> Estimate:
    """A move that dropped out is placed by its gap to the best on the deals that both met, so
    that a few lucky deals do not flatter it."""
    if len(samples) == len(best):
        return _mean(samples)
    return total_of([_mean(best), gap(samples, best[: len(samples)])])


def best_move(view: View, seed: int, effort: float = 1.0) -> Move:
    """The first move that ``foresee`` would give, or else ``evaluate``."""
    if len(legal := view.legal_moves()) == 1:
        return legal[0]
    imagination = Imagination(view, seed, effort)
    if found := foresee(view, effort):
        return next(iter(found.values))
    return imagination.contest(candidates(view))[0].move or legal[0]


def evaluate(view: View, seed: int = 0, *, effort: float = 1.0) -> tuple[Outlook, ...]:
    """The outlook for each move of the seat to act, best first; none between rounds.

    ``effort`` scales the budget.

    >>> from cardkit import rage
    >>> game = rage.position(hands=["G15", "R2"], trump="G5", rules=rage.Rules(wild_cards=0))
    >>> best = evaluate(game.view(0))[0]
    >>> best.move, best.made > 0.9
    (bid 1, True)
    """
    imagination = Imagination(view, seed, effort)
    if view.to_act != view.seat or view.round_is_over:
        return ()
    trials = imagination.contest(candidates(view))
    outlooks = [imagination.outlook(trial, trials[0]) for trial in trials]
    return tuple(sorted(outlooks, key=lambda outlook: round(outlook.behind.value, 9)))


def expect(view: View, seed: int = 0, *, effort: float = 1.0) -> Estimate:
    """A seat's points for the round as it stands, whoever is to act, if all play ``shrewd``."""
    imagination, trial = Imagination(view, seed, effort), PlayOuts(None)
    imagination.try_out([trial], imagination.deals_for(1))
    return _mean(trial.points)


def candidates(view: View) -> list[Move]:
    """The moves worth trying. ``shrewd``'s comes first, and so wins a tie."""
    return list(dict.fromkeys([shrewd(view), *describe(view).feature(Kernel).candidates(view)]))
