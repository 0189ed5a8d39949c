"""A progress bar that is gone when the work is done, so that a saved notebook never holds one."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from cardkit.draw.templating import render

_SECONDS_BETWEEN = 0.1
_WIDTH = 30


@contextmanager
def progress_bar(total: int, what: str, *, shown: bool = True) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with how many are done. Only a notebook or a terminal shows it."""
    ipython = sys.modules.get("IPython")
    in_notebook = shown and ipython and hasattr(ipython.get_ipython(), "kernel")
    place = ipython.display.display({}, raw=True, display_id=True) if in_notebook else None  # type: ignore[union-attr]
    in_terminal = shown and not place and sys.stderr is not None and sys.stderr.isatty()
    due = 0.0

    def advance(done: int) -> None:
        nonlocal due
        if time.monotonic() < due:
            return
        due = time.monotonic() + _SECONDS_BETWEEN
        text = f"{done:,} of {total:,} {what}. Interrupt to stop and keep the results so far."
        if place:
            bar = render("labs/progress.html", done=done, total=total, text=text)
            place.update({"text/html": str(bar), "text/plain": text}, raw=True)
        elif in_terminal:
            filled = "#" * (_WIDTH * done // total)
            print(f"\r[{filled:<{_WIDTH}}] {done:,} of {total:,} {what}", end="", file=sys.stderr)

    try:
        advance(0)
        yield advance
    finally:
        if place:
            place.update({}, raw=True)
        elif in_terminal:
            print("\r" + " " * 70, end="\r", file=sys.stderr)
