"""The pages made from notebooks: their cells as HTML, previous and next, and the contents.

Notebooks are trusted: they are code.
"""

import html
import posixpath
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote, unquote, urlsplit

import mistune
from markupsafe import Markup

from cardkit.draw.pages import Page
from cardkit.draw.templating import stylesheet
from cardkit.files.box import my_rules
from cardkit.files.learner import my_name
from cardkit.learn.course.index import lessons
from cardkit.site.course import Notebook, sections, tags
from cardkit.site.notebooks import FIRST

_FRONT = "index.html"
_CONTENTS = "contents.html"
_ENDING = "end"
_STEP_HEADING = re.compile(r"<h2\b[^>]*>(.*?)</h2>")
_LINK = re.compile(r'<a\b[^>]*?\bhref="(?P<url>[^"]*)"[^>]*>(?P<text>.*?)</a>', re.DOTALL)
_PICTURE = re.compile(r'<img\b[^>]*?\bsrc="(?!data:)(?P<url>[^"]*)"')
_PICTURES = ("image/png", "image/jpeg")


@dataclass(frozen=True)
class Output:
    """A saved output: markup, or a picture with the text that describes it, or plain text."""

    markup: Markup | None = None
    picture: str | None = None
    text: str | None = None


@dataclass(frozen=True)
class PageCell:
    """A notebook's cell as a page shows it: prose, or code with its saved outputs."""

    index: int
    prose: Markup | None = None
    code: str = ""
    tags: tuple[str, ...] = ()
    outputs: tuple[Output, ...] = ()


@dataclass(frozen=True)
class PageStep:
    """The cells of a lesson that are on screen together."""

    anchor: str
    title: str
    cells: list[PageCell]


class _Renderer(mistune.HTMLRenderer):
    def heading(self, text: str, level: int, **attrs: Any) -> str:
        return super().heading(text, level, id=html.escape(anchor(text)))


_MARKDOWN = mistune.create_markdown(
    renderer=_Renderer(escape=False), plugins=["table", "strikethrough"]
)


def anchor(heading: str) -> str:
    """The id that JupyterLab gives to a heading, so that one link serves in both places.

    >>> anchor("Who <em>takes</em> it?")
    'Who-takes-it?'
    """
    return Markup(heading).striptags().replace(" ", "-")


def markdown(text: str) -> Markup:
    return Markup(_MARKDOWN(text))


def read_cell(index: int, cell: Any) -> PageCell:
    if cell.cell_type == "markdown":
        text = cell.source
        for name, data in cell.get("attachments", {}).items():
            kind = next(iter(data))
            text = text.replace(f"attachment:{name}", _data_url(kind, data[kind]))
        return PageCell(index, prose=markdown(text), tags=tags(cell))
    return PageCell(
        index,
        code=cell.source,
        tags=tags(cell),
        outputs=tuple(map(_output, cell.get("outputs", ()))),
    )


def in_steps(cells: list[PageCell]) -> list[PageStep]:
    """A lesson's screens: its opening, one for each ``##`` heading, and its ending."""
    steps = [PageStep("start", "Start", [])]
    for cell in cells:
        heading = _STEP_HEADING.match(cell.prose or "")
        if "ending" in cell.tags:
            steps.append(PageStep(_ENDING, "The end of the lesson", []))
        elif heading and steps[-1].anchor != _ENDING:
            steps.append(PageStep(anchor(heading[1]), Markup(heading[1]).striptags(), []))
        steps[-1].cells.append(cell)
    return steps


def _output(output: Any) -> Output:
    data = output.get("data", {})
    if "text/html" in data:
        return Output(markup=Markup(data["text/html"]))
    if "text/markdown" in data:
        return Output(markup=markdown(data["text/markdown"]))
    if "image/svg+xml" in data:
        return Output(markup=Markup(data["image/svg+xml"]))
    if kind := next((kind for kind in _PICTURES if kind in data), None):
        alt = output.get("metadata", {}).get(kind, {}).get("alt") or data.get("text/plain", "")
        return Output(picture=_data_url(kind, data[kind]), text=alt)
    return Output(text=data.get("text/plain") or output.get("text") or output.get("evalue", ""))


def _data_url(kind: str, encoded: str) -> str:
    return f"data:{kind};base64," + re.sub(r"\s", "", encoded)


class _Cells(Page, template="site/templates/cells.html"):
    cells: list[PageCell]
    steps: list[PageStep]
    live: bool
    on_site: bool


class _Framed(Page):
    """A page inside ``page.html``. ``root`` leads from its folder to the top of the site."""

    site: "Pages"
    root: str

    @property
    def doors_style(self) -> Markup:
        return stylesheet("learn/course/doors.css")

    @property
    def has_own_cards(self) -> bool:
        """Whether the app's user has a name or a box that the saved pictures do not show."""
        if self.site.on_site:
            return False
        boxes = (my_rules(game) for game in {lesson.game for lesson in lessons()})
        return bool(my_name()) or any(box != type(box)() for box in boxes)

    def link(self, notebook: Notebook) -> str:
        return self.root + quote(str(self.site.address(notebook)))


class _Contents(_Framed, template="site/templates/contents.html"):
    sections: Iterable[tuple[str, list[Notebook]]]


class _NotebookPage(_Framed, template="site/templates/notebook.html"):
    notebook: Notebook
    body: Markup
    steps: list[PageStep]
    live: bool
    runs: bool
    previous: Notebook | None
    next: Notebook | None

    @property
    def is_front(self) -> bool:
        return str(self.notebook.name) == FIRST


@dataclass(frozen=True)
class Pages:
    """The pages of a course, for pupils on the site or for one user in the app."""

    course: list[Notebook]
    on_site: bool
    attached: dict[str, Path] = field(default_factory=dict)
    """The pictures and other files that the pages made so far refer to, by their address."""

    def address(self, notebook: Notebook) -> PurePosixPath:
        return notebook.name.with_suffix(".html") if self.on_site else notebook.name

    def files(self) -> dict[str, str]:
        """Every page of the site, by its address. The first notebook is the front door."""
        texts = {str(self.address(notebook)): self.page(notebook) for notebook in self.course}
        texts[_CONTENTS] = self.contents()
        return texts | {_FRONT: texts[str(self.address(self._first)) if self._first else _CONTENTS]}

    @property
    def _first(self) -> Notebook | None:
        return next((each for each in self.course if str(each.name) == FIRST), None)

    @property
    def front_address(self) -> str:
        return _FRONT if self.on_site else FIRST if self._first else ""

    @property
    def contents_address(self) -> str:
        return _CONTENTS if self.on_site else ""

    def contents(self) -> str:
        return str(_Contents(self, "./", sections(self.course)).html)

    def page(self, notebook: Notebook) -> str:
        # Previous and next keep to one section, so that homework does not lead on to Python.
        chain = [each for each in self.course if each.section in ("", notebook.section)]
        at = [each.name for each in chain].index(notebook.name)
        # Cells tagged "jupyter" speak of menus that these pages do not have.
        left_out = {"jupyter", "teacher"} if self.on_site else {"jupyter"}
        cells = [
            read_cell(index, cell)
            for index, cell in enumerate(notebook.cells)
            if cell.cell_type != "raw" and left_out.isdisjoint(tags(cell))
        ]
        live = notebook.runs_in_a_browser or not self.on_site
        steps = in_steps(cells) if notebook.is_lesson else []
        body = str(_Cells(cells, steps, live, self.on_site).html)
        page = _NotebookPage(
            site=self,
            root="../" * len(notebook.name.parent.parts) or "./",
            notebook=notebook,
            body=Markup(self._relinked(body, notebook)),
            steps=steps,
            live=live,
            runs=live and any(cell.code for cell in cells),
            previous=chain[at - 1] if at else None,
            next=chain[at + 1] if at + 1 < len(chain) else None,
        )
        return str(page.html)

    def _relinked(self, body: str, notebook: Notebook) -> str:
        """Point each link at its page. One whose target is not published becomes plain text."""
        published = {str(each.name) for each in self.course}

        def relink(found: re.Match[str]) -> str:
            path = _local_path(found["url"])
            if not path:
                return found[0]
            if not path.endswith(".ipynb"):
                return found[0] if self._attach(notebook, path) else found["text"]
            if posixpath.normpath(notebook.name.parent / path) not in published:
                return found["text"]
            url = found["url"].replace(".ipynb", ".html", 1) if self.on_site else found["url"]
            return found[0].replace(f'href="{found["url"]}"', f'href="{url}"', 1)

        for picture in _PICTURE.finditer(body):
            self._attach(notebook, _local_path(picture["url"]))
        return _LINK.sub(relink, body)

    def _attach(self, notebook: Notebook, path: str) -> bool:
        """Publish a file that lies with the notebooks, and nothing hidden or outside them."""
        address = posixpath.normpath(notebook.name.parent / path)
        file = notebook.file.parent / path
        if any(part.startswith(".") for part in address.split("/")) or not file.is_file():
            return False
        self.attached[address] = file
        return True


def _local_path(url: str) -> str:
    """The file that a relative address names; nothing for any other address."""
    try:
        parts = urlsplit(html.unescape(url))
    except ValueError:
        return ""
    path = unquote(parts.path)
    return "" if parts.scheme or parts.netloc or path.startswith("/") else path
