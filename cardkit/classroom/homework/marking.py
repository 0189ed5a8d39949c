"""A class's marks: who got what, what was missed most, and which wrong beliefs are about."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from cardkit.classroom.homework.assignment import Assignment, diagnosed
from cardkit.classroom.homework.codes import find_codes
from cardkit.classroom.homework.collecting import Entry
from cardkit.classroom.homework.exercise import Exercise
from cardkit.classroom.homework.script import AnswerSheet
from cardkit.core.errors import InputError
from cardkit.core.game import Game
from cardkit.learn.check_up.contract import AnyBelief
from cardkit.learn.check_up.probes import Probe, cures, deal_probes
from cardkit.learn.puzzles.question import Answer

# A check-up that was left unfinished shows a belief only if it is this likely.
_LIKELY = 0.9
_SHORTLIST = 10

Row = list[str | int | None]


@dataclass(frozen=True)
class Attempt:
    """An answer, and the position that it was given on, if the question has cards."""

    answer: Answer
    position: Game | None
    exercise: Exercise | None = None


@dataclass(frozen=True)
class Pupil:
    """``attempts`` go by column: an exercise's number, or the id of a rule that was checked."""

    name: str
    where: str
    script: AnswerSheet
    attempts: dict[str, list[Attempt]]
    beliefs: tuple[AnyBelief, ...]
    is_finished: bool

    def mark(self, column: str) -> tuple[int, int]:
        """The answers that were right, and those that were given."""
        given = self.attempts.get(column, [])
        return sum(each.answer.right for each in given), len(given)


@dataclass(frozen=True)
class Column:
    """A question, with the pupils who ``missed`` it out of those ``asked``, their commonest
    ``mistake`` if all had the same cards, and a position on which it was missed, with its
    ``exercise`` unless that was in a check-up."""

    key: str
    title: str
    asked: int
    missed: tuple[str, ...]
    mistake: tuple[str, int] | None
    position: Game | None
    exercise: Exercise | None


@dataclass(frozen=True)
class Misunderstanding:
    belief: AnyBelief
    pupils: tuple[str, ...]


@dataclass(eq=False)
class MarkBook:
    """The pupils in the order of their codes, and a sentence on each code that needs a look."""

    assignment: Assignment
    pupils: list[Pupil] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    _seen: dict[str, str] = field(default_factory=dict)

    def add(self, entry: Entry) -> None:
        found = next(find_codes(entry.code), None)
        if not found or not found.submission:
            self._note(entry, f"{entry.problem or 'is damaged'}. Ask for it again")
        elif entry.code in self._seen:
            self._note(entry, f"repeats {self._seen[entry.code]}, and is counted once")
        else:
            self._seen[entry.code] = entry.where
            try:
                script = AnswerSheet.from_submission(self.assignment, found.submission)
            except InputError as error:
                self._note(entry, f"{error}. It is not marked")
            else:
                self._enrol(script, entry)

    @property
    def columns(self) -> list[Column]:
        """The exercises in order, and then the rules that anyone's check-up asked about."""
        link = self.assignment.link
        columns = [
            self._column(str(number), f"{number}. {each.title}", same_cards=not each.varies)
            for number, each in enumerate(self._exercises, 1)
        ]
        rules = (self._column(rule.id, rule.title) for rule in link.game.rulebook(link.rules))
        return columns + [each for each in rules if each.asked]

    @property
    def missed_most(self) -> list[Column]:
        missed = (column for column in self.columns if column.missed)
        return sorted(missed, key=lambda column: (-len(column.missed), column.asked))

    @property
    def misunderstandings(self) -> list[Misunderstanding]:
        """The commonest first."""
        counts = Counter(belief for pupil in self.pupils for belief in pupil.beliefs)
        return [
            Misunderstanding(belief, tuple(p.name for p in self.pupils if belief in p.beliefs))
            for belief, _ in counts.most_common()
        ]

    def position_for(self, belief: AnyBelief) -> Game:
        """Few cards, on which this belief gives a wrong answer."""
        asked = (probe for pupil in self.pupils for probe, _ in pupil.script.check_up)
        best = cures((*self._stock, *asked), belief)[:_SHORTLIST]
        return min((probe.game for probe in best), key=_distractions)

    def sheets(self) -> dict[str, list[Row]]:
        """The tables to export. No mark is written as 2/3, which a spreadsheet takes for a date."""
        columns = self.columns
        head: Row = ["Pupil", "Right", "Answered", "Finished", *(each.title for each in columns)]
        marks = [[*head, "May think"]]
        answers: list[Row] = [["Pupil", "Question", "Answer", "Right", "Why"]]
        for pupil in self.pupils:
            script = pupil.script
            totals: Row = [script.right, len(script.given), "yes" if pupil.is_finished else "no"]
            cells = (_cell(*pupil.mark(each.key)) for each in columns)
            claims = " ".join(belief.claim for belief in pupil.beliefs)
            marks.append([pupil.name, *totals, *cells, claims])
            titles = [f"{n}. {each.title}" for n, each in enumerate(script.exercises, 1)]
            titles += [f"Check-up {n}" for n in range(1, len(script.check_up) + 1)]
            given = [*script.answers, *(answer for _, answer in script.check_up)]
            answers += [
                [pupil.name, title, each.label, int(each.right), each.reason]
                for title, each in zip(titles, given, strict=True)
                if each
            ]
        return {"Marks": marks, "Answers": answers}

    @cached_property
    def _exercises(self) -> Sequence[Exercise]:
        return self.assignment.exercises("")

    @cached_property
    def _stock(self) -> tuple[Probe, ...]:
        link = self.assignment.link
        return deal_probes(link.rules, link.code, numbered=True)

    def _note(self, entry: Entry, what: str) -> None:
        whose = entry.name if entry.code else f"perhaps {entry.name}"
        self.notes.append(f"The code in {entry.where}{f' ({whose})' if entry.name else ''} {what}.")

    def _enrol(self, script: AnswerSheet, entry: Entry) -> None:
        """A pupil who handed in early and then went on is marked on the later code."""
        namesakes = [p for p in self.pupils if p.script.name.casefold() == script.name.casefold()]
        for other in namesakes:
            if _goes_on_from(other.script, script):
                self._note(entry, f"adds nothing to the one in {other.where}, which is marked")
                return
            if _goes_on_from(script, other.script):
                self._note(entry, f"goes on from the one in {other.where}, and takes its place")
                place = next(n for n, each in enumerate(self.pupils) if each is other)
                self.pupils[place] = self._marked(other.name, entry.where, script)
                return
        name = f"{script.name} ({len(namesakes) + 1})" if namesakes else script.name
        if namesakes:
            first = namesakes[0].where
            self._note(entry, f"has the same name as {first} but other answers. Both are marked")
        self.pupils.append(self._marked(name, entry.where, script))

    def _marked(self, name: str, where: str, script: AnswerSheet) -> Pupil:
        attempts = {
            str(number): [Attempt(answer, each.position if each.cards else None, each)]
            for number, (each, answer) in enumerate(
                zip(script.exercises, script.answers, strict=True), 1
            )
            if answer
        }
        beliefs: tuple[AnyBelief, ...] = ()
        is_finished = all(script.answers)
        if self.assignment.link.check_up:
            for probe, answer in script.check_up:
                for rule_id in probe.rules_behind(answer.steps[0]):
                    attempts.setdefault(rule_id, []).append(Attempt(answer, probe.game))
            diagnosis = diagnosed(self._stock, script.probed)
            is_over = diagnosis.next_probe is None
            beliefs = tuple(b for b in diagnosis.named if is_over or diagnosis.held[b] >= _LIKELY)
            is_finished = is_finished and is_over
        return Pupil(name, where, script, attempts, beliefs, is_finished)

    def _column(self, key: str, title: str, *, same_cards: bool = False) -> Column:
        asked = [pupil for pupil in self.pupils if key in pupil.attempts]
        wrong = [(p.name, each) for p in asked for each in p.attempts[key] if not each.answer.right]
        labels = Counter(each.answer.label for _, each in wrong if same_cards)
        return Column(
            key,
            title,
            len(asked),
            tuple(dict.fromkeys(name for name, _ in wrong)),
            labels.most_common(1)[0] if labels else None,
            wrong[0][1].position if wrong else None,
            wrong[0][1].exercise if wrong else None,
        )


def _distractions(game: Game) -> tuple[int, int]:
    """The cards without a colour, and then all the cards."""
    start = game.restart()
    cards = [card for seat in range(len(start.names)) for card in start.view(seat).hand]
    return sum(card.colour is None for card in cards), len(cards)


def _goes_on_from(later: AnswerSheet, earlier: AnswerSheet) -> bool:
    new, old = later.submission, earlier.submission
    kept = all(not was or was == now for was, now in zip(old.answers, new.answers, strict=True))
    return kept and new.check_up[: len(old.check_up)] == old.check_up


def _cell(right: int, given: int) -> int | None:
    """1 if every answer was right, so that a column can be added up."""
    return int(right == given) if given else None
