"""The recordings say just what the live widgets would."""

import json
import re
import shutil

import pytest
from markupsafe import Markup

from cardkit.files.disk import home
from cardkit.files.shelf import path_of
from cardkit.learn.course.index import run_cell
from cardkit.site import recordings
from cardkit.site.notebooks import shipped
from cardkit.site.publish import pupils_course, write_pages
from cardkit.ui.surface import TIMER, only_surface
from tests.clicking import from_browser, synced
from tests.notebook_files import write_notebook

COUNTER = """
import secrets
import ipywidgets
from cardkit.draw.controls import Button, Slider
from cardkit.files.box import my_rules
from cardkit.files.learner import my_name
from cardkit.ui.panel import Panel

class counter(Panel):
    def __init__(self, start=0, more=None, opens=None):
        self.count, self.more, self.opens = start, more, opens
        super().__init__()

    def add(self):
        self.count += 1

    def _page(self):
        return [Button(self.count, self.add), self.more, self.opens if self.count else None]
"""


def record(course, site):
    """Each recording, by its page and its cell's number."""
    write_pages(pupils_course(course, []), site)
    recordings.add_recordings(site)
    marks = re.compile(r'data-cell="(\d+)" data-recording="(.*?)"')
    return {
        (page, number): json.loads((site / "recorded" / name).read_bytes())
        for page in site.rglob("*.html")
        for number, name in marks.findall(page.read_text(encoding="utf-8"))
    }


def first_words(site, page):
    """Of each recording of a page's cell for another box."""
    (boxes,) = re.findall(r'data-boxes="(.*?)"', (site / f"{page}.html").read_text("utf-8"))
    files = (site / "recorded" / name for name in json.loads(Markup(boxes).unescape()).values())
    return sorted(Markup(json.loads(file.read_bytes())["lines"][0]).striptags() for file in files)


def paths(frames, seen, place=0, steps=()):
    """Runs of (step, frame) that take each recorded step, and go one further round each loop."""
    onward = {step: to for step, to in frames[place]["next"].items() if to is not None}
    if not onward or place in seen:
        yield from [(*steps, (step, frames[to])) for step, to in onward.items()] or [steps]
        return
    seen.add(place)
    for step, to in onward.items():
        yield from paths(frames, seen, to, (*steps, (step, frames[to])))


@pytest.mark.slow
def test_every_recorded_frame_is_the_live_widgets(tmp_path, monkeypatch):
    monkeypatch.setattr(recordings, "PAGES", ("index.html", "rage/01_*.html"))
    found = record(shipped(), tmp_path)
    assert {page.parent.name for page, _ in found} == {tmp_path.name, "rage"}
    for (page, number), recording in found.items():
        assert "progress.json" not in recording["unless"] or "ck-ask" not in str(recording)
        assert bool(recording["standIns"]) == ("ck-ask" in str(recording))
        cells, names = recordings.code_cells(page), {}
        for earlier in list(cells)[: list(cells).index(number)]:
            run_cell(cells[earlier], names)
        for path in paths(recording["frames"], set()):
            shutil.rmtree(home(), ignore_errors=True)
            widget = run_cell(cells[number], dict(names))
            surface = only_surface(widget)
            for step, frame in [(None, recording["frames"][0]), *path]:
                # By the messages that a page sends, and not as the recorder did it.
                if step == TIMER:
                    from_browser(surface, {"timer": synced(surface, "_timer")["serial"]})
                elif step:
                    serial = synced(surface, "_frame")["serial"]
                    from_browser(surface, {"act": step, "serial": serial, "repeat": False})
                html = "\n".join(recording["lines"][line] for line in frame["lines"])
                assert html == synced(surface, "_frame")["html"]
                assert frame["announce"] == synced(surface, "_frame")["announce"]
                assert frame["ms"] == synced(surface, "_timer").get("ms")
            widget.close()


@pytest.mark.slow
def test_only_what_clicks_alone_decide_is_recorded(tmp_path):
    cells = {
        "plain": "counter()",
        "stored": "counter(len(my_name()))",
        "boxed": "counter(my_rules('rage').miss_points)",
        "random": "counter(secrets.randbits(64))",
        "slider": "counter(more=Slider('Bid', print, 0, 0, 3))",
        "stock": "ipywidgets.VBox([counter(), ipywidgets.Button()])",
        "opens": "counter(opens=ipywidgets.Text())",
        "broken": "1 / 0",
    }
    for name, code in cells.items():
        write_notebook(tmp_path / f"course/{name}.ipynb", COUNTER, code)
    write_notebook(tmp_path / "course/our_class/01_own.ipynb", COUNTER, "counter()")
    found = record(tmp_path / "course", tmp_path / "site")
    unless = {page.stem: recording["unless"] for (page, _), recording in found.items()}
    name = path_of("learner", "").relative_to(home()).as_posix()
    stored = ["arrived/kept/learner/", "arrived/learner/", name, "learner.json"]
    assert unless == {"plain": [], "stored": stored, "opens": [], "boxed": unless["boxed"]}
    assert first_words(tmp_path / "site", "plain") == []
    assert first_words(tmp_path / "site", "boxed") == ["-5", "0"]  # Amigo's, and Fundex's.
    (opens,) = (each["frames"] for (page, _), each in found.items() if page.stem == "opens")
    assert [frame["next"] for frame in opens] == [{"add": None}]
