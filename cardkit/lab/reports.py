"""What the lab shows: a result as a table and sentences, and a progress bar while it is made.

The bar is gone when the work is done, so a saved notebook never holds one.
"""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from cardkit.draw.pages import Page

_SECONDS_BETWEEN = 0.1
_WIDTH = 30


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
    total: int, what: str, *, shown: bool, advice: str = "", after: float = 0
) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with how many are done. Only a notebook or a terminal shows the
    bar, and only once the work has gone on for ``after`` seconds."""
    due = time.monotonic() + after

    def advance(done: int) -> None:
        nonlocal due
        if not shown or time.monotonic() < due:
            return
        due = time.monotonic() + _SECONDS_BETWEEN
        text = f"{done:,} of {total:,} {what}. {advice}".strip()
        if show:
            show({"text/html": str(_Progress(done, total, text).html), "text/plain": text})
        elif in_terminal:
            filled = "#" * (_WIDTH * done // total)
            print(f"\r[{filled:<{_WIDTH}}] {done:,} of {total:,} {what}", end="", file=sys.stderr)

    with passing_output() as show:
        in_terminal = shown and not show and sys.stderr is not None and sys.stderr.isatty()
        try:
            advance(0)
            yield advance
        finally:
            if in_terminal:
                print("\r" + " " * 70, end="\r", file=sys.stderr)


@contextmanager
def passing_output() -> Iterator[Callable[[dict[str, str]], None] | None]:
    """In a notebook, a function that shows one output after another in the same place."""
    ipython = sys.modules.get("IPython")
    if not (ipython and hasattr(ipython.get_ipython(), "kernel")):
        yield None
        return
    place, is_open = ipython.display.DisplayHandle(), False

    def show(output: dict[str, str]) -> None:
        nonlocal is_open
        if not is_open:
            place.display({}, raw=True)
            is_open = True
        place.update(output, raw=True)

    try:
        yield show
    finally:
        if is_open:
            place.update({}, raw=True)
