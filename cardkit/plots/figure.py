"""The figure that every plot is drawn on, and the look that they share."""

import base64
import io
import textwrap
import warnings
from collections.abc import Sequence
from numbers import Real
from typing import Any, NamedTuple

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from PIL import Image

from cardkit.core.errors import InputError, quoted
from cardkit.draw.pages import Page

INK, SOFT, GRID = "#1d2433", "#515b6e", "#e3e7ec"
SHARPNESS = 1.5
"""Pixels in a picture for each pixel that it takes up on a page."""

_WIDTH, _DPI = 4.5, 96
_COLOURS_KEPT = 128


class Look(NamedTuple):
    """A series differs from the others in shape as well as in colour."""

    colour: str
    marker: str
    dashes: str
    hatch: str


# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
LOOKS = (
    Look("#0072b2", "o", "-", ""),
    Look("#d55e00", "s", "--", "///"),
    Look("#009e73", "^", ":", "..."),
    Look("#cc79a7", "D", "-.", "xxx"),
)


class _Png(Page, template="plots/plot.html"):
    data: str
    width: int
    alt: str


class Plot(Figure):
    """A Figure that shows itself in a notebook without pyplot. ``alt`` describes it in words."""

    title = ""
    alt = ""

    def __repr__(self) -> str:
        return f"<Plot: {self.title}>"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        data, metadata = bundle(picture(self), repr(self), self.alt)
        # JupyterLab drops the alt text of a bare PNG, and keeps that of one in HTML.
        page = _Png(data["image/png"], metadata["image/png"]["width"], self.alt)
        return data | {"text/html": str(page.html)}, metadata

    def show(self, warn: bool = True) -> None:
        """Show it from anywhere in a notebook's cell. As the last line, it shows itself."""
        from IPython.display import display

        display(self)  # type: ignore[no-untyped-call]


def read_text(what: str, given: object) -> str:
    """A title or a label, checked before matplotlib meets it."""
    if not isinstance(given, str | Real):
        raise InputError(f"{what} must be text, not {quoted(given)}.")
    return str(given)


def start(title: str, across: str, up: str = "", height: float = 3.1) -> tuple[Plot, Axes]:
    plot = Plot(figsize=(_WIDTH, height), dpi=_DPI * SHARPNESS, layout="constrained")
    plot.title = read_text("title", title)
    plot.set_facecolor("white")
    plot.suptitle(textwrap.fill(str(title), 44), size=11.5, weight="bold", color=INK)
    axes = plot.add_subplot(facecolor="white", axisbelow=True)
    axes.set_xlabel(textwrap.fill(str(across), 52), size=10.5, color=INK)
    axes.set_ylabel(textwrap.fill(str(up), 30), size=10.5, color=INK)
    axes.tick_params(labelsize=10, colors=INK, length=0)
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.spines["bottom"].set_color(SOFT)
    return plot, axes


def legend(plot: Plot, entries: Sequence[tuple[Artist, str]]) -> None:
    # The words go in afterwards, as matplotlib drops a label that starts with "_".
    box = plot.legend(
        [artist for artist, _ in entries],
        ["."] * len(entries),
        loc="outside lower center",
        ncols=3 if sum(len(words) for _, words in entries) < 34 else 2,
        frameon=False,
        fontsize=10,
        labelcolor=INK,
        columnspacing=1.2,
    )
    for text, (_, words) in zip(box.get_texts(), entries, strict=True):
        text.set_text(short(words))


def looks(series: int) -> Sequence[Look]:
    if series > len(LOOKS):
        raise InputError(f"One plot can tell {len(LOOKS)} series apart, not {series}.")
    return LOOKS[:series]


def short(name: object) -> str:
    text = str(name)
    return text if len(text) <= 24 else text[:23] + "…"


def finish(plot: Plot, description: str) -> Plot:
    """Keep every word as it was typed: matplotlib would read ``$x$`` as mathematics."""
    for text in plot.findobj(Text):
        text.set(parse_math=False, usetex=False)
    plot.alt = f"{plot.title.rstrip('.')}{'' if plot.title.endswith('?') else '.'} {description}"
    return plot


def picture(figure: Figure) -> Image.Image:
    canvas = FigureCanvasAgg(figure)
    with warnings.catch_warnings():
        # A name in a script that the font lacks still reads rightly in the alt text.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        canvas.draw()  # type: ignore[no-untyped-call]
    size = canvas.get_width_height(physical=True)
    return Image.frombytes("RGBA", size, bytes(canvas.buffer_rgba())).convert("RGB")  # type: ignore[no-untyped-call]


def png(image: Image.Image) -> str:
    """In base 64. A palette makes it a third of the size, and notebooks keep their pictures."""
    file = io.BytesIO()
    image.quantize(_COLOURS_KEPT, Image.Quantize.FASTOCTREE).save(file, "png")
    return base64.b64encode(file.getvalue()).decode()


def bundle(image: Image.Image, text: str, alt: str) -> tuple[dict[str, str], dict[str, Any]]:
    """A picture as a notebook's output, with its metadata."""
    about = {"width": round(image.width / SHARPNESS), "alt": alt}
    return {"image/png": png(image), "text/plain": text}, {"image/png": about}
