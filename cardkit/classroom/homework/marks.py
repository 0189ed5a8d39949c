"""The teacher's side of a homework: the pupils' codes, and their marks."""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

import ipywidgets
from markupsafe import Markup

from cardkit.classroom.activities import ACTIVITIES
from cardkit.classroom.homework.assignment import Assignment
from cardkit.classroom.homework.class_record import ClassRecord, kept_records
from cardkit.classroom.homework.collecting import MOST_CODES, SUFFIXES, Entry, from_file, from_text
from cardkit.classroom.homework.exercise import Exercise
from cardkit.classroom.homework.hand_in import HandIn
from cardkit.classroom.homework.mark_book import MarkBook
from cardkit.classroom.homework.marking import Marker
from cardkit.classroom.homework.set_work import SetWork, sets_homework
from cardkit.classroom.links import Link
from cardkit.classroom.panels import LinkedPanel
from cardkit.classroom.projector.widget import Projector
from cardkit.core.cards import Colour
from cardkit.core.errors import InputError, about
from cardkit.core.game import Game
from cardkit.core.words import counted
from cardkit.draw.stills import text_still
from cardkit.draw.templating import render
from cardkit.files import kept
from cardkit.files.disk import read_file, read_path
from cardkit.files.spreadsheets import LARGEST, XLSX_TYPE, to_csv, to_xlsx
from cardkit.learn.puzzles.question import Playing
from cardkit.ui.old_kept_list import KeptList
from cardkit.ui.old_surface import Surface
from cardkit.ui.rules_form import field, fields

# Few enough that a slow laptop still draws between two slices.
_SLICE = 10
_PROMISE = "Paste the pupils' codes, or open a form's export or their files."


class _Discussion(Projector):
    """A position under its ``heading``, on the surface that has the focus, so a clicker works."""

    def __init__(
        self,
        position: Game,
        at: int,
        stage: Surface,
        heading: Markup,
        on_leave: Callable[[str], object],
    ) -> None:
        self._stage, self._heading, self._on_leave = stage, heading, on_leave
        super().__init__(position, at=at)

    def _put_up(self, page: Markup, said: str) -> None:
        self._stage.show(self._heading + page, self._press, announce=said)

    def _press(self, act: str) -> None:
        (self._on_leave if act == "leave" else self._act)(act)


class Marks(LinkedPanel):
    """Marks the codes from ``HandIn``, and shows who understood what.

    Give it the ``HandIn`` itself, or the same arguments, or open it with the same class link. If
    nothing says what was set, the codes do. Each mark is kept on this device, as it was given.

    >>> from cardkit import rage
    >>> Marks(HandIn(rage, lessons=1))
    Marks. Rage: lesson 1
    """

    _activity = "marks"

    def __init__(
        self,
        homework: object,
        *,
        lessons: int | Sequence[int] = (),
        check_up: bool = False,
        exit_question: int | None = None,
        link: str | None = None,
    ) -> None:
        if isinstance(homework, HandIn):
            self._set: SetWork = homework._set
            link = homework._link.query if link is None and not homework._page else link
        else:
            self._set = SetWork.read(homework, lessons, check_up, exit_question)
        self._pasted = field(ipywidgets.Textarea(description="The pupils' codes", rows=3))
        self._pasted.add_class("ck-marks-paste")
        self._pasted_row, self._top = fields(self._pasted), Surface(self._open_file)
        self._results = Surface(self._open_file)
        self._projector: Projector | None = None
        self._kept, self._is_past_open = kept_records(), False
        self._past = KeptList(self._kept.entries, self._open_past, lambda _: self._reload())
        super().__init__(self._set.rules, link=link if self._set.reads_the_link else link or "")

    @property
    def rows(self) -> list[dict[str, str | int | None]]:
        """A dict for each pupil: ``pupil``, ``right``, ``out_of``, and 1, 0 or None by question."""
        return self._whole_book().rows

    @property
    def notes(self) -> list[str]:
        """A sentence on each code that needs a look."""
        return [note.text for note in self._whole_book().notes]

    def add(self, codes: str | os.PathLike[str]) -> None:
        """Mark the codes in some text, or in the file at a ``Path``. Raises InputError."""
        if self._problem:
            raise InputError(self._problem)
        if isinstance(codes, str):
            self._take(from_text(codes))
        else:
            file = read_path(codes, "codes.csv")
            with about(f"{file} cannot be marked."):
                self._take(from_file(file.name, read_file(file, LARGEST)))
        self._whole_book()

    def _whole_book(self) -> MarkBook:
        if self._problem:
            raise InputError(self._problem)
        self._mark(None)
        return self._book

    def _begin(self, link: Link) -> tuple[ipywidgets.Widget, ...]:
        assignment = self._set.assignment(link)
        self._is_bare = not (self._set.is_set or sets_homework(link))
        return self._show(assignment, is_visiting=False)

    def _show(self, assignment: Assignment, *, is_visiting: bool) -> tuple[ipywidgets.Widget, ...]:
        """``is_visiting`` is for a homework that no link would give this page."""
        self._marker, self._is_visiting = Marker(assignment), is_visiting
        self._refusals, self._said = list[str](), ""
        self._close_projector()
        self._reload()
        return self._draw()

    def _turn_to(self, assignment: Assignment) -> None:
        with suppress(InputError):
            if self._set.assignment(assignment.link).key == assignment.key:
                self._use(assignment.link)
                return
        self._body = self._show(assignment, is_visiting=True)

    def _open_past(self, entry: kept.Entry) -> None:
        assignment = Assignment.from_key(entry.key)
        self._kept.bring_back(entry)
        self._turn_to(assignment)
        self._top.focus()

    @property
    def _assignment(self) -> Assignment:
        return self._marker.assignment

    def _reload(self) -> None:
        record = self._kept.get(self._assignment.key)
        self._record = record or ClassRecord(self._assignment.full_title)
        self._trouble = self._kept.problem

    def _change(self, change: Callable[[ClassRecord], ClassRecord]) -> None:
        blank = ClassRecord(self._assignment.full_title)
        self._record = self._kept.update(change, self._assignment.key, default=blank)
        self._trouble = self._kept.problem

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

    def _collect(self, source: str, read: Callable[[], list[Entry]]) -> bool:
        try:
            self._take(read())
        except InputError as error:
            self._refusals.append(f"{source} cannot be marked. {error}")
            self._draw()
            return False
        self._mark(_SLICE)
        return True

    def _open_file(self, name: str, data: bytes) -> None:
        self._collect(name, lambda: from_file(name, data))

    def _mark(self, many: int | None) -> None:
        for code in self._marker.waiting(self._record)[:many]:
            self._marker.judge(code)
        if any(map(self._marker.is_unmarked, self._record.lines)):
            self._change(self._marker.marked)
        self._body = self._draw()
        self._arrange()

    def _act(self, act: str) -> None:
        self._refusals, self._said = [], ""
        self._is_past_open = self._past.act(act)
        match act.split(":"):
            case ["mark"]:
                if self._collect("The text", lambda: from_text(self._pasted.value)):
                    self._pasted.value = ""
            case ["belief", place]:
                belief = self._book.misunderstandings[int(place)].belief
                self._project(self._marker.position_for(belief), f"Is this true? “{belief.claim}”")
            case ["question", place]:
                column = next(each for each in self._book.columns if each.place == int(place))
                self._project(column.position, column.title, column.exercise)
            case ["leave"]:
                self._close_projector()
            case ["save", "xlsx"]:
                self._results.download("marks.xlsx", to_xlsx(self._book.sheets()), XLSX_TYPE)
            case ["save", "csv"]:
                table = to_csv(self._book.sheets()["Marks"])
                self._results.download("marks.csv", table, "text/csv")
            case ["remove", "pupil", place]:
                pupil = self._book.pupils[int(place)]
                self._change(lambda record: record.removing(pupil.entries))
                self._said = f"{pupil.name} is now under “Removed”."
            case ["remove", "note", place]:
                entry = self._book.notes[int(place)].entry
                self._change(lambda record: record.removing([entry]))
            case ["put-back", place]:
                entry = self._book.removed[int(place)]
                self._change(lambda record: record.removing([entry], is_removed=False))
            case ["move", place] if homework := self._book.notes[int(place)].elsewhere:
                self._move_to(homework)
            case ["again"]:
                self._change(partial(self._marker.marked, again=True))
            case ["clear"]:
                self._kept.start_again(self._assignment.key)
                self._reload()
                self._said = "They are put aside, under “Past homeworks”."
            case ["bring-back"]:
                self._kept.bring_back(self._kept.earlier(self._assignment.key)[0])
                self._reload()
            case ["return"]:
                self._show_link(self._link)
        self._body = self._draw()
        self._arrange()

    def _project(
        self, position: Game | None, question: str, exercise: Exercise | None = None
    ) -> None:
        if position:
            at = _question_moment(position)
            if exercise and isinstance(asked := exercise.question, Playing):
                # Next then shows a right answer, and not a bot's move that has another aim.
                position, at = asked.game(asked.solution() or ()), len(asked.start.moves)
            self._top.focus()
            heading = self._part("back", question=exercise.ask if exercise else question)
            self._projector = _Discussion(position, at, self._top, heading, self._act)
            self.add_class("ck-wide")

    def _close_projector(self) -> None:
        if self._projector:
            self._projector.close()
            self.remove_class("ck-wide")
        self._projector = None

    def _draw(self) -> tuple[ipywidgets.Widget, ...]:
        """While a position is projected, the pupils' names are not on show."""
        if self._projector:
            return (self._top,)
        self._book = MarkBook(self._record, self._marker)
        waiting, is_empty = len(self._marker.waiting(self._record)), not self._record.lines
        title = "Mark a homework" if self._is_bare and is_empty else self._assignment.full_title
        self._top.show(self._part("title", title=title, promise=_PROMISE))
        page = self._part(
            "marks",
            waiting=waiting,
            refusals=self._refusals,
            said=self._said,
            trouble=self._trouble,
            can_bring_back=is_empty and bool(self._kept.earlier(self._assignment.key)),
            is_visiting=self._is_visiting,
            past=self._past.html(),
            is_past_open=self._is_past_open or is_empty,
            suffixes=SUFFIXES,
            limit=LARGEST + 1,
            most=MOST_CODES,
        )
        marked = f"{counted(len(self._book.pupils), 'pupil')} marked."
        self._results.show(page, self._act, announce=" ".join([*self._refusals, marked]))
        if waiting:
            self._results.after(0, lambda: self._mark(_SLICE))
        return self._top, self._pasted_row, self._results

    def _part(self, part: str, **data: object) -> Markup:
        return render("classroom/homework/marks.html", part=part, book=self._book, **data)

    def _deal_in_words(self) -> str:
        return "" if self._projector or self._is_visiting else self._set.in_words(self._assignment)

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
