"""How far chance alone may have moved a share that was counted."""

from math import sqrt

_Z = 1.959964


def wilson(seen: float, tries: float) -> tuple[float, float]:
    """Wilson's 95% interval, which stays sensible for few tries and near 0 or 1."""
    pull = _Z**2 / tries
    middle = (seen + pull / 2) / (1 + pull)
    reach = _Z * sqrt((seen * (1 - seen) + pull / 4) / tries) / (1 + pull)
    return (0 if seen == 0 else middle - reach), (1 if seen == 1 else middle + reach)
