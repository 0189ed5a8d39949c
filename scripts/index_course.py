"""Write the course's index from its notebooks: `python scripts/index_course.py`.

Run it after adding, moving, retitling or changing a lesson's step. A test fails until you do.
"""

import ast
import json
import os
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cardkit.core.descriptor import shipped_games
from cardkit.learn.course.index import INDEX
from cardkit.learn.course.progress import table_key
from cardkit.widgets import Puzzle, Table

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"


@dataclass(frozen=True)
class WrittenStep:
    """A step as it is written: the Markdown under its heading, and what its code shows."""

    title: str
    text: str
    widget: Puzzle | Table


def lesson_paths() -> list[Path]:
    folders = (NOTEBOOKS / game.name for game in shipped_games())
    return [path for folder in folders for path in sorted(folder.glob("[0-9][0-9]_*.ipynb"))]


def _cells(path: Path) -> list[tuple[str, str]]:
    cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
    return [(cell["cell_type"], "".join(cell["source"])) for cell in cells]


def run_lesson(path: Path) -> Iterator[WrittenStep]:
    """Run each step with nothing but the first code cell's imports, as a learner may."""
    imports: dict[str, Any] = {}
    heading = text = ""
    for kind, source in _cells(path):
        if kind != "code":
            heading, _, text = source.partition("\n")
        elif not imports:
            exec(source, imports)
        else:
            names, module = dict(imports), ast.parse(source)
            last = ast.unparse(module.body.pop())
            exec(compile(module, path.name, "exec"), names)
            yield WrittenStep(heading.lstrip("# "), text.strip(), eval(last, names))


def _step(cell: WrittenStep) -> dict[str, object]:
    if isinstance(cell.widget, Table):
        return {"title": cell.title, "teaches": [], "key": table_key(cell.widget.game)}
    teaches = [rule.id for rule in cell.widget._question.situation.teaches]
    return {"title": cell.title, "teaches": teaches, "key": cell.widget._key}


def index(lessons: dict[Path, list[WrittenStep]]) -> list[dict[str, object]]:
    return [
        {
            "notebook": path.relative_to(NOTEBOOKS).as_posix(),
            "title": _cells(path)[0][1].splitlines()[0].lstrip("# "),
            "steps": [_step(cell) for cell in cells],
        }
        for path, cells in lessons.items()
    ]


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["CARDKIT_HOME"] = home
        found = index({path: list(run_lesson(path)) for path in lesson_paths()})
    INDEX.write_text(json.dumps(found, indent=1) + "\n", encoding="utf-8", newline="\n")
    print(f"{INDEX.name}: {len(found)} lessons")


if __name__ == "__main__":
    main()
