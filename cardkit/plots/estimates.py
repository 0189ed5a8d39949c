"""Plots of estimates with their intervals."""

from __future__ import annotations

import math
from collections.abc import Hashable, Mapping
from numbers import Real
from typing import Any, Literal

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from cardkit.core.errors import InputError, quoted
from cardkit.core.estimate import Estimate
from cardkit.plots.figure import (
    GRID,
    INK,
    SOFT,
    Plot,
    finish,
    legend,
    looks,
    read_text,
    short,
    start,
)

Estimates = Mapping[Any, Estimate] | Mapping[str, Mapping[Any, Estimate]]
_Series = dict[str, Mapping[Any, Estimate]]

_MOST = 120
_MOST_TICKS = 14


def intervals(
    estimates: Estimates,
    title: str = "Estimates",
    label: str = "",
    *,
    reference: tuple[str, float] | float | None = None,
) -> Plot:
    """A dot for each estimate, and a line for its 95% interval.

    ``estimates`` maps names to estimates, as a tournament's ``points`` and ``wins`` do. A dict of
    up to four such dicts draws them side by side. ``label`` names the axis, and ``reference`` is a
    named value to draw as a dashed line, such as ``("fair share", 1 / 4)``, or the value alone.

    >>> from cardkit import lab
    >>> intervals({"Ada": lab.estimate([4, 5, 6, 5])}, "Who scores most?", "Points").alt
    'Who scores most? Points, with 95% intervals. Ada: 5.0 (3.7 to 6.3).'
    """
    series, names = _read(estimates)
    label, reference = read_text("label", label or "") or _unit(series), _read_reference(reference)
    height = min(1.3 + len(names) * (0.17 + 0.1 * len(series)) + 0.3 * bool(reference), 12)
    plot, axes = start(title, f"{label}, with 95% intervals", height=max(height, 2.4))
    entries: list[tuple[Artist, str]] = []
    for place, (look, (name, found)) in enumerate(
        zip(looks(len(series)), series.items(), strict=True)
    ):
        rows = [names.index(key) + 0.26 * (place - (len(series) - 1) / 2) for key in found]
        values = [each.value for each in found.values()]
        axes.errorbar(values, rows, xerr=_reach(found), fmt="none", color=look.colour, capsize=3)
        (dots,) = axes.plot(values, rows, look.marker, color=look.colour, markersize=6)
        if name:
            entries.append((dots, name))
    if reference:
        entries.append((axes.axvline(reference[1], color=SOFT, ls="--", lw=1), reference[0]))
    axes.set_yticks(range(len(names)), map(short, names))
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.margins(x=0.12)
    _scale(axes, "x", series)
    if entries:
        legend(plot, entries)
    return finish(plot, _described(series, label))


def bars(
    estimates: Estimates,
    title: str = "Estimates",
    label: str = "",
    *,
    across: str = "",
    mark: tuple[str, Hashable] | Hashable | None = None,
) -> Plot:
    """A bar for each estimate, and a line for its 95% interval.

    ``estimates`` is as for ``intervals``. ``label`` names the bars' height and ``across`` their
    keys. ``mark`` is a word and the key of the bar to put it over, such as ``("best", 2)``; a
    key alone only colours its bar.

    >>> from cardkit import lab
    >>> bars({0: lab.estimate([True, False] * 50)}, "Chances", across="Tricks")
    <Plot: Chances>
    """
    series, names = _read(estimates)
    label, across = (
        read_text("label", label or "") or _unit(series),
        read_text("across", across or ""),
    )
    marked = _read_mark(mark, names)
    plot, axes = start(title, f"{across} (lines are 95% intervals)".strip(), label)
    entries: list[tuple[Artist, str]] = []
    width = 0.8 / len(series)
    for place, (look, (name, found)) in enumerate(
        zip(looks(len(series)), series.items(), strict=True)
    ):
        at = [names.index(key) + width * (place - (len(series) - 1) / 2) for key in found]
        values = [each.value for each in found.values()]
        drawn = axes.bar(at, values, width, color=look.colour, hatch=look.hatch, edgecolor="white")
        axes.errorbar(at, values, _reach(found), fmt="none", color=INK, capsize=2.5, lw=1.2)
        if name:
            entries.append((drawn[0], name))
        if marked and marked[1] in found:
            which = list(found).index(marked[1])
            drawn[which].set_facecolor("#e69f00")
            top = max(values[which] + _reach(found)[1][which], 0)
            spot = {"xytext": (0, 3), "textcoords": "offset points", "ha": "center"}
            axes.annotate(marked[0], (at[which], top), weight="bold", color=INK, **spot)  # type: ignore[arg-type]
    step = math.ceil(len(names) / _MOST_TICKS)
    axes.set_xticks(range(0, len(names), step), map(short, names[::step]))
    axes.axhline(0, color=SOFT, lw=0.8)
    axes.margins(y=0.14)
    _scale(axes, "y", series)
    if entries:
        legend(plot, entries)
    return finish(plot, _described(series, f"{label} by {across.lower()}" if across else label))


def _read(estimates: object) -> tuple[_Series, list[Any]]:
    """The series by name (a lone one is called ""), and every key in them."""

    def is_series(given: object) -> bool:
        values = given.values() if isinstance(given, Mapping) else ()
        return bool(values) and all(isinstance(each, Estimate) for each in values)

    given: Any = {"": estimates} if is_series(estimates) else estimates
    if not (isinstance(given, Mapping) and given and all(map(is_series, given.values()))):
        raise InputError(
            "Expected a dict of estimates, such as a tournament's .points or "
            f"{{'ours': lab.estimate(scores)}}, not {quoted(estimates)}."
        )
    names = list(dict.fromkeys(key for found in given.values() for key in found))
    if len(names) > _MOST:
        raise InputError(f"One plot has room for {_MOST} estimates, not {len(names)}.")
    return {str(name): found for name, found in given.items()}, names


def _read_reference(given: Any) -> tuple[str, float] | None:
    if given is None:
        return None
    is_named = isinstance(given, tuple | list) and len(given) == 2
    name, value = given if is_named else (None, given)
    if not isinstance(value, Real | Estimate) or not abs(float(value)) < math.inf:
        raise InputError(
            "reference must be a number, or a name and a number such as "
            f"('fair share', 0.25), not {quoted(given)}."
        )
    return f"{float(value):g}" if name is None else str(name), float(value)


def _read_mark(given: object, keys: list[Any]) -> tuple[str, Any] | None:
    """A (word, key) pair whose key is not among the bars marks nothing, and is no error."""
    if given is None:
        return None
    if isinstance(given, tuple | list) and len(given) == 2 and given not in keys:
        word, key = given
        if isinstance(key, Hashable):
            return str(word), key
    elif isinstance(given, Hashable) and given in keys:
        return "", given
    raise InputError(
        f"mark must be the key of a bar, or a word and a key such as ('best', {quoted(keys[0])}), "
        f"not {quoted(given)}."
    )


def _reach(found: Mapping[Any, Estimate]) -> list[list[float]]:
    """How far each interval goes down and up. One from a single game has no ends to draw."""
    sides = zip(*((e.value - e.low, e.high - e.value) for e in found.values()), strict=True)
    return [[max(far, 0) if math.isfinite(far) else math.nan for far in side] for side in sides]


def _are_shares(series: _Series) -> bool:
    return all(each.is_share for found in series.values() for each in found.values())


def _unit(series: _Series) -> str:
    return "Share" if _are_shares(series) else "Average"


def _scale(axes: Axes, along: Literal["x", "y"], series: _Series) -> None:
    axis = axes.xaxis if along == "x" else axes.yaxis
    axis.set_major_locator(MaxNLocator(5 if along == "x" else 7, steps=[1, 2, 5, 10]))
    if _are_shares(series):
        axis.set_major_formatter(lambda value, _: f"{round(100 * value, 4):zg}%")
    axes.grid(axis=along, color=GRID)


def _described(series: _Series, label: str) -> str:
    said = (
        f"{f'{name}, ' if name else ''}{key}: {each}."
        for name, found in series.items()
        for key, each in found.items()
    )
    return " ".join([f"{label}, with 95% intervals.", *said])
