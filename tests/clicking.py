"""Use a widget from Python as a person would: by the labels on its buttons."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import lru_cache, partial
from html.parser import HTMLParser
from unittest import mock

import ipywidgets

from cardkit.ui.surface import TIMER, Surface

_CARD_ART = re.compile(r'(<svg class="ck-card"[^>]*>).*?(?=</svg>)', re.DOTALL)


class _Page(HTMLParser):
    """The words of some HTML, and its enabled buttons as (label, attributes)."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.words: list[str] = []
        self.buttons: list[tuple[str, dict[str, str | None]]] = []
        self._open: tuple[dict[str, str | None], int] | None = None
        self.controls: list[dict[str, str | None]] = []
        self.feed(_CARD_ART.sub(r"\1", html))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        found = dict(attrs)
        if "data-act" in found:
            self.controls.append(found)
        if tag == "svg" and found.get("class") == "ck-card":
            self.words.append(found["aria-label"] or "")
        if tag == "button" and "data-act" in found and "disabled" not in found:
            self._open = found, len(self.words)

    def handle_data(self, data: str) -> None:
        self.words += data.split()

    def handle_endtag(self, tag: str) -> None:
        if tag == "button" and self._open:
            (found, start), self._open = self._open, None
            self.buttons.append((found.get("aria-label") or " ".join(self.words[start:]), found))


_read = lru_cache(maxsize=8)(_Page)


def shown(widget: ipywidgets.Widget) -> Iterator[ipywidgets.Widget]:
    """The widget and all that is on show inside it."""
    if widget.layout.display != "none":
        yield widget
        for child in getattr(widget, "children", ()):
            yield from shown(child)


def synced(surface: Surface, name: str) -> dict:
    """The "_frame" or "_timer" that the browser has been sent."""
    return surface.get_state(name)[name]


def from_browser(surface: Surface, content: dict, *buffers: bytes) -> None:
    """Deliver a message as the surface's JavaScript would."""
    data = {"method": "custom", "content": content}
    surface.comm.handle_msg({"content": {"data": data}, "buffers": [*map(memoryview, buffers)]})


def _surfaces(widget: ipywidgets.Widget) -> list[Surface]:
    return [each for each in shown(widget) if isinstance(each, Surface)]


def html(widget: ipywidgets.Widget) -> str:
    """All that the widget's surfaces show."""
    return "".join(each.showing.html for each in _surfaces(widget))


def announced(widget: ipywidgets.Widget) -> str:
    """What a screen reader was last told."""
    return " ".join(each.showing.announce for each in _surfaces(widget)).strip()


def _buttons(widget: ipywidgets.Widget) -> Iterator[tuple[str, bool, Callable[[], None]]]:
    for each in shown(widget):
        if isinstance(each, Surface):
            for label, found in _read(each.showing.html).buttons:
                sent = {
                    "act": found["data-act"],
                    "serial": synced(each, "_frame")["serial"],
                    "repeat": False,
                }
                barred = "ck-barred" in (found.get("class") or "")
                yield label, barred, partial(from_browser, each, sent)
        elif isinstance(each, ipywidgets.Button) and not each.disabled:
            yield each.description, False, each.click


def labels(widget: ipywidgets.Widget, *, barred: bool = True) -> list[str]:
    """The label of all that can be clicked; with ``barred=False``, not the dimmed ones."""
    return [label for label, dimmed, _ in _buttons(widget) if barred or not dimmed]


def text(widget: ipywidgets.Widget) -> str:
    """All the words on show, with each card as its name."""
    words = []
    for each in shown(widget):
        if isinstance(each, Surface):
            words += _read(each.showing.html).words
        elif isinstance(each, ipywidgets.HTML | ipywidgets.Label):
            words += _read(each.value).words
    return " ".join(words)


def _check(widget: ipywidgets.Widget) -> None:
    """A widget turns a bug into a message, which a test must not pass over."""
    _, crashed, rest = text(widget).partition("Something went wrong (")
    assert not crashed, rest


def click(widget: ipywidgets.Widget, *wanted: str) -> None:
    """Click the first button with each of these labels, in turn."""
    for label in wanted:
        press = next((press for name, _, press in _buttons(widget) if name == label), None)
        assert press, f"No button {label!r} among {labels(widget)}"
        press()
        _check(widget)


def _controls(widget: ipywidgets.Widget) -> list[tuple[Surface, dict[str, str | None]]]:
    return [(s, found) for s in _surfaces(widget) for found in _read(s.showing.html).controls]


def slide(widget: ipywidgets.Widget, label: str, value: int | str) -> None:
    """Move the slider, or fill in the search box, that has this label."""
    sliders = ((s, f) for s, f in _controls(widget) if f.get("type") in ("range", "search"))
    surface, found = next(each for each in sliders if each[1]["aria-label"] == label)
    sent = {"act": found["data-act"], "serial": synced(surface, "_frame")["serial"]}
    from_browser(surface, sent | {"repeat": True, "value": str(value)})
    _check(widget)


def upload(widget: ipywidgets.Widget, name: str, content: bytes) -> None:
    """Give a file to the first button that asks for one."""
    surface, found = next(each for each in _controls(widget) if "data-file" in each[1])
    from_browser(surface, {"act": found["data-act"], "file": name}, content)
    _check(widget)


def come_back(widget: ipywidgets.Widget) -> None:
    """Return to the widget from another tab."""
    for surface, found in _controls(widget):
        if "data-on-return" in found:
            serial = synced(surface, "_frame")["serial"]
            from_browser(surface, {"act": found["data-act"], "serial": serial, "repeat": True})
    _check(widget)


def downloaded(widget: ipywidgets.Widget, label: str) -> tuple[str, bytes]:
    """The name and the content of the file that this button has the browser save."""
    files = []

    def note(data, buffers=None, **_):
        if data.get("content", {}).get("do") == "download":
            files.append((data["content"]["name"], bytes(buffers[0])))

    with ExitStack() as stack:
        for surface in _surfaces(widget):
            stack.enter_context(mock.patch.object(surface.comm, "send", note))
        click(widget, label)
    (file,) = files
    return file


def tick(widget: ipywidgets.Widget) -> bool:
    """Ring one waiting timer, if there is one."""
    for each in _surfaces(widget):
        if each.showing.ms is not None:
            each.replay(TIMER)
            return True
    return False


def settle(widget: ipywidgets.Widget) -> None:
    """Let time pass until the widget waits for a person."""
    while tick(widget):
        pass
    _check(widget)


def control(widget: ipywidgets.Widget, description: str, which: int = 0) -> ipywidgets.Widget:
    """The stock control with this label."""
    return [w for w in shown(widget) if getattr(w, "description", "") == description][which]


def play_on(table: ipywidgets.Widget) -> None:
    """Click whatever a table suggests, as Enter would, and let the bots answer."""
    on_felt = _read(html(table).partition("ck-felt")[2]).buttons
    click(table, next(label for label, found in on_felt if "data-focus" in found))
    settle(table)


def play_out(table: ipywidgets.Widget) -> None:
    settle(table)
    while not table.game.is_over:
        play_on(table)
