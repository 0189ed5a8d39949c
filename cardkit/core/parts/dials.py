"""The part of a game that lets its score be explored: what can be moved, and the sum."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from cardkit.core.tally import Tally

Settings = Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Dial:
    """A whole number from ``low`` to ``high``, which stands at ``start`` until it is moved.
    ``said`` puts a setting in words, such as "a bid of 3"."""

    name: str
    label: str
    start: int
    low: int
    high: int
    said: Callable[[int], str] = str


@dataclass(frozen=True, kw_only=True)
class Dials:
    """``counts(rules, settings)`` are what happened in a round; the first two are the map's axes.
    Their limits may depend on the others' settings, where those are given.
    ``values(rules)`` are what things are worth. ``itemise(rules, settings)`` raises InputError for
    a round that cannot happen.
    """

    counts: Callable[[Any, Settings], tuple[Dial, ...]]
    values: Callable[[Any], tuple[Dial, ...]]
    itemise: Callable[[Any, Settings], Tally]
