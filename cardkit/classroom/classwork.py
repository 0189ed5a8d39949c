"""Keeping the work on each class link, and bringing back what was started again."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self, TypeVar
from urllib.parse import parse_qs

from cardkit.classroom.activities import ACTIVITIES
from cardkit.classroom.linked import LinkedPanel, footer_row
from cardkit.classroom.links import Link, plain_link, read_link
from cardkit.core.errors import IllegalMove, InputError
from cardkit.draw.controls import Button
from cardkit.draw.pages import Message, Page, Text, stack
from cardkit.files.kept import Entry, Kept, OldFiles, new_key
from cardkit.files.plain_json import Record
from cardkit.files.shelf import DAMAGE, from_data
from cardkit.ui.kept_list import KeptList
from cardkit.ui.panel import Layout, Shown

_MISFIT = "The work that was kept does not fit these cards, so it has been put aside."


@dataclass(frozen=True)
class Clearing:
    """One press of "Start again", and the ``pupil`` who was signed in on the page."""

    press: str
    pupil: str


@dataclass(frozen=True, kw_only=True)
class Classwork:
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


W = TypeVar("W", bound=Classwork)


class KeepingPanel(LinkedPanel, Generic[W]):
    """Keeps a ``_record`` for each link, and lists its earlier work in the footer.

    A subclass draws its ``_work``, and changes it with ``_save`` or ``_change``.
    """

    _record: type[W]
    _kept_as: str
    _kept_title: str

    def __init__(self, game: object, *, link: str | None = None, layout: Layout = None) -> None:
        name = f"classwork/{self._kept_as}"
        self._kept = Kept(self._record, name, title=self._title, old=[OldFiles(name, self._split)])
        self._key, self._work, self._misfit = "", self._record(), ""
        self._list: KeptList | None = None
        super().__init__(game, link=link, layout=layout)

    def _resume(self) -> None:
        """Take up ``_work``, just after ``_begin``. Raises if the work does not fit the link."""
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

    def _open(self, link: Link) -> None:
        self._begin(link)
        self._key, self._deal = self._key_of(link), link.code
        self._take_up()

    def _take_up(self) -> None:
        self._work, self._misfit, self._list = self._kept.get(self._key) or self._record(), "", None
        try:
            self._resume()
        except (*DAMAGE, IllegalMove):
            self._kept.start_again(self._key)
            self._work, self._misfit = self._record(), _MISFIT
            self._resume()

    def _save(self, work: W) -> None:
        """Keep the whole of the work. What another tab did meanwhile is among the earlier work."""
        if work != self._work:
            self._work, self._misfit = replace(work, deal=self._deal, cleared=None), ""
            self._kept.save(self._work, self._key)

    def _change(self, change: Callable[[W], W]) -> None:
        """Add to the work as it is on disk, which another tab may have gone on with."""
        self._work = self._kept.update(
            lambda work: replace(change(work), deal=self._deal, cleared=None),
            self._key,
            default=self._record(),
        )
        self._misfit = ""

    def _earlier(self) -> Iterator[Entry]:
        return iter(self._kept.earlier(self._key))

    def _last_put_aside(self) -> Entry | None:
        return next((each for each in self._earlier() if each.copy and each.copy.put_aside), None)

    def _undo(self) -> None:
        if entry := self._last_put_aside():
            self._bring_back(entry)
        else:  # Another tab has brought it back already.
            self._take_up()

    def _bring_back(self, entry: Entry) -> None:
        self._kept.bring_back(entry)
        self._take_up()

    def _footer(self) -> list[Page | None]:
        has_earlier = any(self._earlier())
        earlier = Button("Earlier work", self._list_earlier, "quiet", pressed=bool(self._list))
        warning = self._kept.problem or self._misfit
        return [
            Message(warning, "bad") if warning else None,
            *super()._footer(),
            footer_row(*self._own_buttons(), earlier if has_earlier else None),
            stack(self._list.page(), in_view="earlier") if self._list and has_earlier else None,
        ]

    def _own_buttons(self) -> list[Button | None]:
        return []

    def _list_earlier(self) -> None:
        self._list = None if self._list else KeptList(self._earlier, self._bring_back)


class ClassActivity(KeepingPanel[W]):
    """An activity on a device that pupils share. Work that comes back says so, and "Start again"
    clears the whole page for the next pair: the activity's other parts, and the exit question."""

    _can_project = _is_projected = False

    def _project(self) -> None:
        self._is_projected = not self._is_projected
        for each in ("ck-wide", "ck-room", "ck-alone"):
            (self.add_class if self._is_projected else self.remove_class)(each)

    def _take_up(self) -> None:
        super()._take_up()
        self._is_resumed = bool(self._work.progress)

    def _page(self) -> Shown:
        return [None if self._problem else self._banner(), super()._page()]

    def _banner(self) -> Page | None:
        if self._is_resumed:
            words = "This is the work that was last done on this device."
            button = Button("Start again", self._start_again)
        elif not self._last_put_aside():
            return None
        elif self._work.progress:
            return Text("")  # Its place stays, or a box under it would lose the focus in mid-word.
        else:
            words, button = "The work has been cleared.", Button("Bring it back", self._undo)
        return stack(footer_row(Text(words), button), css="ck-class-banner")

    def _own_buttons(self) -> list[Button | None]:
        is_offered = self._work.progress and not self._is_resumed
        large = Button("On the projector", self._project, "quiet", pressed=self._is_projected)
        return [
            Button("Start again", self._start_again, "quiet") if is_offered else None,
            large if self._can_project else None,
        ]

    def _parts(self) -> list["ClassActivity[Any]"]:
        found = (each for each in self._on_this_link() if isinstance(each, ClassActivity))
        return [each for each in found if each._activity == self._activity]

    def _start_again(self) -> None:
        self._clear_page()
        self._show_page()

    def _clear_page(self) -> None:
        pupil = ""
        for each in self._on_this_link():
            with each._window.changing():
                pupil = each._sign_out() or pupil
        cleared = Clearing(new_key(), pupil)
        for part in self._parts():
            if (work := part._kept.get(part._key)) and work.progress:
                part._kept.save(replace(work, cleared=cleared), part._key)
                part._kept.start_again(part._key)

    def _bring_back(self, entry: Entry) -> None:
        if cleared := self._kept.value(entry).cleared:
            self._clear_page()
            for part in self._parts():
                part._bring_back_own(cleared)
            for each in self._on_this_link() if cleared.pupil else ():
                with each._window.changing():
                    each._sign_in(cleared.pupil)
        else:
            self._kept.bring_back(entry)
        self._show_page()

    def _bring_back_own(self, cleared: Clearing) -> None:
        for entry in self._earlier():
            with suppress(InputError):
                if self._kept.value(entry).cleared == cleared:
                    self._kept.bring_back(entry)
                    return

    def _show_page(self) -> None:
        for part in self._parts():
            part._rejoin()
        self._window.focus()
