"""One pupil at work on a homework: the question in front of them, and keeping each answer."""

from dataclasses import replace
from functools import cached_property

from cardkit.classroom.homework.assignment import Assignment, diagnosed
from cardkit.classroom.homework.exercise import Exercise
from cardkit.classroom.homework.first_answers import FirstAnswers
from cardkit.classroom.homework.script import AnswerSheet, answer_key
from cardkit.learn.check_up.asking import Asking
from cardkit.learn.check_up.diagnosis import Diagnosis
from cardkit.learn.check_up.probes import Probe, deal_probes
from cardkit.learn.puzzles.attempt import Attempt
from cardkit.learn.puzzles.question import Answer, Steps


class Desk:
    """The ``attempt`` is at the exercise whose place is ``at``. After the last exercise it is at a
    question of the check-up, and when all is done it is None."""

    def __init__(self, assignment: Assignment, kept: FirstAnswers, name: str) -> None:
        self._assignment, self._kept, self.name = assignment, kept, name
        self.turn_to_unanswered()

    @property
    def exercise(self) -> Exercise:
        return self.sheet.exercises[self.at]

    @property
    def first_answer(self) -> Answer | None:
        """The one that counts for this exercise. It may have been given in another tab."""
        return self.sheet.answers[self.at] if self.at < len(self.sheet.answers) else None

    def turn_to_unanswered(self) -> None:
        self._read()
        answers = self.sheet.answers
        self.at = next((at for at, each in enumerate(answers) if not each), len(answers))
        self.attempt: Attempt | None = None
        self.diagnosis: Diagnosis | None = None
        if self.at < len(answers):
            question = self.exercise.question
            self.attempt = Attempt(question, self._answered, self._stepped, one_try=True)
            self.attempt.go_on_from(self._work.begun.get(self._key, ()))
        elif self._assignment.link.check_up:
            self.diagnosis = diagnosed(self._stock, self.sheet.probed)
            if probe := self.diagnosis.next_probe:
                self.attempt = Asking(probe, self._probed)

    def catch_up(self) -> None:
        """Pass over what has been answered in another tab, but leave a reply on show."""
        if self._kept.of(self.name) == self._work:
            return
        if self.first_answer:
            self._read()
        else:
            self.turn_to_unanswered()

    @cached_property
    def _stock(self) -> tuple[Probe, ...]:
        return deal_probes(self._assignment.link.rules, self._assignment.seed(self.name))

    @property
    def _key(self) -> str:
        return answer_key(self.at, self.exercise)

    def _read(self) -> None:
        self._work = self._kept.of(self.name)
        self.sheet = AnswerSheet.from_record(self._assignment, self.name, self._work)

    def _stepped(self, steps: Steps) -> None:
        self._kept.keep_begun(self.name, self._key, steps)
        self._work = replace(self._work, begun={self._key: steps})

    def _answered(self, answer: Answer) -> None:
        self._kept.keep(self.name, self._key, answer.steps, self._work.answers.get(self._key))
        self._read()

    def _probed(self, answer: Answer) -> None:
        assert isinstance(self.attempt, Asking)
        place, number = len(self._work.check_up), self.attempt.probe.number
        self._kept.keep_check_up(self.name, place, number, *answer.steps)
        self.turn_to_unanswered()
