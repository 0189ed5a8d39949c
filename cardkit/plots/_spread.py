"""How scores are distributed."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from numpy.typing import ArrayLike, NDArray

from cardkit.core.errors import InputError, quoted
from cardkit.lab._estimate import share
from cardkit.plots._figure import GRID, Plot, finish, legend, looks, start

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
        entries += [(line, name)] * bool(name)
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
        # Points that come in fives make a comb of any other width.
        width = 5 * round(width / 5) if width > 3 else width
        return np.arange(least // width * width - 0.5, most + width, width)
    return np.linspace(least, np.nextafter(max(most, least + 1e-9), math.inf), _BINS + 1)
