"""Bar, line and grid charts in plain SVG, for pages that have no matplotlib.

Places across a chart are percentages, so that it stretches from a phone to a projector while its
text keeps its size. No series depends on colour alone.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from markupsafe import Markup

from cardkit.core.estimate import Estimate
from cardkit.draw.pages import Page
from cardkit.draw.prose import sentences
from cardkit.draw.stills import image

Number = float | Fraction

_SHORT_LABEL = 3
"""Labels no longer than this stand beside their bars, and not above them."""

_MOST_FIGURES = 13
"""A grid with more squares than this either way has no room for figures in them."""


@dataclass(frozen=True, slots=True)
class Bar:
    """An ``interval`` is drawn as whiskers and ``exact`` as a diamond. ``text`` replaces the
    figure that is written beside the bar, and a ``marked`` bar stands out."""

    value: Number
    interval: tuple[Number, Number] | None = None
    exact: Number | None = None
    text: str = ""
    marked: bool = False

    @classmethod
    def of(
        cls, estimate: Estimate, exact: Number | None = None, text: str = "", marked: bool = False
    ) -> "Bar":
        return cls(estimate.value, (estimate.low, estimate.high), exact, text, marked)


@dataclass(frozen=True, slots=True)
class Point:
    """A place on a line chart to ring. ``label`` is a character or two, such as "1"."""

    x: Number
    y: Number
    label: str = ""


@dataclass(frozen=True, slots=True)
class Axis:
    """Round numbers that cover some values.

    >>> Axis.covering([-3, 41]).ticks
    (-20, 0, 20, 40, 60)
    """

    ticks: tuple[float, ...]

    @classmethod
    def covering(cls, values: Sequence[Number], steps: int = 4, base: Number = 0) -> "Axis":
        low, high = float(min([base, *values])), float(max([base, *values]))
        if low == high:
            return cls((low, low + 1))
        rough = (high - low) / steps
        power = 10 ** math.floor(math.log10(rough))
        step = next(power * each for each in (1, 2, 5, 10) if power * each >= rough)
        first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
        return cls(tuple(round(step * each, 12) for each in range(first, last + 1)))

    def at(self, value: Number) -> float:
        """How far along ``value`` lies, from 0 to 100."""
        return round(100 * (float(value) - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]), 2)


_SHARES = Axis((0, 0.25, 0.5, 0.75, 1))


@dataclass(frozen=True, kw_only=True)
class Chart:
    """``alt`` gives every figure in words, and ``unit`` is written under the plot.

    The key names the ``series``, and the whiskers and the diamond if they have a name here.
    """

    kind: ClassVar[str]
    title: str
    alt: str
    unit: str
    series: Sequence[str] = ()
    interval: str = ""
    exact: str = ""
    percent: bool = False

    def html(self) -> Markup:
        """For a template. It follows the light or dark theme."""
        return _InPage(self).html

    def still(self, width: int = 640) -> Markup:
        """An ``<img>``, for a saved notebook. The narrower it is, the less a phone shrinks it."""
        return image(_Still(self, width).html, self.alt)

    def figure(self, value: Number) -> str:
        return figure(value, self.percent)


@dataclass(frozen=True, kw_only=True)
class _Bars(Chart):
    kind = "bars"
    rows: Mapping[str, Sequence[Bar]]
    axis: Axis
    base: Number

    @property
    def beside(self) -> bool:
        return max(map(len, self.rows), default=0) <= _SHORT_LABEL

    def tick(self, value: float) -> str:
        return f"{100 * value:.3g}%" if self.percent else figure(value)


@dataclass(frozen=True, kw_only=True)
class _Lines(Chart):
    """Only one in ``every`` of the ``steps`` is labelled."""

    kind = "lines"
    lines: Mapping[str, Sequence[Number]]
    axis: Axis
    steps: Axis
    every: int
    points: Sequence[Point]
    bold: str


@dataclass(frozen=True, kw_only=True)
class _Grid(Chart):
    """``reach`` gets the deepest colour. ``size`` is the figures' font size, or 0 for no figures,
    and ``tall`` is a square's height. Only one row or column in ``every`` is labelled."""

    kind = "grid"
    squares: Sequence[Sequence[int | None]]
    up: str
    marked: tuple[int, int]
    reach: int
    size: int
    tall: int
    every: int


class _InPage(Page, template="chart.html"):
    chart: Chart


class _Still(Page, template="chart.svg"):
    chart: Chart
    width: int


def figure(value: Number, percent: bool = False) -> str:
    """
    >>> figure(2.26), figure(Fraction(1, 3), percent=True), figure(-0.001)
    ('2.3', '33%', '0')
    """
    if percent:
        return f"{round(100 * value)}%"
    # Adding 0 turns -0.0 into 0.0.
    return f"{round(float(value), 2 if -1 < value < 1 else 1) + 0:.10g}"


def bar_chart(
    title: str,
    groups: Mapping[str, Bar | Number | Sequence[Bar | Number]],
    *,
    series: Sequence[str] = (),
    unit: str = "",
    percent: bool = False,
    interval: str = "95% interval",
    exact: str = "exact",
    covering: Sequence[Number] = (),
    base: Number = 0,
) -> Chart:
    """Level bars: for each group one bar, or one for each of ``series``.

    With ``percent`` the values are shares, and the axis runs from 0 to 100%. ``interval`` and
    ``exact`` are what the key calls the whiskers and the diamond. The axis also takes in
    ``covering``, which keeps it still while the bars change. Bars grow from ``base``, such as a
    fair share. With ``covering`` or ``base``, an axis of shares runs only as far as it has to.

    >>> bar_chart("Bids made", {"Ada": Bar(0.4, (0.3, 0.5))}, percent=True).alt
    'Bids made. Ada: 40% (30% to 50%).'
    """
    rows = {
        label: [
            bar if isinstance(bar, Bar) else Bar(bar)
            for bar in (given if isinstance(given, Sequence) else [given])
        ]
        for label, given in groups.items()
    }
    bars = [bar for row in rows.values() for bar in row]
    reach = [end for bar in bars for end in (bar.value, bar.exact or base, *(bar.interval or ()))]
    is_whole = percent and not covering and not base
    axis = _SHARES if is_whole else Axis.covering([*reach, *covering], base=base)
    said = [
        f"{label}: "
        + ", ".join(
            f"{name} {_said(bar, percent, exact)}".strip()
            for name, bar in zip(series or [""], row, strict=True)
        )
        for label, row in rows.items()
    ]
    return _Bars(
        title=title,
        alt=sentences(title, unit, *said),
        unit=unit,
        series=series,
        interval=interval if any(bar.interval for bar in bars) else "",
        exact=exact if any(bar.exact is not None for bar in bars) else "",
        percent=percent,
        rows=rows,
        axis=axis,
        base=base,
    )


def line_chart(
    title: str,
    lines: Mapping[str, Sequence[Number]],
    *,
    across: str = "Round",
    first: int = 0,
    points: Sequence[Point] = (),
    bold: str = "",
    step: int = 1,
    percent: bool = False,
) -> Chart:
    """A line for each name, whose values stand at ``first``, ``first + step`` and so on.

    The line called ``bold`` is drawn heavier, and ``points`` are ringed. With ``percent`` the
    values are shares.

    >>> line_chart("Scores", {"Ada": [0, 11, 6]}).alt
    'Scores. Round 0 to 2. Ada: 0, 11, 6.'
    """
    last = first + step * (max([2, *map(len, lines.values())]) - 1)
    values = [value for line in lines.values() for value in line]
    said = (
        f"{name}: {', '.join(figure(v, percent) for v in line)}" for name, line in lines.items()
    )
    return _Lines(
        title=title,
        alt=sentences(title, f"{across} {first} to {last}", *said),
        unit=across,
        series=list(lines),
        percent=percent,
        lines=lines,
        axis=_SHARES if percent else Axis.covering([*values, *(each.y for each in points)], 5),
        steps=Axis(tuple(range(first, last + 1, step))),
        every=math.ceil((last - first) / step / 10),
        points=points,
        bold=bold,
    )


def grid_chart(
    title: str,
    squares: Sequence[Sequence[int | None]],
    *,
    across: str,
    up: str,
    marked: tuple[int, int],
) -> Chart:
    """A heat map of ``squares[y][x]``: gains are blue, losses orange, and None is left blank.

    >>> grid_chart("Points", [[10, -5], [-4, None]], across="Bid", up="Tricks", marked=(0, 1)).alt
    'Points. By bid and tricks, from -5 to 10. The outlined square has -4.'
    """
    every = [value for row in squares for value in row if value is not None]
    wide, high = len(squares[0]), len(squares)
    has_figures = max(wide, high) <= _MOST_FIGURES
    reach = max(1, *map(abs, every))
    about = f"By {across.lower()} and {up.lower()}, from {min(every)} to {max(every)}"
    outlined = f"The outlined square has {squares[marked[1]][marked[0]]}"
    return _Grid(
        title=title,
        alt=sentences(title, about, outlined),
        unit=across,
        squares=squares,
        up=up,
        marked=marked,
        reach=reach,
        size=0 if not has_figures else 12 if reach < 100 else 9,
        tall=26 if has_figures else max(3, 260 // high),
        every=1 if has_figures else 5 * math.ceil(max(wide, high) / 50),
    )


def _said(bar: Bar, percent: bool, exact: str) -> str:
    words = bar.text or figure(bar.value, percent)
    if bar.interval:
        words += f" ({' to '.join(figure(end, percent) for end in bar.interval)})"
    return words if bar.exact is None else f"{words}, {exact} {figure(bar.exact, percent)}"
