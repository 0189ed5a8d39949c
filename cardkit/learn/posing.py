"""From what a puzzle's author wrote to a question that is known to have an answer."""

import re
from collections.abc import Callable, Sequence

from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError, quoted, unknown, whole_number
from cardkit.core.game import Game
from cardkit.learn.aims import play_for
from cardkit.learn.question import Goal, Question, Verdict
from cardkit.learn.situation import Situation, rules_by_id

AnyGoal = Goal | Callable[[Game, Game], bool | Verdict]


def read_goal(goal: AnyGoal) -> Goal:
    if isinstance(goal, Goal):
        return goal
    if getattr(goal, "__module__", "").startswith("cardkit.learn."):
        name = getattr(goal, "__name__", "")
        raise InputError(f"The goal {name} needs a value in brackets: goal={name}(...).")
    return play_for(goal)


def pose(
    position: Game,
    goal: AnyGoal,
    teaches: str | Sequence[str] = (),
    *,
    seat: int | None = None,
    replies: Sequence[str] = (),
    open_hands: bool | None = None,
) -> Question:
    """
    >>> from cardkit import rage
    >>> from cardkit.learn import play_legally
    >>> game = rage.position(hands=["B9 G2", "B4 R15"], bids=[1, 1]).play("B9")
    >>> [(answer.label, answer.right) for answer in pose(game, play_legally).answers()]
    [('play red 15', False), ('play blue 4', True)]
    """
    if not isinstance(position, Game):
        raise InputError(
            f"A puzzle starts from a position, such as rage.position(...), not {quoted(position)}."
        )
    goal, book = read_goal(goal), rules_by_id(position)
    for rule_id in _as_list(teaches):
        if not isinstance(rule_id, str) or rule_id not in book:
            raise unknown("rule", rule_id, book)
    if seat is None:
        seat = (position.to_act or 0) if goal.in_turn else 0
    seat = whole_number("seat", seat, 0, len(position.names) - 1)
    situation = Situation(
        position,
        seat,
        teaches=tuple(book[rule_id] for rule_id in _as_list(teaches)),
        replies=_read_replies(position, seat, replies),
        open_hands=goal.open_hands if open_hands is None else open_hands,
        bids=goal.bids,
        points=goal.points,
    )
    question = goal.question(situation)
    if question.solution() is None:
        tried, bid = next(question.answers()), situation.teaching.bid
        unbid = bid is not None and not goal.bids and bid(position, seat) is None
        bids = [0] * len(position.names)
        raise InputError(
            f"This puzzle cannot be solved: nothing that {situation.name} can do meets the goal "
            f"{goal}. If {situation.name} tries to {tried.label}: {tried.reason}"
            + f" Give the position its bids, such as bids={bids}."
            * unbid
        )
    return question


def _read_replies(position: Game, seat: int, replies: Sequence[str]) -> tuple[str, ...]:
    moves = [position._read(move) for move in _as_list(replies)]
    others = (position.view(other) for other in range(len(position.names)) if other != seat)
    absent = set(describe(position).deck(position.rules)) - {c for v in others for c in v.hand}
    for move in moves:
        if any(re.search(rf"(?<!as )\b{card.name}\b", move.label) for card in absent):
            raise InputError(f"Nobody else can {move.label}, so it cannot be one of the replies.")
    return tuple(map(str, moves))


def _as_list(given: str | Sequence[str]) -> Sequence[str]:
    return given if isinstance(given, list | tuple) else [given]  # type: ignore[list-item]
