"""The teacher's side of a homework: the pupils' codes, marked afresh."""

import os
from collections.abc import Callable, Sequence
from dataclasses import astuple

import ipywidgets
from markupsafe import Markup

from cardkit.classroom.activities import ACTIVITIES
from cardkit.classroom.homework.collecting import MOST_CODES, Entry, from_file, from_text
from cardkit.classroom.homework.exercise import Exercise
from cardkit.classroom.homework.hand_in import HandIn
from cardkit.classroom.homework.marking import MarkBook
from cardkit.classroom.homework.set_work import SetWork
from cardkit.classroom.links import Link
from cardkit.classroom.panels import KeptPanel
from cardkit.classroom.projector.widget import Projector
from cardkit.core.cards import Colour
from cardkit.core.errors import InputError, about
from cardkit.core.game import Game
from cardkit.core.words import counted
from cardkit.draw.stills import text_still
from cardkit.draw.templating import render
from cardkit.files.disk import read_file, read_path
from cardkit.files.spreadsheets import LARGEST, XLSX_TYPE, to_csv, to_xlsx
from cardkit.files.store import Record
from cardkit.learn.puzzles.question import Playing
from cardkit.ui.rules_form import field, fields
from cardkit.ui.surface import Surface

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


class Marks(KeptPanel):
    """Marks the codes from ``HandIn``, and shows who understood what.

    Give it the ``HandIn`` itself, or the same arguments, or open it with the same class link.

    >>> from cardkit import rage
    >>> Marks(HandIn(rage, lessons=1))
    Marks. Rage: lesson 1
    """

    _activity = _kept_as = "marks"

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
        super().__init__(self._set.rules, link=link if self._set.reads_the_link else link or "")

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
        self._mark(MOST_CODES)

    def _begin(self, link: Link) -> tuple[ipywidgets.Widget, ...]:
        self._book = MarkBook(self._set.assignment(link))
        self._entries: list[Entry] = []
        self._marked, self._refusals, self._said = 0, list[str](), ""
        self._close_projector()
        return self._draw()

    def _open(self, link: Link) -> tuple[ipywidgets.Widget, ...]:
        """With no notice that the work is somebody else's, which is for pupils."""
        return self._restore(link, self._store.read().get(self._work_key(link)))

    def _work_key(self, link: Link) -> str:
        return self._set.assignment(link).key

    def _record(self) -> Record:
        return {"codes": [astuple(entry) for entry in self._entries]}

    def _resume(self, work: Record) -> None:
        self._entries = [Entry(*map(str, each)) for each in work["codes"][:MOST_CODES]]
        self._draw()

    def _take(self, entries: list[Entry]) -> None:
        """A form's export that is opened again, with its latecomers, adds only those."""
        new = [entry for entry in entries if entry not in self._entries]
        if len(self._entries) + len(new) > MOST_CODES:
            raise InputError(f"There is room for {MOST_CODES} codes. Mark one class at a time.")
        self._entries += new
        known = counted(len(entries) - len(new), "code")
        self._said = f"Already here, and not added again: {known}." if new != entries else ""
        self._keep()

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

    def _mark(self, many: int) -> None:
        for entry in self._entries[self._marked :][:many]:
            self._book.add(entry)
            self._marked += 1
        self._draw()

    def _act(self, act: str) -> None:
        self._refusals, self._said = [], ""
        match act.split(":"):
            case ["mark"]:
                if self._collect("The text", lambda: from_text(self._pasted.value)):
                    self._pasted.value = ""
            case ["belief", place]:
                belief = self._book.misunderstandings[int(place)].belief
                self._project(self._book.position_for(belief), f"Is this true? “{belief.claim}”")
            case ["question", key]:
                column = next(each for each in self._book.columns if each.key == key)
                self._project(column.position, column.title, column.exercise)
            case ["leave"]:
                self._close_projector()
            case ["save", "xlsx"]:
                self._results.download("marks.xlsx", to_xlsx(self._book.sheets()), XLSX_TYPE)
            case ["save", "csv"]:
                table = to_csv(self._book.sheets()["Marks"])
                self._results.download("marks.csv", table, "text/csv")
            case ["clear"]:
                self._start_again(act)
                return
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
        waiting = len(self._entries) - self._marked
        self._top.show(self._part("title", promise=_PROMISE))
        page = self._part(
            "marks",
            waiting=waiting,
            refusals=self._refusals,
            said=self._said,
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
        return "" if self._projector else self._set.in_words(self._book.assignment)

    def _seal(self) -> tuple[Colour, ...]:
        return self._book.assignment.link.seal(ACTIVITIES["homework"])

    def _about(self) -> str:
        return f"Marks. {self._book.assignment.title}"

    def _picture(self) -> Markup:
        return text_still(self._about(), [_PROMISE], buttons=["Mark them", "Open files"])


def _question_moment(position: Game) -> int:
    """Just before the last move, if that gave the answer away by settling something."""
    moves = len(position.moves)
    before = position.restart().play(*position.moves[:-1])
    is_settled = any(event.pauses for event in position.events[len(before.events) :])
    return moves - 1 if moves and is_settled else moves
