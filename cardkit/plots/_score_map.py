"""Every score that a round can give, as a coloured grid."""

from __future__ import annotations

import numpy as np
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from cardkit.core.errors import InputError, quoted
from cardkit.lab._score_map import ScoreMap
from cardkit.plots._figure import INK, Plot, finish, start

# Orange against blue, and pale enough at both ends for dark figures.
_LOSS_TO_GAIN = LinearSegmentedColormap.from_list("points", ["#e8873a", "#fbfbf8", "#4c9fd6"])
_IMPOSSIBLE = "#d5d8dd"
_MOST_FIGURES = 13


def score_map(scores: ScoreMap, title: str = "Points for one round") -> Plot:
    """The result of ``lab.score_map``: gains are blue, losses orange, and impossible rounds grey.

    >>> from cardkit import lab, rage
    >>> score_map(lab.score_map(rage.Rules(), bid=2, tricks=2)).alt
    'Points for one round. By bid and tricks taken, from -5 to 20. The marked square scores 12.'
    """
    if not isinstance(scores, ScoreMap):
        raise InputError(f"Expected the result of lab.score_map(rules), not {quoted(scores)}.")
    points = np.array(scores.points, dtype=np.float64)
    least, most = int(np.nanmin(points)), int(np.nanmax(points))
    reach = max(-least, most, 1)
    note = " (grey cannot happen)" * bool(np.isnan(points).any())
    plot, axes = start(title, scores.across + note, scores.down, height=3.9)
    colours = _LOSS_TO_GAIN.with_extremes(bad=_IMPOSSIBLE)
    image = axes.imshow(
        points,
        colours,
        Normalize(-reach, reach),
        aspect="auto",
        origin="lower",
        interpolation="none",
    )
    has_figures = max(points.shape) <= _MOST_FIGURES
    if has_figures:
        size = 10 if reach < 100 else 7
        for (down, across), value in np.ndenumerate(points):
            if not np.isnan(value):
                text = axes.text(across, down, f"{value:.0f}", size=size, color=INK)
                text.set(ha="center", va="center_baseline", in_layout=False)
    else:
        plot.colorbar(image, label="Points", ticks=MaxNLocator(6, integer=True))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(_MOST_FIGURES if has_figures else 7, integer=True))
    across, down = scores.marked
    axes.add_patch(
        Rectangle((across - 0.5, down - 0.5), 1, 1, fill=False, ec=INK, lw=2.2, clip_on=False)
    )
    axes.spines["bottom"].set_visible(False)
    return finish(
        plot,
        f"By {scores.across.lower()} and {scores.down.lower()}, from {least} to {most}. "
        f"The marked square scores {scores.tally.total}.",
    )
