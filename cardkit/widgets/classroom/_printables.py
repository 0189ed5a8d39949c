"""Buttons that save what ``cardkit print`` writes."""

import io
import os
import zipfile
from pathlib import Path

import ipywidgets
from markupsafe import Markup

from cardkit.draw.stills import text_still
from cardkit.draw.templating import render
from cardkit.printables.pack import grouped, pack, whole_pack
from cardkit.widgets._panel import Panel
from cardkit.widgets._rules_form import field, fields
from cardkit.widgets._surface import Surface


class Printables(Panel):
    """Plans, worksheets, answer keys, slides and score sheets, saved as pages to print.

    ``plans`` is the folder of the plans' notebooks, so a plan that you edit prints as you left it.

    >>> Printables()
    Things to print: Lesson 1: What do the rules say?; Lesson 2: ...; Rage; Own Trumps
    """

    def __init__(self, plans: str | os.PathLike[str] = ".") -> None:
        self._plans = Path(plans).absolute()
        self._pupils = field(ipywidgets.IntText(30, description="Pupils"))
        self._code = field(ipywidgets.IntText(1, description="Deal code"))
        self._site = field(ipywidgets.Text(description="Your site, for QR codes"))
        self._groups = grouped(pack(self._plans))
        self._surface = Surface()
        super().__init__(fields(self._pupils, self._code, self._site), self._surface)
        self._draw("")

    def _save(self, name: str) -> None:
        choices = (self._plans, self._pupils.value, self._code.value, self._site.value.strip())
        if name.endswith(".zip"):
            self._surface.download(name, _zipped(whole_pack(*choices)), "application/zip")
        else:
            wanted = next(each for each in pack(*choices) if each.file == name)
            self._surface.download(name, str(wanted.make()), "text/html")
        self._draw(f"{name} is in your downloads. Open it, and print it from the browser.")

    def _draw(self, said: str) -> None:
        page = render("classroom/printables.html", groups=self._groups, said=said)
        self._surface.show(page, self._save, announce=said)

    def _summary(self) -> str:
        return f"Things to print: {'; '.join(self._groups)}"

    def _still(self) -> Markup:
        titles = dict.fromkeys(each.title for group in self._groups.values() for each in group)
        return text_still("Things to print", list(self._groups), buttons=list(titles))


def _zipped(files: dict[str, str]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return buffer.getvalue()
