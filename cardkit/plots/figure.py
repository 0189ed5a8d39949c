"""The figure that a plot makes for itself, and how a figure is shown in a notebook."""

import base64
import io
import sys
import warnings
from functools import partial
from typing import Any, cast

from matplotlib.figure import Figure
from PIL import Image

from cardkit.draw.pages import Page

_WIDTH, _DPI = 4.5, 96
_SHARPNESS = 1.5
"""Pixels in a picture for each pixel that it takes up on a page."""
_COLOURS_KEPT = 128


class _Png(Page, template="plots/plot.html"):
    data: str
    width: int
    alt: str


class Plot(Figure):
    """A Figure whose ``alt`` describes it in words, for a screen reader."""

    title = ""
    alt = ""

    def __repr__(self) -> str:
        return f"<Plot: {self.title}>" if self.title else "<Plot>"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        file, small = io.BytesIO(), io.BytesIO()
        with warnings.catch_warnings():
            # A name in a script that the font lacks still reads rightly in the alt text.
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
            self.savefig(file, format="png", dpi=_DPI * _SHARPNESS, transparent=False)
        # A palette makes it a third of the size, and notebooks keep their pictures.
        image = Image.open(file).convert("RGB").quantize(_COLOURS_KEPT, Image.Quantize.FASTOCTREE)
        image.save(small, "png")
        png, width = base64.b64encode(small.getvalue()).decode(), round(image.width / _SHARPNESS)
        # JupyterLab drops the alt text of a bare PNG, and keeps that of one in HTML.
        html = str(_Png(png, width, self.alt).html)
        data = {"image/png": png, "text/plain": repr(self), "text/html": html}
        return data, {"image/png": {"width": width, "alt": self.alt}}

    def _ipython_display_(self) -> None:
        # Otherwise pyplot's notebook backend would replace the PNG with a larger one of its own.
        data, metadata = self._repr_mimebundle_()
        _display(data, metadata=metadata, raw=True)

    def show(self, warn: bool = True) -> None:
        """Show it now, from anywhere in a notebook's cell."""
        if self.canvas.manager and not _shell():
            super().show(warn)
        else:
            _display(self)


def new_figure(height: float) -> Plot:
    """It is one of pyplot's figures, unless this is a script that has not imported pyplot. Such
    a script may make any number of plots, on any thread, and has none to close."""
    settings: dict[str, Any] = {
        "figsize": (_WIDTH, height),
        "dpi": _DPI * _SHARPNESS,
        "layout": "constrained",
        "facecolor": "white",
    }
    if not (_shell() or "matplotlib.pyplot" in sys.modules):
        return Plot(**settings)
    from matplotlib import pyplot

    return cast(Plot, pyplot.figure(FigureClass=Plot, **settings))


def show_once(figure: Figure, shown_for: object = None) -> None:
    """A notebook shows what a cell or an ``interact`` function returns, and pyplot shows each of
    its figures too. Leave out the second of the two, if the figure has not changed between."""
    if _shell():
        vars(figure)["_ipython_display_"] = partial(_show, figure, shown_for)


def _show(figure: Figure, shown_for: object) -> None:
    del vars(figure)["_ipython_display_"]
    request = getattr(_shell(), "parent_header", {}).get("msg_id")  # The cell's run, or the click.
    if request and request == shown_for and not figure.stale:
        show_once(figure)
    else:
        _display(figure)
        figure.stale = False
        show_once(figure, request)


def _shell() -> Any:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def _display(shown: object, **how: Any) -> None:
    from IPython.display import display

    display(shown, **how)  # type: ignore[no-untyped-call]
