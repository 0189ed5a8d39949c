"""The base of the class activities whose work outlives a reload."""

import ipywidgets

from cardkit.draw.templating import render
from cardkit.files.links import Link
from cardkit.files.store import Record, Store
from cardkit.widgets._surface import Surface
from cardkit.widgets.classroom._linked import LinkedPanel

_MOST_LINKS = 10


class KeptPanel(LinkedPanel):
    """Keeps the work on each of the latest links, under ``_kept_as``.

    A subclass writes ``_record`` and ``_resume``, and calls ``_keep`` after each change. Devices
    are shared, so work that comes back says so, with a button to start again.
    """

    _kept_as: str

    def __init__(self, game: object, *, link: str | None = None) -> None:
        self._store = Store(f"classwork/{self._kept_as}")
        self._is_opening = False
        self._welcome: Surface | None = None
        super().__init__(game, link=link)

    def _record(self) -> Record:
        """The work so far, as JSON."""
        raise NotImplementedError

    def _resume(self, work: Record) -> None:
        """Go on from a record, just after ``_begin``. It may raise if the record is damaged."""
        raise NotImplementedError

    def _open(self, link: Link) -> tuple[ipywidgets.Widget, ...]:
        # Filling in a control calls its observer, which must not overwrite what is being read.
        self._is_opening = True
        try:
            body = self._begin(link)
            self._blank = self._record()
            if (work := self._store.read().get(link.query, self._blank)) == self._blank:
                return body
            try:
                self._resume(work)
            except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError):
                return self._begin(link)
        finally:
            self._is_opening = False
        self._welcome = self._welcome or Surface()
        self._welcome.show(render("classroom/resumed.html"), self._start_again)
        return self._welcome, *body

    def _keep(self) -> None:
        if not self._is_opening:
            self._write(self._record())

    def _start_again(self, _act: str) -> None:
        self._write(self._blank)
        self._use(self._link)

    def _write(self, work: Record) -> None:
        def with_work(kept: Record) -> Record:
            others = [item for item in kept.items() if item[0] != self._link.query]
            return dict([*others, (self._link.query, work)][-_MOST_LINKS:])

        said = self._warning()
        self._store.update(with_work)
        if self._warning() != said:
            self._arrange()

    def _warning(self) -> str:
        return self._store.problem
