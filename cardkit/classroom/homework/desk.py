"""One pupil at work on a homework: the question in front of them, and keeping each first answer."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from cardkit.classroom.homework.answer_sheet import AnswerSheet, Work, answer_key
from cardkit.classroom.homework.assignment import Assignment, diagnosed, title_of
from cardkit.classroom.homework.exercise import Exercise
from cardkit.core.errors import InputError
from cardkit.files.kept import Kept, OldFiles
from cardkit.files.plain_json import Record
from cardkit.files.shelf import from_data
from cardkit.learn.check_up.asking import Asking
from cardkit.learn.check_up.diagnosis import Diagnosis
from cardkit.learn.check_up.probes import Probe, deal_probes
from cardkit.learn.puzzles.attempt import Attempt
from cardkit.learn.puzzles.question import Answer, Steps


def _from_one_file(data: Record, _name: str) -> Iterator[tuple[str, Work]]:
    for key, homework in data.items():
        for name, stored in homework["pupils"].items():
            work = from_data({**stored, "homework": title_of(key)}, Work)
            if any(work.progress):
                yield f"v1 {key} {name}", work


class Desk:
    """The ``attempt`` is at the exercise whose place is ``at``. After the last exercise it is at a
    question of the check-up, and when all is done it is None.

    Devices are shared, so nothing says who worked last, and a record's title has no name in it.
    """

    def __init__(self, assignment: Assignment, name: str) -> None:
        self.kept = Kept(
            Work,
            "homework",
            title=lambda work: f"A pupil's homework. {work.homework}",
            old=[OldFiles("homework", _from_one_file)],
        )
        self.name, self._assignment = name, assignment
        self._blank, self._key = Work(assignment.full_title), f"{assignment.key} {name.casefold()}"
        # Work that was begun in version 1 goes on with the questions that it was begun on.
        old_key = f"v1 {assignment.first_version.key} {name.casefold()}"
        if self._furthest(old_key).progress > self._furthest(self._key).progress:
            self._key = old_key
            self._assignment = assignment if assignment.is_classic else assignment.first_version
        self.turn_to_unanswered()

    @property
    def has_begun(self) -> bool:
        return any(self._work.progress)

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
            self.attempt.go_on_from(self._work.begun.get(answer_key(self.at, self.exercise), ()))
        elif self._assignment.link.check_up:
            self.diagnosis = diagnosed(self._stock, self.sheet.probed)
            if probe := self.diagnosis.next_probe:
                self.attempt = Asking(probe, self._probed)

    def catch_up(self) -> None:
        """Pass over what has been answered in another tab, but leave a reply on show."""
        if self._furthest(self._key) == self._work:
            return
        if self.first_answer:
            self._read()
        else:
            self.turn_to_unanswered()

    @cached_property
    def _stock(self) -> tuple[Probe, ...]:
        return deal_probes(self._assignment.link.rules, self._assignment.seed(self.name))

    def _furthest(self, key: str) -> Work:
        """Where two devices' copies differ, both are kept, and the one that got further counts."""
        work = self.kept.get(key) or self._blank
        for other in self.kept.earlier(key):
            with suppress(InputError):
                if self.kept.value(other).progress > work.progress:
                    work = self.kept.bring_back(other)
        return work

    def _read(self) -> None:
        self._work = self._furthest(self._key)
        self.sheet = AnswerSheet.from_record(self._assignment, self.name, self._work)

    def _change(self, change: Callable[[Work], Work]) -> None:
        self.kept.update(change, self._key, default=self._blank)

    def _stepped(self, steps: Steps) -> None:
        begun = {answer_key(self.at, self.exercise): steps}
        self._change(lambda work: replace(work, begun=begun))
        self._work = replace(self._work, begun=begun)

    def _answered(self, answer: Answer) -> None:
        key = answer_key(self.at, self.exercise)

        def add(work: Work) -> Work:
            if work.answers.get(key) != self._work.answers.get(key):
                return work  # Another tab's answer came first.
            return replace(work, answers=work.answers | {key: answer.steps}, begun={})

        self._change(add)
        self._read()

    def _probed(self, answer: Answer) -> None:
        assert isinstance(self.attempt, Asking)
        given = self.attempt.probe.number, answer.steps[0]

        def add(work: Work) -> Work:
            if len(work.check_up) != len(self._work.check_up):
                return work  # Another tab's answer came first.
            return replace(work, check_up=(*work.check_up, given))

        self._change(add)
        self.turn_to_unanswered()
