"""A class's marks: who got what, what was missed most, and which wrong beliefs are about."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from cardkit.classroom.homework.answer_sheet import AnswerSheet
from cardkit.classroom.homework.assignment import Assignment
from cardkit.classroom.homework.class_record import ClassRecord, Mark
from cardkit.classroom.homework.codes import read_code
from cardkit.classroom.homework.collecting import NO_CODE, Entry
from cardkit.classroom.homework.marking import Given, Marker
from cardkit.core.errors import InputError
from cardkit.learn.check_up.contract import AnyBelief
from cardkit.learn.check_up.probes import beliefs_of

Row = list[str | int | None]


@dataclass(eq=False)
class Pupil:
    """``entry`` is the one of their ``entries`` that counts. A code that can no longer be judged
    has no ``sheet``, and keeps its ``mark``."""

    name: str
    entry: Entry
    mark: Mark
    sheet: AnswerSheet | None
    entries: list[Entry] = field(default_factory=list)


@dataclass(frozen=True)
class Note:
    """A sentence on an entry that needs a look, and the homework that it is for if not this."""

    text: str
    entry: Entry
    elsewhere: Assignment | None = None


@dataclass(frozen=True)
class Column:
    """A question, or a rule that a check-up asked about, and its ``place`` in a mark. ``missed``
    and ``asked`` count pupils, and ``wrong`` has those answers that can still be judged."""

    place: int
    title: str
    asked: int
    missed: int
    wrong: list[Given]
    is_check_up: bool

    @property
    def mistake(self) -> tuple[str, int] | None:
        """The commonest wrong answer and its count, if all had the same cards."""
        alike = (each for each in self.wrong if each.exercise and not each.exercise.varies)
        return next(iter(Counter(each.answer.label for each in alike).most_common(1)), None)


class MarkBook:
    """A record as a teacher reads it: the pupils by name, and a note on what needs a look."""

    def __init__(self, record: ClassRecord, marker: Marker) -> None:
        self.record, self.assignment, self._marker = record, marker.assignment, marker
        self.pupils: list[Pupil] = []
        self.notes: list[Note] = []
        self.removed = [record.entry(line) for line in record.lines if line.is_removed]
        self._faults: list[Note] = []
        for line in record.lines:
            if not line.is_removed:
                self._add(record.entry(line), line.mark)
        self.notes = self._faults + self.notes
        self._tell_namesakes_apart()
        self.pupils.sort(key=lambda pupil: _in_order(pupil.name))

    @property
    def changed(self) -> list[Pupil]:
        """Those who would now get another mark than they were given."""
        return [p for p in self.pupils if p.sheet and p.sheet.right != p.mark.right]

    @cached_property
    def columns(self) -> list[Column]:
        """The exercises in order, and then the rules that anyone's check-up asked about."""
        stored, rules = dict(self.record.columns), self._marker.rule_titles
        titles = {key: title for key, title in stored.items() if key not in rules}
        titles |= {key: title for key, title in rules.items() if key in stored}
        attempts = [self._marker.attempts(p.sheet) for p in self.pupils if p.sheet]
        columns = {
            key: self._column(key, title, [a for each in attempts for a in each.get(key, [])])
            for key, title in titles.items()
        }
        return [each for key, each in columns.items() if each.asked or key not in rules]

    @cached_property
    def set_questions(self) -> list[Column]:
        """Every pupil is set as many, so their scores compare. A check-up's do not: it goes on
        for longer with a pupil who is in doubt."""
        return [each for each in self.columns if not each.is_check_up]

    def score(self, pupil: Pupil) -> int:
        return sum(pupil.mark.cell(each.place)[0] for each in self.set_questions)

    @property
    def missed_most(self) -> list[Column]:
        missed = (column for column in self.columns if column.missed)
        return sorted(missed, key=lambda column: (-column.missed, column.asked))

    @property
    def misunderstandings(self) -> dict[AnyBelief, list[str]]:
        """The names of the pupils who hold each belief. The commonest is first."""
        counts = Counter(belief for pupil in self.pupils for belief in self.beliefs(pupil))
        return {
            belief: [pupil.name for pupil in self.pupils if belief.name in pupil.mark.beliefs]
            for belief, _ in counts.most_common()
        }

    @property
    def rows(self) -> list[dict[str, str | int | None]]:
        return [
            {
                "pupil": pupil.name,
                "right": pupil.mark.right,
                "out_of": pupil.mark.out_of,
                **{each.title: _cell(*pupil.mark.cell(each.place)) for each in self.columns},
            }
            for pupil in self.pupils
        ]

    def sheets(self) -> dict[str, list[Row]]:
        """The tables to export. No mark is written as 2/3, which a spreadsheet takes for a date."""
        columns = self.columns
        head: Row = ["Pupil", "Right", "Answered", "Finished", *(each.title for each in columns)]
        is_mixed = 0 < len(self.set_questions) < len(columns)
        apart = [f"Right of the {len(self.set_questions)} set questions"] if is_mixed else []
        marks = [[*head, "May think", *apart]]
        answers: list[Row] = [["Pupil", "Question", "Answer", "Right", "Why"]]
        for pupil in self.pupils:
            mark = pupil.mark
            totals: Row = [mark.right, mark.out_of, "yes" if mark.is_finished else "no"]
            cells = (_cell(*mark.cell(each.place)) for each in columns)
            claims = " ".join(belief.claim for belief in self.beliefs(pupil))
            marks.append([pupil.name, *totals, *cells, claims, *(self.score(pupil) for _ in apart)])
            if sheet := pupil.sheet:
                titles = [*self.assignment.columns.values()]
                titles += [f"Check-up {n}" for n in range(1, len(sheet.check_up) + 1)]
                given = [*sheet.answers, *(answer for _, answer in sheet.check_up)]
                answers += [
                    [pupil.name, title, each.label, int(each.right), each.reason]
                    for title, each in zip(titles, given, strict=True)
                    if each
                ]
        return {"Marks": marks, "Answers": answers}

    def beliefs(self, pupil: Pupil) -> list[AnyBelief]:
        if not pupil.mark.beliefs:
            return []
        known = {belief.name: belief for belief in beliefs_of(self.assignment.link.rules)}
        return [known[name] for name in pupil.mark.beliefs if name in known]

    def _add(self, entry: Entry, mark: Mark | None) -> None:
        if mark:
            self._faults = [note for note in self._faults if not _same_pupil(note.entry, entry)]
            self._enrol(Pupil(entry.name, entry, mark, self._marker.sheets.get(entry.code)))
        elif entry.problem.startswith(NO_CODE):
            whose = f" ({entry.sender})" if entry.sender else ""
            where = entry.where.replace("row", "Row", 1) if entry.source else entry.where
            self._faults.append(Note(f"{where}{whose} {entry.problem}.", entry))
        elif not entry.code:
            self._faults.append(_note(entry, f"{entry.problem or 'is damaged'}. Ask for it again"))
        elif refusal := self._marker.refusals.get(entry.code):
            other = self._marker.homework_of(entry.code)
            if other and other.key != self.assignment.key:
                note = _note(entry, f"is for another homework. {other.full_title}")
                self._faults.append(replace(note, elsewhere=other))
            else:
                self._faults.append(_note(entry, f"{refusal}. It is not marked"))

    def _enrol(self, new: Pupil) -> None:
        """A pupil who handed in early and then went on is marked on the later code."""
        entry = new.entry
        namesakes = [pupil for pupil in self.pupils if _same_pupil(pupil.entry, entry)]
        for old in namesakes:
            if _goes_on_from(entry.code, old.entry.code):
                if entry.code == old.entry.code and not entry.sender:
                    self.notes.append(
                        _note(entry, f"repeats {old.entry.where}, and is counted once")
                    )
                old.mark, old.sheet = new.mark, new.sheet
                old.entry = replace(entry, sender=entry.sender or old.entry.sender)
            elif not _goes_on_from(old.entry.code, entry.code):
                continue
            old.entries.append(entry)
            return
        if namesakes:
            first = namesakes[0].entry.where
            self.notes.append(
                _note(entry, f"has the same name as {first} but other answers. Both are marked")
            )
        new.entries.append(entry)
        self.pupils.append(new)

    def _tell_namesakes_apart(self) -> None:
        counts, seen = Counter(pupil.name.casefold() for pupil in self.pupils), Counter[str]()
        for pupil in self.pupils:
            if counts[pupil.name.casefold()] > 1 and pupil.entry.sender:
                pupil.name += f" ({pupil.entry.sender})"
            seen[pupil.name.casefold()] += 1
            if (number := seen[pupil.name.casefold()]) > 1:
                pupil.name += f" ({number})"

    def _column(self, key: str, title: str, attempts: list[Given]) -> Column:
        place = list(dict(self.record.columns)).index(key)
        cells = [pupil.mark.cell(place) for pupil in self.pupils]
        asked = sum(given > 0 for _, given in cells)
        missed = sum(right < given for right, given in cells)
        wrong = [each for each in attempts if not each.answer.right]
        return Column(place, title, asked, missed, wrong, key in self._marker.rule_titles)


def _note(entry: Entry, what: str) -> Note:
    name = entry.name if entry.code or not entry.name else f"perhaps {entry.name}"
    whose = ", ".join(filter(None, [name, entry.sender]))
    return Note(f"The code in {entry.where}{f' ({whose})' if whose else ''} {what}.", entry)


def _same_pupil(one: Entry, other: Entry) -> bool:
    if one.sender and other.sender:
        is_same_sender = one.sender.casefold() == other.sender.casefold()
        if not is_same_sender or not (one.code and other.code):
            return is_same_sender
    return bool(one.name) and one.name.casefold() == other.name.casefold()


def _goes_on_from(later: str, earlier: str) -> bool:
    """Whether one code has every answer of another."""
    with suppress(InputError):
        new, old = read_code(later), read_code(earlier)
        if len(new.answers) == len(old.answers):
            pairs = zip(old.answers, new.answers, strict=True)
            kept = all(not was or was == now for was, now in pairs)
            return kept and new.check_up[: len(old.check_up)] == old.check_up
    return False


def _in_order(name: str) -> list[str | int]:
    """As in a register: 2 comes before 10, and É beside E.

    >>> sorted(["Zoe", "10", "Émil", "2", "ada"], key=_in_order)
    ['2', '10', 'ada', 'Émil', 'Zoe']
    """
    runs = re.split("([0-9]{1,40})", unicodedata.normalize("NFD", name.casefold()))
    return [int(run) if at % 2 else run for at, run in enumerate(runs)]


def _cell(right: int, given: int) -> int | None:
    """1 if every answer was right, so that a column can be added up."""
    return int(right == given) if given else None
