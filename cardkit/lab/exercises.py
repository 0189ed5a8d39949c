"""Marking the coding exercises."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from cardkit.core.descriptor import Descriptor, shipped_games
from cardkit.core.errors import InputError, quoted, unknown
from cardkit.core.words import listed
from cardkit.lab.bot_packing import name_of
from cardkit.lab.contracts import Contest, Exercises, SampleCall
from cardkit.lab.fixtures import BotError
from cardkit.lab.tournaments import tournament

_BLANK = "Not yet. It returns nothing so far: put your code in place of the dots."


@dataclass(frozen=True, repr=False)
class Mark:
    """True if the exercise is solved. It prints as the reason."""

    passed: bool
    reason: str

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.reason


def check(function: Callable[..., object]) -> Mark:
    """Mark one of the exercises in the notebook "Write a bot", known by the function's name.

    The result is true if it is solved. If not, it describes a case that goes wrong.

    >>> def best_bid(chances, rules):
    ...     return 0
    >>> check(best_bid)
    Not yet. The chances are ... It returned 0, but the answer is 1.
    """
    if not callable(function):
        raise InputError(
            f"check takes the function itself, as in check(duck), not {quoted(function)}."
        )
    exercises = {
        name: (game, exercise)
        for game in shipped_games()
        if game.has(Exercises)
        for name, exercise in game.feature(Exercises).by_name.items()
    }
    if (name := name_of(function)) not in exercises:
        raise unknown("exercise", name, exercises)
    game, exercise = exercises[name]
    if isinstance(exercise, Contest):
        return _contest(function, game, exercise)
    return _trials(function, exercise())


def _trials(function: Callable[..., object], trials: Iterable[SampleCall]) -> Mark:
    answers: list[tuple[SampleCall, object]] = []
    for trial in trials:
        try:
            answers.append((trial, function(*trial.arguments)))
        except Exception as error:
            return Mark(False, f"Not yet. {trial.story} It raised {type(error).__name__}: {error}")
    if all(answer is None for _, answer in answers):
        return Mark(False, _BLANK)
    for trial, answer in answers:
        # By notation, so that a card, the move that plays it and its name all count.
        if str(answer) not in (right := list(map(str, trial.accepted))):
            wrong = f"It returned {quoted(answer)}, but the answer is {listed(right, 'or')}."
            return Mark(False, f"Not yet. {trial.story} {wrong}")
    return Mark(True, f"Solved: right in all {len(answers)} cases.")


def _contest(bot: Callable[[Any], object], game: Descriptor, contest: Contest) -> Mark:
    try:
        result = tournament(game.rules(), {"yours": bot, "rival": contest.rival}, contest.deals)
    except BotError as error:
        is_blank = len(error.game.moves) < 2 and "returned None" in str(error)
        return Mark(False, _BLANK if is_blank else f"Not yet. {error}")
    lead = result.lead("yours", over="rival")
    told = f"Its lead over {contest.rival} is {lead} points a game"
    if lead.low > contest.margin:
        return Mark(True, f"Solved. {told}.")
    return Mark(False, f"Not yet. {told}. The whole interval must be above {contest.margin}.")
