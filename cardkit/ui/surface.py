"""The one custom widget: it shows what ``draw`` made, and reports clicks, files and time."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import anywidget
import ipywidgets
import traitlets

from cardkit.draw.pages import Drawing, Handler
from cardkit.draw.templating import stylesheet

_IMPORT = re.compile(r'^import .* from "\./(.*)";$', re.MULTILINE)

TIMER = ""
"""The step, among the names of buttons, that stands for a timer ringing."""


def surface_script() -> str:
    """anywidget loads one module, so a file that it imports takes the place of the import."""

    def read(name: str) -> str:
        return Path(__file__).with_name(name).read_text(encoding="utf-8")

    return _IMPORT.sub(lambda found: read(found[1]), read("surface.js"))


class Showing(NamedTuple):
    """What a surface shows: the page, the buttons to press, and when its timer will ring."""

    html: str
    announce: str
    acts: tuple[str, ...]
    ms: int | None
    is_only_buttons: bool


class Surface(anywidget.AnyWidget):
    """Shows a drawing. The handler of a control goes to ``on_click``, and that of a timer or of a
    return into sight goes to ``on_event``; each is to call it and draw again.

    A template can use two attributes besides those that ``draw.controls`` writes:

    ``data-key="name"``
        The element glides from its old place to its new one.
    ``data-keep-in-view="token"``
        When the last of these gets a new token, and the focus is here, it is scrolled into view.
    """

    _esm = surface_script()
    _css = str(stylesheet())
    _frame: Any = traitlets.Dict({"serial": 0, "html": "", "announce": ""}).tag(sync=True)
    _timer = traitlets.Dict().tag(sync=True)

    def __init__(
        self, on_click: Callable[[Handler], None], on_event: Callable[[Handler], None]
    ) -> None:
        super().__init__()
        self._on_click, self._on_event = on_click, on_event
        self._drawing = Drawing()
        # A file may be chosen long after its button was pressed, so these are never forgotten.
        self._files: dict[str, Callable[[str, bytes], object]] = {}
        self._timers_set = 0
        self._last_done: dict[str, int] = {}
        self.on_msg(self._receive)

    def show(self, drawing: Drawing, announce: str = "") -> None:
        """Screen readers say ``announce``. The browser keeps the time for any timer."""
        self._drawing = drawing
        self._files |= drawing.files
        self._timers_set += 1
        with self.hold_sync():
            ms = drawing.timer and round(drawing.timer[0] * 1000)
            self._timer = {} if ms is None else {"serial": self._timers_set, "ms": ms}
            if announce or drawing.html != self._frame["html"]:
                self._paint(announce)

    def download(self, name: str, content: bytes, mime: str) -> None:
        self.send({"do": "download", "name": name, "mime": mime}, [content])

    @property
    def showing(self) -> Showing:
        drawing, frame = self._drawing, self._frame
        is_only_buttons = not (drawing.inputs or drawing.files or "<textarea" in frame["html"])
        acts, ms = tuple(drawing.buttons), self._timer.get("ms")
        return Showing(frame["html"], frame["announce"], acts, ms, is_only_buttons)

    def replay(self, step: str) -> None:
        """Press the button of this name, or ring the ``TIMER``, as if the page had."""
        click = {"act": step, "serial": self._frame["serial"], "repeat": False}
        self._receive(self, {"timer": self._timers_set} if step == TIMER else click, [])

    def _paint(self, announce: str = "") -> None:
        html = str(self._drawing.html)
        self._frame = {"serial": self._frame["serial"] + 1, "html": html, "announce": announce}

    def _send_again(self) -> None:
        self.send_state(["_frame", "_timer"])

    def _receive(self, _widget: object, content: dict[str, Any], buffers: list[memoryview]) -> None:
        if "timer" in content:
            self._ring(content["timer"], content.get("again", False))
        elif "behind" in content:
            self._send_again()
        elif "file" in content:
            self._on_click(partial(self._files[content["act"]], content["file"], b"".join(buffers)))
        elif handler := self._drawing.on_return.get(content["act"]):
            self._on_event(handler)
        else:
            self._click(content["act"], content["serial"], content["repeat"], content.get("value"))

    def _ring(self, serial: int, again: bool) -> None:
        # Each view of this widget keeps its own time, and only the first to ring counts.
        if self._drawing.timer and serial == self._timers_set:
            self._on_event(self._drawing.timer[1])
        elif again:
            # The page is still waiting for an answer that was sent, so that answer was lost.
            self._send_again()

    def _click(self, act: str, serial: int, repeat: bool, value: str | None) -> None:
        handler = self._drawing.buttons.get(act)
        if value is not None and act in self._drawing.inputs:
            handler = partial(self._drawing.inputs[act], value)
        # Ignore a second click that was made before the answer to the first was drawn.
        is_double = not repeat and serial < self._last_done.get(act, 0)
        before = self._frame["serial"]
        if handler is None or is_double:
            if serial < before:
                # If the answer was lost, and not just late, the page would stay behind for good.
                self._send_again()
            return
        self._on_click(handler)
        if self._frame["serial"] == before:
            self._paint()  # The button looks busy until a frame comes.
        self._last_done[act] = self._frame["serial"]


def only_surface(widget: object) -> Surface | None:
    """The surface, if one is all that a widget has on show."""
    while isinstance(widget, ipywidgets.Box):
        shown = [each for each in widget.children if each.layout.display != "none"]
        widget = shown[0] if len(shown) == 1 else None
    return widget if isinstance(widget, Surface) else None
