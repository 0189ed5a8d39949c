"""A share that was counted, and how far chance alone may have moved it."""

from dataclasses import dataclass
from fractions import Fraction
from math import sqrt

from cardkit.draw.chart import Bar

_Z = 1.96


@dataclass(frozen=True, slots=True)
class Share:
    """``wins`` may be a fraction, as a shared win is split.

    >>> [round(end, 2) for end in Share(15, 20).interval]
    [0.53, 0.89]
    """

    wins: int | Fraction
    tries: int

    @property
    def value(self) -> float:
        return float(self.wins / self.tries)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays sensible for few tries and near 0 or 1."""
        middle = float(self.wins) + _Z**2 / 2
        reach = _Z * sqrt(self.tries * self.value * (1 - self.value) + _Z**2 / 4)
        whole = self.tries + _Z**2
        return max(0, (middle - reach) / whole), min(1, (middle + reach) / whole)

    def bar(self, exact: Fraction | None = None) -> Bar:
        return Bar(self.value, self.interval, exact)
