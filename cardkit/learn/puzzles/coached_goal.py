"""``play_well``, the goal that the coach grades: a good move, on what the learner can see."""

from dataclasses import replace

from cardkit.bots.hints import coach_for, is_rivalry
from cardkit.bots.judging import judge
from cardkit.core.game import Game
from cardkit.core.words import counted
from cardkit.learn.puzzles.move_goals import play_for
from cardkit.learn.puzzles.question import Verdict


def _grade(before: Game, after: Game) -> Verdict:
    view = before.view(before.actor)
    coach, found = coach_for(view), judge(view, after.moves[len(before.moves)])
    if found.move == found.best:
        return Verdict(True, f"That is the coach's choice. {coach.why(view, found.move)}")
    if not found.is_mistake:
        other = f"The coach would {found.best.label}"
        return Verdict(True, f"That is a good move. {other}, but it is a close call.")
    points = counted(round(found.cost.value), "point")
    if is_rivalry(view):
        points += " of your lead"
    reason = f"On average that gives up about {points}."
    if (found.best_chance or 0) > (found.chance or 0):
        reason += (
            f" You would make your bid {found.chance:.0%} of the time,"
            f" and the best move makes it {found.best_chance:.0%} of the time."
        )
    advice = f"The coach would {found.best.label}. {coach.why(view, found.best)}"
    return Verdict(False, f"{reason} {advice}")


play_well = replace(
    play_for(_grade, until="move"), name="play_well", ask="Find a good move.", open_hands=False
)
