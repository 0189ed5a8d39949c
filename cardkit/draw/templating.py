"""The templates and style sheets. Whatever a template is given is escaped, unless it is Markup."""

import re
import textwrap
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from cardkit.core.words import capital, counted, listed, signed
from cardkit.draw.inks import INKS

_SHARED = Path(__file__).with_name("templates")
_PACKAGE = Path(__file__).parents[1]


@cache
def environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader([_SHARED, _PACKAGE]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=lambda value: "" if value is None else value,
    )
    environment.globals["INKS"] = INKS
    environment.filters.update(
        capital=capital, counted=counted, listed=listed, signed=signed, wrapped=textwrap.wrap
    )
    return environment


@cache
def stylesheet(*names: str) -> Markup:
    """These CSS files, by their paths in the package, joined.

    With no names it is what every widget loads: ``base.css``, then each feature's CSS in order of
    file name. A ``*.print.css`` is for paper, and what lies in ``static/`` for the site's pages.
    """
    paths = [_PACKAGE / name for name in names] or _widget_styles()
    css = "".join(path.read_text(encoding="utf-8") for path in paths)
    return Markup(re.sub(r"/\*.*?\*/|\n\s*", " ", css, flags=re.DOTALL))


def _widget_styles() -> list[Path]:
    found = [*_PACKAGE.glob("*/*.css"), *_PACKAGE.glob("*/*/*.css")]
    ours = (path for path in found if path.parent.name != "static" and ".print" not in path.name)
    return sorted(ours, key=lambda path: (path.stem != "base", path.stem))
