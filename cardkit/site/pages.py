"""The pages made from notebooks: their cells as HTML, previous and next, and the contents.

Notebooks are trusted: they are code.
"""

import html
import posixpath
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote, unquote, urlsplit

import mistune
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from cardkit.site import TEMPLATES
from cardkit.site.course import Notebook, sections

CONTENTS = "index.html"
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
        return PageCell(index, prose=markdown(text))
    return PageCell(
        index,
        code=cell.source,
        tags=tags(cell),
        outputs=tuple(map(_output, cell.get("outputs", ()))),
    )


def tags(cell: Any) -> tuple[str, ...]:
    return tuple(cell.get("metadata", {}).get("tags", ()))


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


@cache
def _templates() -> Environment:
    return Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


@dataclass(frozen=True)
class Pages:
    """The pages of a course, for pupils on the site or for one user in the app."""

    course: list[Notebook]
    on_site: bool
    attached: dict[str, Path] = field(default_factory=dict)
    """The pictures and other files that the pages made so far refer to, by their address."""

    def address(self, notebook: Notebook) -> PurePosixPath:
        return notebook.name.with_suffix(".html") if self.on_site else notebook.name

    def contents(self) -> str:
        return self._render("contents.html", PurePosixPath(), sections=sections(self.course))

    def page(self, notebook: Notebook) -> str:
        at = [each.name for each in self.course].index(notebook.name)
        # Cells tagged "jupyter" speak of menus that these pages do not have.
        left_out = {"jupyter", "teacher"} if self.on_site else {"jupyter"}
        cells = [
            read_cell(index, cell)
            for index, cell in enumerate(notebook.cells)
            if cell.cell_type != "raw" and left_out.isdisjoint(tags(cell))
        ]
        body = _templates().get_template("cells.html")
        live = notebook.runs_in_a_browser or not self.on_site
        return self._render(
            "notebook.html",
            notebook.name.parent,
            notebook=notebook,
            live=live,
            runs=live and any(cell.code for cell in cells),
            body=self._relinked(body.render(cells=cells, live=live), notebook),
            previous=self.course[at - 1] if at else None,
            next=self.course[at + 1] if at + 1 < len(self.course) else None,
        )

    def _render(self, template: str, folder: PurePosixPath, **data: object) -> str:
        root = "../" * len(folder.parts) or "./"
        return (
            _templates()
            .get_template(template)
            .render(
                data,
                root=root,
                on_site=self.on_site,
                link=lambda notebook: root + quote(str(self.address(notebook))),
            )
        )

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
