"""``Estimate``: an average or a share found by sampling, with its 95% confidence interval."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

_Z = 1.959964
_SMALL_T = {1: 12.7062, 2: 4.3027, 3: 3.1824, 4: 2.7764}


@dataclass(frozen=True, repr=False)
class Estimate:
    """A ``value`` found by sampling. Its 95% interval runs from ``low`` to ``high``.

    If ``is_share``, all three are fractions of 1, and print as percentages.

    >>> Estimate(12.345, 11.9, 12.79)
    12.3 (11.9 to 12.8)
    >>> 12 in _
    True
    """

    value: float
    low: float
    high: float
    is_share: bool = False

    @property
    def margin(self) -> float:
        """Half the width of the interval."""
        return (self.high - self.low) / 2

    @property
    def error(self) -> float:
        """The standard error that gives an interval of this width."""
        return self.margin / _Z

    def __contains__(self, number: float) -> bool:
        return self.low <= number <= self.high

    def __float__(self) -> float:
        return float(self.value)

    def __neg__(self) -> Estimate:
        return Estimate(-self.value, -self.high, -self.low, self.is_share)

    def __format__(self, spec: str) -> str:
        """A number's format, such as ``.3f``, is used for all three. Any other is the text's."""
        if not spec.endswith(("e", "f", "g", "%")):
            return format(repr(self), spec)
        return f"{self.value:{spec}} ({self.low:{spec}} to {self.high:{spec}})"

    def __repr__(self) -> str:
        scale, sign = (100, "%") if self.is_share else (1, "")
        width = (self.high - self.low) * scale
        places = 2 if 0 < width < 0.25 else 1
        value, low, high = (
            f"{number * scale:z.{places}f}{sign}" for number in (self.value, self.low, self.high)
        )
        return f"{value} ({low} to {high})"


def around(value: float, standard_error: float) -> Estimate:
    """An average whose standard error is known."""
    return Estimate(value, value - _Z * standard_error, value + _Z * standard_error)


def total_of(parts: Iterable[Estimate]) -> Estimate:
    """The sum of independent estimates.

    >>> total_of([around(1, 0.3), around(2, 0.4)]) == around(3, 0.5)
    True
    """
    each = list(parts)
    return around(sum(part.value for part in each), math.hypot(*(part.error for part in each)))


def proportion(seen: float | Fraction, tries: float) -> Estimate:
    """The chance of something that happened in the fraction ``seen`` of so many tries.

    The interval is Wilson's, which stays sensible for few tries and near 0 or 1.

    >>> proportion(15 / 20, 20)
    75.0% (53.1% to 88.8%)
    """
    seen, pull = float(seen), _Z**2 / tries
    middle = (seen + pull / 2) / (1 + pull)
    reach = _Z * math.sqrt((seen * (1 - seen) + pull / 4) / tries) / (1 + pull)
    low, high = 0 if seen == 0 else middle - reach, 1 if seen == 1 else middle + reach
    return Estimate(seen, low, high, is_share=True)


def student(mean: float, deviation: float, count: int) -> Estimate:
    """Student's interval for the ``mean`` of a sample with this standard ``deviation``."""
    reach = _t(count - 1) * deviation / math.sqrt(count) if count > 1 else math.inf
    return Estimate(mean, mean - reach, mean + reach)


def mean_of(values: Sequence[float]) -> Estimate:
    """The average of one or more independent results.

    >>> mean_of([12, 7, 15, 9, 11, 6])
    10.0 (6.5 to 13.5)
    """
    count = len(values)
    mean = math.fsum(values) / count
    squares = math.fsum((value - mean) ** 2 for value in values)
    return student(mean, math.sqrt(squares / max(count - 1, 1)), count)


def share_of(parts: Sequence[float]) -> Estimate:
    """The average of fractions from 0 to 1, such as a player's part of each win."""
    if min(parts) == max(parts):
        # Equal results so far do not prove that there is no variation.
        return proportion(parts[0], len(parts))
    # Wilson's interval, which is sound near 0 and 1, for as many tries as would vary this much.
    found = mean_of(parts)
    return proportion(found.value, found.value * (1 - found.value) / found.error**2)


def ratio_of(totals: Sequence[float], counts: Sequence[float]) -> Estimate:
    """The sum of ``totals`` over the sum of ``counts``, where each game gives one of both."""
    return mean_of(ratio_samples(totals, counts))


def ratio_samples(totals: Sequence[float], counts: Sequence[float]) -> list[float]:
    """A number for each game, whose mean and spread are those of that ratio."""
    value, usual = math.fsum(totals) / math.fsum(counts), math.fsum(counts) / len(counts)
    pairs = zip(totals, counts, strict=True)
    return [value + (total - value * count) / usual for total, count in pairs]


def _t(freedom: int) -> float:
    """Student's 97.5% point, by Fisher's expansion, which saves depending on SciPy."""
    series = _Z + 2.37227 / freedom + 2.82250 / freedom**2 + 2.55585 / freedom**3
    return _SMALL_T.get(freedom, series + 1.58953 / freedom**4)


@dataclass(frozen=True)
class Change:
    """One measure under each rule set, and their difference game by game."""

    original: Estimate
    changed: Estimate
    difference: Estimate
