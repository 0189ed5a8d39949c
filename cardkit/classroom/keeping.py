"""Keeping the work on each class link, and bringing back what was started again."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self, TypeVar
from urllib.parse import parse_qs

import ipywidgets
from markupsafe import Markup

from cardkit.classroom.activities import ACTIVITIES
from cardkit.classroom.links import Link, read_link
from cardkit.classroom.panels import LinkedPanel, plain_link
from cardkit.core.errors import IllegalMove, InputError
from cardkit.draw.templating import render
from cardkit.files.kept import Entry, Kept, OldFiles, new_key
from cardkit.files.plain_json import Record
from cardkit.files.shelf import DAMAGE, from_data
from cardkit.ui.old_kept_list import KeptList
from cardkit.ui.old_surface import Surface

_MISFIT = "The work that was kept does not fit these cards, so it has been put aside."


@dataclass(frozen=True)
class Clearing:
    """One press of "Start again", and the ``pupil`` who was signed in on the page."""

    press: str
    pupil: str


@dataclass(frozen=True, kw_only=True)
class Work:
    """The base of each activity's record. Parts of a page that were put aside together have the
    same ``cleared``, so that they come back together."""

    deal: int = field(default=1, compare=False)
    cleared: Clearing | None = field(default=None, compare=False)

    @property
    def progress(self) -> str:
        """How far it has got, for a list of kept work. Empty if nothing has been done."""
        raise NotImplementedError

    @classmethod
    def from_old(cls, data: Record, query: str) -> Self:
        """Read what the first two releases kept for a link."""
        return from_data(data, cls)


W = TypeVar("W", bound=Work)


class KeepingPanel(LinkedPanel, Generic[W]):
    """Keeps a ``_record`` for each link, and lists its earlier work under the footer.

    A subclass writes ``_resume``, and calls ``_save`` or ``_change`` when work is done.
    """

    _record: type[W]
    _kept_as: str
    _kept_title: str

    def __init__(self, game: object, *, link: str | None = None) -> None:
        name = f"classwork/{self._kept_as}"
        self._kept = Kept(self._record, name, title=self._title, old=[OldFiles(name, self._split)])
        self._key, self._work, self._misfit = "", self._record(), ""
        self._earlier: list[Entry] = []
        self._list: KeptList | None = None
        super().__init__(game, link=link)

    def _resume(self) -> None:
        """Show ``_work``, just after ``_begin``. It may raise if the work does not fit the link."""
        raise NotImplementedError

    def _title(self, work: W) -> str:
        return f"{self._kept_title}, deal code {work.deal}: {work.progress or 'not begun'}"

    def _key_of(self, link: Link) -> str:
        """Links that give the activity the same cards share their work."""
        return link.as_read_by(ACTIVITIES[self._activity]).query

    def _split(self, data: Record, _name: str) -> Iterator[tuple[str, W]]:
        for query, old in data.items():
            fields, key = parse_qs(query), query
            with suppress(InputError):  # The link may be to a game that is not installed here.
                key = self._key_of(read_link(query, plain_link(fields["game"][0])))
            work = replace(self._record.from_old(old, query), deal=int(fields["deal"][0]))
            if work.progress:
                yield key, work

    def _open(self, link: Link) -> tuple[ipywidgets.Widget, ...]:
        body = self._begin(link)
        self._key, self._deal, self._misfit, self._list = self._key_of(link), link.code, "", None
        self._work = self._kept.get(self._key) or self._record()
        try:
            self._resume()
        except (*DAMAGE, IllegalMove):
            self._kept.start_again(self._key)
            body, self._work, self._misfit = self._begin(link), self._record(), _MISFIT
            self._resume()
        self._earlier = self._kept.earlier(self._key)
        return body

    def _save(self, work: W) -> None:
        """Keep the whole of the work. What another tab did meanwhile is among the earlier work."""
        if work != self._work:
            before = self._footer_state()
            self._work = replace(work, deal=self._deal, cleared=None)
            self._kept.save(self._work, self._key)
            self._after_keeping(before)

    def _change(self, change: Callable[[W], W]) -> None:
        """Add to the work as it is on disk, which another tab may have gone on with."""
        before = self._footer_state()
        self._work = self._kept.update(
            lambda work: replace(change(work), deal=self._deal, cleared=None),
            self._key,
            default=self._record(),
        )
        self._after_keeping(before)

    def _footer_state(self) -> object:
        return self._warning(), self._earlier, bool(self._work.progress)

    def _after_keeping(self, before: object) -> None:
        self._earlier, self._misfit = self._kept.earlier(self._key), ""
        if self._footer_state() != before:
            self._arrange()

    def _bring_back(self, entry: Entry) -> None:
        raise NotImplementedError

    def _last_put_aside(self) -> Entry | None:
        return next((each for each in self._earlier if each.copy and each.copy.put_aside), None)

    def _warning(self) -> str:
        return self._kept.problem or self._misfit

    def _offers_start_again(self) -> bool:
        return False

    def _under_footer(self) -> Markup:
        return render(
            "classroom/earlier.html",
            again=self._offers_start_again(),
            has_earlier=bool(self._earlier),
            listed=self._list.html() if self._list and self._earlier else "",
        )

    def _on_footer(self, act: str) -> None:
        if act == "earlier":
            opened = KeptList(lambda: iter(self._earlier), on_open=self._bring_back)
            self._list = None if self._list else opened
        elif not (self._list and self._list.act(act)):
            super()._on_footer(act)
            return
        self._earlier = self._kept.earlier(self._key)
        self._arrange()


class ClassActivity(KeepingPanel[W]):
    """An activity on a device that pupils share. Work that comes back says so, and "Start again"
    clears the whole page for the next pair: the activity's other parts, and the exit question."""

    def __init__(self, game: object, *, link: str | None = None) -> None:
        self._banner, self._is_resumed = Surface(), False
        super().__init__(game, link=link)

    def _open(self, link: Link) -> tuple[ipywidgets.Widget, ...]:
        body = super()._open(link)
        self._is_resumed = bool(self._work.progress)
        if not self._is_resumed and not self._last_put_aside():
            return body
        page = render("classroom/resumed.html", is_cleared=not self._is_resumed)
        self._banner.show(page, self._on_footer)
        return self._banner, *body

    def _after_keeping(self, before: object) -> None:
        if not self._is_resumed and self._banner.showing.html:
            self._banner.show(Markup())
        super()._after_keeping(before)

    def _offers_start_again(self) -> bool:
        return bool(self._work.progress) and not self._is_resumed

    def _on_footer(self, act: str) -> None:
        if act == "again":
            self._clear_page()
            self._show_page()
        elif act == "undo":
            self._earlier = self._kept.earlier(self._key)
            if entry := self._last_put_aside():
                self._bring_back(entry)
            else:  # Another tab has brought it back already.
                self._show_page()
        else:
            super()._on_footer(act)

    def _parts(self) -> list["ClassActivity[Any]"]:
        found = (each for each in self._on_this_link() if isinstance(each, ClassActivity))
        return [each for each in found if each._activity == self._activity]

    def _clear_page(self) -> None:
        pupils = [each._sign_out() for each in self._on_this_link()]
        cleared = Clearing(new_key(), next(filter(None, pupils), ""))
        for part in self._parts():
            if (work := part._kept.get(part._key)) and work.progress:
                part._kept.save(replace(work, cleared=cleared), part._key)
                part._kept.start_again(part._key)

    def _bring_back(self, entry: Entry) -> None:
        if cleared := self._kept.value(entry).cleared:
            self._clear_page()
            for part in self._parts():
                part._undo(cleared)
            for each in self._on_this_link() if cleared.pupil else ():
                each._sign_in(cleared.pupil)
        else:
            self._kept.bring_back(entry)
        self._show_page()

    def _undo(self, cleared: Clearing) -> None:
        for entry in self._kept.earlier(self._key):
            with suppress(InputError):
                if self._kept.value(entry).cleared == cleared:
                    self._kept.bring_back(entry)
                    return

    def _show_page(self) -> None:
        for part in self._parts():
            part._show_link(part._link)
        self._banner.focus()
