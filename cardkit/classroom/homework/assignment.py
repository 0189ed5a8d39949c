"""What a teacher has set, and the questions that it gives each pupil."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from cardkit.classroom.activities import lessons as plans
from cardkit.classroom.homework.exercise import Exercise, exercises_of
from cardkit.classroom.homework.exit_questions import exit_questions
from cardkit.classroom.links import Link
from cardkit.core.descriptor import Descriptor
from cardkit.core.errors import InputError
from cardkit.core.words import counted, listed
from cardkit.learn.check_up.contract import Beliefs
from cardkit.learn.check_up.diagnosis import Diagnosis
from cardkit.learn.check_up.probes import Probe
from cardkit.learn.course.index import Lesson, lessons

MOST_EXERCISES = 100


@dataclass(frozen=True, eq=False)
class Assignment:
    """A teacher's ``own`` puzzles, then the link's lessons, exit question and check-up."""

    link: Link
    own: tuple[Exercise, ...] = ()

    @classmethod
    def of(cls, link: Link, own: Sequence[Exercise] = ()) -> Assignment:
        """Only what bears on the questions is kept of the link, so that nothing else in it can
        make this another homework. With nothing set, it is a check-up. Raises InputError."""
        check_up = link.check_up or not (own or link.lessons or link.exit_question)
        bare = Link(
            link.rules if check_up else link.game.rules(),
            link.code if check_up or link.exit_question else 1,
            lessons=link.lessons,
            check_up=check_up,
            exit_question=link.exit_question,
        )
        if check_up:
            link.game.feature(Beliefs)
        assignment = cls(bare, tuple(own))
        if (count := len(assignment.exercises(""))) > MOST_EXERCISES:
            raise InputError(f"A homework has at most {MOST_EXERCISES} questions, not {count}.")
        return assignment

    @cached_property
    def key(self) -> str:
        """The same for the same homework, on any device."""
        own = short_hash(each.key for each in self.own).hex()
        return f"{self.link.query}&own={own}" if self.own else self.link.query

    @property
    def tag(self) -> bytes:
        return short_hash([self.key])

    @property
    def title(self) -> str:
        parts = [counted(len(self.own), "puzzle")] if self.own else []
        if numbers := self.link.lessons:
            parts.append(f"{'lessons' if numbers[1:] else 'lesson'} {listed(map(str, numbers))}")
        if self.link.exit_question:
            lesson = plans()[self.link.exit_question][0].title.partition(": ")[2]
            parts.append(f"the exit question of “{lesson}”")
        if self.link.check_up:
            parts.append("a check-up")
        return f"{self.link.game.title}: {listed(parts)}"

    def seed(self, name: str) -> int:
        """Each pupil's own deal code, however they capitalise their name."""
        digest = hashlib.sha256(f"{self.link.code} {name.casefold()}".encode()).digest()
        return int.from_bytes(digest[:4])

    def exercises(self, name: str) -> list[Exercise]:
        """The questions before the check-up."""
        plan = self.link.exit_question
        generated = exit_questions(self.link.game, plan, self.seed(name)) if plan else []
        return [*self._the_same_for_all, *generated]

    @cached_property
    def _the_same_for_all(self) -> list[Exercise]:
        course = lessons_of(self.link.game) if self.link.lessons else {}
        if missing := [number for number in self.link.lessons if number not in course]:
            raise InputError(f"{self.link.game.title} has no lesson {missing[0]}.")
        return [*self.own, *(each for n in self.link.lessons for each in exercises_of(course[n]))]


def lessons_of(game: Descriptor) -> dict[int, Lesson]:
    """The lessons of a game that can be set, by their numbers."""
    ours = (lesson for lesson in lessons() if lesson.game == game.name)
    return {each.number: each for each in ours if any(step.code for step in each.steps)}


def short_hash(parts: Iterable[object]) -> bytes:
    return hashlib.sha256(repr(list(parts)).encode()).digest()[:2]


def diagnosed(stock: tuple[Probe, ...], given: Sequence[tuple[Probe, str]]) -> Diagnosis:
    """The check-up after these answers, with the rest of the ``stock`` still to ask from."""
    diagnosis = Diagnosis.start((*stock, *(probe for probe, _ in given)))
    for probe, step in given:
        if (asking := replace(diagnosis, unasked=(probe,))).next_probe:
            diagnosis = asking.answered(step)
    asked = {probe.number for probe, _ in given}
    return replace(diagnosis, unasked=tuple(each for each in stock if each.number not in asked))
