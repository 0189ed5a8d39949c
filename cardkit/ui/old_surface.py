# mypy: disable-error-code="override, assignment"
"""The one custom widget: it shows what ``draw`` made, and reports clicks and keys."""

import re
from collections.abc import Callable
from html import unescape
from typing import Any

import anywidget
from markupsafe import Markup, escape

from cardkit.core.scene import Click, Scene
from cardkit.draw.old_scenes import Tone, draw_scene
from cardkit.draw.templating import render
from cardkit.ui import surface as new
from cardkit.ui.old_panel import trouble
from cardkit.ui.surface import Showing

_ACTS = re.compile(r'<[^<>]*?\sdata-act="([^"]*)"([^<>]*)>')
_IMPORT = re.compile(r'^import .* from "\./(.*)";$', re.MULTILINE)
_DISABLED = re.compile(r"\sdisabled(\s|$)")
_NOT_FOR_PEOPLE = re.compile(r"\s(disabled|hidden)[\s>]")
_MORE_THAN_BUTTONS = re.compile(r"<(input|textarea|select)\b|<[^<>]*\sdata-file=")


TIMER = ""
"""The step, among the names of buttons, that stands for a timer ringing."""


class Surface(new.Surface):
    """Shows HTML from a template. These attributes, which ``parts.html`` writes, make it live:

    ``data-act="name"``
        On a ``<button>``: a click calls ``on_action("name")``. Name it for what it does: the focus
        follows the name, and a click that arrives late counts only if the name is still on show.
        On an ``<input type="range">``: each move calls ``on_action("name:7")``.
    ``data-repeat``
        Every click counts (next, +1). Without it, a double click is one click.
    ``data-once``
        A second tap on the same spot within half a second is dropped, whatever is there by then.
    ``data-focus``
        The first of these takes the focus when the focused button has gone.
    ``data-hotkey="ArrowRight PageDown Space"``
        These keys press the button while the focus is anywhere in the surface.
    ``data-key="name"``
        On any element: it glides from its old place to its new one.
    ``data-keep-in-view="token"``
        When the last of these gets a new token, and the focus is here, it is scrolled into view.
    ``data-on-return``
        This action, which may be ``hidden``, is taken whenever the surface comes back into sight.
    ``data-file=".json" data-limit="1000"``
        The button asks for a file, and ``on_file`` gets its name and at most that many bytes.
        With ``data-multiple`` it takes several, and ``on_file`` is called for each.
    ``data-copy="text"``
        The button copies this to the clipboard, and then acts as any other.

    An error in a handler is shown as a message under the page, until the next ``show``.
    """

    def __init__(self, on_file: Callable[[str, bytes], object] | None = None) -> None:
        anywidget.AnyWidget.__init__(self)
        self._on_file = on_file
        self._html = Markup()
        self._on_action: Callable[[str], object] | None = None
        self._on_time: Callable[[], object] | None = None
        self._timers_set = 0
        self._last_done: dict[str, int] = {}
        self.on_msg(self._receive)

    def show(
        self, html: Markup, on_action: Callable[[str], object] | None = None, *, announce: str = ""
    ) -> None:
        """Show a rendered template, and cancel any timer. Screen readers say ``announce``."""
        self._html, self._on_action, self._on_time = escape(html), on_action, None
        with self.hold_sync():
            self._timer = {}
            self._paint(self._html, announce)

    def show_scene(
        self,
        scene: Scene,
        on_click: Callable[[Click], object] | None = None,
        *,
        message: str = "",
        tone: Tone = "info",
        detail: str = "",
        above: Markup | None = None,
        inset: Markup | None = None,
        below: Markup | None = None,
        on_action: Callable[[str], object] | None = None,
        announce: str | None = None,
        keep_in_view: str = "",
    ) -> None:
        """Show a table. Without ``on_click`` it is only to look at.

        ``above``, ``inset`` and ``below`` are rendered templates whose buttons go to ``on_action``.
        Screen readers say the message and the prompt, unless ``announce`` gives other words.
        With a new ``keep_in_view`` token, all of it is scrolled into view.
        """
        drawn = draw_scene(
            scene, live=bool(on_click), message=message, tone=tone, detail=detail, inset=inset
        )

        def route(act: str) -> None:
            if on_click and act in drawn.clicks:
                on_click(drawn.clicks[act])
            elif on_action:
                on_action(act)

        if announce is None:
            announce = f"{message} {scene.prompt}".strip()
        html = Markup().join([above or "", drawn.html, below or ""])
        if keep_in_view:
            html = render("ui/in_view.html", token=keep_in_view, html=html)
        self.show(html, route, announce=announce)

    def after(self, seconds: float, callback: Callable[[], object]) -> None:
        """Call back once, unless ``show`` comes first. The browser keeps the time."""
        self._on_time = callback
        self._timers_set += 1
        self._timer = {"serial": self._timers_set, "ms": round(seconds * 1000)}

    def download(self, name: str, content: str | bytes, mime: str = "text/plain") -> None:
        """Have the browser save a file. Call it from the handler of a click."""
        data = content.encode() if isinstance(content, str) else content
        self.send({"do": "download", "name": name, "mime": mime}, [data])

    @property
    def showing(self) -> Showing:
        html = self._frame["html"]
        buttons = (each for each in _ACTS.finditer(html) if not _NOT_FOR_PEOPLE.search(each[0]))
        acts = tuple(dict.fromkeys(unescape(each[1]) for each in buttons))
        return Showing(
            html,
            self._frame["announce"],
            acts,
            self._timer.get("ms"),
            not _MORE_THAN_BUTTONS.search(html),
        )

    def replay(self, step: str) -> None:
        """Press the button of this name, or ring the ``TIMER``, as if the page had."""
        click = {"act": step, "serial": self._frame["serial"], "repeat": False}
        self._receive(self, {"timer": self._timers_set} if step == TIMER else click, [])

    def _paint(self, html: Markup, announce: str = "") -> None:
        self._frame = {"serial": self._frame["serial"] + 1, "html": str(html), "announce": announce}

    def _send_again(self) -> None:
        self.send_state(["_frame", "_timer"])

    def _receive(self, _widget: object, content: dict[str, Any], buffers: list[memoryview]) -> None:
        try:
            if "timer" in content:
                self._ring(content["timer"], content.get("again", False))
            elif "behind" in content:
                self._send_again()
            elif "file" in content and self._on_file:
                self._on_file(content["file"], b"".join(buffers))
            else:
                self._click(
                    content["act"], content["serial"], content["repeat"], content.get("value")
                )
        except Exception as error:
            self._paint(self._html + trouble(error))

    def _ring(self, serial: int, again: bool) -> None:
        # Each view of this widget keeps its own time, and only the first to ring counts.
        if self._on_time and serial == self._timers_set:
            callback, self._on_time, self._timer = self._on_time, None, {}
            callback()
        elif again:
            # The page is still waiting for an answer that was given, so that answer was lost.
            self._send_again()

    def _click(self, act: str, serial: int, repeat: bool, value: str | None) -> None:
        on_show = (
            unescape(name) for name, rest in _ACTS.findall(self._html) if not _DISABLED.search(rest)
        )
        # A second click made before the first one's answer was drawn is the same wish twice.
        is_echo = not repeat and serial < self._last_done.get(act, 0)
        if not self._on_action or is_echo or act not in on_show:
            if serial < self._frame["serial"]:
                # If the answer was lost, and not just late, the page would stay behind for good.
                self._send_again()
            return
        self._on_action(act if value is None else f"{act}:{value}")
        self._last_done[act] = self._frame["serial"]
