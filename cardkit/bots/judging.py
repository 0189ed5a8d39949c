"""Judge a move for the review: how good it was, on what its seat knew.

The best of several noisy estimates flatters itself, so a gap to it would find mistakes where
there are none. Here one set of imagined deals names the best move, and a second, fresh set says
what it is worth. Where the hint searches, so does that second look.
"""

from dataclasses import dataclass
from functools import lru_cache

from cardkit.bots.expert import Imagination, PlayOuts, gap
from cardkit.bots.foresight import foresee, points_with_best_play, sure_of_the_bid
from cardkit.bots.hints import TRIFLE, coach_for, ranking
from cardkit.bots.kernel import shrewd
from cardkit.core.estimate import Estimate, around
from cardkit.core.game import Move, View

# Stricter than 95%, because a game has dozens of decisions and each could be a false alarm.
_Z_SURE = 2.6
_FRESH_SEED = 1


@dataclass(frozen=True, slots=True)
class Judgement:
    """``best`` is the hint's move, and ``cost`` what ``move`` gave up against it.

    ``gain`` is the points that ``move`` won against ``shrewd``'s, and ``points`` those expected
    after it. The chances are those of making the bid, if the game has one, as a hint gives them.
    If ``is_exact``, the ``cost`` is what is lost for sure against best play. A renege is taken to
    be challenged: its ``cost`` includes that ``penalty``.
    """

    move: Move
    best: Move
    cost: Estimate
    gain: Estimate
    points: float
    chance: float | None
    best_chance: float | None
    is_exact: bool = False
    penalty: int = 0

    @property
    def is_mistake(self) -> bool:
        return self.cost.value >= max(TRIFLE, _Z_SURE * self.cost.error)


@lru_cache(maxsize=512)
def judge(view: View, move: Move) -> Judgement:
    """Cached, because a table reviews each round and then the whole game."""
    best, usual = hinted(view), shrewd(view)
    options, is_exact, deals = ranking(view)
    chances = {option.move: option.chance for option in options}
    cost = None if deals else _searched_cost(view, move, best)
    if is_exact and cost:
        sure = {each: points_with_best_play(view, each) for each in {move, usual}}
        points, usual_points = sure[move], sure[usual]
        if points is not None and usual_points is not None:
            chance, gain = sure_of_the_bid(view).get(move), around(points - usual_points, 0)
            return Judgement(move, best, cost, gain, points, chance, chances[best], True)
    trials = {each: PlayOuts(each) for each in (move, best, usual)}
    imagination = Imagination(view, _FRESH_SEED, 1.0)
    imagination.try_out(list(trials.values()), imagination.deals_for(3))
    played = trials[move]
    fresh, penalty = imagination.outlook(played, played), coach_for(view).penalty(view, move)
    return Judgement(
        move,
        best,
        cost=cost or gap(trials[best].values, [value - penalty for value in played.values]),
        gain=gap(played.points, trials[usual].points),
        points=fresh.points.value,
        # Only a renege, or a Wild's odd declaration, is missing from the hint.
        chance=chances.get(move, fresh.made),
        best_chance=chances[best],
        is_exact=cost is not None and not cost.margin and move != best,
        penalty=penalty,
    )


def _searched_cost(view: View, move: Move, best: Move) -> Estimate | None:
    """None for a renege, which no search tries."""
    options, is_exact, _ = ranking(view)
    values = {option.move: option.points for option in options}
    if move == best or (is_exact and move in values):
        return around(values[best] - values[move], 0)
    found = foresee(view, moves=[best, move]) if move in view.legal_moves() else None
    return around(found.values[best] - found.values[move], found.error) if found else None


def hinted(view: View) -> Move:
    """The move that a hint gives, so that following one is never called a mistake."""
    return ranking(view).options[0].move
