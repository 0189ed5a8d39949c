"""The templates and style sheets. Whatever a template is given is escaped, unless it is Markup."""

import re
import textwrap
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from cardkit.core.words import capital, counted, listed, signed
from cardkit.draw.inks import INKS

_FOLDER = Path(__file__).parent


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_FOLDER / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals["INKS"] = INKS
    environment.filters.update(
        capital=capital, counted=counted, listed=listed, signed=signed, wrapped=textwrap.wrap
    )
    return environment


def render(template: str, /, **data: object) -> Markup:
    """Fill in a file of ``templates/``. The result can be given to another template as it is.

    Templates have the filters ``capital``, ``counted``, ``listed`` and ``signed``, and can import
    the macros of ``cards.html`` and ``parts.html``.

    >>> "&lt;b&gt;Zoë" in render("message.html", text="<b>Zoë</b> leads.", tone="info")
    True
    """
    return Markup(_environment().get_template(template).render(data))


@cache
def stylesheet(*names: str) -> Markup:
    """These files of ``styles/``, joined. With no names, what every widget loads: ``base.css``
    and then each other file in that folder, but not in its subfolders."""
    folder = _FOLDER / "styles"
    everything = sorted(folder.glob("*.css"), key=lambda path: (path.stem != "base", path.stem))
    paths = [folder / name for name in names] or everything
    css = "".join(path.read_text(encoding="utf-8") for path in paths)
    return Markup(re.sub(r"/\*.*?\*/|\n\s*", " ", css, flags=re.DOTALL))
