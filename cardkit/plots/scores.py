"""Plots of scores: how they are distributed, and every one that a round can give."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike, NDArray

from cardkit.core.errors import InputError, quoted
from cardkit.lab.estimates import share
from cardkit.lab.score_maps import ScoreMap
from cardkit.plots.figure import GRID, INK, Plot, finish, legend, looks, read_text, start

_BINS = 22


def spread(
    scores: ArrayLike | Mapping[str, ArrayLike],
    title: str = "The spread of scores",
    label: str = "Final score",
) -> Plot:
    """A histogram, with a band for each bar's 95% interval.

    ``scores`` is an array with a row for each game, such as a simulation's ``scores``. A dict of
    up to four arrays draws them over each other.

    >>> spread([1, 2, 5, 7, 9]).alt
    'The spread of scores. Final score: the middle half runs from 2 to 7, and all from 1 to 9.'
    """
    label = read_text("label", label)
    given = scores if isinstance(scores, Mapping) and scores else {"": scores}
    series = {str(name): _read(each) for name, each in given.items()}
    edges = _edges(list(series.values()))
    plot, axes = start(title, f"{label} (bands are 95% intervals)", "Share of scores")
    entries: list[tuple[Artist, str]] = []
    said = []
    for look, (name, games) in zip(looks(len(series)), series.items(), strict=True):
        bins = np.searchsorted(edges, games, side="right") - 1
        heights = [share((bins == each).mean(axis=1)) for each in range(len(edges) - 1)]
        highs, lows = [each.high for each in heights], [each.low for each in heights]
        axes.stairs(highs, edges, baseline=lows, fill=True, color=look.colour, alpha=0.25, lw=0)
        values = [each.value for each in heights]
        line = axes.stairs(values, edges, baseline=None, color=look.colour, ls=look.dashes, lw=1.6)
        if name:
            entries.append((line, name))
        least, lower, upper, most = np.percentile(games, [0, 25, 75, 100])
        said.append(
            f"{f'{name}, {label.lower()}' if name else label}: the middle half runs from "
            f"{lower:g} to {upper:g}, and all from {least:g} to {most:g}."
        )
    axes.set_ylim(bottom=0)
    axes.locator_params(nbins=6, steps=[1, 2, 5, 10])
    axes.yaxis.set_major_formatter(lambda value, _: f"{round(100 * value, 4):zg}%")
    axes.grid(axis="y", color=GRID)
    if entries:
        legend(plot, entries)
    return finish(plot, " ".join(said))


def _read(given: Any) -> NDArray[np.float64]:
    try:
        games = np.asarray(given, dtype=np.float64)
    except (TypeError, ValueError):
        games = np.empty(0)
    if games.ndim not in (1, 2) or not games.size or not np.isfinite(games).all():
        raise InputError(f"Expected scores, such as a simulation's .scores, not {quoted(given)}.")
    return games.reshape(len(games), -1)


def _edges(series: list[NDArray[np.float64]]) -> NDArray[np.float64]:
    """Each bin holds equally many whole numbers, or some bars would be taller for no reason."""
    least, most = min(games.min() for games in series), max(games.max() for games in series)
    if all((games % 1 == 0).all() for games in series):
        width = math.ceil((most - least + 1) / _BINS)
        # If scores come in fives, bins of any other width would leave gaps.
        width = 5 * round(width / 5) if width > 3 else width
        return np.arange(least // width * width - 0.5, most + width, width)
    return np.linspace(least, np.nextafter(max(most, least + 1e-9), math.inf), _BINS + 1)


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
    note = " (grey cannot happen)" if np.isnan(points).any() else ""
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
