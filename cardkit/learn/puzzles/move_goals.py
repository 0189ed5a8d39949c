"""The goals that are met by making moves, and the check that a puzzle has an answer."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from cardkit.core.cards import named
from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError, quoted, unknown, whole_number
from cardkit.core.events import Dealt
from cardkit.core.game import Game
from cardkit.core.words import counted, signed
from cardkit.learn.puzzles.contract import Taking
from cardkit.learn.puzzles.question import Goal, Judge, Playing, Question, Until, Verdict
from cardkit.learn.puzzles.situation import Situation, news, rules_by_id

_UNTIL: dict[str, Until] = {
    "move": lambda situation, before, after: True,
    "taken": lambda situation, before, after: situation.taking(before, after) is not None,
    "round": lambda situation, before, after: False,
}


def _playing(until: str, judge: Judge) -> Callable[[Situation], Question]:
    return partial(Playing, until=_UNTIL[until], judge=judge)


def _legal(situation: Situation, before: Game, after: Game) -> Verdict:
    event, kept = news(before, after)[0], after.view(situation.seat).hand
    played = [card for card in before.view(situation.seat).hand if card not in kept]
    if len(played) == 1:
        return Verdict(True, situation.teaching.why_allowed(before, played[0]), event.rule)
    forced = not played and len(before.legal_moves()) == 1
    reason = "You cannot play any of your cards. " * forced + event.told_to(situation.name)
    return Verdict(True, reason, event.rule)


play_legally = Goal(
    "play_legally", "Make a move that is allowed.", _playing("move", _legal), open_hands=False
)


def use_rule(rule_id: str) -> Goal:
    """Make a move of the kind that this rule allows, such as ``"own.beat"``."""

    def judge(situation: Situation, before: Game, after: Game) -> Verdict:
        book, events = rules_by_id(before.rules), news(before, after)
        if not isinstance(rule_id, str) or rule_id not in book:
            raise unknown("rule", rule_id, book)
        if used := next((event for event in events if event.rule.id == rule_id), None):
            return Verdict(True, used.told_to(situation.name), used.rule)
        did = events[0].told_to(situation.name)
        reason = f"{did} That is allowed, but it is a different kind of move."
        return Verdict(False, reason, book[rule_id])

    ask = "Make the move that this rule allows."
    return Goal(f"use_rule({rule_id!r})", ask, _playing("move", judge), open_hands=False)


def _taken(situation: Situation, before: Game, after: Game, *, wanted: bool) -> Verdict:
    teaching = situation.teaching
    situation.needs(teaching.pile, "tricks or stacks")
    if (taking := situation.taking(before, after)) is None:
        return Verdict(not wanted, f"The round ended, and nobody took a {teaching.pile}.")
    reason, mine = taking.event.told_to(situation.name), taking.seat == situation.seat
    if wanted and not mine and (why := situation.why_not_taker(after, taking, situation.seat)):
        taker = "Nobody" if taking.seat is None else after.names[taking.seat]
        reason = f"{why} {taker} takes the {teaching.pile}."
    elif mine and not wanted:
        reason += " Try to lose it!"
    return Verdict(mine == wanted, reason, taking.event.rule)


take_it = Goal("take_it", "Take it.", _playing("taken", partial(_taken, wanted=True)))
give_it_away = Goal(
    "give_it_away", "Do not take it.", _playing("taken", partial(_taken, wanted=False))
)


def _why_too_few(situation: Situation, after: Game, takings: list[Taking]) -> str:
    """Why the learner's highest losing card lost, as that is the likeliest to have been wasted."""
    seat = situation.seat
    lost = [taking for taking in takings if taking.seat != seat]
    worst = max(lost, key=lambda t: t.cards[seat].number if t.cards else 0, default=None)
    if worst is None:
        return ""
    why = situation.why_not_taker(after, worst, seat)
    return why if worst is takings[-1] else f"Earlier: {why}"


def take_at_least(count: int) -> Goal:
    """Play the round out, and take this many tricks or stacks."""
    count = whole_number("The number to take", count, 1, 100)

    def judge(situation: Situation, before: Game, after: Game) -> Verdict:
        situation.needs(situation.teaching.pile, "tricks or stacks")
        takings = situation.takings(news(before, after))
        took = sum(taking.seat == situation.seat for taking in takings)
        reason = f"You took {counted(took, situation.teaching.pile)}"
        if took >= count:
            return Verdict(True, f"{reason}. Well played!")
        why = _why_too_few(situation, after, takings)
        return Verdict(False, f"{reason}, and you needed {count}. {why}".strip())

    return Goal(f"take_at_least({count})", f"Take at least {count}.", _playing("round", judge))


def _out_or_stuck(situation: Situation, before: Game, after: Game) -> bool:
    seat = situation.seat
    hand = after.view(seat).hand
    if not hand or after.to_act != seat:
        return not hand
    idle = (after.play(move) for move in after.legal_moves())
    return all(each.view(seat).hand == hand for each in idle)


def _emptied(situation: Situation, before: Game, after: Game) -> Verdict:
    if not (hand := after.view(situation.seat).hand):
        return Verdict(True, "You played every one of your cards!")
    refusal = after.why_not(hand[0]) if after.to_act == situation.seat else None
    reason = f"You are stuck with {named(hand)}. {refusal or ''}".strip()
    return Verdict(False, reason, refusal.rule if refusal else None)


empty_your_hand = Goal(
    "empty_your_hand",
    "Play all your cards without getting stuck.",
    partial(Playing, until=_out_or_stuck, judge=_emptied),
)


def _bid_made(situation: Situation, before: Game, after: Game) -> Verdict:
    situation.needs(situation.teaching.has_bids, "bids")
    bid = situation.teaching.bid(after, situation.seat) or 0
    dealt = max(n for n, event in enumerate(after.events) if isinstance(event, Dealt))
    takings = situation.takings(after.events[dealt:])
    mine = [taking for taking in takings if taking.seat == situation.seat]
    took = situation.teaching.took(after, situation.seat)
    facts = f"You bid {bid} and took {took}"
    if took == bid:
        return Verdict(True, f"{facts}: exactly right!")
    if took < bid:
        return Verdict(False, f"{facts}. {_why_too_few(situation, after, takings)}".strip())
    if took - bid > len(mine):
        return Verdict(False, f"{facts}. You had too many already.")
    card = mine[bid - took].cards[situation.seat]
    return Verdict(False, f"{facts}. The one that you took with {card.name} was one too many.")


make_your_bid = Goal(
    "make_your_bid", "Take exactly as many as you bid.", _playing("round", _bid_made), bids=True
)


def _best_score(situation: Situation) -> Question:
    def points(game: Game) -> int:
        return game.score_sheet[-1][situation.seat].total

    def judge(situation: Situation, before: Game, after: Game) -> Verdict:
        items = after.score_sheet[-1][situation.seat].items
        parts = ", ".join(f"{item.label} {signed(item.points)}" for item in items if item.points)
        scored = f"You score {counted(points(after), 'point')}" + (f" ({parts})." if parts else ".")
        if points(after) == best:
            return Verdict(True, f"{scored} That is the best there is!")
        return Verdict(False, f"{scored} There is a way to get {best}.")

    question = Playing(situation, _UNTIL["round"], judge)
    best = max(points(game) for _, game in question.endings())
    return question


score_the_most = Goal(
    "score_the_most", "Score as many points as you can.", _best_score, bids=True, points=True
)


def play_for(check: Callable[[Game, Game], bool | Verdict], until: str = "taken") -> Goal:
    """A goal of your own. ``check(before, after)`` returns True, False or a ``Verdict``.

    It is asked ``until`` "move": after the learner's one move; "taken": once a trick or a stack
    is taken; or "round": when the round has been played out.
    """
    if not callable(check):
        raise InputError(
            "A goal is one from cardkit.learn, such as play_legally, "
            f"or a function of (before, after), not {quoted(check)}."
        )
    if not isinstance(until, str) or until not in _UNTIL:
        raise unknown("until setting", until, _UNTIL)
    name = getattr(check, "__name__", "goal")

    def judge(situation: Situation, before: Game, after: Game) -> Verdict:
        try:
            found = check(before, after)
        except Exception as error:
            raise InputError(f"The goal {name}(before, after) failed: {error!r}") from error
        if not isinstance(found, bool | Verdict):
            raise InputError(
                f"The goal {name} must return True, False or a Verdict, not {quoted(found)}."
            )
        verdict = found if isinstance(found, Verdict) else Verdict(found)
        missed = "" if verdict.right else " That is allowed, but it is not what was asked."
        taking = situation.taking(before, after)
        outcome = situation.told(before, after)[-1]
        if taking and until == "taken":
            outcome = taking.event.told_to(situation.name)
        return replace(verdict, reason=verdict.reason or f"{outcome}{missed}")

    ask = "Find the move."
    return Goal(name, ask, _playing(until, judge), bids=True, points=until == "round")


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
    """Make the question for a position and a goal, and check that it can be answered.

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
    goal, book = read_goal(goal), rules_by_id(position.rules)
    for rule_id in _as_list(teaches):
        if not isinstance(rule_id, str) or rule_id not in book:
            raise unknown("rule", rule_id, book)
    if seat is None:
        seat = position.actor if goal.in_turn else 0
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
        tried = next(question.answers())
        unbid = not goal.bids and situation.has_yet_to_bid(position)
        bids = [0] * len(position.names)
        advice = f" Give the position its bids, such as bids={bids}." if unbid else ""
        raise InputError(
            f"This puzzle cannot be solved: nothing that {situation.name} can do meets the goal "
            f"{goal}. If {situation.name} tries to {tried.label}: {tried.reason}{advice}"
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
