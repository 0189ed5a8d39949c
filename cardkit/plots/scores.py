"""Plots of scores: how they are distributed, and every one that a round can give."""

from __future__ import annotations

import math
from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import ArrayLike, NDArray

from cardkit.core.errors import InputError, quoted
from cardkit.lab.estimates import share
from cardkit.lab.score_maps import ScoreMap
from cardkit.plots.figure import Plot
from cardkit.plots.series import Values, read_data
from cardkit.plots.sketch import AS_TYPED, INK, Default, Sketch, looks, read_text

_BINS = 22
_SPREAD, _FINAL = Default("The spread of scores"), Default("Final score")
_ONE_ROUND = Default("Points for one round")


def spread(
    scores: ArrayLike | Mapping[str, ArrayLike],
    title: str = _SPREAD,
    label: str = _FINAL,
    *,
    ax: Axes | None = None,
) -> Plot:
    """A histogram, with a band for each bar's 95% interval.

    ``scores`` has a number or a row for each game, as a simulation's ``scores`` has. A dict of up
    to 12 of those, or a DataFrame's columns, are drawn over each other.

    >>> spread([1, 2, 5, 7, 9]).alt
    'The spread of scores. Final score: the middle half runs from 2 to 7, and all from 1 to 9.'
    """
    if label is _FINAL and isinstance(name := getattr(scores, "name", None), str):
        label = Default(name)
    label = read_text("label", label)
    given: Any = dict(scores) if isinstance(scores, Mapping) or hasattr(scores, "columns") else {}  # type: ignore[arg-type]
    if given and all(isinstance(each, Real) for each in given.values()):
        given = {"": list(given.values())}
    series = {str(name): _read(each) for name, each in (given or {"": scores}).items()}
    edges, styles = _edges(list(series.values())), looks(len(series))
    across = type(label)(f"{label} (bands are 95% intervals)")
    sketch = Sketch(ax, title, across, Default("Share of scores"))
    axes, said = sketch.axes, []
    for look, (name, games) in zip(styles, series.items(), strict=True):
        bins = np.searchsorted(edges, games, side="right") - 1
        heights = [share((bins == each).mean(axis=1)) for each in range(len(edges) - 1)]
        highs, lows = [each.high for each in heights], [each.low for each in heights]
        faint = min(0.25, 0.6 / len(series))
        axes.stairs(highs, edges, baseline=lows, fill=True, color=look.colour, alpha=faint, lw=0)
        values = [each.value for each in heights]
        line = axes.stairs(values, edges, baseline=None, color=look.colour, ls=look.dashes, lw=1.6)
        line.sticky_edges.y.append(0)
        sketch.name(line, name)
        least, lower, upper, most = np.percentile(games, [0, 25, 75, 100])
        said.append(
            f"{f'{name}, {label.lower()}' if name else label}: the middle half runs from "
            f"{lower:g} to {upper:g}, and all from {least:g} to {most:g}."
        )
    axes.update_datalim([(edges[0], 0)])
    axes.autoscale_view()
    sketch.scale("y", percent=True)
    return sketch.finish(" ".join(said))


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
_LOW_TO_HIGH = LinearSegmentedColormap.from_list("amounts", ["#fbfbf8", "#4c9fd6"])
_IMPOSSIBLE = "#d5d8dd"
_MOST_FIGURES, _MOST_ROWS = 13, 120


def score_map(
    scores: ScoreMap | Values, title: str = _ONE_ROUND, *, ax: Axes | None = None
) -> Plot:
    """The result of ``lab.score_map``: gains are blue, losses orange, and impossible rounds grey.

    Any table of numbers will do: a list of rows, a dict of rows, or a DataFrame.

    >>> from cardkit import lab, rage
    >>> score_map(lab.score_map(rage.Rules(), bid=2, tricks=2)).alt
    'Points for one round. By bid and tricks taken, from -5 to 20. The marked square scores 12.'
    """
    if not isinstance(scores, ScoreMap):
        table: Any = scores
        if hasattr(table, "columns"):
            across, up = (Default(each.name or "") for each in (table.columns, table.index))
            return heat_map(table.T, title, "", across, up, ax)
        if isinstance(table, list | tuple) or (isinstance(table, np.ndarray) and table.ndim):
            table = dict(enumerate(table[: _MOST_ROWS + 1]))
        return heat_map(table, title, "", ax=ax)
    points = np.array(scores.points, dtype=np.float64)
    note = " (grey cannot happen)" if np.isnan(points).any() else ""
    sketch = Sketch(ax, title, Default(scores.across + note), Default(scores.down), height=3.9)
    ticks = _MOST_FIGURES if _colour_in(sketch, points, "Points", about_zero=True) else 7
    for axis in (sketch.axes.xaxis, sketch.axes.yaxis):
        axis.set_major_locator(MaxNLocator(ticks, integer=True))
    corner = (scores.marked[0] - 0.5, scores.marked[1] - 0.5)
    sketch.axes.add_patch(Rectangle(corner, 1, 1, fill=False, ec=INK, lw=2.2, clip_on=False))
    return sketch.finish(
        f"By {scores.across.lower()} and {scores.down.lower()}, from {np.nanmin(points):g} to "
        f"{np.nanmax(points):g}. The marked square scores {scores.tally.total}."
    )


def heat_map(
    rows: Values, title: str, label: str, across: str = "", up: str = "", ax: Axes | None = None
) -> Plot:
    """A square for each number or estimate in ``{row: {column: value}}``. A missing one is grey."""
    data = read_data(rows, _MOST_ROWS)
    grid = np.array(
        [[float(row.get(key, math.nan)) for key in data.keys] for row in data.series.values()]
    )
    sketch = Sketch(ax, title, across, up, height=min(1.9 + 0.35 * len(grid), 3.9))
    _colour_in(sketch, grid, label, about_zero=np.nanmin(grid) < 0, percent=data.are_shares)
    sketch.name_ticks("x", data.keys)
    step = math.ceil(len(grid) / _MOST_FIGURES)
    sketch.name_ticks("y", ["" if at % step else name for at, name in enumerate(data.series)])
    extremes = f"From {np.nanmin(grid):g} to {np.nanmax(grid):g}."
    return sketch.finish(data.described(label) if grid.size <= _MOST_ROWS else extremes)


def _colour_in(
    sketch: Sketch, grid: NDArray[np.float64], label: str, about_zero: bool, percent: bool = False
) -> bool:
    """Whether the squares had room for their figures. If not, a scale goes beside them."""
    axes, largest = sketch.axes, np.nanmax(np.abs(grid)) or 1
    colours = (_LOSS_TO_GAIN if about_zero else _LOW_TO_HIGH).with_extremes(bad=_IMPOSSIBLE)
    scale = Normalize(-largest, largest) if about_zero else Normalize()
    image = axes.imshow(grid, colours, scale, aspect="auto", origin="lower", interpolation="none")
    axes.grid(False)
    if max(grid.shape) > _MOST_FIGURES:
        beside = axes.inset_axes((1.03, 0, 0.04, 1))
        bar = axes.figure.colorbar(image, beside, format=PercentFormatter(1) if percent else None)
        bar.set_label(label, **AS_TYPED)
        return False
    figures = {
        place: f"{value:.1%}" if percent else format(value, ".0f" if abs(value) > 99 else "z.3g")
        for place, value in np.ndenumerate(grid)
        if not np.isnan(value)
    }
    size = 10 if grid.shape[1] * max(map(len, figures.values())) < 36 else 7
    for (up, across), figure in figures.items():
        text = axes.text(across, up, figure, size=size, color=INK)
        text.set(ha="center", va="center_baseline", in_layout=False)
    return True
