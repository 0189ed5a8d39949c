"""Draw numbers, a pandas Series or what ``cardkit.lab`` finds: data in, a matplotlib Figure out.

``intervals``, ``bars``   values as dots or as bars, estimates with their 95% intervals
``lines``, ``totals``     values along a scale, and a game's running totals
``spread``                how scores are distributed
``score_map``             every score that a round can give, or any table of numbers
``sweep``                 what ``lab.sweep`` found

Each draws on ``ax``, or else makes a figure whose ``alt`` says in words what it shows.
"""

from cardkit.plots.estimates import bars, intervals
from cardkit.plots.scores import score_map, spread
from cardkit.plots.sweeps import sweep
from cardkit.plots.trends import lines, totals

__all__ = ["bars", "intervals", "lines", "score_map", "spread", "sweep", "totals"]
