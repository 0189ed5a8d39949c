"""What the lab shows: a result as a table and sentences, and a progress bar while it is made.

The bar is gone when the work is done, so a saved notebook never holds one.
"""

import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NoReturn, TypeVar

from cardkit.core.errors import unknown
from cardkit.draw.pages import Page

T = TypeVar("T")

_QUIET_SECONDS = 1
_SECONDS_BETWEEN = 0.1


class Report(Page, template="lab/report.html"):
    """The first of ``rows`` holds the headings."""

    title: str
    rows: Sequence[Sequence[object]] = ()
    sentences: Sequence[str] = ()
    has_intervals: bool = True

    def __str__(self) -> str:
        cells = [[str(cell) for cell in row] for row in self.rows]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)
        return "\n".join([self.title, *lines, *self.sentences])


class _Progress(Page, template="lab/progress.html"):
    done: int
    total: int
    text: str


class ByName(dict[str, T]):
    """A missing name gets an error that offers the nearest, or else says why there are none."""

    def __init__(self, found: Mapping[str, T], what: str = "measure", if_empty: str = "") -> None:
        super().__init__(found)
        self._what, self._if_empty = what, if_empty

    def __missing__(self, name: str) -> NoReturn:
        raise KeyError(str(unknown(self._what, name, self)) if self else self._if_empty)


class Reported:
    """A result that prints as its report."""

    def _report(self) -> Report:
        raise NotImplementedError

    def __repr__(self) -> str:
        return str(self._report())

    def _repr_html_(self) -> str:
        return str(self._report().html)


def ordinal(number: int) -> str:
    """For the places at a table, which are fewer than 21."""
    return {1: "1st", 2: "2nd", 3: "3rd"}.get(number, f"{number}th")


@contextmanager
def progress_bar(
    total: int, what: str, *, shown: bool, keeps: bool = False, at_once: bool = False
) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with how many are done. Quick work shows no bar, unless
    ``at_once``. If the work ``keeps`` its results after an Interrupt, the bar says so."""
    due = time.monotonic() + (0 if at_once else _QUIET_SECONDS)
    advice = " Interrupt to stop and keep what is finished." if keeps else ""

    def advance(done: int) -> None:
        nonlocal due
        if shown and time.monotonic() >= due:
            due = time.monotonic() + _SECONDS_BETWEEN
            text = f"{done:,} of {total:,} {what}.{advice}"
            show(text, _Progress(done, total, text))

    with passing_output() as show:
        advance(0)
        yield advance


@contextmanager
def passing_output() -> Iterator[Callable[..., None]]:
    """Gives a function that shows one text after another in the same place, which is wiped at the
    end. A ``bar`` takes the text's place in a notebook, and keeps it out of a log file."""
    ipython, longest = sys.modules.get("IPython"), 0
    in_notebook = ipython and hasattr(ipython.get_ipython(), "kernel")
    place = ipython.display.DisplayHandle() if ipython and in_notebook else None

    def show(text: str, bar: Page | None = None) -> None:
        nonlocal longest
        if place:
            if not longest:
                place.display({}, raw=True)
            html = {"text/html": str(bar.html)} if bar else {}
            place.update({"text/plain": text, **html} if text else {}, raw=True)
        elif sys.stderr and sys.stderr.isatty():
            print(text.ljust(longest), end="\r", file=sys.stderr, flush=True)
        elif text and not bar:
            print(text, file=sys.stderr, flush=True)
        longest = max(longest, len(text))

    try:
        yield show
    finally:
        if longest:
            show("")
