"""The teacher's side of a homework: the pupils' codes, and their marks."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property, partial
from typing import Any, TypeVar

import ipywidgets
from markupsafe import Markup

from cardkit.classroom.homework.assignment import Assignment
from cardkit.classroom.homework.class_record import ClassRecord, kept_records
from cardkit.classroom.homework.collecting import MOST_CODES, SUFFIXES, Entry, from_file, from_text
from cardkit.classroom.homework.mark_book import MarkBook
from cardkit.classroom.homework.marking import Given, Marker
from cardkit.classroom.homework.panel import HomeworkPanel
from cardkit.classroom.links import Link
from cardkit.classroom.projector.widget import Projector
from cardkit.core.errors import InputError, about
from cardkit.core.game import Game
from cardkit.core.words import counted
from cardkit.draw.controls import Button, FileButton
from cardkit.draw.pages import Group, Message, Page, Text, row, stack
from cardkit.draw.stills import text_still
from cardkit.files import kept
from cardkit.files.disk import read_file, read_path
from cardkit.files.spreadsheets import LARGEST, XLSX_TYPE, to_csv, to_xlsx
from cardkit.learn.check_up.contract import AnyBelief
from cardkit.learn.puzzles.question import Playing
from cardkit.ui.kept_list import KeptList
from cardkit.ui.panel import Shown, State, Work
from cardkit.ui.rules_form import field

# Few enough that a slow laptop still draws between two slices.
_SLICE = 10
_PROMISE = "Paste the pupils' codes, or open a form's export or their files."
_SMALL_PRINT = (
    "This is for learning, and is not proof against cheating: a pupil can get help, or start again "
    f"under another name. It takes up to {MOST_CODES} codes, and files of up to 1 MB. The codes "
    "and marks are kept on this device, and nothing is sent anywhere."
)

T = TypeVar("T")


class _Result(State[T]):
    """Reading it finishes any marking first, so a cell never gets half a class."""

    def get(self, marks: Any, cls: Any = None) -> T | None:
        marks._finish()
        return super().get(marks, cls)


class _Results(Page, template="classroom/homework/marks.html"):
    book: MarkBook
    on_remove: Callable[[list[Entry], str], object]
    on_put_back: Callable[[Entry], object]
    on_move: Callable[[Assignment], object]
    on_discuss: Callable[[AnyBelief | Given, str], object]
    again: Button
    exports: list[Button]
    clear: Button

    @property
    def spoken(self) -> str:
        return f"{counted(len(self.book.pupils), 'pupil')} marked."

    def remove(self, entries: list[Entry], what: str) -> Button:
        handler = partial(self.on_remove, entries, what)
        return Button("Remove", handler, "quiet", said=f"Remove {what}", once=True)

    def put_back(self, entry: Entry) -> Button:
        said = f"Put back {entry.name or entry.where}"
        return Button("Put back", partial(self.on_put_back, entry), "quiet", said=said, once=True)

    def move(self, homework: Assignment) -> Button:
        return Button("Mark it there", partial(self.on_move, homework))

    def discuss(self, topic: AnyBelief | Given, heading: str) -> Button:
        handler = partial(self.on_discuss, topic, heading)
        return Button("On the projector", handler, said=f"On the projector: {heading}")


class _Past(Page, template="classroom/homework/past.html"):
    homeworks: Page
    is_open: bool


class Marks(HomeworkPanel):
    """Marks the codes from ``HandIn``, and shows who understood what.

    Give it the ``HandIn`` itself, or the same arguments, or open it with the same class link. If
    nothing says what was set, the codes do. Each mark is kept on this device, as it was given.

    ``rows`` has a dict for each pupil: ``pupil``, ``right``, ``out_of``, and 1, 0 or None for each
    question. ``notes`` has a sentence on each code that needs a look. Both can be observed.

    >>> from cardkit import rage
    >>> from cardkit.widgets.classroom import HandIn
    >>> Marks(HandIn(rage, lessons=1))
    Marks. Rage: lesson 1
    """

    rows = _Result[list[dict[str, str | int | None]]](read_only=True)
    notes = _Result[list[str]](read_only=True)

    def add(self, codes: str | os.PathLike[str]) -> None:
        """Mark the codes in some text, or in the file at a ``Path``. Raises InputError."""
        with self._window.changing():
            self._finish()
            if isinstance(codes, str):
                self._take(from_text(codes))
            else:
                file = read_path(codes, "codes.csv")
                with about(f"{file} cannot be marked."):
                    self._take(from_file(file.name, read_file(file, LARGEST)))
            self._finish()

    def _finish(self) -> None:
        if self._problem:
            raise InputError(self._problem)
        while self._marking:
            with self._window.changing():
                self._marking.finish()

    @cached_property
    def _kept(self) -> kept.Kept[ClassRecord]:
        return kept_records()

    @cached_property
    def _past(self) -> KeptList:
        return KeptList(self._kept.entries, self._open_past, lambda _: self._reload())

    @cached_property
    def _pasted(self) -> ipywidgets.Textarea:
        box = field(ipywidgets.Textarea(description="The pupils' codes", rows=3))
        return box.add_class("ck-marks-paste")

    def _begin(self, link: Link) -> None:
        assignment = self._assigned(link)
        self._is_bare = not (self._is_set or link.sets_homework)
        self._window.leave_screens()
        self._problem = ""  # An observer of the new rows may read them.
        self._show(assignment, is_visiting=False)
        if not self._record.lines and not self._kept.earlier(assignment.key):
            self._take_first_version()

    def _take_first_version(self) -> None:
        """Codes of version 1 were filed under the classic rules, whatever their link said."""
        if not self._assignment.is_classic and (
            old := self._kept.get(self._assignment.first_version.key)
        ):
            lines = (each for each in old.lines if each.code.startswith("CKIT1"))
            if entries := [old.entry(each) for each in lines if not each.is_removed]:
                self._change(lambda record: record.adding(entries))

    def _show(self, assignment: Assignment, *, is_visiting: bool) -> None:
        """``is_visiting`` is for a homework that no link would give this page."""
        self._assignment, self._is_visiting = assignment, is_visiting
        self._marker = Marker(assignment)
        self._tell("")
        self._reload()

    def _tell(self, words: str) -> None:
        """Say this in place of the last messages."""
        self._refusals, self._said = list[str](), words

    def _turn_to(self, assignment: Assignment) -> None:
        with suppress(InputError):
            if self._assigned(assignment.link).key == assignment.key:
                self._use(assignment.link)
                return
        self._show(assignment, is_visiting=True)

    def _open_past(self, entry: kept.Entry) -> None:
        assignment = Assignment.from_key(entry.key)
        self._kept.bring_back(entry)
        self._turn_to(assignment)
        self._window.focus()

    def _reload(self) -> None:
        self._hold(self._kept.get(self._assignment.key) or ClassRecord(self._assignment.full_title))

    def _change(self, change: Callable[[ClassRecord], ClassRecord]) -> None:
        blank = ClassRecord(self._assignment.full_title)
        self._hold(self._kept.update(change, self._assignment.key, default=blank))

    def _hold(self, record: ClassRecord) -> None:
        """Take up the record that was just read or saved, and mark what is new in it."""
        self._record, self._trouble = record, self._kept.problem
        self._marking: Work[None] | None = None
        if self._marker.waiting(record) or self._marker.has_unmarked(record):
            self._marking = Work(self._mark())
        else:
            self._publish()

    def _mark(self) -> Iterator[None]:
        for done, code in enumerate(self._marker.waiting(self._record)):
            if done and done % _SLICE == 0:
                yield
            self._marker.judge(code)
        if self._marker.has_unmarked(self._record):
            self._change(self._marker.marked)
        else:
            self._publish()

    def _publish(self) -> None:
        self._marking, self._book = None, MarkBook(self._record, self._marker)
        with self.hold_trait_notifications():
            self.set_trait("rows", self._book.rows)
            self.set_trait("notes", [note.text for note in self._book.notes])

    def _take(self, entries: list[Entry]) -> None:
        said = [self._follow_codes(entries)] if self._is_bare else []
        self._reload()
        new = self._record.new_among(entries)
        if new:
            self._change(lambda record: record.adding(entries))
        if known := len(entries) - len(new):
            said.append(f"Already here, and not added again: {counted(known, 'code')}.")
            removed = {line.code for line in self._record.lines if line.is_removed}
            if any(entry.code in removed for entry in entries if entry.code):
                said.append("Look under “Removed” for any that you want back.")
        self._said = " ".join(said).strip()
        if self._marking:
            self._marking.step()

    def _follow_codes(self, entries: list[Entry]) -> str:
        """Turn to the homework that most of the codes are for, and say so."""
        found = [self._marker.homework_of(entry.code) for entry in entries]
        homeworks = {each.key: each for each in found if each}
        counts = Counter(each.key for each in found if each)
        if not counts or (key := counts.most_common(1)[0][0]) == self._assignment.key:
            return ""
        self._turn_to(homeworks[key])
        self._is_bare = True
        return f"These codes are for {homeworks[key].full_title}."

    def _move_to(self, homework: Assignment) -> None:
        """Take the codes that were pasted under the wrong homework to their own."""
        notes = self._book.notes
        strays = [n.entry for n in notes if n.elsewhere and n.elsewhere.key == homework.key]
        blank = ClassRecord(homework.full_title)
        self._kept.update(lambda record: record.adding(strays), homework.key, default=blank)
        self._change(lambda record: record.removing(strays))
        self._turn_to(homework)

    def _mark_pasted(self) -> None:
        self._tell("")
        try:
            self._take(from_text(self._pasted.value))
            self._pasted.value = ""
        except InputError as error:
            self._refusals.append(f"The text cannot be marked. {error}")

    def _open_file(self, name: str, data: bytes) -> None:
        try:
            self._take(from_file(name, data))
        except InputError as error:
            self._refusals.append(f"{name} cannot be marked. {error}")

    def _remove(self, entries: list[Entry], what: str) -> None:
        self._change(lambda record: record.removing(entries))
        self._tell(f"Now under “Removed”: {what}.")

    def _put_back(self, entry: Entry) -> None:
        self._change(lambda record: record.removing([entry], is_removed=False))
        self._tell("")

    def _mark_again(self) -> None:
        self._change(partial(self._marker.marked, again=True))

    def _clear(self) -> None:
        self._kept.start_again(self._assignment.key)
        self._reload()
        self._tell("They are put aside, under “Past homeworks”.")

    def _bring_back(self) -> None:
        self._kept.bring_back(self._kept.earlier(self._assignment.key)[0])
        self._reload()
        self._tell("")

    def _download(self, suffix: str, content: bytes, mime: str) -> None:
        """Nothing in a sheet says which homework it is for, so its name does."""
        stem = "-".join(re.findall(r"\w+", f"marks {self._assignment.full_title}".lower()))
        self._window.download(stem + suffix, content, mime)

    def _save_workbook(self) -> None:
        self._download(".xlsx", to_xlsx(self._book.sheets()), XLSX_TYPE)

    def _save_csv(self) -> None:
        self._download(".csv", to_csv(self._book.sheets()["Marks"]), "text/csv")

    def _discuss(self, topic: AnyBelief | Given, heading: str) -> None:
        """The projector takes the whole screen, so that no pupil's name is on show."""
        if isinstance(topic, Given):
            position, exercise = topic.position, topic.exercise
        else:
            position, exercise = self._marker.position_for(topic), None
            heading = f"Is this true? {heading}"
        assert position
        at = _question_moment(position)
        if exercise and isinstance(asked := exercise.question, Playing):
            # Next then shows a right answer, and not a bot's move that has another aim.
            position, at = asked.game(asked.solution() or ()), len(asked.start.moves)
        beside = [Text(exercise.ask if exercise else heading, "heading")]
        self._window.open(Projector(position, at=at), "Back to the marks", beside=beside)

    def _body(self) -> Shown:
        is_empty = not self._record.lines
        title = "Mark a homework" if self._is_bare and is_empty else self._assignment.full_title
        buttons: list[Page] = [
            Button("Mark them", self._mark_pasted, "primary"),
            FileButton("Open files", self._open_file, ",".join(SUFFIXES), LARGEST + 1, "", True),
        ]
        if is_empty and self._kept.earlier(self._assignment.key):
            buttons.append(Button("Bring it back", self._bring_back))
        if self._is_visiting:
            buttons.append(Button("Back to this page's homework", self._rejoin, "quiet"))
        marks = stack(
            row(*buttons),
            *(Message(each, "bad") for each in (self._trouble, *self._refusals)),
            Message(self._said),
            self._progress() if self._marking else self._results(),
            css="ck-marks",
        )
        past = _Past(self._past.page(), is_open=is_empty)
        return [
            stack(Text(title, "heading"), Text(_PROMISE)),
            self._pasted,
            marks,
            stack(past, Text(_SMALL_PRINT, "soft"), css="ck-class-foot"),
            self._marking.timer if self._marking else None,
        ]

    def _progress(self) -> Page:
        """Not a ``Message``, which a screen reader would say at every step."""
        left = counted(len(self._marker.waiting(self._record)), "code")
        return Group([Text(f"Marking. {left} to go.")], "ck-message ck-info")

    def _results(self) -> Page:
        return _Results(
            self._book,
            self._remove,
            self._put_back,
            self._move_to,
            self._discuss,
            again=Button("Mark them again", self._mark_again),
            exports=[
                Button("Save as a spreadsheet", self._save_workbook),
                Button("Save as CSV", self._save_csv),
            ],
            clear=Button("Remove all the codes", self._clear, "quiet"),
        )

    def _deal_in_words(self) -> str:
        return "" if self._is_visiting else super()._deal_in_words()

    def _about(self) -> str:
        return f"Marks. {self._assignment.title}"

    def _picture(self) -> Markup:
        return text_still(self._about(), [_PROMISE], buttons=["Mark them", "Open files"])


def _question_moment(position: Game) -> int:
    """Just before the last move, if that gave the answer away by settling something."""
    moves = len(position.moves)
    before = position.restart().play(*position.moves[:-1])
    is_settled = any(event.pauses for event in position.events[len(before.events) :])
    return moves - 1 if moves and is_settled else moves
