"""The goals that ask for a number or a chance, which a function of the position works out."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from numbers import Real
from typing import Any

from cardkit.core.errors import InputError, quoted
from cardkit.core.scene import Choice, Click, Picked, Scene
from cardkit.learn.puzzles.question import Goal, Question, Reply, Steps, Verdict
from cardkit.learn.puzzles.situation import Situation, at_rest

_LONGEST = 20
_LARGEST = 10**9
_NUMBER = re.compile(r"(-?[0-9]+)/([0-9]*[1-9][0-9]*)|(-?[0-9]*\.?[0-9]+)(%?)")


class Typing(Question):
    """A question that is answered on a keypad. The one step is what was typed: "83/106"."""

    kind = "pick"

    def __init__(self, situation: Situation, value: Fraction, why: str, *, is_chance: bool) -> None:
        super().__init__(situation)
        self._value, self._why, self._is_chance = value, why, is_chance

    def scene(self, steps: Steps = (), picked: Picked = ()) -> Scene:
        scene, typed = at_rest(self.situation.scene(self.situation.position)), "".join(picked)
        if steps:
            return scene
        keys = [
            Choice(key, Click(picked=(*picked, key)[:_LONGEST]), hotkey=key)
            for key in ("1234567890/.%" if self._is_chance else "1234567890/.-")
        ]
        keys.append(Choice("Delete", Click(picked=picked[:-1]), quiet=True, hotkey="Backspace"))
        # What is no answer at all cannot be handed in, so a slip of the finger costs no first try.
        is_readable = self._read(typed) is not None
        check = Choice(
            "Check", Click(typed if is_readable else None, picked), None, not is_readable
        )
        return replace(scene, prompt=self._prompt(typed), choices=(*keys, check))

    def reply(self, steps: Steps) -> Reply:
        if not steps:
            return Reply()
        if (read := self._read(steps[0])) is None:
            raise InputError(f"{quoted(steps[0])} is not a {self._noun}.")
        (given, places), rule = read, next(iter(self.situation.teaches), None)
        rounds_to_it = places is not None and abs(given - self._value) * 2 * 10**places <= 1
        if given == self._value or (rounds_to_it and (places or 0) >= self._fewest_places):
            return Reply(Verdict(True, f"It is {self._in_words()}. {self._why}".strip(), rule))
        if rounds_to_it:
            reason = f"{steps[0]} is near, but too rough. Give a fraction, or more decimal places."
        else:
            reason = f"{steps[0]} is too {'high' if given > self._value else 'low'}."
        return Reply(Verdict(False, reason, rule), undone=True)

    def options(self, steps: Steps = ()) -> Sequence[str]:
        """The right answer and its neighbours, as there is no end to what can be typed."""
        step = Fraction(1, self._value.denominator)
        near = (self._value - step, self._value, self._value + step)
        return [str(each) for each in near if self._read(str(each))]

    def clue(self, steps: Steps = ()) -> str:
        width = Fraction(1, 4) if self._is_chance else Fraction(10)
        low = self._value // width * width
        if self._is_chance:
            low = min(low, 1 - width)
            return f"It is from {float(low):.0%} to {float(low + width):.0%}."
        return f"It is from {low} to {low + width}."

    @property
    def _noun(self) -> str:
        return "chance" if self._is_chance else "number"

    @property
    def _fewest_places(self) -> int:
        return 2 if self._is_chance else 1

    def _prompt(self, typed: str) -> str:
        if not typed:
            return f"Type the {self._noun}{', such as 3/4 or 75%' if self._is_chance else ''}."
        if self._is_chance and self._read(typed) is None and typed[-1] not in "/.":
            return f"Your answer: {typed} (a chance is at most 1, or 100%)"
        return f"Your answer: {typed}"

    def _read(self, text: str) -> tuple[Fraction, int | None] | None:
        """The number, and its decimal places unless it is a fraction."""
        if len(text) > _LONGEST or not (found := _NUMBER.fullmatch(text)):
            return None
        above, below, decimal, percent = found.groups()
        if decimal:
            value = Fraction(decimal) / (100 if percent else 1)
            places = len(decimal.partition(".")[2]) + (2 if percent else 0)
        else:
            value, places = Fraction(int(above), int(below)), None
        return None if self._is_chance and not 0 <= value <= 1 else (value, places)

    def _in_words(self) -> str:
        if self._value.denominator == 1:
            return str(self._value)
        if not self._is_chance and 1000 % self._value.denominator == 0:
            return str(float(self._value))
        rounded = f"{float(self._value):{'.0%' if self._is_chance else '.2f'}}"
        return f"{self._value}, or about {rounded}" if self._value.denominator < 10_000 else rounded


def what_number(work_out: Callable[[Any], float | Fraction], why: str = "") -> Goal:
    """Ask for the number that ``work_out(position)`` gives. ``why`` follows a right answer.

    One that is not whole may be typed as a fraction, or rounded to one decimal place or more.

    >>> from cardkit import rage
    >>> from cardkit.widgets import Puzzle
    >>> goal = what_number(lambda game: len(game.legal_moves()))
    >>> puzzle = Puzzle(rage.position(["R7 B2", "R9 B3"], bids=[1, 1]), "How many moves?", goal)
    >>> [answer.label for answer in puzzle.answers() if answer.right]
    ['2']
    """
    return _goal("what_number", "What is the number?", work_out, why, is_chance=False)


def what_chance(work_out: Callable[[Any], float | Fraction], why: str = "") -> Goal:
    """Ask for the chance, from 0 to 1, that ``work_out(position)`` gives.

    Any equal fraction is right, and so is the nearest whole percentage, or a closer decimal.
    """
    return _goal("what_chance", "What is the chance?", work_out, why, is_chance=True)


def _goal(name: str, ask: str, work_out: object, why: object, *, is_chance: bool) -> Goal:
    if not callable(work_out):
        raise InputError(f"{name} needs a function of the position, not {quoted(work_out)}.")
    if not isinstance(why, str):
        raise InputError(f"why must be text, not {quoted(why)}.")
    called = f"{name}({getattr(work_out, '__name__', 'function')})"
    question = partial(_question, called, work_out, why, is_chance=is_chance)
    return Goal(called, ask, question, bids=True, open_hands=False)


def _question(
    name: str, work_out: Callable[[Any], object], why: str, situation: Situation, *, is_chance: bool
) -> Question:
    try:
        found = work_out(situation.position)
    except Exception as error:
        raise InputError(f"The function in {name} failed: {error!r}") from error
    low, high = (0, 1) if is_chance else (-_LARGEST, _LARGEST)
    if isinstance(found, bool) or not isinstance(found, Real) or found < low or not found <= high:
        raise InputError(
            f"The function in {name} must return a number from {low:,} to {high:,}, "
            f"not {quoted(found)}."
        )
    # A float such as 83 / 106 stands for the fraction, and any answer has to fit the keypad.
    value = Fraction(float(found)).limit_denominator(10**6 if abs(float(found)) < 1000 else 100)
    return Typing(situation, value, why, is_chance=is_chance)
