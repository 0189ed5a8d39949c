"""A folder of notebooks as a course: their titles, their order, and who may see them."""

import itertools
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

import nbformat
from nbformat import ValidationError

from cardkit.core.errors import InputError
from cardkit.site.notebooks import FIRST, files_in

# The order of a game's folder. Its numbered lessons come after the first of these.
_GAME_PAGES = (
    *("tonight", "check_up", "practice", "play", "sandbox"),
    *("strategy", "rulebook", "your_box", "referee"),
)
_AFTER_THE_GAMES = ("labs", "classroom")
_DAMAGE = (ValueError, TypeError, AttributeError, LookupError, RecursionError, ValidationError)
_TITLE = re.compile(r"^# +(.+)", re.MULTILINE)
_COMPILED = r"(?:cardkit\.(?:lab|plots)|numpy|matplotlib|pandas|numba|scipy)\b"
_NEEDS_A_COMPUTER = re.compile(
    rf"^\s*(?:(?:import|from)\s+(?:[\w., ]+,\s*)?{_COMPILED}"
    r"|from\s+cardkit\s+import\s+(?:\([^)]*|[^#\n]*)\b(?:lab|plots)\b)",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Notebook:
    name: PurePosixPath
    """Its place in the course, such as ``rage/play.ipynb``."""
    file: Path
    cells: list[Any]
    settings: dict[str, Any]
    """What its metadata holds under ``cardkit``."""

    @cached_property
    def title(self) -> str:
        texts = (cell.source for cell in self.cells if cell.cell_type == "markdown")
        heading = _TITLE.search("\n".join(texts))
        return heading[1].strip() if heading else self.name.stem.replace("_", " ")

    @property
    def section(self) -> str:
        return self.name.parts[0].replace("_", " ").title() if self.name.parent.parts else ""

    @property
    def is_for_teachers(self) -> bool:
        return self.settings.get("audience") == "teacher"

    @property
    def is_lesson(self) -> bool:
        """A lesson is shown one step at a time."""
        return "lesson" in self.settings

    @property
    def goes_further(self) -> bool:
        return self.settings.get("lesson") == "going further"

    @cached_property
    def runs_in_a_browser(self) -> bool:
        """Leaving aside the cells tagged "computer", which the site shows as they were saved."""
        code = (cell for cell in self.cells if cell.cell_type == "code")
        return not any(
            _NEEDS_A_COMPUTER.search(c.source) for c in code if "computer" not in tags(c)
        )


def tags(cell: Any) -> tuple[str, ...]:
    return tuple(cell.get("metadata", {}).get("tags", ()))


def read_notebook(file: Path, name: PurePosixPath) -> Notebook:
    try:
        node = nbformat.reads(file.read_text(encoding="utf-8-sig"), as_version=4)
        settings = dict(node.metadata.get("cardkit", {}))
        float(settings.get("order", 0))
        if not all(cell.cell_type and isinstance(cell.source, str) for cell in node.cells):
            raise ValueError
    except _DAMAGE:
        raise InputError(f"{file} is damaged, or is not a Jupyter notebook.") from None
    if settings.get("audience", "teacher") != "teacher":
        # A misspelt audience must not put an answer key on the pupils' site.
        raise InputError(f'{file} has an unknown audience. The only one is "teacher".')
    return Notebook(name, file, node.cells, settings)


def notebook_files(folder: Path, under: str = "") -> list[tuple[Path, PurePosixPath]]:
    """Each notebook in a folder, with the name that it will have in the course."""
    return [(folder / path, PurePosixPath(under, path)) for path in files_in(folder, "*.ipynb")]


def in_order(notebooks: Iterable[Notebook]) -> list[Notebook]:
    """The first notebook, the games as it introduces them, the labs, the classroom, the rest."""
    everything = list(notebooks)
    opening = "".join(str(each.cells) for each in everything if str(each.name) == FIRST)
    games = {each.name.parts[0] for each in everything if each.name.stem == "play"}
    games -= set(_AFTER_THE_GAMES)

    def folder_rank(folder: str) -> tuple[int, int, str]:
        if not folder:
            return 0, 0, ""
        if folder in games:
            return 1, len(opening.partition(f"{folder}/")[0]), folder
        return 2, (*_AFTER_THE_GAMES, folder).index(folder), folder

    def rank(notebook: Notebook) -> tuple[object, ...]:
        name = notebook.name
        folder = name.parts[0] if name.parent.parts else ""
        usual = (*_GAME_PAGES, name.stem).index(name.stem) if folder in games else 0
        return (
            folder_rank(folder),
            str(name) != FIRST,
            float(notebook.settings.get("order", "inf")),
            0.5 if folder in games and name.stem[0].isdigit() else usual,
            notebook.goes_further,
            name,
        )

    return sorted(everything, key=rank)


def sections(course: Iterable[Notebook]) -> list[tuple[str, list[Notebook]]]:
    return [(name, list(group)) for name, group in itertools.groupby(course, lambda n: n.section)]
