"""The arguments that ``HandIn`` and ``Marks`` share: the homework as a notebook sets it."""

from dataclasses import dataclass, replace
from typing import Any

from cardkit.classroom.activities import lessons as plans
from cardkit.classroom.homework.assignment import Assignment
from cardkit.classroom.homework.exercise import Exercise
from cardkit.classroom.links import Link, plain_link
from cardkit.core.errors import InputError, quoted, read_switch, whole_number
from cardkit.core.game import Game
from cardkit.core.options import RuleSet, edition_name
from cardkit.learn.puzzles.move_goals import read_goal
from cardkit.learn.puzzles.widget import Puzzle


@dataclass(frozen=True)
class SetWork:
    """The homework as a notebook's cell gives it. If the cell sets nothing, the link does."""

    default: Link
    own: tuple[Exercise, ...]

    @classmethod
    def read(
        cls, homework: object, lessons: object, check_up: object, exit_question: object
    ) -> "SetWork":
        puzzles = [homework] if isinstance(homework, Puzzle) else homework
        own = tuple(map(_exercise, puzzles)) if isinstance(puzzles, list | tuple) else ()
        if isinstance(puzzles, list | tuple) and not own:
            raise InputError("This list has no puzzles. Give it at least one Puzzle(...).")
        if isinstance(homework, Game):
            raise InputError("A position is no question yet. Give a list of Puzzle(position, ...).")
        numbers = lessons if isinstance(lessons, list | tuple | range) else [lessons]
        link = replace(
            plain_link(own[0].position if own else homework),
            lessons=tuple(sorted({whole_number("A lesson", each, 0, 99) for each in numbers})),
            check_up=read_switch("check_up", check_up),
            exit_question=0
            if exit_question is None
            else whole_number("exit_question", exit_question, 1, len(plans())),
        )
        work = cls(link, own)
        if work.is_set:
            work.assignment(link)  # A slip in the cell is the teacher's to see, and not a pupil's.
        return work

    @property
    def is_set(self) -> bool:
        return bool(self.own) or sets_homework(self.default)

    @property
    def rules(self) -> RuleSet:
        return self.default.rules

    @property
    def reads_the_link(self) -> bool:
        """Whether any link could change the questions."""
        return not self.own or sets_homework(self.default)

    def link(self, link: Link) -> Link:
        """The link, with the cell's homework in place of its own."""
        if not self.is_set:
            return link
        rules = link.rules if link.game is self.default.game else self.rules
        return replace(self.default, rules=rules, code=link.code)

    def in_words(self, assignment: Assignment) -> str:
        """For the footer: what a link decides of the questions, if anything."""
        if not self.reads_the_link:
            return ""
        work = assignment.link
        words = [f"Deal code {work.code}"] if work.check_up or work.exit_question else []
        return " · ".join([*words, edition_name(work.rules)])

    def assignment(self, link: Link) -> Assignment:
        return Assignment.of(self.link(link), self.own)


def sets_homework(link: Link) -> bool:
    return bool(link.lessons or link.check_up or link.exit_question)


def _exercise(puzzle: object) -> Exercise:
    if not isinstance(puzzle, Puzzle):
        raise InputError(f"Homework is a list of Puzzle(...), and {quoted(puzzle)} is not one.")
    arguments: dict[str, Any] = dict(puzzle.arguments)
    return Exercise(arguments["ask"].strip() or read_goal(arguments["goal"]).ask, arguments)
