"""A notebook's cells as HTML, from what is saved in it. Notebooks are trusted: they are code."""

import html
import re
from dataclasses import dataclass
from typing import Any

import mistune
from markupsafe import Markup

_PICTURES = ("image/png", "image/jpeg")


@dataclass(frozen=True)
class Output:
    """A saved output: markup, or a picture with the text that describes it, or plain text."""

    markup: Markup | None = None
    picture: str | None = None
    text: str | None = None


@dataclass(frozen=True)
class Cell:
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


def read_cell(index: int, cell: Any) -> Cell:
    if cell.cell_type == "markdown":
        text = cell.source
        for name, data in cell.get("attachments", {}).items():
            kind = next(iter(data))
            text = text.replace(f"attachment:{name}", _data_url(kind, data[kind]))
        return Cell(index, prose=markdown(text))
    return Cell(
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
