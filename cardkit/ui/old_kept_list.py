"""A list of kept work, newest first and a page at a time, each line with its date and Delete."""

from collections.abc import Callable, Iterator
from itertools import islice

from markupsafe import Markup

from cardkit.draw.templating import render
from cardkit.files.kept import NEARLY_FULL, Entry
from cardkit.files.shelf import is_nearly_full

_PAGE = 6


class KeptList:
    """Part of a widget's page. Each handler gets the line that was chosen.

    ``on_bring_back`` is offered for a copy that was put aside, or that differs from a later one.
    """

    def __init__(
        self,
        entries: Callable[[], Iterator[Entry]],
        on_open: Callable[[Entry], object] | None = None,
        on_delete: Callable[[Entry], object] | None = None,
        on_bring_back: Callable[[Entry], object] | None = None,
    ) -> None:
        self._on_bring_back = on_bring_back
        self._entries, self._on_open, self._on_delete = entries, on_open, on_delete
        self._first = 0
        self._shown: dict[str, Entry] = {}
        self._asking = ""

    def html(self) -> Markup:
        found = list(islice(self._entries(), self._first, self._first + _PAGE + 1))
        if self._first and not found:
            self._first -= _PAGE
            return self.html()
        self._shown = {"-".join(each.path.parts[-3:]): each for each in found[:_PAGE]}
        return render(
            "ui/old_kept_list.html",
            shown=self._shown,
            asking=self._asking,
            opens=bool(self._on_open),
            brings_back=bool(self._on_bring_back),
            newer=self._first > 0,
            older=len(found) > _PAGE,
            warning=NEARLY_FULL if is_nearly_full() else "",
        )

    def act(self, act: str) -> bool:
        """Take a click if it is this list's. The widget then draws its page again."""
        whose, verb, name = (*act.split(":", 2), "", "")[:3]
        if whose != "kept":
            return False
        self._asking = name if verb == "ask" else ""
        if verb in ("newer", "older"):
            self._first += _PAGE if verb == "older" else -_PAGE
        elif verb == "open" and self._on_open:
            self._on_open(self._shown[name])
        elif verb == "back" and self._on_bring_back:
            self._on_bring_back(self._shown[name])
        elif verb == "delete":
            self._shown[name].delete()
            if self._on_delete:
                self._on_delete(self._shown[name])
        return True
