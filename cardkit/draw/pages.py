"""``Page``: a typed value that names its template. Here too are the small pages that all share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import KW_ONLY, dataclass, field
from typing import ClassVar, Literal, dataclass_transform

from markupsafe import Markup

from cardkit.draw.templating import environment

Tone = Literal["info", "good", "bad"]
Handler = Callable[[], object]


@dataclass
class Drawing:
    """What was gathered while pages were drawn: each control's handler by its name, the first
    timer to ring, and the sentences for a screen reader."""

    html: Markup = field(default_factory=Markup)
    buttons: dict[str, Handler] = field(default_factory=dict)
    inputs: dict[str, Callable[[str], object]] = field(default_factory=dict)
    files: dict[str, Callable[[str, bytes], object]] = field(default_factory=dict)
    on_return: dict[str, Handler] = field(default_factory=dict)
    timer: tuple[float, Handler] | None = None
    spoken: list[str] = field(default_factory=list)
    names: set[str] = field(default_factory=set)

    def unique(self, name: str) -> str:
        while name in self.names:
            name += "+"
        self.names.add(name)
        return name


_DRAWING: ContextVar[Drawing | None] = ContextVar("drawing", default=None)


def current_drawing() -> Drawing:
    """Raises RuntimeError outside ``draw``, where a button would never be heard."""
    if (drawing := _DRAWING.get()) is None:
        raise RuntimeError("A control was turned into HTML too early. Put it in the page as it is.")
    return drawing


def draw(*pages: Page) -> Drawing:
    """These pages, one after another, with their controls."""
    drawing = Drawing()
    token = _DRAWING.set(drawing)
    try:
        drawing.html = Markup().join(pages)
    finally:
        _DRAWING.reset(token)
    return drawing


@dataclass_transform(frozen_default=True, eq_default=False, field_specifiers=(field,))
class Page:
    """A subclass is a frozen dataclass, whose fields are all that its template gets.

    A shared template goes by its name, and a feature's by its path in the package. It reaches the
    page's properties and methods as ``this.name``. Whatever it prints is escaped, unless that is
    a page or ``Markup``; None prints nothing. Its filters are ``capital``, ``counted``, ``listed``
    and ``signed``, and it can import the macros of ``cards.html``.

    >>> "&lt;b&gt;Zoë" in Message("<b>Zoë</b> leads.").html
    True
    """

    template: ClassVar[str]

    def __init_subclass__(cls, template: str = "") -> None:
        if template:
            cls.template = template
        dataclass(frozen=True, eq=False, repr=False)(cls)

    @property
    def spoken(self) -> str:
        """What a screen reader says when this first comes on show."""
        return ""

    @property
    def html(self) -> Markup:
        """For a still, a file or a stock widget, where nothing can be clicked."""
        return Markup(self)

    def __html__(self) -> str:
        if (drawing := _DRAWING.get()) and self.spoken:
            drawing.spoken.append(self.spoken)
        return environment().get_template(self.template).render(vars(self), this=self)


Parts = Sequence[Page | None]


class Message(Page, template="message.html"):
    """A sentence in a coloured box, with a smaller ``detail``. With no text it is nothing."""

    text: str
    tone: Tone = "info"
    detail: str = ""

    @property
    def spoken(self) -> str:
        return self.text


class Text(Page, template="text.html"):
    """A paragraph. With no text it is nothing."""

    text: str
    kind: Literal["", "heading", "soft", "aside"] = ""


class Group(Page, template="group.html"):
    """Parts in a ``div`` of these CSS classes.

    With a new ``in_view`` token it is scrolled into view, if the focus is on its surface.
    """

    parts: Parts
    css: str = ""
    _: KW_ONLY
    label: str = ""
    in_view: str = ""


def stack(*parts: Page | None, css: str = "", in_view: str = "") -> Group:
    return Group(parts, f"ck-stack {css}".strip(), in_view=in_view)


def row(*parts: Page | None, css: str = "", in_view: str = "") -> Group:
    """Side by side, wrapping as they must."""
    return Group(parts, f"ck-row {css}".strip(), in_view=in_view)


class Menu(Page, template="menu.html"):
    """Its right edge is its button's, so put it last in a row. It opens ``up``, over the table."""

    parts: Parts
    label: str = "Menu"
    up: bool = True
