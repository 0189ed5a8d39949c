"""A list of kept work, newest first and a page at a time, each line with its date and Delete."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from cardkit.draw.controls import Button
from cardkit.draw.pages import Message, Page, Text, row, stack
from cardkit.files.kept import NEARLY_FULL, Entry
from cardkit.files.shelf import is_nearly_full

_PAGE = 6

_OnEntry = Callable[[Entry], object] | None


class _Lines(Page, template="ui/kept_list.html"):
    lines: Sequence[tuple[Entry, Sequence[Button]]]


class KeptList:
    """Part of a widget's page. Each handler gets the line that was chosen.

    ``on_bring_back`` is offered for a copy that was put aside, or that differs from a later one.
    """

    def __init__(
        self,
        entries: Callable[[], Iterator[Entry]],
        on_open: _OnEntry = None,
        on_delete: _OnEntry = None,
        on_bring_back: _OnEntry = None,
    ) -> None:
        self._entries, self._on_open = entries, on_open
        self._on_delete, self._on_bring_back = on_delete, on_bring_back
        self._first = 0
        self._asking: Path | None = None

    def page(self) -> Page:
        found = list(islice(self._entries(), self._first, self._first + _PAGE + 1))
        if self._first and not found:
            self._first -= _PAGE
            return self.page()
        has_older = len(found) > _PAGE
        turns = row(
            Button("Newer", partial(self._turn, -_PAGE), "quiet", enabled=self._first > 0),
            Button("Older", partial(self._turn, _PAGE), "quiet", enabled=has_older),
        )
        return stack(
            Message(NEARLY_FULL if is_nearly_full() else "", "bad"),
            Text("" if found else "Nothing is kept here yet.", "soft"),
            _Lines([(each, self._buttons(each)) for each in found[:_PAGE]]),
            turns if self._first or has_older else None,
        )

    def _buttons(self, entry: Entry) -> list[Button]:
        def button(label: str, handler: Callable[[Entry], object], kind: str = "") -> Button:
            return Button(label, partial(self._choose, entry.path.parts[-3:], handler, entry), kind)

        if entry.path == self._asking:
            return [
                Button("Keep it", partial(self._ask, None), focus=True),
                button("Delete for good", self._delete, "quiet"),
            ]
        buttons = [button("Open", self._on_open)] if self._on_open and entry.copy else []
        if self._on_bring_back and entry.copy and not entry.stands:
            buttons.append(button("Bring back", self._on_bring_back))
        return [*buttons, Button("Delete", partial(self._ask, entry.path), "quiet", once=True)]

    def _choose(self, _place: object, handler: Callable[[Entry], object], entry: Entry) -> None:
        """The place is for the button's name, so that a late click cannot reach another line."""
        self._asking = None
        handler(entry)

    def _ask(self, path: Path | None) -> None:
        self._asking = path

    def _turn(self, lines: int) -> None:
        self._first, self._asking = self._first + lines, None

    def _delete(self, entry: Entry) -> None:
        entry.delete()
        if self._on_delete:
            self._on_delete(entry)
