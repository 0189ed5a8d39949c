"""The first answers that are kept on a pupil's device. Nothing replaces one."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from cardkit.classroom.homework.assignment import Assignment, title_of
from cardkit.core.errors import InputError
from cardkit.files.kept import Kept, OldFiles
from cardkit.files.plain_json import Record
from cardkit.files.shelf import from_data
from cardkit.learn.puzzles.question import Steps


@dataclass(frozen=True)
class Work:
    """One pupil's steps, by question, and each check-up question's number with its answer.

    ``begun`` is for a question that is half answered. ``homework`` is its title.
    """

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


def _from_one_file(data: Record, _name: str) -> Iterator[tuple[str, Work]]:
    for key, homework in data.items():
        for name, stored in homework["pupils"].items():
            work = from_data({**stored, "homework": title_of(key)}, Work)
            if any(work.progress):
                yield f"{key} {name}", work


class FirstAnswers:
    """One homework's answers, a record for each pupil. Devices are shared, so nothing here says
    who worked last, and a record's title has no name in it."""

    def __init__(self, assignment: Assignment) -> None:
        self._key, self._blank = assignment.key, Work(assignment.full_title)
        self._kept = Kept(
            Work,
            "homework",
            title=lambda work: f"A pupil's homework. {work.homework}",
            old=[OldFiles("homework", _from_one_file)],
        )

    @property
    def problem(self) -> str:
        return self._kept.problem

    def of(self, name: str) -> Work:
        """Where two devices' copies differ, both are kept, and the one that got further counts."""
        key = self._key_of(name)
        work = self._kept.get(key) or self._blank
        for other in self._kept.earlier(key):
            with suppress(InputError):
                if self._kept.value(other).progress > work.progress:
                    work = self._kept.bring_back(other)
        return work

    def keep(self, name: str, question: str, steps: Steps, seen: Steps | None) -> None:
        """``seen`` was the entry when the question was asked: None, or one that no longer fits it.
        Any other is from a second tab, and came first."""

        def add(work: Work) -> Work:
            if work.answers.get(question) != seen:
                return work
            return replace(work, answers=work.answers | {question: steps}, begun={})

        self._change(name, add)

    def keep_begun(self, name: str, question: str, steps: Steps) -> None:
        self._change(name, lambda work: replace(work, begun={question: steps}))

    def keep_check_up(self, name: str, place: int, number: int, step: str) -> None:
        """``place`` is how many entries there were when the question was asked."""

        def add(work: Work) -> Work:
            if len(work.check_up) != place:
                return work
            return replace(work, check_up=(*work.check_up, (number, step)))

        self._change(name, add)

    def _change(self, name: str, change: Callable[[Work], Work]) -> None:
        self._kept.update(change, self._key_of(name), default=self._blank)

    def _key_of(self, name: str) -> str:
        return f"{self._key} {name.casefold()}"
