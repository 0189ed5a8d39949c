"""Judge a move for the review: how good it was, on what its seat knew.

The best of several noisy estimates flatters itself, so a gap to it would find mistakes where
there are none. Here one set of imagined deals names the best move, and a second, fresh set says
what it is worth.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from cardkit.bots.expert import Imagination, PlayOuts, best_move, gap
from cardkit.bots.hints import TRIFLE
from cardkit.core import estimate
from cardkit.core.descriptor import describe
from cardkit.core.game import Move, View

# Stricter than 95%, because a game has dozens of decisions and each could be a false alarm.
_Z_SURE = 2.6
_HINT_SEED, _FRESH_SEED = 0, 1


class Estimate(estimate.Estimate):  # TEMPORARY: until the review and the puzzles read ``value``.
    @property
    def mean(self) -> float:
        return self.value

    @classmethod
    def total(cls, parts: Sequence[estimate.Estimate]) -> Estimate:
        return cls(**vars(estimate.total_of(parts)))


@dataclass(frozen=True, slots=True)
class Judgement:
    """``best`` is the hint's move, and ``cost`` what ``move`` gave up against it.

    ``gain`` is the points that ``move`` won against ``steady``'s, and ``points`` those expected
    after it. The chances are those of making the bid, if the game has one.
    """

    move: Move
    best: Move
    cost: Estimate
    gain: Estimate
    points: float
    chance: float | None
    best_chance: float | None

    @property
    def is_mistake(self) -> bool:
        return self.cost.value >= max(TRIFLE, _Z_SURE * self.cost.error)


@lru_cache(maxsize=512)
def judge(view: View, move: Move) -> Judgement:
    """A table reviews each round and then the whole game, so judgements are remembered."""
    best, usual = hinted(view), describe(view).steady(view)
    trials = {each: PlayOuts(each) for each in (move, best, usual)}
    imagination = Imagination(view, _FRESH_SEED, 1.0)
    deals = imagination.deals_for(3)
    imagination.try_out(list(trials.values()), deals)
    has_bids = imagination.kernel.study(view).most_tricks is not None
    played = trials[move]
    return Judgement(
        move,
        best,
        cost=Estimate.total([gap(trials[best].values, played.values)]),
        gain=Estimate.total([gap(played.points, trials[usual].points)]),
        points=sum(played.points) / deals,
        chance=played.made / deals if has_bids else None,
        best_chance=trials[best].made / deals if has_bids else None,
    )


@lru_cache(maxsize=512)
def hinted(view: View) -> Move:
    """The move that a hint gives, so that following one is never called a mistake."""
    return best_move(view, _HINT_SEED)
