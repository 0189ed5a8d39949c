"""What a review shows, from the coach's accounts."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from cardkit.bots._account import Account, Decision, Split, mistakes, split
from cardkit.bots._hint import coach_for, is_rivalry
from cardkit.bots._judge import Judgement
from cardkit.core.descriptor import describe
from cardkit.core.game import Game
from cardkit.core.scene import Scene
from cardkit.core.words import counted
from cardkit.draw.chart import Chart, Point, line_chart

MOST_MISTAKES = 3


class Mistake(NamedTuple):
    decision: Decision
    judgement: Judgement
    when: str
    cost: str
    why: str
    scene: Scene


class Findings(NamedTuple):
    """``mistakes`` are the costliest of the ``found``."""

    accounts: Sequence[Account]
    split: Split
    verdict: str
    is_dealt: bool
    decisions: int
    found: int
    mistakes: list[Mistake]


def findings(game: Game, seat: int, accounts: Sequence[Account]) -> Findings:
    found, parts = mistakes(accounts), split(accounts)
    return Findings(
        accounts,
        parts,
        _verdict(parts),
        is_dealt=game.seed is not None,
        decisions=sum(len(account.decisions) for account in accounts),
        found=len(found),
        mistakes=[mistake(decision, seat) for decision in found[:MOST_MISTAKES]],
    )


def mistake(decision: Decision, seat: int) -> Mistake:
    view, judgement = decision.before.view(seat), decision.judgement
    coach = coach_for(view)
    return Mistake(
        decision,
        judgement,
        when=f"Round {view.round}, {coach.when(view)}",
        cost=counted(round(judgement.cost.mean), "point") + " of your lead" * is_rivalry(view),
        why=coach.why(view, judgement.best),
        scene=describe(view).scene(view, ()),
    )


def _verdict(parts: Split) -> str:
    play, luck = parts.play + parts.challenges, parts.luck
    played = f"{counted(abs(play), 'point')} {'better' if play > 0 else 'worse'} than"
    lucky = f"{'gave' if luck > 0 else 'cost'} you {abs(luck)}" if luck else "made no difference"
    return (
        f"You scored {parts.result}. You played about {played if play else 'as well as'} the "
        f"steady bot, {'but' if play * luck < 0 else 'and'} luck {lucky}."
    )


def timeline(game: Game, seat: int, number: int | None, found: Findings | None) -> Chart | None:
    """The totals of a whole game, or how one round's prospects moved. Mistakes are ringed."""
    if number is None:
        return scores(game, seat, found.mistakes if found else ())
    if found is None or not found.decisions:
        return None
    [account] = found.accounts
    line = [account.dealt, *(each.judgement.points for each in account.decisions), account.points]
    steps = [account.decisions.index(each.decision) + 1 for each in found.mistakes]
    return line_chart(
        "The score you could expect, from the deal to the result",
        {game.names[seat]: line},
        across="Your choice",
        points=[Point(step, line[step], str(rank)) for rank, step in enumerate(steps, 1)],
    )


def scores(game: Game, seat: int, ringed: Sequence[Mistake] = ()) -> Chart:
    """From the score sheet, which holds nothing of a round in progress."""
    totals = {
        name: [0, *accumulate(row[place].total for row in game.score_sheet)]
        for place, name in enumerate(game.names)
    }
    name, rounds = game.names[seat], [each.decision.before.round for each in ringed]
    # A round with several mistakes is marked with its costliest.
    points = [Point(n, totals[name][n], str(rounds.index(n) + 1)) for n in dict.fromkeys(rounds)]
    return line_chart("The score, round by round", totals, points=points, bold=name)
