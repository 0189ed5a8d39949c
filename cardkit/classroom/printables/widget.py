"""Buttons that save what ``cardkit print`` writes."""

import io
import os
import zipfile
from pathlib import Path

import ipywidgets
from markupsafe import Markup

from cardkit.classroom.deal_form import DealForm
from cardkit.classroom.links import Link
from cardkit.classroom.printables.pack import Printable, as_files, for_games, for_lessons, grouped
from cardkit.core.descriptor import shipped_games
from cardkit.draw.stills import text_still
from cardkit.draw.templating import render
from cardkit.ui.old_panel import Panel
from cardkit.ui.old_surface import Surface
from cardkit.ui.rules_form import field, fields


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
        self._form = DealForm(Link(shipped_games()[0].rules(), players=6), has_code=False)
        self._lessons, self._games = grouped(self._for_lessons()), grouped(for_games())
        self._upper, self._lower = Surface(), Surface()
        choices = fields(self._pupils, self._code, self._site)
        super().__init__(choices, self._upper, self._form, self._lower)
        self._offer_lessons("")
        self._offer_game("")

    def _for_lessons(self) -> list[Printable]:
        site = self._site.value.strip()
        return for_lessons(self._plans, self._pupils.value, self._code.value, site)

    def _for_games(self) -> list[Printable]:
        return for_games(self._form.link.rules, self._form.link.players)

    def _offer_lessons(self, said: str) -> None:
        page = render("classroom/printables/printables.html", groups=self._lessons, said=said)
        self._upper.show(page, self._save_lesson, announce=said)

    def _offer_game(self, said: str) -> None:
        page = render(
            "classroom/printables/printables_for_table.html", titles=_titles(self._games), said=said
        )
        self._lower.show(page, self._save_game, announce=said)

    def _save_lesson(self, name: str) -> None:
        lessons = self._for_lessons()
        if name.endswith(".zip"):
            archive = _zipped(as_files(lessons + self._for_games()))
            self._upper.download(name, archive, "application/zip")
        else:
            wanted = next(each for each in lessons if each.file == name)
            self._upper.download(name, str(wanted.make()), "text/html")
        self._offer_lessons(_saved(name))

    def _save_game(self, title: str) -> None:
        group = grouped(self._for_games())[self._form.link.game.title]
        wanted = next(each for each in group if each.title == title)
        self._lower.download(wanted.file, str(wanted.make()), "text/html")
        self._offer_game(_saved(wanted.file))

    def _summary(self) -> str:
        return f"Things to print: {'; '.join(self._lessons | self._games)}"

    def _still(self) -> Markup:
        groups = self._lessons | self._games
        return text_still("Things to print", list(groups), buttons=_titles(groups))


def _titles(groups: dict[str, list[Printable]]) -> list[str]:
    return list(dict.fromkeys(each.title for group in groups.values() for each in group))


def _saved(name: str) -> str:
    return f"{name} is in your downloads. Open it, and print it from the browser."


def _zipped(files: dict[str, str]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return buffer.getvalue()
