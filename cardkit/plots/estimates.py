"""Values side by side, as dots or as bars. An estimate has a line for its 95% interval."""

from __future__ import annotations

import math
from collections.abc import Hashable
from numbers import Real
from typing import Any

from matplotlib.axes import Axes

from cardkit.core.errors import InputError, quoted
from cardkit.core.estimate import Estimate
from cardkit.plots.figure import Plot
from cardkit.plots.series import Data, Values, reach, read_data
from cardkit.plots.sketch import AS_TYPED, MARKED, Default, Sketch, looks, read_text

_MOST = 120
_ESTIMATES = Default("Estimates")


def intervals(
    estimates: Values,
    title: str = _ESTIMATES,
    label: str = "",
    *,
    reference: tuple[str, float] | float | None = None,
    ax: Axes | None = None,
) -> Plot:
    """A dot for each value, and a line for an estimate's 95% interval.

    ``estimates`` has numbers or estimates, in a dict, a list or a Series. A dict of up to 12 of
    those, or a DataFrame, draws them side by side. ``label`` names the axis, and ``reference`` is
    a named value to draw as a dashed line, such as ``("fair share", 1 / 4)``, or the value alone.

    >>> from cardkit import lab
    >>> intervals({"Ada": lab.estimate([4, 5, 6, 5])}, "Who scores most?", "Points").alt
    'Who scores most? Points, with 95% intervals. Ada: 5.0 (3.7 to 6.3).'
    """
    data, line = read_data(estimates, _MOST), _read_reference(reference)
    label, styles = read_text("label", label or Default(data.unit)), looks(len(data.series))
    height = min(1.3 + len(data.keys) * (0.17 + 0.1 * len(styles)) + 0.3 * bool(line), 12)
    across = type(label)(f"{label}, with 95% intervals") if data.has_intervals else label
    sketch = Sketch(ax, _title(title, data), across, height=max(height, 2.4))
    axes, gap = sketch.axes, min(0.26, 0.8 / len(styles))
    for place, (look, (name, found)) in enumerate(zip(styles, data.series.items(), strict=True)):
        rows = [data.keys.index(key) + gap * (place - (len(styles) - 1) / 2) for key in found]
        values = [float(each) for each in found.values()]
        if data.has_intervals:
            far = reach(found.values())
            axes.errorbar(values, rows, xerr=far, fmt="none", color=look.colour, capsize=3)
        sketch.name(axes.plot(values, rows, look.marker, color=look.colour, ms=6)[0], name)
    if line:
        sketch.name(axes.axvline(line[1], color=sketch.ink, ls="--", lw=1), line[0])
    sketch.name_ticks("y", data.keys)
    axes.set_ylim(len(data.keys) - 0.5, -0.5)
    axes.margins(x=0.12)
    sketch.scale("x", percent=data.are_shares)
    return sketch.finish(data.described(label))


def bars(
    estimates: Values,
    title: str = _ESTIMATES,
    label: str = "",
    *,
    across: str = "",
    mark: tuple[str, Hashable] | Hashable | None = None,
    ax: Axes | None = None,
) -> Plot:
    """A bar for each value, and a line for an estimate's 95% interval.

    ``estimates`` is as for ``intervals``. ``label`` names the bars' height and ``across`` their
    keys. ``mark`` is a word and the key of the bar to put it over, such as ``("best", 2)``; a
    key alone only colours its bar.

    >>> bars({"Ada": 12, "Ben": -5}, "Round 1", "Points").alt
    'Round 1. Points. Ada: 12. Ben: -5.'
    """
    data = read_data(estimates, _MOST)
    label = read_text("label", label or Default(data.unit))
    across = read_text("across", across or Default(data.key_name))
    marked, styles = _read_mark(mark, data.keys), looks(len(data.series))
    note = " (lines are 95% intervals)" if data.has_intervals else ""
    sketch = Sketch(ax, _title(title, data), type(across)(f"{across}{note}".strip()), label)
    axes, width, tops = sketch.axes, 0.8 / len(styles), [0.0]
    for place, (look, (name, found)) in enumerate(zip(styles, data.series.items(), strict=True)):
        at = [data.keys.index(key) + width * (place - (len(styles) - 1) / 2) for key in found]
        values, far = [float(each) for each in found.values()], reach(found.values())
        drawn = axes.bar(at, values, width, color=look.colour, hatch=look.hatch, edgecolor="white")
        if data.has_intervals:
            axes.errorbar(at, values, far, fmt="none", color=sketch.ink, capsize=2.5, lw=1.2)
        which = list(found).index(marked[1]) if marked and marked[1] in found else None
        sketch.name(drawn[-1 if which == 0 else 0], name)
        if marked and which is not None:
            drawn[which].set_facecolor(MARKED)
            tops += values[which], values[which] + far[1][which]
    if marked and marked[1] in data.keys:
        spot = (data.keys.index(marked[1]), max(tops))
        word = axes.annotate(marked[0], spot, (0, 3), textcoords="offset points")
        word.set(ha="center", weight="bold", color=sketch.ink, **AS_TYPED)
    sketch.name_ticks("x", data.keys)
    axes.axhline(0, color=sketch.ink, lw=0.6)
    axes.margins(y=0.14)
    sketch.scale("y", percent=data.are_shares)
    return sketch.finish(data.described(by(label, across)))


def by(label: str, across: str) -> str:
    return f"{label or 'Values'} by {across.lower()}" if across else label


def _title(given: str, data: Data) -> str:
    """Plain numbers are not estimates."""
    return "" if given is _ESTIMATES and not data.has_intervals else given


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
