"""The two errors that cardkit raises, and the checks that word them."""

from __future__ import annotations

import difflib
import operator
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from cardkit.core.rule import Refusal
from cardkit.core.words import listed

_LONGEST_QUOTE = 60
_SLICED = (str, bytes, list, tuple)


class InputError(ValueError):
    """Something given to cardkit cannot be understood, or is impossible."""


class IllegalMove(ValueError):
    """A move that the rules refuse. ``refusal`` says which rule, and why."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal


def quoted(value: object) -> str:
    """A user's value as an error shows it, cut short if it is long."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    try:
        text = repr(value[:_LONGEST_QUOTE] if type(value) in _SLICED else value)  # type: ignore[index]
    except (ValueError, RecursionError):  # It holds a huge number, or is nested very deep.
        return f"a huge {type(value).__name__}"
    if "\n" in text:
        return f"a {type(value).__name__}"
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 3] + "..."


def unknown(what: str, given: object, choices: Iterable[str]) -> InputError:
    """The error for a name that is not among ``choices``, with the nearest one.

    >>> print(unknown("bot", "stedy", ["random", "steady"]))
    There is no bot 'stedy'. Did you mean 'steady'? The choices are 'random' and 'steady'.
    """
    names = list(choices)
    typed = given[:_LONGEST_QUOTE].lower() if isinstance(given, str) else ""
    near = difflib.get_close_matches(typed, names, n=1, cutoff=0.5)
    guess = f" Did you mean {near[0]!r}?" if near else ""
    return InputError(
        f"There is no {what} {quoted(given)}.{guess} The choices are {listed(map(repr, names))}."
    )


def whole_number(what: str, given: Any, low: int, high: int) -> int:
    """``given`` as an int from ``low`` to ``high``, or an error that names the nearest."""
    try:
        number = None if isinstance(given, bool) else operator.index(given)
    except TypeError:
        number = None
    if number is not None and low <= number <= high:
        return number
    wanted = f"{what} must be a whole number from {low} to {high}, not {quoted(given)}."
    nearest = "" if number is None else f" The nearest is {min(max(number, low), high)}."
    raise InputError(wanted + nearest)


def read_switch(name: str, given: object) -> bool:
    if not isinstance(given, bool):
        raise InputError(f"{name} must be True or False, not {quoted(given)}.")
    return given


@contextmanager
def about(preface: str) -> Iterator[None]:
    """Put ``preface`` before any InputError raised inside, to say where it arose."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{preface} {error}") from None
