"""``play_well``, the goal that the coach grades: a good move, on what the learner can see."""

from dataclasses import replace

from cardkit.bots.hints import is_rivalry, reason
from cardkit.bots.judging import judge
from cardkit.core.game import Game
from cardkit.core.words import counted
from cardkit.learn.puzzles.move_goals import play_for
from cardkit.learn.puzzles.question import Verdict


def _grade(before: Game, after: Game) -> Verdict:
    view = before.view(before.actor)
    found = judge(view, after.moves[len(before.moves)])
    if found.move == found.best:
        return Verdict(True, f"That is the coach's choice. {reason(view, found.move)}")
    if not found.is_mistake:
        close = "that is no better" if found.is_exact else "it is a close call"
        other = f"The coach would {found.best.label}"
        return Verdict(True, f"That is a good move. {other}, but {close}.")
    points = counted(round(found.cost.value), "point")
    if is_rivalry(view):
        points += " of your lead"
    cost = f"On average that gives up about {points}."
    if found.is_exact:
        cost = f"Against best play that gives up {points}."
    if (found.best_chance or 0) > (found.chance or 0):
        cost += (
            f" You would make your bid {found.chance:.0%} of the time,"
            f" and the best move makes it {found.best_chance:.0%} of the time."
        )
    advice = f"The coach would {found.best.label}. {reason(view, found.best)}"
    return Verdict(False, f"{cost} {advice}")


play_well = replace(
    play_for(_grade, until="move"), name="play_well", ask="Find a good move.", open_hands=False
)
