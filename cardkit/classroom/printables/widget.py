"""Buttons that save what ``cardkit print`` writes."""

import io
import os
import zipfile
from functools import partial
from pathlib import Path

import ipywidgets
from markupsafe import Markup

from cardkit.classroom.deal_form import DealForm
from cardkit.classroom.links import Link
from cardkit.classroom.printables.pack import Printable, as_files, for_games, for_lessons, grouped
from cardkit.core.descriptor import shipped_games
from cardkit.draw.controls import Button
from cardkit.draw.pages import Message, Page, row, stack
from cardkit.draw.stills import text_still
from cardkit.ui.panel import Layout, Panel, Shown
from cardkit.ui.rules_form import field, fields


class _Lessons(Page, template="classroom/printables/printables.html"):
    everything: Button
    groups: dict[str, list[Button]]
    saved: Message


class Printables(Panel):
    """Plans, worksheets, answer keys, slides and score sheets, saved as pages to print.

    ``plans`` is the folder of the plans' notebooks, so a plan that you edit prints as you left it.

    >>> Printables()
    Things to print: Lesson 1: What do the rules say?; Lesson 2: ...; Rage; Own Trumps
    """

    def __init__(self, plans: str | os.PathLike[str] = ".", *, layout: Layout = None) -> None:
        self._plans = Path(plans).absolute()
        self._pupils = field(ipywidgets.IntText(30, description="Pupils"))
        self._code = field(ipywidgets.IntText(1, description="Deal code"))
        self._site = field(ipywidgets.Text(description="Your site, for QR codes"))
        self._form = DealForm(Link(shipped_games()[0].rules(), players=6), has_code=False)
        self._lessons, self._games = grouped(self._for_lessons()), grouped(for_games())
        self._choices = fields(self._pupils, self._code, self._site)
        self._lesson_saved = self._game_saved = Message("")
        super().__init__(layout)

    def _for_lessons(self) -> list[Printable]:
        site = self._site.value.strip()
        return for_lessons(self._plans, self._pupils.value, self._code.value, site)

    def _for_games(self) -> list[Printable]:
        return for_games(self._form.link.rules, self._form.link.players)

    def _page(self) -> Shown:
        everything = Button("Save everything", self._save_everything, "primary")
        lessons = {
            group: [Button(each.title, partial(self._save_lesson, each.file)) for each in files]
            for group, files in self._lessons.items()
        }
        games = (Button(title, partial(self._save_game, title)) for title in _titles(self._games))
        return [
            self._choices,
            _Lessons(everything, lessons, self._lesson_saved),
            self._form,
            stack(row(*games), self._game_saved),
        ]

    def _save_everything(self) -> None:
        archive = _zipped(as_files(self._for_lessons() + self._for_games()))
        self._lesson_saved = self._save("teacher-pack.zip", archive, "application/zip")

    def _save_lesson(self, file: str) -> None:
        wanted = next(each for each in self._for_lessons() if each.file == file)
        self._lesson_saved = self._save(file, wanted.make())

    def _save_game(self, title: str) -> None:
        group = grouped(self._for_games())[self._form.link.game.title]
        wanted = next(each for each in group if each.title == title)
        self._game_saved = self._save(wanted.file, wanted.make())

    def _save(self, file: str, content: str | bytes, mime: str = "text/html") -> Message:
        self._window.download(file, content, mime)
        said = f"{file} is in your downloads. Open it, and print it from the browser."
        self._window.say(said)
        return Message(said, "good")

    def _summary(self) -> str:
        return f"Things to print: {'; '.join(self._lessons | self._games)}"

    def _still(self) -> Markup:
        groups = self._lessons | self._games
        return text_still("Things to print", list(groups), buttons=_titles(groups))


def _titles(groups: dict[str, list[Printable]]) -> list[str]:
    return list(dict.fromkeys(each.title for group in groups.values() for each in group))


def _zipped(files: dict[str, str]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return buffer.getvalue()
