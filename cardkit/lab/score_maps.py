"""Every score that a round can give."""

from __future__ import annotations

from dataclasses import dataclass
from types import ModuleType
from typing import Any

from cardkit.core.descriptor import describe, rules_of
from cardkit.core.errors import InputError, unknown, whole_number
from cardkit.core.options import RuleSet
from cardkit.core.tally import Tally
from cardkit.lab.contracts import Dial, Dials


@dataclass(frozen=True, repr=False)
class ScoreMap:
    """``points[down][across]`` is a round's score, or None if that round cannot happen.

    ``across`` and ``down`` name the two axes, which both count from 0. ``marked`` is the square
    asked about, as (across, down), and ``tally`` is its sum, line by line.
    """

    across: str
    down: str
    points: tuple[tuple[int | None, ...], ...]
    marked: tuple[int, int]
    tally: Tally

    def __repr__(self) -> str:
        rows = [("", *range(len(self.points[0])))]
        rows += ((down, *row) for down, row in enumerate(self.points))
        lines = ("".join(f"{'-' if n is None else n:>5}" for n in row) for row in rows)
        return "\n".join([f"{self.across} (across) by {self.down.lower()} (down)", *lines])


def score_map(rules: RuleSet | ModuleType, **settings: int) -> ScoreMap:
    """The points for each bid and number of tricks, or for each number of cards taken and left.

    In Rage ``settings`` are ``bid``, ``tricks``, ``bonus``, ``mad``, ``challenges`` and ``cards``;
    in Own Trumps, ``taken`` and ``left``. Draw the result with ``plots.score_map``.

    >>> from cardkit import rage
    >>> score_map(rage.Rules(miss_points=0), cards=2)
    Bid (across) by tricks taken (down)
             0    1    2
        0   10    0    0
        1    1   11    1
        2    2    2   12
    """
    rule_set = rules_of(rules)
    dials = describe(rule_set).feature(Dials)
    chosen = _read(dials, rule_set, settings)
    across, down = dials.counts(rule_set, chosen)[:2]

    def total(x: int, y: int) -> int | None:
        try:
            return dials.itemise(rule_set, chosen | {across.name: x, down.name: y}).total
        except InputError:
            return None

    return ScoreMap(
        across.label,
        down.label,
        tuple(tuple(total(x, y) for x in range(across.high + 1)) for y in range(down.high + 1)),
        (chosen[across.name], chosen[down.name]),
        dials.itemise(rule_set, chosen),
    )


def _read(dials: Dials[Any, Any, Any], rules: RuleSet, given: dict[str, int]) -> dict[str, int]:
    def checked(dial: Dial) -> int:
        return whole_number(dial.name, given.get(dial.name, dial.start), dial.low, dial.high)

    # The axes come last, as their limits depend on the other counts.
    chosen = {dial.name: checked(dial) for dial in dials.counts(rules, {})[2:]}
    chosen |= {dial.name: checked(dial) for dial in dials.counts(rules, chosen)[:2]}
    chosen |= {dial.name: checked(dial) for dial in dials.values(rules)}
    for name in given.keys() - chosen.keys():
        raise unknown("setting", name, chosen)
    return chosen
