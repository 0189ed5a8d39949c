"""Collecting hand-in codes from what a teacher has: pasted text, a form's export, mail, files."""

import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from io import BytesIO
from itertools import islice

from cardkit.classroom.homework.codes import LONGEST_CODE, VERSION, find_codes
from cardkit.core.errors import InputError
from cardkit.files.disk import decode
from cardkit.files.spreadsheets import LARGEST, grids

MOST_CODES = 300
SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".ods", ".eml", ".zip")
NO_CODE = "has no code"

_UNREAD = (".doc", ".docx", ".odt", ".pages", ".pdf", ".msg", ".png", ".jpg", ".jpeg", ".heic")
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_WORKBOOK_PARTS = {"xl/workbook.xml", "content.xml"}
_LONGEST_CELL = 2 * LONGEST_CODE
_LONGEST_SENDER = 80
_ADDRESS = re.compile(r"[^\s@<>]+@[^\s@<>]+")
_NAME_HEADING = re.compile(r"(?i)(?!.*code).*(name|pupil|student)")


@dataclass(frozen=True)
class Entry:
    """What was found at a ``place``, such as "line 4", in the file ``source`` or in pasted text.

    It has a ``code``, written cleanly, or else a ``problem``. ``name`` is the one in the code, as
    far as it can be made out. ``sender`` is whom the form's row or the mail says it is from.
    """

    source: str
    place: str
    code: str = ""
    problem: str = ""
    name: str = ""
    sender: str = ""

    @property
    def where(self) -> str:
        return " of ".join(filter(None, [self.place, self.source]))

    @property
    def identity(self) -> tuple[str, ...]:
        """The same whatever its file is called."""
        return self.code, self.problem, self.name, self.sender or ("" if self.name else self.place)


def from_text(text: str) -> list[Entry]:
    """The codes in any text.

    >>> (entry,) = from_text("Here is mine:\\nCKIT1-2C25M-VY3NF-FW")
    >>> entry.where, entry.problem, entry.name
    ('line 2', 'is cut off, or has a letter missing', 'Zoë')
    """
    if len(text) > LARGEST:
        raise InputError(f"That is too much text: there is room for {LARGEST:,} characters.")
    return _some(_in_text("", text))


def from_file(name: str, data: bytes) -> list[Entry]:
    """The codes in a text file, a workbook or a mail, or a zip of those. Raises InputError."""
    if len(data) > LARGEST:
        raise InputError(f"It is larger than {LARGEST // 10**6} MB.")
    is_zip = data.startswith(_ZIP) and not name.lower().endswith(_UNREAD)
    members = _unzipped(data) if is_zip else None
    if members is None:
        return _in_file(name, data)
    return _some(entry for member in members for entry in _in_member(*member))


def _in_file(name: str, data: bytes) -> list[Entry]:
    if name.lower().endswith(_UNREAD):
        raise InputError("This kind of file cannot be read. Open it, and paste its code.")
    read = _in_mail if name.lower().endswith(".eml") else _in_document
    return _some(read(name, data))


def _unzipped(data: bytes) -> list[tuple[str, bytes]] | None:
    """The files of a zip that may hold codes, or None if it is a workbook."""
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            if _WORKBOOK_PARTS.intersection(archive.namelist()):
                return None
            wanted = [
                each
                for each in archive.infolist()
                if each.filename.lower().endswith(SUFFIXES + _UNREAD)
                and "__MACOSX" not in each.filename
            ]
            if sum(each.file_size for each in wanted) > LARGEST or wanted[MOST_CODES:]:
                raise InputError(
                    f"It unpacks to more than {LARGEST // 10**6} MB, or {MOST_CODES} files."
                )
            # No other method stops unpacking at the size that the file claims to have.
            if {each.compress_type for each in wanted} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
                raise zipfile.BadZipFile
            return [(each.filename, archive.open(each).read(each.file_size)) for each in wanted]
    except InputError:
        raise
    except Exception:  # A damaged zip fails in many ways.
        raise InputError("It is damaged, or has a password. Unpack it, or save it again.") from None


def _in_member(name: str, data: bytes) -> list[Entry]:
    """One pupil's bad file must not keep the others from being marked."""
    try:
        return _in_file(name, data)
    except InputError as error:
        return [Entry("", name, problem=f"{NO_CODE} to mark. {str(error).rstrip('.')}")]


def _in_mail(source: str, data: bytes) -> Iterator[Entry]:
    """A mail often says the same twice, as plain text and as HTML."""
    from email import message_from_bytes
    from email.utils import parseaddr

    try:
        mail = message_from_bytes(data)
        parts = [(p, p.get_filename(""), p.get_payload(decode=True)) for p in mail.walk()]
    except (RecursionError, ValueError):
        raise InputError("It is damaged.") from None
    found: dict[tuple[str, ...], Entry] = {}
    for part, attached, content in parts:
        is_text = part.get_content_maintype() == "text"
        if isinstance(content, bytes) and (is_text or attached.lower().endswith(SUFFIXES)):
            where = f"{attached} in {source}" if attached else source
            for entry in islice(_in_document(where, content), MOST_CODES + 1):
                found.setdefault(entry.identity, entry)
    sender = parseaddr(str(mail.get("From", ""))[:200])[1][:_LONGEST_SENDER]
    for entry in found.values():
        yield replace(entry, sender=sender) if len(found) == 1 else entry


def _in_document(source: str, data: bytes) -> Iterator[Entry]:
    if data.startswith((_ZIP, _OLD_OFFICE)):
        sheets = grids(data, _LONGEST_CELL)
        for sheet in sheets:
            yield from _in_table(
                f"{source}, sheet {sheet.name}" if sheets[1:] else source, sheet.rows
            )
        return
    is_table = source.lower().endswith((".csv", ".tsv")) and data.strip()
    splits = (
        [each.rows for each in grids(data, _LONGEST_CELL) if not each.fault] if is_table else []
    )
    if splits:
        yield from _in_table(source, max(splits, key=lambda rows: len(rows[0])))
    else:
        yield from _in_text(source, decode(data))


def _in_text(source: str, text: str) -> Iterator[Entry]:
    lines = re.split(r"\r\n?|\n", text)
    for at, entry in _in_lines(source, "line", lines):
        # Rows that were copied out of a form still say who sent them.
        yield replace(entry, sender=_sender(re.split(r'[\t,;"]', lines[at][:_LONGEST_CELL])))


def _in_table(source: str, rows: Sequence[Sequence[str]]) -> Iterator[Entry]:
    """Under a row of headings, a row that has no code is named too."""
    lines = ["\t".join(row).replace("\n", " ") for row in rows]
    found = list(islice(_in_lines(source, "row", lines), MOST_CODES + 1))
    if not found:
        return
    is_full = [sum(map(bool, row)) > 1 for row in rows]
    head = next((at for at in range(found[0][0]) if is_full[at]), None)
    headings = () if head is None else rows[head]
    names = [at for at, each in enumerate(headings) if _NAME_HEADING.match(each)]
    senders = [_sender(row, names) for row in rows]
    with_code = {at for at, _ in found}
    found += [
        (at, Entry(source, f"row {at + 1}", problem=NO_CODE))
        for at in (() if head is None else range(head + 1, len(rows)))
        if at not in with_code and (senders[at] or is_full[at])
    ]
    for at, entry in sorted(found, key=lambda each: each[0]):
        yield replace(entry, sender=senders[at])


def _in_lines(source: str, unit: str, lines: Sequence[str]) -> Iterator[tuple[int, Entry]]:
    """Read as one text, since a code that was wrapped lies in several lines."""
    text = "\n".join(lines)
    for found in find_codes(text):
        at = text.count("\n", 0, found.offset)
        code = found.submission.code if found.submission else ""
        yield at, Entry(source, f"{unit} {at + 1}", code, found.problem, found.name)


def _sender(row: Sequence[str], name_columns: Sequence[int] = ()) -> str:
    """The row's mail address, or else what it has under headings such as "Name"."""
    cells = [each.strip() if len(each) <= _LONGEST_SENDER else "" for each in row]
    names = (cells[at] for at in name_columns if at < len(cells) and "CKIT" not in cells[at])
    return next(filter(_ADDRESS.fullmatch, cells), " ".join(filter(None, names)))


def _some(entries: Iterable[Entry]) -> list[Entry]:
    found = list(islice(entries, MOST_CODES + 1))
    if not found:
        raise InputError(f"There is no code in it. A code starts with CKIT{VERSION}-.")
    if found[MOST_CODES:]:
        raise InputError(f"It has more than {MOST_CODES} codes. Mark one class at a time.")
    return found
