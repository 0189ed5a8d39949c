"""The teacher's side of a homework: the pupils' codes, and their marks."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import ipywidgets
from markupsafe import Markup

from cardkit.classroom.activities import ACTIVITIES
from cardkit.classroom.homework.assignment import Assignment
from cardkit.classroom.homework.class_record import ClassRecord, kept_records
from cardkit.classroom.homework.collecting import MOST_CODES, SUFFIXES, Entry, from_file, from_text
from cardkit.classroom.homework.hand_in import HandIn
from cardkit.classroom.homework.mark_book import Column, MarkBook, Misunderstanding, Note, Pupil
from cardkit.classroom.homework.marking import Marker
from cardkit.classroom.homework.set_work import SetWork, sets_homework
from cardkit.classroom.linked import LinkedPanel
from cardkit.classroom.links import Link
from cardkit.classroom.projector.widget import Projector
from cardkit.core.cards import Colour
from cardkit.core.errors import InputError, about
from cardkit.core.game import Game
from cardkit.core.words import counted
from cardkit.draw.controls import Button, FileButton
from cardkit.draw.pages import Group, Handler, Message, Page, Text, row, stack
from cardkit.draw.stills import text_still
from cardkit.files import kept
from cardkit.files.disk import read_file, read_path
from cardkit.files.spreadsheets import LARGEST, XLSX_TYPE, to_csv, to_xlsx
from cardkit.learn.check_up.contract import AnyBelief
from cardkit.learn.puzzles.question import Playing
from cardkit.ui.kept_list import KeptList
from cardkit.ui.panel import Layout, Shown, State, Work
from cardkit.ui.rules_form import field, fields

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
    """The book, with the buttons for each of its lines."""

    book: MarkBook
    notes: list[tuple[Note, Button | None, Button]]
    again: Button
    beliefs: list[tuple[Misunderstanding, Button]]
    missed: list[tuple[Column, Button]]
    pupils: list[tuple[Pupil, Button]]
    exports: list[Button]
    clear: Button
    removed: list[tuple[Entry, Button]]

    @property
    def spoken(self) -> str:
        return f"{counted(len(self.pupils), 'pupil')} marked."


class _Past(Page, template="classroom/homework/past.html"):
    homeworks: Page
    is_open: bool


class Marks(LinkedPanel):
    """Marks the codes from ``HandIn``, and shows who understood what.

    Give it the ``HandIn`` itself, or the same arguments, or open it with the same class link. If
    nothing says what was set, the codes do. Each mark is kept on this device, as it was given.

    ``rows`` has a dict for each pupil: ``pupil``, ``right``, ``out_of``, and 1, 0 or None for each
    question. ``notes`` has a sentence on each code that needs a look. Both can be observed.

    >>> from cardkit import rage
    >>> Marks(HandIn(rage, lessons=1))
    Marks. Rage: lesson 1
    """

    rows = _Result[list[dict[str, str | int | None]]](read_only=True)
    notes = _Result[list[str]](read_only=True)

    _activity = "marks"

    def __init__(
        self,
        homework: object,
        *,
        lessons: int | Sequence[int] = (),
        check_up: bool = False,
        exit_question: int | None = None,
        link: str | None = None,
        layout: Layout = None,
    ) -> None:
        if isinstance(homework, HandIn):
            self._set: SetWork = homework._set
            link = homework._link.query if link is None and not homework._page_id else link
        else:
            self._set = SetWork.read(homework, lessons, check_up, exit_question)
        self._pasted = field(ipywidgets.Textarea(description="The pupils' codes", rows=3))
        self._pasted.add_class("ck-marks-paste")
        self._pasted_row, self._kept = fields(self._pasted), kept_records()
        self._past = KeptList(self._kept.entries, self._open_past, lambda _: self._reload())
        link = link if self._set.reads_the_link else link or ""
        super().__init__(self._set.rules, link=link, layout=layout)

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

    @property
    def _assignment(self) -> Assignment:
        return self._marker.assignment

    def _begin(self, link: Link) -> None:
        assignment = self._set.assignment(link)
        self._is_bare = not (self._set.is_set or sets_homework(link))
        self._window.leave_screens()
        self._problem = ""  # An observer of the new rows may read them.
        self._show(assignment, is_visiting=False)

    def _show(self, assignment: Assignment, *, is_visiting: bool) -> None:
        """``is_visiting`` is for a homework that no link would give this page."""
        self._marker, self._is_visiting = Marker(assignment), is_visiting
        self._refusals, self._said = list[str](), ""
        self._reload()

    def _turn_to(self, assignment: Assignment) -> None:
        with suppress(InputError):
            if self._set.assignment(assignment.link).key == assignment.key:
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

    def _set_removed(self, entry: Entry, is_removed: bool) -> None:
        self._change(lambda record: record.removing([entry], is_removed=is_removed))

    def _remove(self, pupil: Pupil) -> None:
        self._change(lambda record: record.removing(pupil.entries))
        self._said = f"{pupil.name} is now under “Removed”."

    def _mark_again(self) -> None:
        self._change(partial(self._marker.marked, again=True))

    def _clear(self) -> None:
        self._kept.start_again(self._assignment.key)
        self._reload()
        self._said = "They are put aside, under “Past homeworks”."

    def _bring_back(self) -> None:
        self._kept.bring_back(self._kept.earlier(self._assignment.key)[0])
        self._reload()

    def _save_workbook(self) -> None:
        self._window.download("marks.xlsx", to_xlsx(self._book.sheets()), XLSX_TYPE)

    def _save_csv(self) -> None:
        self._window.download("marks.csv", to_csv(self._book.sheets()["Marks"]), "text/csv")

    def _discuss_belief(self, belief: AnyBelief) -> None:
        position = self._marker.position_for(belief)
        self._project(position, _question_moment(position), f"Is this true? “{belief.claim}”")

    def _discuss_question(self, column: Column) -> None:
        position, exercise = column.position, column.exercise
        assert position
        at = _question_moment(position)
        if exercise and isinstance(asked := exercise.question, Playing):
            # Next then shows a right answer, and not a bot's move that has another aim.
            position, at = asked.game(asked.solution() or ()), len(asked.start.moves)
        self._project(position, at, exercise.ask if exercise else column.title)

    def _project(self, position: Game, at: int, question: str) -> None:
        """It takes the whole screen, so that no pupil's name is on show."""
        beside = [Text(question, "heading")]
        self._window.open(Projector(position, at=at), "Back to the marks", beside=beside)

    def _button(self, label: str, handler: Handler, kind: str = "", what: str = "") -> Button:
        """``what`` tells it from others of its label. A click clears the last one's messages."""
        said = f"{label} {what}" if what else ""
        return Button(label, partial(self._press, handler), kind, said=said, once=bool(what))

    def _press(self, handler: Handler) -> None:
        self._refusals, self._said = [], ""
        handler()

    def _body(self) -> Shown:
        is_empty, button = not self._record.lines, self._button
        title = "Mark a homework" if self._is_bare and is_empty else self._assignment.full_title
        buttons: list[Page] = [
            button("Mark them", self._mark_pasted, "primary"),
            FileButton("Open files", self._open_file, ",".join(SUFFIXES), LARGEST + 1, "", True),
        ]
        if is_empty and self._kept.earlier(self._assignment.key):
            buttons.append(button("Bring it back", self._bring_back))
        if self._is_visiting:
            buttons.append(button("Back to this page's homework", self._rejoin, "quiet"))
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
            self._pasted_row,
            marks,
            stack(past, Text(_SMALL_PRINT, "soft"), css="ck-class-foot"),
            self._marking.timer if self._marking else None,
        ]

    def _progress(self) -> Page:
        """Not a ``Message``, which a screen reader would say at every step."""
        left = counted(len(self._marker.waiting(self._record)), "code")
        return Group([Text(f"Marking. {left} to go.")], "ck-message ck-info")

    def _results(self) -> Page:
        book, button = self._book, self._button

        def project(handler: Handler, heading: str) -> Button:
            return replace(button("On the projector", handler), said=f"On the projector: {heading}")

        def move(note: Note) -> Button | None:
            other = note.elsewhere
            return button("Mark it there", partial(self._move_to, other)) if other else None

        def remove(entry: Entry) -> Button:
            return button("Remove", partial(self._set_removed, entry, True), "quiet", entry.where)

        def put_back(entry: Entry) -> Button:
            handler = partial(self._set_removed, entry, False)
            return button("Put back", handler, "quiet", entry.name or entry.where)

        return _Results(
            book,
            notes=[(note, move(note), remove(note.entry)) for note in book.notes],
            again=button("Mark them again", self._mark_again),
            beliefs=[
                (
                    each,
                    project(partial(self._discuss_belief, each.belief), f"“{each.belief.claim}”"),
                )
                for each in book.misunderstandings
            ],
            missed=[
                (each, project(partial(self._discuss_question, each), each.title))
                for each in book.missed_most[:5]
            ],
            pupils=[
                (each, button("Remove", partial(self._remove, each), "quiet", each.name))
                for each in book.pupils
            ],
            exports=[
                button("Save as a spreadsheet", self._save_workbook),
                button("Save as CSV", self._save_csv),
            ],
            clear=button("Remove all the codes", self._clear, "quiet"),
            removed=[(entry, put_back(entry)) for entry in book.removed],
        )

    def _deal_in_words(self) -> str:
        return "" if self._is_visiting else self._set.in_words(self._assignment)

    def _seal(self) -> tuple[Colour, ...]:
        return self._assignment.link.seal(ACTIVITIES["homework"])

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
