"""A lesson plan's notebook as a page to print."""

import json
import re
from pathlib import Path

import mistune
from markupsafe import Markup

from cardkit.core.errors import InputError
from cardkit.draw.qr import qr_svg
from cardkit.printables.pages import page

_LARGEST = 5_000_000
_NOTEBOOK_LINK = re.compile(r"\[([^\[\]]*)\]\([^():]*\.ipynb[^()]*\)")


def plan_page(notebook: Path, title: str, addresses: dict[str, str]) -> Markup:
    """Its Markdown, but for cells tagged ``screen``, and then a QR code for each address."""
    text = _NOTEBOOK_LINK.sub(r"*\1*", "\n\n".join(_markdown(notebook)))
    html = mistune.create_markdown(escape=True, plugins=["table"])(text)
    codes = [(label, address, qr_svg(address)) for label, address in addresses.items()]
    return page(title, "print/plan.html", plan=Markup(html), codes=codes)


def _markdown(notebook: Path) -> list[str]:
    try:
        with notebook.open("rb") as file:
            cells = json.loads(file.read(_LARGEST))["cells"]
        return [
            "".join(cell["source"])
            for cell in cells
            if cell["cell_type"] == "markdown" and "screen" not in cell["metadata"].get("tags", ())
        ]
    except OSError as error:
        raise InputError(f"The lesson plan {notebook} cannot be read: {error.strerror}.") from None
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        raise InputError(f"The lesson plan {notebook} is damaged, or larger than 5 MB.") from None
