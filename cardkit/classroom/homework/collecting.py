"""Collecting hand-in codes from what a teacher has: pasted text, a form's export, pupils' files."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from cardkit.classroom.homework.codes import LONGEST_CODE, FoundCode, find_codes
from cardkit.core.errors import InputError
from cardkit.files.disk import decode
from cardkit.files.spreadsheets import LARGEST, grids

MOST_CODES = 300

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_LONGEST_CELL = 2 * LONGEST_CODE


@dataclass(frozen=True)
class Entry:
    """A code and ``where`` it was found, such as "line 4". It has a ``code``, written cleanly, or
    else a ``problem``. ``name`` is the pupil's, as far as it can be made out."""

    where: str
    code: str = ""
    problem: str = ""
    name: str = ""


def from_text(text: str, source: str = "") -> list[Entry]:
    """The codes in any text. A CSV file is text too, whichever column holds them.

    >>> from_text("Here is mine:\\nCKIT1-2C25M-VY3NF-FW")[0]
    Entry(where='line 2', code='', problem='is cut off, or has a letter missing', name='Zoë')
    """
    if len(text) > LARGEST:
        raise InputError(f"That is too much text: there is room for {LARGEST:,} characters.")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return _some(
        _entry(f"line {text.count(chr(10), 0, found.offset) + 1}", source, found)
        for found in find_codes(text)
    )


def from_file(name: str, data: bytes) -> list[Entry]:
    """The codes in a text file or a workbook. Raises InputError."""
    if len(data) > LARGEST:
        raise InputError(f"It is larger than {LARGEST // 10**6} MB.")
    if data.startswith(_WORKBOOKS):
        return _some(_from_workbook(name, data))
    return from_text(decode(data), name)


def _from_workbook(name: str, data: bytes) -> Iterator[Entry]:
    sheets = grids(data, _LONGEST_CELL)
    for sheet in sheets:
        source = f"{name}, sheet {sheet.name}" if sheets[1:] else name
        # As one text, since a code that was wrapped and then pasted lies in several rows.
        rows = ["\t".join(row).replace("\n", " ") for row in sheet.rows]
        text = "\n".join(rows)
        for found in find_codes(text):
            yield _entry(f"row {text.count(chr(10), 0, found.offset) + 1}", source, found)


def _entry(place: str, source: str, found: FoundCode) -> Entry:
    code = found.submission.code if found.submission else ""
    return Entry(f"{place} of {source}" if source else place, code, found.problem, found.name)


def _some(entries: Iterable[Entry]) -> list[Entry]:
    found = list(islice(entries, MOST_CODES + 1))
    if not found:
        raise InputError("There is no code in it. A code starts with CKIT1-.")
    if found[MOST_CODES:]:
        raise InputError(f"It has more than {MOST_CODES} codes. Mark one class at a time.")
    return found
