"""A pupil's answer sheet: their first answers, as they are kept, handed in and marked."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from cardkit.classroom.homework.assignment import Assignment, short_hash
from cardkit.classroom.homework.codes import Submission
from cardkit.classroom.homework.exercise import Exercise, coded, judged
from cardkit.core.errors import IllegalMove, InputError
from cardkit.learn.check_up.diagnosis import MOST_QUESTIONS
from cardkit.learn.check_up.probes import Probe, numbered_probe
from cardkit.learn.course.index import step_key
from cardkit.learn.puzzles.question import Answer, Question, Steps

_OTHER_QUESTIONS = "answers other questions than these: it may be from another version of cardkit"


@dataclass(frozen=True)
class Work:
    """What a pupil's device keeps: the steps of each answer, and each check-up question's number
    with its answer. ``begun`` is for a question that is half answered. ``homework`` is a title."""

    homework: str = ""
    answers: dict[str, Steps] = field(default_factory=dict)
    begun: dict[str, Steps] = field(default_factory=dict)
    check_up: tuple[tuple[int, str], ...] = ()

    def __post_init__(self) -> None:
        if any(number < 0 for number, _ in self.check_up):
            raise InputError("A question's number is below 0.")

    @property
    def progress(self) -> tuple[int, int]:
        return len(self.answers) + len(self.check_up), sum(map(len, self.begun.values()))


@dataclass(frozen=True)
class AnswerSheet:
    """``answers`` has an entry for each of the ``exercises``: None if it was not answered."""

    assignment: Assignment
    name: str
    exercises: Sequence[Exercise]
    answers: Sequence[Answer | None]
    check_up: Sequence[tuple[Probe, Answer]]

    @classmethod
    def from_record(cls, assignment: Assignment, name: str, work: Work) -> AnswerSheet:
        """From what the pupil's device has kept. An answer that no longer fits is passed over."""
        exercises = assignment.exercises(name)
        answers: list[Answer | None] = [None] * len(exercises)
        for place, each in enumerate(exercises):
            with suppress(ValueError, LookupError, IllegalMove):
                steps = work.answers[answer_key(place, each)]
                answers[place] = judged(each.question, coded(each.question, steps))
        check_up = []
        for number, step in work.check_up[-MOST_QUESTIONS:]:
            with suppress(ValueError):
                probe = _probe(assignment, name, number)
                check_up.append((probe, judged(probe.question, coded(probe.question, [step]))))
        return cls(assignment, name, exercises, answers, check_up)

    @classmethod
    def from_submission(cls, assignment: Assignment, given: Submission) -> AnswerSheet:
        """Mark a code afresh. Raises InputError, whose text ends a sentence about the code."""
        as_set = assignment.as_set_for(given)
        if given.homework != as_set.tag:
            raise InputError("is for another homework, or another deal code")
        if assignment.absent:
            raise InputError("needs the notebook that has its puzzles")
        numbers = dict(given.check_up)
        if len(given.check_up) != len(numbers) or len(numbers) > MOST_QUESTIONS:
            raise InputError(_OTHER_QUESTIONS)
        try:
            exercises = as_set.exercises(given.name)
            answers = [
                judged(each.question, steps) if steps else None
                for each, steps in zip(exercises, given.answers, strict=True)
            ]
            probes = [_probe(assignment, given.name, number) for number in numbers]
            check_up = [(each, judged(each.question, [numbers[each.number]])) for each in probes]
        except ValueError:
            raise InputError(_OTHER_QUESTIONS) from None
        sheet = cls(assignment, given.name, exercises, answers, check_up)
        # In version 1 the hash took in the words on a quiz's buttons, which may since have changed.
        is_worded = given.version == 1 and any(q.kind == "choose" for _, q, _ in sheet._asked)
        if not is_worded and sheet._fingerprint() != given.questions:
            raise InputError(_OTHER_QUESTIONS)
        return sheet

    @property
    def submission(self) -> Submission:
        answers = tuple(
            coded(each.question, answer.steps) if answer else ()
            for each, answer in zip(self.exercises, self.answers, strict=True)
        )
        check_up = tuple(
            (probe.number, probe.question.options().index(answer.steps[0]))
            for probe, answer in self.check_up
        )
        tag, setting = self.assignment.tag, self.assignment.setting
        return Submission(self.name, tag, self._fingerprint(), answers, check_up, setting)

    @property
    def given(self) -> list[Answer]:
        """Every answer, those of the check-up last."""
        return [*filter(None, self.answers), *(answer for _, answer in self.check_up)]

    @property
    def right(self) -> int:
        return sum(answer.right for answer in self.given)

    @property
    def probed(self) -> list[tuple[Probe, str]]:
        return [(probe, answer.steps[0]) for probe, answer in self.check_up]

    @property
    def _asked(self) -> list[tuple[str, Question, Answer]]:
        """The key, the question and the answer of all that was answered."""
        asked = zip(self.exercises, self.answers, strict=True)
        return [
            *((each.key, each.question, answer) for each, answer in asked if answer),
            *((step_key(each.game, ""), each.question, answer) for each, answer in self.check_up),
        ]

    def _fingerprint(self) -> bytes:
        """A code names steps by their places, so this shows if a place has changed its meaning.
        No wording goes into it: a quiz's button is known by its place alone."""
        return short_hash(
            (key, coded(question, answer.steps) if question.kind == "choose" else answer.steps)
            for key, question, answer in self._asked
        )


def answer_key(place: int, exercise: Exercise) -> str:
    return f"{place} {exercise.key}"


def _probe(assignment: Assignment, name: str, number: int) -> Probe:
    link = assignment.link
    probe = numbered_probe(link.rules, assignment.seed(name), number) if link.check_up else None
    if probe is None:
        raise InputError("There is no such question in this check-up.")
    return probe
