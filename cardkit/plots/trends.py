"""Plots of values along a scale, such as a game's totals round by round."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import accumulate
from numbers import Real
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from cardkit.core.errors import InputError, quoted
from cardkit.core.game import Open
from cardkit.plots.estimates import by
from cardkit.plots.figure import Plot
from cardkit.plots.series import Data, Values, reach, read_data
from cardkit.plots.sketch import Default, Sketch, looks, read_text

_MOST, _MOST_MARKED = 200_000, 30


def lines(
    series: Values, title: str = "", label: str = "", across: str = "", ax: Axes | None = None
) -> Plot:
    """A line through each series, in a band for its 95% intervals if it has estimates.

    ``series`` is as for ``intervals``. Keys that are numbers are drawn to scale, and a missing
    value leaves a gap. ``label`` names the values, and ``across`` the keys.

    >>> lines({1: 0.5, 2: 0.25}, "No trump", "Chance", across="Cards").alt
    'No trump. Chance by cards. 1: 0.5. 2: 0.25.'
    """
    return _draw(read_data(series, _MOST), title, label, across, ax)


def _draw(data: Data, title: str, label: str, across: str, ax: Axes | None) -> Plot:
    label = read_text("label", label or Default(data.unit))
    across = read_text("across", across or Default(data.key_name))
    styles = looks(len(data.series), after=len(ax.lines) if isinstance(ax, Axes) else 0)
    note = " (bands are 95% intervals)" if data.has_intervals else ""
    sketch = Sketch(ax, title, type(across)(f"{across}{note}".strip()), label)
    axes = sketch.axes
    to_scale = all(isinstance(key, Real) and not isinstance(key, bool) for key in data.keys)
    places = {key: float(key) if to_scale else at for at, key in enumerate(data.keys)}
    for look, (name, found) in zip(styles, data.series.items(), strict=True):
        keys = sorted(found, key=places.__getitem__)
        at, values = [places[key] for key in keys], np.array([float(found[key]) for key in keys])
        if data.has_intervals:
            down, up = reach(found[key] for key in keys)
            axes.fill_between(at, values - down, values + up, color=look.colour, alpha=0.18, lw=0)
        marker = look.marker if len(keys) <= _MOST_MARKED else ""
        (line,) = axes.plot(at, values, color=look.colour, ls=look.dashes, marker=marker, ms=4.5)
        sketch.name(line, name)
    if not to_scale:
        sketch.name_ticks("x", data.keys)
    elif axes.get_xscale() == "linear" and all(place % 1 == 0 for place in places.values()):
        whole = MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10], min_n_ticks=1)
        axes.xaxis.set_major_locator(whole)
    sketch.scale("y", percent=data.are_shares)
    return sketch.finish(data.described(by(label, across)))


def totals(game: Open | Iterable[Mapping[str, Any]], ax: Axes | None = None) -> Plot:
    """Each player's total after each round.

    ``game`` is a game, or the rows of one: ``lab.rows(game, by="round")``, a score pad's ``rows``,
    or a DataFrame of either.

    >>> from cardkit import rage
    >>> totals(rage.position(hands=["R7", "G9"], trump="G5", bids=[0, 1]).play("R7", "G9")).alt
    'Running totals. Points by round. Ada, 0: 0. Ada, 1: 10. Ben, 0: 0. Ben, 1: 11.'
    """
    found = _of_game(game) if isinstance(game, Open) else _of_rows(game)
    times = Counter(name for _, name in found)
    series = {
        name if times[name] == 1 else f"{name} (seat {seat})": each
        for (seat, name), each in found.items()
    }
    data = read_data(series, _MOST) if series else Data({}, [])
    return _draw(data, Default("Running totals"), Default("Points"), Default("Round"), ax)


_Totals = dict[tuple[object, str], dict[Any, Any]]


def _of_game(game: Open) -> _Totals:
    found: _Totals = {}
    for seat, name in enumerate(game.names):
        points = [tallies[seat].total for tallies in game.score_sheet]
        start = game.scores[seat] - sum(points)
        found[seat, name] = dict(enumerate(accumulate(points, initial=start)))
    return found


def _of_rows(given: Any) -> _Totals:
    rows = given.to_dict("records") if hasattr(given, "columns") else given
    wanted = InputError(
        "Expected a game, or rows with a player, a round and a total, such as "
        f'lab.rows(game, by="round"), not {quoted(given)}.'
    )
    if isinstance(rows, str | Mapping) or not isinstance(rows, Iterable):
        raise wanted
    found: _Totals = {}
    for row in rows:
        if not (isinstance(row, Mapping) and row.keys() >= {"player", "round", "total"}):
            raise wanted
        player, round = str(row["player"]), row["round"]
        line = found.setdefault((row.get("seat"), player), {})
        if not isinstance(round, Real) or math.isnan(round):
            raise wanted
        if round in line:
            raise InputError(f"{player} has two totals for round {round}. Give one game's rows.")
        if round == 1 and all(isinstance(row.get(each), Real) for each in ("points", "total")):
            line.setdefault(0, row["total"] - row["points"])
        line[round] = row["total"]
    return found
