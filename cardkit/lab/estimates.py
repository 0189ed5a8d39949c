"""Estimates from NumPy arrays, and from whatever an explorer passes to ``lab.estimate``."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from cardkit.core.errors import InputError, quoted
from cardkit.core.estimate import Estimate, proportion, share_of, student

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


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
    deviation = float(sample.std(ddof=1, dtype=np.float64)) if count > 1 else 0
    return student(value, deviation, count)


def share(parts: ArrayLike) -> Estimate:
    """The average of fractions from 0 to 1, such as a player's part of each win."""
    return share_of(np.asarray(parts, dtype=np.float64).tolist())
