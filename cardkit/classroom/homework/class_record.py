"""What a teacher's device keeps of one homework: each code, and the mark that it was given."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from cardkit.classroom.homework.assignment import title_of
from cardkit.classroom.homework.collecting import MOST_CODES, Entry
from cardkit.core.errors import InputError
from cardkit.core.words import counted
from cardkit.files.kept import Kept, OldFiles
from cardkit.files.plain_json import Record
from cardkit.files.shelf import from_data


class Mark(NamedTuple):
    """``rights`` and ``givens`` count answers, with a hex digit for each of the record's columns.
    ``beliefs`` are the names of those that a check-up found."""

    right: int
    out_of: int
    is_finished: bool
    rights: str
    givens: str
    beliefs: tuple[str, ...]

    def cell(self, column: int) -> tuple[int, int]:
        """The answers that were right, and those that were given."""
        if column >= len(self.givens):
            return 0, 0
        return int(self.rights[column], 16), int(self.givens[column], 16)


class Line(NamedTuple):
    """An ``Entry`` as it is stored: a tuple, and ``source`` a place among the record's, to keep a
    year's marks small. One that ``is_removed`` stays, so that its form does not add it again."""

    source: int
    place: str
    code: str
    problem: str
    name: str
    sender: str
    mark: Mark | None = None
    is_removed: bool = False


@dataclass(frozen=True)
class ClassRecord:
    """``columns`` has the id and the title of each question that has been marked."""

    homework: str
    sources: tuple[str, ...] = ()
    columns: tuple[tuple[str, str], ...] = ()
    lines: tuple[Line, ...] = ()

    def __post_init__(self) -> None:
        if not all(0 <= line.source < len(self.sources) for line in self.lines):
            raise InputError("A code comes from a file that is not listed.")
        for mark in filter(None, (line.mark for line in self.lines)):
            fits = len(mark.rights) == len(mark.givens) <= len(self.columns)
            if not fits or not re.fullmatch("[0-9a-f]*", mark.rights + mark.givens):
                raise InputError("A mark does not fit the questions.")

    def entry(self, line: Line) -> Entry:
        source = self.sources[line.source]
        return Entry(source, line.place, line.code, line.problem, line.name, line.sender)

    def new_among(self, entries: Iterable[Entry]) -> list[Entry]:
        """A form that is downloaded again, under any name, adds only its latecomers."""
        here = Counter(self.entry(line).identity for line in self.lines)
        with_sender = {line.code for line in self.lines if line.code and line.sender}
        new = []
        for entry in entries:
            here[entry.identity] -= 1
            if here[entry.identity] < 0 and (entry.sender or entry.code not in with_sender):
                new.append(entry)
        return new

    def adding(self, entries: Iterable[Entry]) -> Self:
        """Raises InputError if there is no room."""
        new = self.new_among(entries)
        if sum(not line.is_removed for line in self.lines) + len(new) > MOST_CODES:
            raise InputError(f"There is room for {MOST_CODES} codes. Mark one class at a time.")
        sources = tuple(dict.fromkeys([*self.sources, *(each.source for each in new)]))
        lines = (
            Line(sources.index(e.source), e.place, e.code, e.problem, e.name, e.sender) for e in new
        )
        return replace(self, sources=sources, lines=(*self.lines, *lines))

    def removing(self, entries: Collection[Entry], *, is_removed: bool = True) -> Self:
        lines = (
            line._replace(is_removed=is_removed) if self.entry(line) in entries else line
            for line in self.lines
        )
        return replace(self, lines=tuple(lines))


def _title(record: ClassRecord) -> str:
    codes = {(line.code, line.sender) for line in record.lines if line.code and not line.is_removed}
    return f"Marks. {record.homework}, {counted(len(codes), 'code')}"


def _from_one_file(data: Record, _name: str) -> Iterator[tuple[str, ClassRecord]]:
    """That file held no marks. They are given when the homework is next opened."""
    for key, work in data.items():
        entries = []
        for where, *found in from_data(work["codes"], tuple[tuple[str, str, str, str], ...]):
            place, _, source = where.partition(" of ")
            entries.append(Entry(source, place, *found))
        if entries:
            yield key, ClassRecord(title_of(key)).adding(entries)


def kept_records() -> Kept[ClassRecord]:
    """Each under the ``key`` of its assignment."""
    old = OldFiles("classwork/marks", _from_one_file)
    return Kept(ClassRecord, "marks", title=_title, old=[old])
