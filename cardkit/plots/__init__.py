"""Draw what ``cardkit.lab`` finds: data in, a matplotlib Figure out.

``intervals``, ``bars``   estimates with their 95% intervals, as dots or as bars
``spread``                how scores are distributed
``score_map``             every score that a round can give

A figure shows itself in a notebook, ``figure.savefig("name.png")`` saves it, and ``figure.alt``
says in words what it shows. Nothing here touches pyplot or matplotlib's settings.
"""

from cardkit.plots.estimates import bars, intervals
from cardkit.plots.scores import score_map, spread

__all__ = ["bars", "intervals", "score_map", "spread"]
