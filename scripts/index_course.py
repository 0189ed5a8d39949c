"""Write the course's index from its notebooks: `python scripts/index_course.py`.

Run it after adding, moving, retitling or changing a lesson's step. A test fails until you do.
"""

import json
import os
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from cardkit.core.descriptor import shipped_games
from cardkit.learn.course.index import INDEX, run_cell
from cardkit.learn.course.progress import table_key
from cardkit.site.course import Notebook, read_notebook, tags
from cardkit.widgets import Puzzle, Table

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"


@dataclass(frozen=True)
class WrittenStep:
    """A step as it is written: the Markdown under its heading, its code, and what that shows."""

    title: str
    text: str
    cell: str
    widget: Puzzle | Table


def _read(path: Path) -> Notebook:
    return read_notebook(path, PurePosixPath(path.relative_to(NOTEBOOKS).as_posix()))


def lesson_paths() -> list[Path]:
    """Game by game: the first evening, then the lessons that go further."""
    found = (sorted((NOTEBOOKS / game.name).glob("[0-9]*.ipynb")) for game in shipped_games())
    return [path for own in found for path in sorted(own, key=lambda p: _read(p).goes_further)]


def _imports(notebook: Notebook) -> str:
    return next(str(cell.source) for cell in notebook.cells if cell.cell_type == "code")


def run_lesson(path: Path) -> Iterator[WrittenStep]:
    """Run each step with nothing but the first code cell's imports, as a learner may."""
    notebook = _read(path)
    for prose, code in zip(notebook.cells, notebook.cells[1:], strict=False):
        if (
            prose.source.startswith("## ")
            and code.cell_type == "code"
            and "jupyter" not in tags(code)
        ):
            heading, _, text = prose.source.partition("\n")
            widget = run_cell(f"{_imports(notebook)}\n{code.source}")
            yield WrittenStep(heading.lstrip("# "), text.strip(), code.source, widget)


def _step(step: WrittenStep) -> dict[str, object]:
    row = {"title": step.title, "text": step.text}
    if isinstance(step.widget, Table):
        assert step.widget.game
        return row | {"cell": "", "teaches": [], "key": table_key(step.widget.game)}
    teaches = [rule.id for rule in step.widget.question.situation.teaches]
    return row | {"cell": step.cell, "teaches": teaches, "key": step.widget.key}


def index(lessons: dict[Path, list[WrittenStep]]) -> list[dict[str, object]]:
    return [
        {
            "notebook": str(notebook.name),
            "title": notebook.title,
            "further": notebook.goes_further,
            "imports": _imports(notebook),
            "steps": [_step(step) for step in steps],
        }
        for notebook, steps in zip(map(_read, lessons), lessons.values(), strict=True)
    ]


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["CARDKIT_HOME"] = home
        found = index({path: list(run_lesson(path)) for path in lesson_paths()})
    INDEX.write_text(json.dumps(found, indent=1) + "\n", encoding="utf-8", newline="\n")
    print(f"{INDEX.name}: {len(found)} lessons")


if __name__ == "__main__":
    main()
