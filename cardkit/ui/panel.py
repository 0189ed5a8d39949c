"""``Panel``, the base of every widget: its state is its traits, and its page is drawn from them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from itertools import groupby
from typing import Any, Generic, NamedTuple, ParamSpec, TypeAlias, TypeVar

import ipywidgets
import traitlets
from markupsafe import Markup

from cardkit.core.errors import IllegalMove, InputError, quoted
from cardkit.draw.controls import After, Button
from cardkit.draw.pages import Drawing, Handler, Message, Page, draw, row, stack
from cardkit.draw.stills import text_still
from cardkit.ui.surface import Surface

P = ParamSpec("P")
T = TypeVar("T")

Layout: TypeAlias = ipywidgets.Layout | dict[str, Any] | None
Shown: TypeAlias = "Page | traitlets.HasTraits | Sequence[Shown] | None"
"""What a screen shows: pages and stock widgets, from top to bottom."""


class _ReadOnly(InputError, traitlets.TraitError):
    pass


class State(traitlets.TraitType[T, T]):
    """A trait of a panel, which is drawn again when it changes. It is never sent to the browser.

    Check what is assigned in a ``@traitlets.validate`` method that raises InputError. A panel
    changes one that is ``read_only`` with ``set_trait``.
    """

    def __set__(self, panel: traitlets.HasTraits, value: T) -> None:
        if self.read_only:
            raise _ReadOnly(f"{type(panel).__name__}.{self.name} can be read, but not set.")
        self.set(panel, value)


class Work(Generic[T]):
    """Long work, done a step at a time while its ``timer`` is in the page, so that clicks between
    two steps are answered. ``latest`` is what the last step gave."""

    def __init__(self, steps: Iterable[T]) -> None:
        self._steps = iter(steps)
        self.latest: T | None = None
        self.is_done = self.is_paused = False

    @property
    def timer(self) -> After | None:
        return None if self.is_done or self.is_paused else After(0, self.step)

    def step(self) -> None:
        try:
            self.latest = next(self._steps)
        except StopIteration:
            self.is_done = True

    def finish(self) -> T | None:
        while not self.is_done:
            self.step()
        return self.latest


class _Screen(NamedTuple):
    page: Callable[[], Shown]
    bar: Page | None = None
    on_back: Handler | None = None
    panel: Panel | None = None


class Window:
    """A panel's stack of screens. It runs each handler, and then draws the screen that is on top.

    A panel hands its window to any part of it that has to open a screen, speak or save a file.
    """

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._host: Window | None = None
        self._screens = [_Screen(panel._page)]
        self._surfaces: list[Surface] = []
        self._depth = 1  # Nothing is drawn until the panel has been made.
        self._trouble: Message | None = None
        self._has_stalled = self._trouble_is_placed = False
        self._said: str | None = None
        self._spoken: list[str] = []
        self._later: list[Handler] = []
        self._borrowed_classes: list[str] = []

    @property
    def _top(self) -> Window:
        """A panel that was opened as a screen is shown by the window that opened it."""
        return self._host or self

    @property
    def is_guest(self) -> bool:
        """Whether this panel is on show as a screen of another."""
        return self._host is not None

    def open(
        self,
        screen: Panel | Callable[[], Shown],
        back: str | None = "Back",
        *,
        beside: Sequence[Page] = (),
        on_back: Handler | None = None,
    ) -> None:
        """Show another screen in place of this one, whose timers wait until it is closed.

        Over it is a button with the label ``back``, and what goes ``beside`` that. With no label,
        the screen has its own button for ``Window.back``. A panel is closed when it is left.
        """
        top, bar = self._top, None
        if back:
            button = Button(back, top.back, "quiet", focus=True)
            bar = row(button, *beside, css="ck-back", in_view=f"screen {len(top._screens)}")
        with self.changing():
            if isinstance(screen, Panel):
                screen._window._host = top
                top._screens.append(_Screen(screen._page, bar, on_back, screen))
            else:
                top._screens.append(_Screen(screen, bar, on_back))
        self.focus()

    def back(self) -> None:
        with self.changing():
            if on_back := self._top._leave():
                on_back()
        self.focus()

    def leave_screens(self) -> None:
        """Close every screen that was opened over this panel's own, calling no ``on_back``."""
        top = self._top
        with self.changing():
            while len(top._screens) > 1 and top._screens[-1].panel is not self._panel:
                top._leave()

    def _leave(self) -> Handler | None:
        screen = self._screens.pop()
        if screen.panel:
            screen.panel._window._host = None
            screen.panel.close()
        return screen.on_back

    def say(self, words: str) -> None:
        """Have screen readers say these words, in place of what is new in the next drawing."""
        self._top._said = words

    def trouble(self) -> Message | None:
        """The last handler's error, for a long page that shows it nearer than at its foot."""
        self._top._trouble_is_placed = True
        return self._top._trouble

    def focus(self) -> None:
        """Give the focus to the suggested button, as when the stock control that had it goes."""
        top = self._top
        if top._surfaces:
            self.later(lambda: top._surfaces[0].focus())

    def download(self, name: str, content: str | bytes, mime: str = "text/plain") -> None:
        """Have the browser save a file. Call it from the handler of a click."""
        data = content.encode() if isinstance(content, str) else content
        self._top._surfaces[0].download(name, data, mime)

    def later(self, task: Handler) -> None:
        """Do something slow, such as a save, once the page has been drawn. If it returns a true
        value, the page is drawn again."""
        top = self._top
        if top._depth:
            top._later.append(task)
        elif task():
            top.draw()

    def guarded(self, handler: Callable[P, object]) -> Callable[P, None]:
        """For a stock control's ``on_click`` or ``observe``: it then acts as our buttons do."""
        return lambda *args, **kwargs: self._top._clicked(partial(handler, *args, **kwargs))

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Draw once, at the end, however many changes are made inside. A public method needs this
        if it changes anything but a ``State``."""
        top = self._top
        top._depth += 1
        try:
            yield
        finally:
            top._depth -= 1
            top.draw()

    def draw(self) -> None:
        """Draw now, unless a handler is running, whose end does so."""
        top = self._top
        if top._depth or top._panel.comm is None:
            return
        top._lay_out(top._showing())
        tasks, top._later = top._later, []
        top._depth += 1
        try:
            again = [task() for task in tasks]
        finally:
            top._depth -= 1
        if any(again) or top._later:
            top.draw()

    def _clicked(self, handler: Handler) -> None:
        if self._depth:  # Our own change to a stock control, which is part of a larger one.
            handler()
        else:
            self._trouble, self._has_stalled = None, False
            self._run(handler)

    def _run(self, handler: Handler, *, stalls: bool = False) -> None:
        """An error is shown under the page until the next click. After one in a timer, which would
        only fail again, timers wait for that click too."""
        try:
            with self.changing():
                handler()
        except Exception as error:
            self._trouble, self._has_stalled = _trouble(error), stalls
            try:
                self.draw()
            except Exception:
                self._lay_out([self._trouble])

    def _showing(self) -> list[Page | ipywidgets.Widget]:
        screen = self._screens[-1]
        self._depth += 1  # Making a page may set a stock control, which must not draw again.
        try:
            self._trouble_is_placed = False
            shown: list[Shown] = [screen.bar, screen.page()]
            if self._trouble and not self._trouble_is_placed:
                shown.append(stack(self._trouble, css="ck-trouble"))
            return list(_flat(shown))
        finally:
            self._depth -= 1

    def _lay_out(self, shown: Sequence[Page | ipywidgets.Widget]) -> None:
        """Each run of pages goes on one surface, between the stock widgets."""
        children: list[ipywidgets.Widget] = []
        drawings: list[Drawing] = []
        for are_pages, run in groupby(shown, lambda each: isinstance(each, Page)):
            if are_pages:
                children.append(self._surface(len(drawings)))
                drawings.append(draw(*run))
            else:
                children += run
        if not (drawings or self._panel._is_part):  # Styles and downloads come with a surface.
            children.append(self._surface(0))
        drawings += [Drawing() for _ in self._surfaces[len(drawings) :]]
        spoken = [each for drawing in drawings for each in drawing.spoken]
        news = " ".join(each for each in dict.fromkeys(spoken) if each not in self._spoken)
        words, self._said, self._spoken = news if self._said is None else self._said, None, spoken
        self._borrow_classes()  # First, as they may move the page that a surface then scrolls.
        for surface, drawing in zip(self._surfaces, drawings, strict=True):
            if self._has_stalled:
                drawing.timer = None
            surface.show(drawing, words if surface is self._surfaces[0] else "")
        self._panel.children = children

    def _surface(self, place: int) -> Surface:
        if place == len(self._surfaces):
            self._surfaces.append(Surface(self._clicked, partial(self._run, stalls=True)))
        return self._surfaces[place]

    def _borrow_classes(self) -> None:
        """A panel that is shown as a screen needs its CSS classes on the one that shows it."""
        guest = next((each.panel for each in reversed(self._screens) if each.panel), None)
        own = [each for each in self._panel._dom_classes if each not in self._borrowed_classes]
        theirs = guest._dom_classes if guest else ()
        self._borrowed_classes = [each for each in theirs if each not in own]
        self._panel._dom_classes = (*own, *self._borrowed_classes)

    def _close(self) -> None:
        while len(self._screens) > 1:
            self._leave()
        for surface in self._surfaces:
            surface.close()


def _flat(shown: Shown) -> Iterator[Page | ipywidgets.Widget]:
    if isinstance(shown, Sequence):
        for each in shown:
            yield from _flat(each)
    elif shown is not None:
        yield shown


def _trouble(error: Exception) -> Message:
    """Our own errors are written for people. Any other is named, so that it can be reported."""
    if isinstance(error, InputError | IllegalMove):
        return Message(str(error), "bad")
    return Message(f"Something went wrong ({type(error).__name__}: {error}).", "bad")


class Panel(ipywidgets.VBox):  # type: ignore[misc]
    """A widget that draws its ``_page`` after every click, and whenever a ``State`` changes.

    A subclass sets up its state, and calls ``super().__init__(layout)`` last. It writes ``_page``,
    ``_summary`` and usually ``_still``. A handler only changes state, or raises InputError.
    """

    _is_part = False
    """Stock controls that stand inside another panel, which gives them their styles."""

    def __init__(self, layout: Layout = None, css: str = "") -> None:
        if not isinstance(layout, ipywidgets.Layout | dict | None):
            raise InputError(f"layout must be a Layout or a dict, not {quoted(layout)}.")
        classes = () if self._is_part else ("ck", "ck-panel", "mathjax_ignore", *css.split())
        super().__init__(layout=layout or {}, _dom_classes=classes)
        self._window._depth -= 1
        self._window.draw()

    @cached_property
    def _window(self) -> Window:
        return Window(self)

    def _page(self) -> Shown:
        """All that is on show, as a function of the state."""
        raise NotImplementedError

    def _summary(self) -> str:
        """The ``repr``: what the widget was made to show. It must be the same in every run, so it
        holds no progress, stored state, address or time."""
        raise NotImplementedError

    def _still(self) -> Markup:
        """The picture for a saved notebook, from ``draw.stills``."""
        title, *lines = self._summary().splitlines()
        return text_still(title, lines)

    def notify_change(self, change: dict[str, Any]) -> None:
        if isinstance(getattr(type(self), change["name"], None), State):
            with self._window.changing():
                super().notify_change(change)
        else:
            super().notify_change(change)

    def close(self) -> None:
        self._window._close()
        super().close()

    def __repr__(self) -> str:
        return self._summary()

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        live = super()._repr_mimebundle_(**kwargs) or {}
        return {**live, "text/plain": repr(self), "text/html": str(self._still())}
