"""What a teacher has set, and the questions that it gives each pupil."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from cardkit.classroom.activities import lessons as plans
from cardkit.classroom.homework.codes import VERSION, Setting, Submission
from cardkit.classroom.homework.exercise import Exercise, exercises_of
from cardkit.classroom.homework.exit_questions import exit_questions, shuffled
from cardkit.classroom.links import Link, read_link
from cardkit.core.descriptor import Descriptor, shipped_games
from cardkit.core.errors import InputError
from cardkit.core.options import RuleSet, edition_name
from cardkit.core.words import counted, listed
from cardkit.learn.check_up.contract import Beliefs
from cardkit.learn.check_up.diagnosis import Diagnosis
from cardkit.learn.check_up.probes import Probe
from cardkit.learn.course.index import Lesson, lessons

MOST_EXERCISES = 100


@dataclass(frozen=True, eq=False)
class Assignment:
    """A teacher's ``own`` puzzles, then the link's lessons, exit question and check-up.

    ``version`` is that of its codes. In version 1, only the check-up followed the link's rules,
    and an exit question's buttons were not shuffled. ``absent`` is the hash of own puzzles that
    another notebook holds.
    """

    link: Link
    own: tuple[Exercise, ...] = ()
    version: int = VERSION
    absent: str = ""

    @classmethod
    def of(cls, link: Link, own: Sequence[Exercise] = ()) -> Assignment:
        """Only what bears on the questions is kept of the link, so that nothing else in it can
        make this another homework. With nothing set, it is a check-up. Raises InputError."""
        check_up = link.check_up or not (own or link.sets_homework)
        plan = plans().get(link.exit_question)
        follows_rules = check_up or link.lessons or (plan and plan[0].follows_rules)
        bare = Link(
            link.rules if follows_rules else link.game.rules(),
            link.code if check_up or link.exit_question else 1,
            lessons=link.lessons,
            check_up=check_up,
            exit_question=link.exit_question,
        )
        if link.exit_question and not plan:
            raise InputError(f"There is no exit question {link.exit_question}.")
        if check_up:
            link.game.feature(Beliefs)
        assignment = cls(bare, tuple(own))
        if (count := len(assignment.columns)) > MOST_EXERCISES:
            raise InputError(f"A homework has at most {MOST_EXERCISES} questions, not {count}.")
        return assignment

    @classmethod
    def from_key(cls, key: str) -> Assignment:
        """Raises InputError."""
        query, _, own = key.partition("&own=")
        return cls(read_link(query, Link(shipped_games()[0].rules())), absent=own)

    @cached_property
    def key(self) -> str:
        """The same for the same homework, on any device."""
        own = short_hash(each.key for each in self.own).hex() if self.own else self.absent
        return f"{self.link.query}&own={own}" if own else self.link.query

    @property
    def setting(self) -> Setting | None:
        if self.version == 1:
            return None
        link = self.link
        rules = "" if self.is_classic else Link(link.rules).query.partition("&rules=")[2]
        return Setting(link.code, link.lessons, link.check_up, link.exit_question, rules)

    def as_set_for(self, given: Submission) -> Assignment:
        return self.first_version if given.version == 1 else self

    @property
    def tag(self) -> bytes:
        return short_hash([self.key])

    @property
    def title(self) -> str:
        parts = [counted(len(self.own), "puzzle")] if self.own else []
        if self.absent:
            parts.append("puzzles of your own")
        if numbers := self.link.lessons:
            parts.append(f"{'lessons' if numbers[1:] else 'lesson'} {listed(map(str, numbers))}")
        if self.link.exit_question:
            lesson = plans()[self.link.exit_question][0].title.partition(": ")[2]
            parts.append(f"the exit question of “{lesson}”")
        if self.link.check_up:
            parts.append("a check-up")
        return f"{self.link.game.title}: {listed(parts)}"

    @property
    def full_title(self) -> str:
        """With what tells it from others of the same title."""
        link = self.link
        more = [] if self.is_classic else [edition_name(link.rules)]
        if link.check_up or link.exit_question:
            more.append(f"deal code {link.code}")
        return f"{self.title} ({', '.join(more)})" if more else self.title

    @cached_property
    def columns(self) -> dict[str, str]:
        """Each exercise's title, by an id that lasts if it is reworded or moved."""
        ids = [each.key.partition("/")[2] for each in (*self.own, *self._lessons)]
        ids = [key + "+" * ids[:at].count(key) for at, key in enumerate(ids)]
        generated = self._exit_questions("")
        ids += [f"exit {number}" for number in range(len(generated))]
        asked = zip(ids, (*self.own, *self._lessons, *generated), strict=True)
        return {key: f"{n}. {each.title}" for n, (key, each) in enumerate(asked, 1)}

    def seed(self, name: str) -> int:
        """Each pupil's own deal code, however they capitalise their name."""
        digest = hashlib.sha256(f"{self.link.code} {name.casefold()}".encode()).digest()
        return int.from_bytes(digest[:4])

    def exercises(self, name: str) -> list[Exercise]:
        """The questions before the check-up."""
        return [*self.own, *self._lessons_by_the_rules, *self._exit_questions(name)]

    @property
    def is_classic(self) -> bool:
        return self.link.rules == self.link.game.rules()

    @property
    def _rules(self) -> RuleSet:
        return self.link.rules if self.version > 1 else self.link.game.rules()

    @cached_property
    def first_version(self) -> Assignment:
        """This homework as it was set, and filed, while codes were of version 1."""
        rules = self.link.rules if self.link.check_up else self.link.game.rules()
        return replace(self, link=replace(self.link, rules=rules), version=1)

    def _exit_questions(self, name: str) -> list[Exercise]:
        if not self.link.exit_question:
            return []
        seed = self.seed(name)
        asked = exit_questions(self._rules, self.link.exit_question, seed)
        return shuffled(asked, seed) if self.version > 1 else asked

    @cached_property
    def _lessons_by_the_rules(self) -> list[Exercise]:
        if self._rules == self.link.game.rules():
            return self._lessons  # So no question is posed until it is reached.
        return [each.under(self._rules) for each in self._lessons]

    @cached_property
    def _lessons(self) -> list[Exercise]:
        course = lessons_of(self.link.game) if self.link.lessons else {}
        if missing := [number for number in self.link.lessons if number not in course]:
            raise InputError(f"{self.link.game.title} has no lesson {missing[0]}.")
        return [each for n in self.link.lessons for each in exercises_of(course[n])]


def title_of(key: str) -> str:
    """For a list of kept work. The key of a game that is not installed stands for itself."""
    with suppress(InputError):
        return Assignment.from_key(key).full_title
    return key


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
