"""``Sketch``: a plot in the making, on a user's axes or our own, and the look that plots share."""

import math
import textwrap
from collections.abc import Sequence
from numbers import Real
from typing import Any, Literal, NamedTuple, cast

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from cardkit.core.errors import InputError, quoted
from cardkit.plots.figure import Plot, new_figure, show_once

INK, SOFT, GRID, MARKED = "#1d2433", "#515b6e", "#e3e7ec", "#e69f00"
AS_TYPED: dict[str, Any] = {"parse_math": False, "usetex": False}
"""For a user's words: matplotlib would read ``$x$`` as mathematics."""

_MOST_TICKS = 14
_LETTERS_ACROSS = 44


class Look(NamedTuple):
    """A series differs from the others in shape as well as in colour."""

    colour: str
    marker: str
    dashes: Any
    hatch: str


# Okabe and Ito's colours and five of Tol's, which stay apart under common colour blindness.
LOOKS = (
    Look("#0072b2", "o", "-", ""),
    Look("#d55e00", "s", "--", "///"),
    Look("#009e73", "^", ":", "..."),
    Look("#cc79a7", "D", "-.", "xxx"),
    Look("#777777", "v", (0, (7, 2)), "\\\\\\"),
    Look("#56b4e9", "P", (0, (3, 1, 1, 1, 1, 1)), "---"),
    Look("#882255", "X", (0, (2, 2)), "|||"),
    Look("#999933", "*", (0, (7, 1, 2, 1)), "++"),
    Look("#332288", "<", (0, (1, 3)), "oo"),
    Look("#e69f00", ">", (0, (4, 4)), "**"),
    Look("#44aa99", "h", (0, (5, 1, 1, 1, 1, 1, 1, 1)), "/"),
    Look("#aa4499", "d", (0, (10, 4)), "O"),
)


class Default(str):
    """Words that the caller did not choose. They never replace any that the axes have."""

    __slots__ = ()


def read_text(what: str, given: object) -> str:
    """A title or a label, checked before matplotlib meets it."""
    if not isinstance(given, str | Real):
        raise InputError(f"{what} must be text, not {quoted(given)}.")
    return given if isinstance(given, str) else str(given)


def looks(series: int, after: int = 0) -> Sequence[Look]:
    if series > len(LOOKS):
        raise InputError(
            f"One plot can tell {len(LOOKS)} series apart, not {series}. "
            "Share them among several, with plt.subplots and ax=."
        )
    return [LOOKS[(after + each) % len(LOOKS)] for each in range(series)]


def short(name: object) -> str:
    text = str(name)
    return text if len(text) <= 24 else text[:23] + "…"


class Sketch:
    """Our own figure gets our look. A user's ``ax`` keeps its style, as does its figure.

    Check all else before making one, so that an error leaves no empty figure behind.
    """

    def __init__(
        self, ax: Axes | None, title: str, across: str, up: str = "", height: float = 3.1
    ) -> None:
        if not isinstance(ax, Axes | None):
            raise InputError(
                "ax must be one matplotlib Axes, as from fig, ax = plt.subplots(), "
                f"not {quoted(ax)}."
            )
        self._title = read_text("title", title)
        self._plot = None
        if ax is None:
            self._plot = new_figure(height)
            ax = self._plot.add_subplot(facecolor="white", axisbelow=True)
            if self._title:
                heading = textwrap.fill(self._title, _LETTERS_ACROSS)
                self._plot.suptitle(heading, size=11.5, weight="bold", color=INK, **AS_TYPED)
            ax.xaxis.label.set(size=10.5, color=INK)
            ax.yaxis.label.set(size=10.5, color=INK)
            ax.tick_params(labelsize=10, colors=INK, length=0)
            ax.spines[["top", "right", "left"]].set_visible(False)
            ax.spines["bottom"].set_color(SOFT)
        elif _replaces(self._title, ax.get_title()):
            ax.title.set(text=textwrap.fill(self._title, _LETTERS_ACROSS), **AS_TYPED)
        for axis, words, width in ((ax.xaxis, across, 52), (ax.yaxis, up, 30)):
            if _replaces(words, axis.get_label_text()):
                axis.set_label_text(textwrap.fill(words, width), **AS_TYPED)
        self.axes = ax
        self.ink = ax.xaxis.label.get_color()
        self._earlier = list(zip(*ax.get_legend_handles_labels(), strict=True))
        self._entries: list[tuple[Artist, str]] = []

    def name(self, artist: Artist, words: str) -> None:
        """Put it in the legend, if there are any words."""
        if words:
            artist.set_label(words)
            self._entries.append((artist, words))

    def name_ticks(self, along: Literal["x", "y"], keys: Sequence[object]) -> None:
        """Write the keys at 0, 1, 2... Across, they slant or thin out to fit."""
        step = math.ceil(len(keys) / _MOST_TICKS) if along == "x" else 1
        names = [short(key) for key in keys[::step]]
        getattr(self.axes, f"{along}axis").set_ticks(range(0, len(keys), step), names)
        room = self.axes.bbox.width / self.axes.figure.dpi * 12
        is_crowded = along == "x" and len(names) * max(map(len, names)) > room
        for axes in getattr(self.axes, f"get_shared_{along}_axes")().get_siblings(self.axes):
            for tick in getattr(axes, f"{along}axis").get_major_ticks():
                tick.label1.set(**AS_TYPED)
                tick.label2.set(**AS_TYPED)
                if is_crowded:
                    tick.label1.set(rotation=35, ha="right", rotation_mode="anchor")

    def scale(self, along: Literal["x", "y"], *, percent: bool = False) -> None:
        """The axis that values are read from."""
        axis = self.axes.xaxis if along == "x" else self.axes.yaxis
        if percent:
            axis.set_major_formatter(_percent)
        if self._plot:
            axis.set_major_locator(MaxNLocator(5 if along == "x" else 7, steps=[1, 2, 5, 10]))
            self.axes.grid(axis=along, color=GRID)

    def finish(self, description: str) -> Plot:
        if self._entries:
            self._legend([*self._earlier, *self._entries])
        if self._plot:
            title = self._plot.title = str(self._title)
            stop = "." if title and not title.endswith("?") else ""
            self._plot.alt = f"{title.rstrip('.')}{stop} {description}".strip()
        figure = self.axes.figure.figure  # The first may be a subfigure.
        show_once(figure)
        return cast(Plot, figure)  # Or the user's own Figure, which has no ``alt``.

    def _legend(self, entries: Sequence[tuple[Artist, str]]) -> None:
        # The words go in afterwards, as matplotlib drops a label that starts with "_".
        artists, blanks = [artist for artist, _ in entries], ["."] * len(entries)
        if self._plot:
            columns = max(_LETTERS_ACROSS // (max(len(short(w)) for _, w in entries) + 4), 2)
            rows = math.ceil(len(entries) / columns)
            self._plot.set_figheight(self._plot.get_figheight() + 0.2 * (rows - 1))
            box = self._plot.legend(
                artists,
                blanks,
                loc="outside lower center",
                ncols=min(columns, 4),
                frameon=False,
                fontsize=10,
                labelcolor=INK,
                columnspacing=1.2,
            )
        else:
            many: dict[str, Any] = {"ncols": 2, "fontsize": "x-small"} if len(entries) > 4 else {}
            box = self.axes.legend(artists, blanks, **many)
        for text, (_, words) in zip(box.get_texts(), entries, strict=True):
            text.set(text=short(words), **AS_TYPED)


def _replaces(words: str, old: str) -> bool:
    return bool(words) and not (old and isinstance(words, Default))


def _percent(value: float, _place: object) -> str:
    return f"{round(100 * value, 4):zg}%"
