"""An average, with its 95% interval."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from cardkit.core.errors import InputError, quoted
from cardkit.core.shares import wilson

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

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

    def __contains__(self, number: float) -> bool:
        return self.low <= number <= self.high

    def __float__(self) -> float:
        return self.value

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


def estimate(values: ArrayLike) -> Estimate:
    """The average of independent results, such as one for each game, with its 95% interval.

    True and False give a share (Wilson's interval); numbers give a mean (Student's). To compare
    two sets of results from the same deals, estimate their difference.

    >>> estimate([12, 7, 15, 9, 11, 6])
    10.0 (6.5 to 13.5)
    >>> estimate([True] * 30 + [False] * 70)
    30.0% (21.9% to 39.6%)
    """
    try:
        sample = np.asarray(list(values) if isinstance(values, Iterator) else values)
    except ValueError:
        sample = np.empty(0)
    if sample.ndim > 1:
        raise InputError(
            f"estimate takes one number for each game, not a table of shape {sample.shape}. "
            "Pick a seat, as in scores[:, 0], or average them, as in scores.mean(axis=1)."
        )
    is_numbers = sample.ndim == 1 and sample.size and sample.dtype.kind in "biuf"
    if not is_numbers or not np.isfinite(sample).all():
        raise InputError(f"estimate takes a list of numbers, not {quoted(values)}.")
    value, count = float(sample.mean(dtype=np.float64)), len(sample)
    if sample.dtype == bool:
        return proportion(value, count)
    if count == 1:
        return Estimate(value, -math.inf, math.inf)
    reach = _t(count - 1) * float(sample.std(ddof=1, dtype=np.float64)) / math.sqrt(count)
    return Estimate(value, value - reach, value + reach)


def share(parts: ArrayLike) -> Estimate:
    """The average of fractions from 0 to 1, such as a player's part of each win."""
    sample = np.asarray(parts, dtype=np.float64)
    found = estimate(sample)
    if np.ptp(sample) == 0:
        # That no deal has differed yet does not show that none can.
        return proportion(found.value, len(sample))
    # Wilson's interval, which is sound near 0 and 1, for as many tries as would vary this much.
    error = (found.high - found.value) / _Z
    return proportion(found.value, found.value * (1 - found.value) / error**2)


def ratio(totals: ArrayLike, counts: ArrayLike) -> Estimate:
    """The sum of ``totals`` over the sum of ``counts``, where each game gives one of both."""
    above, below = np.asarray(totals, dtype=np.float64), np.asarray(counts, dtype=np.float64)
    value = above.sum() / below.sum()
    return estimate(value + (above - value * below) / below.mean())


def around(value: float, standard_error: float) -> Estimate:
    return Estimate(value, value - _Z * standard_error, value + _Z * standard_error)


def proportion(seen: float, count: float) -> Estimate:
    """The chance of something that happened in this fraction of so many tries."""
    return Estimate(seen, *wilson(seen, count), is_share=True)


def _t(freedom: int) -> float:
    """Student's 97.5% point, by Fisher's expansion, which saves depending on SciPy."""
    series = _Z + 2.37227 / freedom + 2.82250 / freedom**2 + 2.55585 / freedom**3
    return _SMALL_T.get(freedom, series + 1.58953 / freedom**4)
