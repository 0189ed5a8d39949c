"""A share that was counted, and how far chance alone may have moved it."""

from dataclasses import dataclass
from fractions import Fraction

from cardkit.core.shares import wilson
from cardkit.draw.chart import Bar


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
        return wilson(self.value, self.tries)

    def bar(self, exact: Fraction | None = None) -> Bar:
        return Bar(self.value, self.interval, exact)
