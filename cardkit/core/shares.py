"""Wilson's interval as a pair of numbers."""

from cardkit.core.estimate import proportion


def wilson(seen: float, tries: float) -> tuple[float, float]:
    found = proportion(seen, tries)
    return found.low, found.high
