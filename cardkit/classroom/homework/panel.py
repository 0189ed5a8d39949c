"""The base of ``HandIn`` and ``Marks``: the homework as a notebook's cell, or a link, sets it."""

from collections.abc import Sequence
from dataclasses import replace

from cardkit.classroom.activities import ACTIVITIES
from cardkit.classroom.activities import lessons as plans
from cardkit.classroom.homework.assignment import Assignment
from cardkit.classroom.homework.exercise import Exercise
from cardkit.classroom.linked import LinkedPanel, Seal
from cardkit.classroom.links import MOST_LESSONS, Link, plain_link
from cardkit.core.errors import InputError, quoted, read_switch, whole_number
from cardkit.core.game import Game
from cardkit.core.options import edition_name
from cardkit.learn.puzzles.widget import Puzzle
from cardkit.ui.panel import Layout


class HomeworkPanel(LinkedPanel):
    """The cell sets its ``_own`` puzzles, and what is in ``_set``. If it sets nothing, the link
    does. A subclass's ``_begin`` takes its ``_assignment`` from ``_assigned``."""

    _activity = "homework"
    _own: tuple[Exercise, ...]
    _set: Link
    _assignment: Assignment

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
        if isinstance(homework, HomeworkPanel):
            self._own, self._set = homework._own, homework._set
            link = homework._link.query if link is None and not homework._page_id else link
        else:
            self._own = _own_exercises(homework)
            numbers = lessons if isinstance(lessons, list | tuple | range) else [lessons]
            chosen = {whole_number("A lesson", each, 0, MOST_LESSONS) for each in numbers}
            if exit_question is not None:
                exit_question = whole_number("exit_question", exit_question, 1, len(plans()))
            self._set = replace(
                plain_link(self._own[0].position if self._own else homework),
                lessons=tuple(sorted(chosen)),
                check_up=read_switch("check_up", check_up),
                exit_question=exit_question or 0,
            )
        if self._is_set:
            self._assigned(self._set)  # A slip in the cell is the teacher's to see, not a pupil's.
        link = link if self._reads_the_link else link or ""
        super().__init__(self._set.rules, link=link, layout=layout)

    @property
    def _is_set(self) -> bool:
        return bool(self._own) or self._set.sets_homework

    @property
    def _reads_the_link(self) -> bool:
        """Whether any link could change the questions."""
        return not self._own or self._set.sets_homework

    def _assigned(self, link: Link) -> Assignment:
        """The cell's homework takes the place of the link's. Raises InputError."""
        if self._is_set:
            rules = link.rules if link.game is self._set.game else self._set.rules
            link = replace(self._set, rules=rules, code=link.code)
        return Assignment.of(link, self._own)

    def _deal_in_words(self) -> str:
        if not self._reads_the_link:
            return ""
        work = self._assignment.link
        words = [f"Deal code {work.code}"] if work.check_up or work.exit_question else []
        return " · ".join([*words, edition_name(work.rules)])

    def _seal(self) -> Seal | None:
        """With an exit question, pupils have their lesson's sign, which this would not match."""
        link = self._assignment.link
        return None if link.exit_question else Seal(link.seal(ACTIVITIES[self._activity]))


def _own_exercises(homework: object) -> tuple[Exercise, ...]:
    if isinstance(homework, Game):
        raise InputError("A position is no question yet. Give a list of Puzzle(position, ...).")
    puzzles = [homework] if isinstance(homework, Puzzle) else homework
    if not isinstance(puzzles, list | tuple):
        return ()
    if not puzzles:
        raise InputError("This list has no puzzles. Give it at least one Puzzle(...).")
    for each in puzzles:
        if not isinstance(each, Puzzle):
            raise InputError(f"Homework is a list of Puzzle(...), and {quoted(each)} is not one.")
    return tuple(Exercise(p.arguments["ask"].strip() or p.goal.ask, p.arguments) for p in puzzles)
