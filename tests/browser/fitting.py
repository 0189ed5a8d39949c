"""Whether a widget's screens fit a phone and a small laptop, with no kernel and no server.

Click a widget from Python, take a ``screen`` at each moment that matters, and ask for their
``misfits``. If ``CARDKIT_SCREENSHOTS`` names a folder, a picture of each is saved there.
"""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import ipywidgets
from markupsafe import escape
from playwright.sync_api import Browser

from cardkit.draw.templating import stylesheet
from cardkit.ui.surface import Surface
from tests.browser.chromium import new_page

SIZES = {"phone": (390, 664), "laptop": (1366, 650)}
LONG_NAMES = ("Christopher", "Maximiliana", "Bernadette", "Grandpa Joe", "Wilhelmina", "Alexandria")
HEADER_PX = 56

_MISFITS = Path(__file__).with_name("misfits.js").read_text(encoding="utf-8").strip().rstrip(";")
_STOCK_CSS = """
.widget-box, .widget-inline-hbox { display: flex }
.widget-vbox { flex-direction: column }
.jupyter-widgets { margin: 2px }
"""


class Screen(NamedTuple):
    html: str
    in_view: tuple[str, ...]


def screen(widget: ipywidgets.Widget, *in_view: str) -> Screen:
    """The widget as it is now. What these CSS selectors match must be seen without scrolling."""
    return Screen(_html(widget), in_view)


def misfits(
    browser: Browser,
    screens: Mapping[str, Screen],
    *,
    above: int = HEADER_PX,
    sizes: Mapping[str, tuple[int, int]] = SIZES,
    dark: bool = False,
) -> list[str]:
    """A line for each fault, where the page takes ``above`` pixels over the widget."""
    faults = []
    body = 'class="theme-dark" style="background: #111"' if dark else ""
    with new_page(browser, reduced_motion="reduce") as page:
        page.set_content(
            f"<!doctype html><style>{_STOCK_CSS} {stylesheet()}"
            f"body {{ margin: {above}px 10px 0 }}</style><body {body}>"
        )
        for size, (width, height) in sizes.items():
            page.set_viewport_size({"width": width, "height": height})
            for name, (html, in_view) in screens.items():
                page.evaluate("html => { document.body.innerHTML = html }", html)
                faults += [f"{name}, {size}: {each}" for each in page.evaluate(_MISFITS, in_view)]
                if folder := os.environ.get("CARDKIT_SCREENSHOTS"):
                    page.screenshot(
                        path=Path(folder, re.sub(r"\W+", "_", f"{name} {size}") + ".png")
                    )
    return faults


def _html(widget: ipywidgets.Widget) -> str:
    """A surface is exact. A stock widget is a likeness, with the classes that our CSS styles."""
    if widget.layout.display == "none":
        return ""
    label, kind = escape(getattr(widget, "description", "")), ""
    match widget:
        case Surface():
            return f'<div><div class="ck ck-surface"><div>{widget.showing.html}</div></div></div>'
        case ipywidgets.Box():
            kind = f"widget-box widget-{'v' if isinstance(widget, ipywidgets.VBox) else 'h'}box"
            inside = "".join(map(_html, widget.children))
        case ipywidgets.HTML():
            kind, inside = "widget-html", f'<div class="widget-html-content">{widget.value}</div>'
        case ipywidgets.Button():
            inside = f'<button class="jupyter-button mod-{widget.button_style}">{label}</button>'
        case ipywidgets.Checkbox():
            inside = f'<label><input type="checkbox"> {label}</label>'
        case _:
            control = f'<input type="text" value="{escape(getattr(widget, "value", ""))}">'
            if isinstance(widget, ipywidgets.Dropdown):
                control = f"<select><option>{escape(widget.label)}</select>"
            kind = "widget-inline-hbox"
            inside = f'<label class="widget-label">{label}</label>{control}'
    classes = " ".join(widget.get_state("_dom_classes")["_dom_classes"])
    return f'<div class="jupyter-widgets {kind} {classes}">{inside}</div>'
