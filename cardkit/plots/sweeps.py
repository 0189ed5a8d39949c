"""Plots of what ``lab.sweep`` found."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Rectangle

from cardkit.core.errors import InputError, quoted
from cardkit.core.estimate import Estimate
from cardkit.core.options import options
from cardkit.core.words import listed
from cardkit.lab.measures import labels
from cardkit.lab.sweeps import Sweep
from cardkit.plots.estimates import intervals
from cardkit.plots.figure import Plot
from cardkit.plots.scores import heat_map
from cardkit.plots.series import reach, read_data
from cardkit.plots.sketch import AS_TYPED, SOFT, Sketch, looks, short
from cardkit.plots.trends import lines

_USUAL = ("skill", "dull_plan", "comebacks")
_MOST_DOTS = 120
_LETTERS_IN_A_LABEL = 48


def sweep(
    found: Sweep,
    measure: str | None = None,
    against: str | None = None,
    *,
    title: str = "",
    ax: Axes | None = None,
) -> Figure:
    """A ``measure`` as a line if one option was varied, a heat map if two, and dots if none.

    ``against`` is a second measure: each rule set is then a dot. A gamed one is hatched, or a ring.
    With no ``measure``, skill, the best dull plan and comebacks are drawn, or on a heat map skill.

    >>> from cardkit import lab, rage
    >>> sweep(lab.sweep(rage, miss_points=[-5, 0], games=20), "bids_made").alt
    'Bids made by points for a missed bid, with 95% intervals. -5: ...'
    """
    if not isinstance(found, Sweep):
        raise InputError(f"Expected the result of lab.sweep, not {quoted(found)}.")
    first = next(iter(found.values()))
    words = labels(first.rules)
    names = _USUAL if measure is None else [found._read_measure(measure)]
    if against is not None:
        return _scatter(found, title, names[0], found._read_measure(against), ax)
    axes = _varied(found)
    if len(axes) > 2:
        raise InputError(
            f"This sweep varies {listed(axes)}, and a plot has room for two. "
            "Draw one measure against another, with against=, or use .rows."
        )
    gamed = [name for name, each in found.items() if each.is_gamed]
    if len(axes) == 2:
        (up, rows), (across, columns) = axes.items()
        grid: dict[Any, dict[Any, Estimate]] = {}
        for name, each in found.items():
            grid.setdefault(rows[name], {})[columns[name]] = each.measures[names[0]]
        figure = heat_map(grid, title or words[names[0]], words[names[0]], across, up, ax)
        xs, ys = list(dict.fromkeys(columns.values())), list(grid)
        corners = [(xs.index(columns[it]) - 0.5, ys.index(rows[it]) - 0.5) for it in gamed]
        boxes = [(ax or figure.axes[0]).add_patch(Rectangle(each, 1, 1)) for each in corners]
        return _hatched(figure, boxes, gamed)
    by_name: dict[str, Any] = {name: name for name in found}
    across, keys = next(iter(axes.items()), ("", by_name))
    series = {
        words[name] * (len(names) > 1): {keys[row]: found[row].measures[name] for row in found}
        for name in names
    }
    label = words[names[0]] if len(names) == 1 else "Share of games"
    if all(type(key) is int for key in keys.values()):
        figure = lines(series, title, label, across, ax)
        half = min((b - a for a, b in pairwise(sorted(keys.values()))), default=1) / 2
        span: Callable[[float, float], Patch] = (ax or figure.axes[0]).axvspan
        places = keys
    else:
        figure, half = intervals(series, title, label, ax=ax), 0.5
        span, places = (ax or figure.axes[0]).axhspan, {it: at for at, it in enumerate(found)}
    return _hatched(figure, [span(places[it] - half, places[it] + half) for it in gamed], gamed)


def _hatched(figure: Figure, boxes: Sequence[Patch], gamed: Sequence[str]) -> Figure:
    """Hatch the box of each gamed rule set, and say what that means."""
    for box in boxes:
        box.set(fill=False, hatch="//", edgecolor=SOFT, linewidth=0, alpha=0.35)
    if boxes and isinstance(axes := boxes[0].axes, Axes):
        axes.xaxis.label.set_text(f"{axes.get_xlabel()}\nHatched rule sets are gamed.".strip())
        if isinstance(figure, Plot):
            figure.alt += f" Gamed: {'; '.join(gamed)}."
    return figure


def _scatter(found: Sweep, title: str, up: str, across: str, ax: Axes | None) -> Figure:
    """A dot for each rule set, with its intervals. It is named by the values that were varied."""
    words = labels(next(iter(found.values())).rules)
    xs, ys = ({name: it.measures[each] for name, it in found.items()} for each in (across, up))
    percent = [read_data(each, _MOST_DOTS).are_shares for each in (xs, ys)]
    sketch = Sketch(ax, title, f"{words[across]} (lines are 95% intervals)", words[up], height=3.9)
    axes, (sound, gamed) = sketch.axes, looks(2)
    varied = _varied(found)
    if varied.keys() - {"Rules"}:
        key = textwrap.fill(", ".join(varied).lower(), _LETTERS_IN_A_LABEL)
        axes.xaxis.label.set_text(f"{axes.get_xlabel()}\nBeside each dot:\n{key}")
    middle = (min(map(float, xs.values())) + max(map(float, xs.values()))) / 2
    said, rings = [f"{words[up]} against {words[across].lower()}."], []
    for name, each in found.items():
        x, y, colour = xs[name], ys[name], (gamed if each.is_gamed else sound).colour
        spot, side = (x.value, y.value), -1 if x.value > middle else 1
        axes.errorbar(*spot, reach([y]), reach([x]), fmt="none", color=colour, alpha=0.35, lw=1)
        dot = axes.plot(*spot, "o", color=colour, mfc="white" if each.is_gamed else colour)
        rings += dot if each.is_gamed else []
        values = ", ".join(str(axis[name]) for axis in varied.values()) or name
        text = axes.annotate(short(values), spot, (5 * side, 4), textcoords="offset points")
        text.set(ha="left" if side > 0 else "right", size=8.5, color=sketch.ink, **AS_TYPED)
        said.append(f"{name}: {y} against {x}.")
    if rings:
        sketch.name(rings[0], "gamed")
    axes.margins(0.1)
    sketch.scale("x", percent=percent[0])
    sketch.scale("y", percent=percent[1])
    return sketch.finish(" ".join(said))


def _varied(found: Sweep) -> dict[str, dict[str, Any]]:
    """For each thing that was given more than one value, by its label: each rule set's value."""
    entries = {name: found._entries[name] for name in found}
    first = next(iter(entries.values()))
    words = {each.name: each.label for each in options(first.setting.rules)}
    axes = {"Rules": {name: entry.base for name, entry in entries.items()}}
    for option in first.options:
        values = {name: entry.options[option] for name, entry in entries.items()}
        axes[words.get(option, "Players")] = {
            name: "usual" if value == "" else value for name, value in values.items()
        }
    return {label: values for label, values in axes.items() if len(set(values.values())) > 1}
