"""Use a widget from Python as a person would: by the labels on its buttons."""

from collections.abc import Callable, Iterator
from functools import partial
from html.parser import HTMLParser

import ipywidgets

from cardkit.ui.surface import Surface


class _Page(HTMLParser):
    """The words of some HTML, and its enabled buttons as (label, attributes)."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.words: list[str] = []
        self.buttons: list[tuple[str, dict[str, str | None]]] = []
        self._open: tuple[dict[str, str | None], int] | None = None
        self._in_card = False
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        found = dict(attrs)
        if tag == "svg" and found.get("class") == "ck-card":
            self._in_card = True
            self.words.append(found["aria-label"] or "")
        if tag == "button" and "data-act" in found and "disabled" not in found:
            self._open = found, len(self.words)

    def handle_data(self, data: str) -> None:
        if not self._in_card:
            self.words += data.split()

    def handle_endtag(self, tag: str) -> None:
        if tag == "svg":
            self._in_card = False
        if tag == "button" and self._open:
            (found, start), self._open = self._open, None
            self.buttons.append((found.get("aria-label") or " ".join(self.words[start:]), found))


def shown(widget: ipywidgets.Widget) -> Iterator[ipywidgets.Widget]:
    """The widget and all that is on show inside it."""
    if widget.layout.display != "none":
        yield widget
        for child in getattr(widget, "children", ()):
            yield from shown(child)


def _buttons(widget: ipywidgets.Widget) -> Iterator[tuple[str, bool, Callable[[], None]]]:
    for each in shown(widget):
        if isinstance(each, Surface):
            for label, found in _Page(each._frame["html"]).buttons:
                sent = {"act": found["data-act"], "serial": each._frame["serial"], "repeat": False}
                barred = "ck-barred" in (found.get("class") or "")
                yield label, barred, partial(each._handle_custom_msg, sent, [])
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
            words += _Page(each._frame["html"]).words
        elif isinstance(each, ipywidgets.HTML | ipywidgets.Label):
            words += _Page(each.value).words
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


def slide(widget: ipywidgets.Widget, act: str, value: int) -> None:
    """Move the slider whose ``data-act`` this is."""
    for each in shown(widget):
        if isinstance(each, Surface):
            sent = {"act": act, "serial": each._frame["serial"], "repeat": True}
            each._handle_custom_msg(sent | {"value": str(value)}, [])
    _check(widget)


def upload(widget: ipywidgets.Widget, name: str, content: bytes) -> None:
    """Answer the first surface's request for a file."""
    surface = next(each for each in shown(widget) if isinstance(each, Surface))
    surface._handle_custom_msg({"file": name}, [memoryview(content)])
    _check(widget)


def tick(widget: ipywidgets.Widget) -> bool:
    """Ring one waiting timer, if there is one."""
    for each in shown(widget):
        if isinstance(each, Surface) and each._timer:
            each._handle_custom_msg({"timer": each._timer["serial"]}, [])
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
    scene = table._play.scene()
    choices = [c.label for c in scene.choices if not (c.quiet or c.barred)]
    cards = [s.face.name for s in scene.hand if s.click and not (s.barred or s.picked)]
    click(table, (choices or cards)[0])
    settle(table)


def play_out(table: ipywidgets.Widget) -> None:
    settle(table)
    while not table.game.is_over:
        play_on(table)
