"""Recordings of what a page's first widgets answer, so that they can be played while Python loads.

A surface's frames depend only on its clicks. So each cell is run as a newcomer would meet it, once
for each run of clicks, the likeliest first. ``static/recorded.js`` plays the frames back, and has
the live widget take the same clicks when it is there. It puts in the learner's name itself. A cell
that follows the learner's box is also recorded for each other edition.
"""

import hashlib
import heapq
import html
import json
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import ipywidgets

from cardkit.core.descriptor import shipped_games
from cardkit.core.options import RuleSet, presets
from cardkit.core.players import DEFAULT_NAMES
from cardkit.draw.templating import stylesheet
from cardkit.files.box import choose_rules
from cardkit.files.learner import choose_name
from cardkit.learn.course.index import run_cell
from cardkit.site.tools import call
from cardkit.ui.surface import TIMER, Showing, only_surface, surface_script

Recording = dict[str, Any]
_Steps = tuple[str, ...]

# The pages on which a newcomer may start. A teacher's own notebooks are never run by the build.
PAGES = ("*.html", "*/tonight.html", "*/[0-9]*.html")
_NOT_RUN = "our_class"
_CELLS_A_PAGE = 2
_RUNS_AT_THE_DOOR, _RUNS_IN_A_LESSON = 40, 20
_LONGEST_PATH = 40
_CODE_CELL = re.compile(r'<div class="cell" data-cell="(\d+)"[^>]* data-code="([^"]*)"')
# Stored progress does not spoil a recording: it changes only a puzzle's badge.
_HARMLESS = re.compile(r"(arrived/)?(kept/)?progress\b")


def code_cells(page: Path) -> dict[str, str]:
    """The code that a page will run, by its cell's number."""
    found = _CODE_CELL.findall(page.read_text(encoding="utf-8"))
    return {number: html.unescape(code) for number, code in found}


class _Newcomer:
    """Runs cells in an empty ``CARDKIT_HOME``, and notes which stored files they look for.

    A name in ``looked_for`` may be only the start of one, where they looked for a pattern.
    """

    def __init__(self, home: Path) -> None:
        self._home = home = home.resolve()
        self.looked_for: set[str] = set()
        self.wrote: set[str] = set()
        os.environ["CARDKIT_HOME"] = str(home)
        sys.addaudithook(self._notice)
        classics = [game.rules() for game in shipped_games()]
        editions = {each.preset(name) for each in classics for name in presets(each)}
        self._boxes = {box: self._stored(box) for box in editions.difference(classics)}

    def _stored(self, box: RuleSet) -> tuple[str, str]:
        """The name of the file that keeps this box, and its data as ``learner.js`` reads it."""
        self.clear(box)
        (file,) = self._home.rglob("*.json")
        data = json.dumps(json.loads(file.read_bytes())["data"], separators=(",", ":"))
        return file.relative_to(self._home).as_posix(), data

    def _notice(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in ("open", "pathlib.Path.glob", "pathlib.Path.rglob"):
            name = "/".join(map(str, arguments[: 1 if event == "open" else 2]))
            if name.startswith(str(self._home)) and name.endswith(".json"):
                self.looked_for.add(Path(name).relative_to(self._home).as_posix().partition("*")[0])
        elif event == "os.rename" and str(arguments[1]).startswith(str(self._home)):
            self.wrote.add(Path(arguments[1]).relative_to(self._home).as_posix())

    def clear(self, box: RuleSet | None = None) -> None:
        ipywidgets.Widget.close_all()
        if self._home.exists():
            shutil.rmtree(self._home)
        if box:
            choose_rules(box)

    def record(self, code: str, names: dict[str, Any], runs: int) -> dict[str, Recording]:
        """By the data in the file of the box that it is for, or by "" for the classic rules."""
        if not (classic := self._record(code, names, runs, None)):
            return {}
        found = {"": classic}
        for box, (file, data) in self._boxes.items():
            if file in classic["unless"] and (boxed := self._record(code, names, runs, box)):
                found[data] = boxed
        return found

    def _record(
        self, code: str, names: dict[str, Any], runs: int, box: RuleSet | None
    ) -> Recording | None:
        def start(name: str = "") -> object:
            self.clear(box)
            if name:
                choose_name(name)
            return run_cell(code, dict(names))

        self.clear()
        self.looked_for, self.wrote = set(), set()
        if not (frames := _Explorer().explore(start, runs)):
            return None
        self.clear()
        adds_progress = any(map(_HARMLESS.match, self.wrote))
        unless = (name for name in self.looked_for if not (adds_progress and _HARMLESS.match(name)))
        recording = _packed(frames) | {"unless": sorted(unless)}
        stand_ins = DEFAULT_NAMES if _can_be_renamed(start, frames[0].frame) else ()
        self.clear()
        return recording | {"standIns": stand_ins}


def _can_be_renamed(start: Callable[[str], object], first: Showing) -> bool:
    """Whether a learner's name only takes the place of the first default name."""
    stand_in = DEFAULT_NAMES[0]
    surface = only_surface(start(name := f"{stand_in}m"))  # With the same initial.
    renamed = re.sub(rf"\b{stand_in}\b", name, first.html)
    return surface is not None and surface.showing.html == renamed


class _Node(NamedTuple):
    """A frame, and the place in the recording to which each step from it leads, if known."""

    frame: Showing
    onward: dict[str, int | None]


class _Explorer:
    """Finds a surface's frames, as a tree with one loop. To come back to the first frame is to try
    again, and every try after the first is taken to go alike."""

    def __init__(self) -> None:
        self.nodes: list[_Node] = []
        self._retry: int | None = None
        self._waiting: list[tuple[int, int, _Steps]] = [(1, 0, ())]

    def explore(self, start: Callable[[], object], runs: int) -> list[_Node]:
        """``start`` makes the widget afresh. There are no frames if it does not always go alike."""
        for _ in range(runs):
            if not self._waiting:
                break
            odds, _length, steps = heapq.heappop(self._waiting)
            widget = start()
            if not (surface := only_surface(widget)):
                return []
            node = None
            for done, step in enumerate(steps):
                node = self.nodes[(node.onward[steps[done - 1]] or 0) if node else 0]
                if surface.showing != node.frame:
                    return []
                surface.replay(step)
            self._go_on(widget, node, steps, odds)
        return self.nodes if self.nodes and self.nodes[0].onward else []

    def _go_on(self, widget: object, node: _Node | None, steps: _Steps, odds: int) -> None:
        """Record the frame that the last step led to, and those that nearly always follow it."""
        while (surface := only_surface(widget)) and len(steps) < _LONGEST_PATH:
            frame, place = surface.showing, len(self.nodes)
            if not frame.is_only_buttons:
                return
            if node and frame == self.nodes[0].frame:
                self._retry = place = self._retry or place
                odds = 1
            if node:
                node.onward[steps[-1]] = place
            if place < len(self.nodes):
                return
            timer = () if frame.ms is None else (TIMER,)
            self.nodes.append(node := _Node(frame, dict.fromkeys((*frame.acts, *timer))))
            choices = list(timer or frame.acts)
            odds *= len(choices)
            # After an answer there are few buttons, and the first is the one to try again.
            is_plain = bool(timer) or (place > 0 and 0 < len(choices) <= 2)
            for act in choices[is_plain:]:
                heapq.heappush(self._waiting, (odds, len(steps), (*steps, act)))
            if not is_plain:
                return
            surface.replay(choices[0])
            steps = (*steps, choices[0])


def _packed(nodes: list[_Node]) -> Recording:
    """Frames share most of their lines, so each line is stored once."""
    lines: dict[str, int] = {}
    frames = [
        {
            "lines": [lines.setdefault(line, len(lines)) for line in frame.html.split("\n")],
            "announce": frame.announce,
            "ms": frame.ms,
            "next": onward,
        }
        for frame, onward in nodes
    ]
    return {"lines": list(lines), "frames": frames}


def _saved(recording: Recording, folder: Path) -> str:
    """Its file's name. Recordings that are alike share one."""
    data = json.dumps(recording, separators=(",", ":")).encode()
    name = f"cell-{hashlib.sha256(data).hexdigest()[:12]}.json"
    (folder / name).write_bytes(data)
    return name


def _record_page(page: Path, folder: Path, newcomer: _Newcomer) -> str:
    """Returns the page, with its recorded cells marked."""
    text, names, widgets = page.read_text(encoding="utf-8"), dict[str, Any](), 0
    runs = _RUNS_AT_THE_DOOR if page.parent == folder.parent else _RUNS_IN_A_LESSON
    for number, code in code_cells(page).items():
        try:
            recordings = newcomer.record(code, names, runs)
            widgets += run_cell(code, names) is not None
        except Exception:
            break  # The page will show this cell's error, and later cells may depend on it.
        if files := {box: _saved(each, folder) for box, each in recordings.items()}:
            mark, name = f'data-cell="{number}"', files.pop("")
            boxes = html.escape(json.dumps(files, sort_keys=True))
            text = text.replace(mark, f'{mark} data-recording="{name}" data-boxes="{boxes}"', 1)
        if widgets == _CELLS_A_PAGE:
            break
    return text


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
        marked: dict[str, str] = {}
        for page in pages:
            text = page.read_text(encoding="utf-8")
            if text not in marked:  # The front door has two addresses.
                marked[text] = _record_page(page, folder, newcomer)
            page.write_text(marked[text], encoding="utf-8")


if __name__ == "__main__":
    _record_pages(*map(Path, sys.argv[1:]))
