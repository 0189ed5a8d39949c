"""Recordings of what a page's first widgets answer, so that they can be played while Python loads.

A surface's frames depend only on its clicks. So each cell is run as a newcomer would meet it, once
for each run of clicks, the likeliest first. ``static/recorded.js`` plays the frames back, and has
the live widget take the same clicks when it is there.
"""

import ast
import hashlib
import heapq
import json
import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from html.parser import HTMLParser
from pathlib import Path
from typing import Any

import ipywidgets

from cardkit.draw.templating import stylesheet
from cardkit.site.tools import call
from cardkit.ui.surface import TIMER, Showing, Surface, only_surface, surface_script

Recording = dict[str, Any]
_Steps = tuple[str, ...]

# Where a newcomer arrives. A teacher's own notebooks are never run by the build.
PAGES = ("*.html", "*/tonight.html", "*/[0-9]*.html")
_NOT_RUN = "our_class"
_CELLS_A_PAGE = 2
_CLICKS_A_CELL = 20
_LONGEST_PATH = 40
# It changes only a badge on a puzzle, and the live widget adds to it from the same clicks.
_HARMLESS = "progress.json"


class _CodeCells(HTMLParser):
    """The code that a page will run, by its cell's number."""

    def __init__(self, page: str) -> None:
        super().__init__()
        self.code: dict[str, str] = {}
        self.feed(page)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        found = dict(attrs)
        if (number := found.get("data-cell")) and (code := found.get("data-code")):
            self.code[number] = code


def code_cells(page: Path) -> dict[str, str]:
    return _CodeCells(page.read_text(encoding="utf-8")).code


def run_cell(code: str, names: dict[str, Any]) -> object:
    """Run code as a notebook does, and return the value of its last line."""
    module = ast.parse(code)
    last = module.body.pop() if module.body and isinstance(module.body[-1], ast.Expr) else None
    exec(compile(module, "<cell>", "exec"), names)
    if not isinstance(last, ast.Expr):
        return None
    return eval(compile(ast.Expression(last.value), "<cell>", "eval"), names)


class _Newcomer:
    """Runs cells in an empty ``CARDKIT_HOME``, and notes which stored files they look for."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self.looked_for: set[str] = set()
        self.wrote: set[str] = set()
        os.environ["CARDKIT_HOME"] = str(home)
        sys.addaudithook(self._notice)

    def _notice(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and str(arguments[0]).startswith(str(self._home)):
            self.looked_for.add(Path(arguments[0]).relative_to(self._home).as_posix())

    def clear(self) -> None:
        ipywidgets.Widget.close_all()
        if self._home.exists():
            self.wrote.update(path.name for path in self._home.iterdir())
            shutil.rmtree(self._home)

    def record(self, code: str, names: dict[str, Any]) -> Recording | None:
        def start() -> Surface | None:
            self.clear()
            return only_surface(run_cell(code, dict(names)))

        self.clear()
        self.looked_for, self.wrote = set(), set()
        frames = _explore(start)
        if not frames:
            return None
        self.clear()
        stored = (name for name in self.looked_for if name.endswith(".json"))
        return _packed(frames) | {"unless": sorted(set(stored) - (self.wrote & {_HARMLESS}))}


def _explore(start: Callable[[], Surface | None]) -> dict[_Steps, Showing]:
    """The frame after each run of steps. There are none if the same clicks can give other frames."""
    frames: dict[_Steps, Showing] = {}
    waiting: list[tuple[int, _Steps]] = [(1, ())]
    for _ in range(_CLICKS_A_CELL):
        if not waiting:
            break
        odds, steps = heapq.heappop(waiting)
        if (surface := start()) is None:
            return {}
        for done, step in enumerate(steps):
            if surface.showing != frames[steps[:done]]:
                return {}
            surface.replay(step)
        # An answer is recorded to its end, through the frames that a timer brings.
        while (frame := surface.showing).is_only_buttons:
            frames[steps] = frame
            if frame.ms is None or len(steps) > _LONGEST_PATH:
                break
            surface.replay(TIMER)
            steps = (*steps, TIMER)
        if steps in frames:
            for act in frame.acts:
                heapq.heappush(waiting, (odds * len(frame.acts), (*steps, act)))
    return frames if len(frames) > 1 else {}


def _packed(frames: dict[_Steps, Showing]) -> Recording:
    """Frames share most of their lines, so each line is stored once. So is each frame's place:
    ``next`` gives it for each step, or null for one that was not recorded."""
    places = {steps: place for place, steps in enumerate(frames)}
    lines: dict[str, int] = {}
    packed = [
        {
            "lines": [lines.setdefault(line, len(lines)) for line in frame.html.split("\n")],
            "announce": frame.announce,
            "ms": frame.ms,
            "next": {
                step: places.get((*steps, step))
                for step in (*frame.acts, *([] if frame.ms is None else [TIMER]))
            },
        }
        for steps, frame in frames.items()
    ]
    return {"lines": list(lines), "frames": packed}


def _record_page(page: Path, folder: Path, newcomer: _Newcomer) -> None:
    text, names, widgets = page.read_text(encoding="utf-8"), dict[str, Any](), 0
    for number, code in code_cells(page).items():
        try:
            recording = newcomer.record(code, names)
            widgets += run_cell(code, names) is not None
        except Exception:
            break  # The page will show this cell's error, and later cells may depend on it.
        if recording:
            data = json.dumps(recording, separators=(",", ":")).encode()
            name = f"cell-{hashlib.sha256(data).hexdigest()[:12]}.json"
            (folder / name).write_bytes(data)
            mark = f'data-cell="{number}"'
            text = text.replace(mark, f'{mark} data-recording="{name}"', 1)
        if widgets == _CELLS_A_PAGE:
            break
    page.write_text(text, encoding="utf-8")


def add_recordings(site: Path) -> None:
    """Record the pages that are in ``site``, and mark their cells. They run in another process."""
    folder = site / "recorded"
    folder.mkdir(exist_ok=True)
    (folder / "surface.js").write_text(surface_script(), encoding="utf-8")
    (folder / "surface.css").write_text(stylesheet(), encoding="utf-8")
    pages = {page for pattern in PAGES for page in site.glob(pattern)}
    ours = sorted(page for page in pages if page.parent != site / _NOT_RUN)
    call("record the lessons' first steps", sys.executable, "-m", __name__, folder, *ours)


def _record_pages(folder: Path, *pages: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        newcomer = _Newcomer(Path(scratch).resolve() / "home")
        for page in pages:
            _record_page(page, folder, newcomer)


if __name__ == "__main__":
    _record_pages(*map(Path, sys.argv[1:]))
