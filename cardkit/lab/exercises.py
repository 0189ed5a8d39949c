"""Marking coding exercises: ours, and anyone's own."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

from cardkit.core.cards import Card
from cardkit.core.descriptor import Descriptor, shipped_games
from cardkit.core.errors import InputError, quoted, unknown
from cardkit.core.words import listed
from cardkit.lab.bot_packing import name_of
from cardkit.lab.contracts import Contest, Exercises, SampleCall
from cardkit.lab.sittings import BotError
from cardkit.lab.tournaments import tournament

Function = Callable[..., object]

_LONGEST_SHOWN = 400


@dataclass(frozen=True, repr=False)
class Mark:
    """True if the exercise is solved. It prints as the reason."""

    passed: bool
    reason: str

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.reason


_BLANK = Mark(False, "Not yet. It returns nothing so far: put your code in place of the dots.")


def check(
    function: Function, against: Function | None = None, cases: Iterable[object] | None = None
) -> Mark:
    """Mark an exercise: ``function`` must answer as ``against`` does, in each of the ``cases``.

    A case is a tuple of arguments, or else the one argument. Floats need only be close, and a card
    equals its notation. The result is true if the exercise is solved. If not, it describes the
    first case that goes wrong.

    >>> def tricks_off(bid, tricks):
    ...     return tricks - bid
    >>> check(tricks_off, against=lambda bid, tricks: abs(tricks - bid), cases=[(1, 2), (3, 1)])
    Not yet. Case 2 is tricks_off(3, 1). It returned -2, but the answer is 2.

    An exercise of the notebook "Write a bot" needs only the function, and is known by its name.
    """
    if not callable(function):
        raise InputError(
            f"check takes the function itself, as in check(duck), not {quoted(function)}."
        )
    name = name_of(function)
    if against is not None or cases is not None:
        return _mark(function, _own_cases(name, against, cases))
    game, exercise = _our_exercise(name)
    if isinstance(exercise, Contest):
        return _contest(function, game, exercise)
    return _mark(function, list(exercise()))


def _mark(function: Function, calls: list[SampleCall]) -> Mark:
    for call in calls:
        try:
            answer = _call(call.arguments, function)
        except Exception as error:
            return _not_yet(call.story, f"It {_raised(error)}")
        returned = f"It returned {_shown(answer)}"
        if not any(_agrees(answer, right) for right in call.accepted):
            if answer is None and all(_is_silent(function, each) for each in calls):
                return _BLANK
            right = listed(map(_shown, call.accepted), "or")
            return _not_yet(call.story, f"{returned}, but the answer is {right}.")
    if len(calls) == 1:
        return Mark(True, f"Solved. {returned}.")
    return Mark(True, f"Solved: right in all {len(calls)} cases.")


def _contest(bot: Function, game: Descriptor, contest: Contest) -> Mark:
    story = f"It played {contest.deals} deals against {contest.rival}."
    try:
        result = tournament(game.rules(), {"yours": bot, "rival": contest.rival}, contest.deals)
    except InputError as error:
        is_first_move = isinstance(error, BotError) and len(error.game.moves) < 2
        is_blank = is_first_move and "returned None" in str(error)
        return _BLANK if is_blank else _not_yet(story, f"It {_raised(error)}")
    if result.interrupted:
        raise KeyboardInterrupt
    lead = result.lead("yours", over="rival")
    told = f"Its lead over {contest.rival} is {lead} points a game."
    if lead.low > contest.margin:
        return Mark(True, f"Solved. {told}")
    return _not_yet(story, f"{told} The whole interval must be above {contest.margin}.")


def _not_yet(story: str, why: str) -> Mark:
    return Mark(False, f"Not yet. {story} {why}")


def _raised(error: Exception) -> str:
    return f"raised {type(error).__name__}: {error}"


def _is_silent(function: Function, call: SampleCall) -> bool:
    try:
        return _call(call.arguments, function) is None
    except Exception:
        return False


def _our_exercise(name: str) -> tuple[Descriptor, Callable[[], Iterable[SampleCall]] | Contest]:
    exercises = {
        name: (game, exercise)
        for game in shipped_games()
        if game.has(Exercises)
        for name, exercise in game.feature(Exercises).by_name.items()
    }
    if name not in exercises:
        hint = "For an exercise of your own, give against= and cases=."
        raise InputError(f"{unknown('exercise', name, exercises)} {hint}")
    return exercises[name]


def _own_cases(name: str, against: object, cases: object) -> list[SampleCall]:
    if not callable(against):
        raise InputError(f"against must be a function that is right, not {quoted(against)}.")
    if isinstance(cases, str | Mapping) or not isinstance(cases, Iterable):
        raise InputError(f"cases must be a list, such as [(1, 2), (0, 5)], not {quoted(cases)}.")
    made = []
    for number, case in enumerate(cases, 1):
        arguments = case if type(case) is tuple else (case,)
        story = f"Case {number} is {name}({', '.join(map(_shown, arguments))})."
        try:
            right = _call(arguments, against)
        except Exception as error:
            raise InputError(f"{story} The solution itself {_raised(error)}") from error
        made.append(SampleCall(arguments, (right,), story))
    if not made:
        raise InputError("cases is empty, so any function would pass.")
    return made


def _call(arguments: tuple[object, ...], function: Function) -> object:
    answer = function(*_fresh(arguments))
    return list(answer) if isinstance(answer, Iterator) else answer


def _fresh(value: Any) -> Any:
    """A copy of whatever a function could change, such as a list that it sorts."""
    if type(value) in (list, tuple):
        return type(value)(map(_fresh, value))
    if type(value) is dict:
        return {key: _fresh(each) for key, each in value.items()}
    return value.copy() if hasattr(type(value), "copy") else value


def _agrees(answer: Any, right: Any) -> bool:
    answer, right = _plain(answer), _plain(right)
    if isinstance(right, Card) or isinstance(answer, Card):
        # By notation, so that a card, the move that plays it and its name all count.
        return str(answer) == str(right)
    if isinstance(right, list | tuple) and isinstance(answer, list | tuple):
        return len(answer) == len(right) and all(map(_agrees, answer, right))
    if isinstance(right, Mapping) and isinstance(answer, Mapping):
        return set(answer) == set(right) and all(_agrees(answer[key], right[key]) for key in right)
    both = (answer, right)
    if all(isinstance(each, Real) for each in both) and float in map(type, both):
        return math.isclose(answer, right, abs_tol=1e-12) or all(map(math.isnan, both))
    return bool(answer == right)


def _plain(value: Any) -> Any:
    """pandas' and NumPy's values as dicts and lists, as their ``==`` is not True or False."""
    if hasattr(type(value), "to_dict"):
        return value.to_dict()
    return value.tolist() if hasattr(type(value), "tolist") else value


def _shown(value: object) -> str:
    text = " ".join(line.strip() for line in repr(_plain(value)).splitlines())
    return text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + "..."
