"""The parts of a page that hold a handler: buttons, sliders and timers.

A control's name in the page is derived from its handler, so it stays the same from one frame to the
next. The focus follows the name, and a click that arrives late counts only if it is still on show.
"""

from collections.abc import Callable
from dataclasses import KW_ONLY
from functools import lru_cache, partial
from pathlib import PurePath

from markupsafe import Markup, escape

from cardkit.core.cards import Colour
from cardkit.draw.pages import Group, Handler, Page, Text, current_drawing, row


def _name(handler: object, label: str) -> str:
    """The function's name and its plain arguments. Any other argument may be a secret, such as a
    game, so the label stands for it.

    >>> _name(partial(print, (3, "bid"), 2), "Two"), _name(partial(print, {"R7"}), "Show")
    ('print:3:bid:2', 'print:Show')
    """
    if isinstance(handler, partial):
        parts = (handler.func, *handler.args, *handler.keywords.values())
        return ":".join(_name(each, label) for each in parts)
    if isinstance(handler, tuple):
        return ":".join(_name(each, label) for each in handler)
    if handler is None or isinstance(handler, int | float | str):
        return str(handler)
    if isinstance(handler, PurePath):
        return handler.name
    name: str = getattr(handler, "__name__", "")
    return name.strip("_") if name.isidentifier() else label


def _attributes(given: dict[str, object]) -> Markup:
    used = ((name, value) for name, value in given.items() if value)
    return Markup(" ".join(name if it is True else f'{name}="{escape(it)}"' for name, it in used))


class _Face(Page, template="button.html"):
    label: Markup
    kind: str
    colour: Colour | None
    attributes: Markup


@lru_cache(maxsize=512)
def _drawn(label: Markup, kind: str, colour: Colour | None, attributes: Markup) -> str:
    """Most buttons are the same from one frame to the next, so each is rendered only once."""
    return _Face(label, kind, colour, attributes).__html__()


class Button(Page):
    """``kind`` is "primary", "quiet", or other ``ck-`` classes without that prefix.

    For a button of another shape, a template writes ``<button {{ button.attributes }}>``.

    focus
        The first of these takes the focus when the focused button has gone.
    repeat
        Every click counts (next, +1). Without it, a double click is one click.
    once
        A second tap on the same spot within half a second is dropped, whatever is there by then.
    hotkey
        Keys such as "ArrowRight PageDown Space", which work while the focus is on the surface.
    copy
        Text to put on the clipboard, before the handler is called.
    said
        What a screen reader calls it, if the label is not enough.
    """

    label: object
    handler: Handler
    kind: str = ""
    _: KW_ONLY
    enabled: bool = True
    pressed: bool | None = None
    colour: Colour | None = None
    focus: bool = False
    repeat: bool = False
    once: bool = False
    hotkey: str = ""
    copy: str = ""
    said: str = ""

    def __html__(self) -> str:
        return _drawn(escape(self.label), self.kind, self.colour, self.attributes)

    @property
    def attributes(self) -> Markup:
        drawing = current_drawing()
        name = drawing.unique(_name(self.handler, self.said or str(self.label)))
        if self.enabled:
            drawing.buttons[name] = self.handler
        return _attributes(
            {
                "type": "button",
                "data-act": name,
                "aria-label": self.said,
                "aria-pressed": self.pressed is not None and str(self.pressed).lower(),
                "disabled": not self.enabled,
                "data-focus": bool(self.focus),
                "data-repeat": bool(self.repeat),
                "data-once": bool(self.once),
                "data-hotkey": self.hotkey,
                "data-copy": self.copy,
            }
        )


def player_count(count: int, allowed: range, add: Callable[[int], object]) -> Group:
    """The number of players, between buttons that ``add`` -1 and 1."""

    def button(label: str, more: int, said: str, enabled: bool) -> Button:
        return Button(label, partial(add, more), enabled=enabled, repeat=True, said=said)

    fewer = button("\N{MINUS SIGN}", -1, "One player fewer", count > allowed[0])
    more = button("+", 1, "One player more", count < allowed[-1])
    return row(fewer, Text(f"{count} players"), more)


class FileButton(Page, template="button.html"):
    """Asks for a file of the kinds in ``accept``. The handler gets its name and at most ``limit``
    bytes, once for each file if there may be ``several``."""

    label: str
    handler: Callable[[str, bytes], object]
    accept: str
    limit: int
    kind: str = "quiet"
    several: bool = False
    colour: None = None

    @property
    def attributes(self) -> Markup:
        drawing = current_drawing()
        name = drawing.unique(_name(self.handler, self.label))
        drawing.files[name] = self.handler
        asks = {"data-file": self.accept, "data-limit": self.limit, "data-multiple": self.several}
        return _attributes({"type": "button", "data-act": name, **asks})


class Slider(Page, template="slider.html"):
    """The handler gets each value of a drag. A template may write its own ``<input>``."""

    label: str
    handler: Callable[[int], object]
    value: int
    low: int
    high: int
    unit: str = ""

    @property
    def attributes(self) -> Markup:
        drawing = current_drawing()
        name = drawing.unique(_name(self.handler, self.label))
        drawing.inputs[name] = lambda value: self.handler(int(value))
        numbers = {"min": str(self.low), "max": str(self.high), "value": str(self.value)}
        rest = {"aria-label": self.label, "disabled": self.low == self.high}
        return _attributes({"type": "range", "data-act": name, **numbers, **rest})


class SearchBox(Page, template="search_box.html"):
    """The handler gets the text after each key, cut to the ``longest`` that is allowed."""

    label: str
    handler: Callable[[str], object]
    value: str
    longest: int = 80

    @property
    def name(self) -> str:
        drawing = current_drawing()
        name = drawing.unique(_name(self.handler, self.label))
        drawing.inputs[name] = lambda value: self.handler(value[: self.longest])
        return name


class OnReturn(Page, template="on_return.html"):
    """Calls its handler whenever the page comes back into sight, as from another tab."""

    handler: Handler

    @property
    def name(self) -> str:
        drawing = current_drawing()
        drawing.on_return[name := drawing.unique("on-return")] = self.handler
        return name


class After(Page):
    """Calls its handler once it has been on show for this long. Each drawing starts it afresh."""

    seconds: float
    handler: Handler

    def __html__(self) -> str:
        drawing = current_drawing()
        if drawing.timer is None or self.seconds < drawing.timer[0]:
            drawing.timer = self.seconds, self.handler
        return ""
