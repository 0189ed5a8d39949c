"""Spreadsheets: rows of text from a CSV, XLSX or ODS file however it was saved, and back again."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, repeat, zip_longest
from operator import itemgetter
from typing import NamedTuple
from xml.etree import ElementTree

from cardkit.core.errors import InputError
from cardkit.files.disk import read_text

Rows = Iterable[Sequence[object]]
Table = Sequence[Sequence[str | int | None]]

XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
LARGEST = 1_000_000

_MOST_ROWS = 5000
_MOST_COLUMNS = 256
_MOST_WORKSHEETS = 20
_MOST_TAGS = 100_000
_MOST_CELLS = 500_000
_LARGEST_UNPACKED = 10_000_000
_LONGEST_CELL = 200
_SAVE_AGAIN = "Save it as .xlsx, .ods or .csv."
_TOO_MUCH = "It holds far more than a sheet of ours needs. Copy the table to a new file."
_DELIMITERS = ",;\t|"
_OTHER_FORMAT = re.compile(r"\s*(<\?xml|<!doctype|<html|%PDF)", re.IGNORECASE)
# A "Strict Open XML" workbook is an ordinary one under other namespaces.
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_USUAL = rb"http://schemas.openxmlformats.org/\1/2006/"
# The parser goes back to the start of an unfinished tag with each block that it reads.
_ENDLESS_TAG = re.compile(rb"<[^<]{200000}")
_FORMULA = re.compile(r"\s*[-=+@\t\r]")
_END = "\0"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_LAST_ROW = 2**20
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"


class Grid(NamedTuple):
    """One way to read a file: a worksheet, or the text split at one delimiter.

    Unless it ``is_unicode``, nothing says which letters its bytes beyond ASCII stand for. A
    ``fault`` says why rows are missing from it: whoever chooses this grid should raise that.
    """

    name: str
    rows: list[list[str]]
    is_unicode: bool = True
    fault: str = ""


def grids(data: bytes, longest_cell: int = _LONGEST_CELL) -> list[Grid]:
    """Each worksheet of a workbook, or a text file once for each delimiter. Raises InputError."""
    if len(data) > LARGEST:
        raise InputError(f"It is larger than {LARGEST // 10**6} MB, which no sheet of ours needs.")
    if data.startswith(_OLD_OFFICE):
        raise InputError(f"It is an old .xls file, or has a password. {_SAVE_AGAIN}")
    if data.startswith(b"PK\x03\x04"):
        return _worksheets(data, longest_cell)
    text, is_unicode = read_text(data)
    text = text.rstrip("\0\x1a")
    if not text.strip():
        raise InputError("It is empty.")
    if "\0" in text or _OTHER_FORMAT.match(text):
        raise InputError(f"It is not a CSV, XLSX or ODS file. {_SAVE_AGAIN}")
    return [_split(text, each, is_unicode, longest_cell) for each in _DELIMITERS if each in text]


def _split(text: str, delimiter: str, is_unicode: bool, longest_cell: int) -> Grid:
    # An open quotation mark swallows all that follows, and so the line that is added here.
    lines = io.StringIO(f"{text}\n{_END}", newline=None)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows: list[list[str]] = []
    try:
        for row in reader:
            rows.append(row)
    except csv.Error:
        raise InputError(f"Row {len(rows) + 1} is too long: is a quotation mark open?") from None
    if rows[-1] == [_END]:
        rows.pop()
    swallowed = re.compile(rf"\n([^\n]{{0,60}}?(\{delimiter} ?\d+){{2}}|{_END})")
    at = next((at for at, row in enumerate(rows, 1) if any(map(swallowed.search, row))), None)
    fault = f"Row {at} opens a quotation mark and does not close it, which hides what follows."
    return Grid("", _tidy(enumerate(rows, 1), longest_cell), is_unicode, fault if at else "")


def _parts(data: bytes) -> dict[str, bytes]:
    """The XML files of a workbook that may hold cells, unless they would be slow to parse."""
    parts = {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > _LARGEST_UNPACKED:
            raise InputError(f"It unpacks to more than {_LARGEST_UNPACKED // 10**6} MB.")
        for part in archive.infolist():
            name = part.filename
            if name.endswith((".xml", ".rels")) and not name.endswith("styles.xml"):
                # Only these two methods stop unpacking at the size that the part claims to have.
                if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise zipfile.BadZipFile
                with archive.open(part) as file:
                    parts[name] = file.read(part.file_size)
    # Without its zero bytes, markup in UTF-16 is the same as in UTF-8.
    markup = b"".join(parts.values()).replace(b"\0", b"")
    if b"<!DOCTYPE" in markup:  # Its entities could expand to any size.
        raise zipfile.BadZipFile
    if markup.count(b"<") - markup.count(b"</") > _MOST_TAGS or _ENDLESS_TAG.search(markup):
        raise InputError(_TOO_MUCH)
    if len(re.findall(rb"<(\w+:)?(sheet|table:table)\s", markup)) > _MOST_WORKSHEETS:
        raise InputError(f"It has more than {_MOST_WORKSHEETS} worksheets.")
    return parts


def _xlsx(parts: dict[str, bytes]) -> Iterator[tuple[str, Rows]]:
    import openpyxl

    usual = io.BytesIO()
    with zipfile.ZipFile(usual, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, _STRICT.sub(_USUAL, part))
    with warnings.catch_warnings(action="ignore"):  # They are about features that we ignore.
        book = openpyxl.load_workbook(usual, read_only=True, data_only=True, keep_links=False)
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # Some programs write wrong ones.
            yield sheet.title, sheet.iter_rows(values_only=True)


def _ods(content: bytes) -> Iterator[tuple[str, Rows]]:
    for sheet in ElementTree.fromstring(content).iterfind(f"*/{_OFFICE}spreadsheet/{_TABLE}table"):
        yield sheet.get(f"{_TABLE}name") or "Sheet", _ods_rows(sheet)


def _ods_rows(sheet: ElementTree.Element) -> Iterator[list[str]]:
    """Equal neighbours are written once with a count, which for empty ones runs to millions. They
    are repeated only until they pass our limit."""
    for row in sheet.iter(f"{_TABLE}table-row"):
        cells: list[str] = []
        for cell in row:
            count = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            cells += [_ods_text(cell)] * min(count, max(1, _MOST_COLUMNS + 1 - len(cells)))
        while cells and not cells[-1]:
            cells.pop()
        count = int(row.get(f"{_TABLE}number-rows-repeated", 1))
        yield from repeat(cells, min(count, _MOST_ROWS + 1))


def _ods_text(cell: ElementTree.Element) -> str:
    if cell.get(f"{_OFFICE}value-type") == "float":
        return cell.get(f"{_OFFICE}value", "")
    lines = cell.findall(f"{_TEXT}p")  # Not those further down, which are a comment's.
    for gap in (gap for line in lines for gap in line.iter(f"{_TEXT}s")):
        gap.text = " "
    return "\n".join("".join(line.itertext()) for line in lines)


def _worksheets(data: bytes, longest_cell: int) -> list[Grid]:
    cells = 0

    def filled(rows: Rows) -> Iterator[tuple[int, Sequence[object]]]:
        """A few tags can stand for millions of cells, so those of all worksheets are counted."""
        nonlocal cells
        for number, row in filter(itemgetter(1), enumerate(islice(rows, _LAST_ROW), 1)):
            if (cells := cells + len(row)) > _MOST_CELLS:
                raise InputError(_TOO_MUCH)
            yield number, row

    try:
        parts = _parts(data)
        sheets = _ods(parts["content.xml"]) if "content.xml" in parts else _xlsx(parts)
        return [Grid(name, _tidy(filled(rows), longest_cell)) for name, rows in sheets]
    except (InputError, ImportError):
        raise
    except Exception:  # A damaged workbook fails in the zip, XML or openpyxl code, in many ways.
        raise InputError(f"It is damaged, or is not a workbook. {_SAVE_AGAIN}") from None


def _tidy(numbered: Iterable[tuple[int, Sequence[object]]], longest_cell: int) -> list[list[str]]:
    """Empty rows keep their place, so that an error's row number is the spreadsheet's."""
    tidy: list[list[str]] = []
    for number, row in numbered:
        if number <= _MOST_ROWS:
            tidy += ([] for _ in range(len(tidy) + 1, number))
            tidy.append([_cell(each, longest_cell) for each in row[:_MOST_COLUMNS]])
        elif any(row):
            raise InputError(f"It has more than {_MOST_ROWS} rows.")
        if any(row[_MOST_COLUMNS:]):
            raise InputError(f"Row {number} has more than {_MOST_COLUMNS} columns.")
    return tidy


def _cell(value: object, longest: int) -> str:
    text = "" if value is None else str(value)[:longest]
    if not text.isascii():
        text = re.sub("[\ufeff\u200b]", "", unicodedata.normalize("NFC", text))
        text = re.sub("[\x80-\x9f]", "\ufffd", text)  # Letters of a code page that we do not know.
    text = text.strip()
    return text[1:] if _is_guarded(text) else text


def _is_guarded(text: str) -> bool:
    """Whether it starts with an apostrophe that only tells a spreadsheet "this is text"."""
    return len(text) > 1 and text[0] == "'" and not text[1].isalpha()


def to_csv(rows: Iterable[Sequence[str | int | None]]) -> bytes:
    """UTF-8 with the mark that Excel needs. What could start a formula gets an apostrophe.

    >>> to_csv([["=1+1", "17", None]])[3:]
    b'"\\'=1+1",17,\\r\\n'
    """

    def cell(value: str | int | None) -> str:
        if not isinstance(value, str):
            return "" if value is None else str(value)
        text = f"'{value}" if _FORMULA.match(value) or _is_guarded(value) else value
        # Quoted at any delimiter that some spreadsheet splits at, not only at ours.
        return text if re.fullmatch(r"[\w ]*", text) else '"' + text.replace('"', '""') + '"'

    return "".join(",".join(map(cell, row)) + "\r\n" for row in rows).encode("utf-8-sig")


def to_xlsx(sheets: Mapping[str, Table]) -> bytes:
    """A workbook with a worksheet for each table, whose first row is bold. Text stays text.

    >>> grids(to_xlsx({"Sums": [["=1+1", 3]]}))[0][:2]
    ('Sums', [['=1+1', '3']])
    """
    import openpyxl
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for down, row in enumerate(rows, 1):
            for across, value in enumerate(row, 1):
                cell = sheet.cell(down, across)
                cell.font = Font(bold=down == 1)
                if isinstance(value, str):
                    text = ILLEGAL_CHARACTERS_RE.sub("\ufffd", value)
                    # Reading takes a guarding apostrophe off, so a real one is doubled.
                    cell.value = f"'{text}" if _is_guarded(text) else text
                    cell.data_type, cell.quotePrefix = "s", not text[:1].isalpha()
                else:
                    cell.value = value
        # A row of one cell is a note, which may run on over its neighbours.
        columns = zip_longest(*(row for row in rows if len(row) > 1))
        for across, column in enumerate(columns, 1):
            widest = max(len(str(value or "")) for value in column)
            sheet.column_dimensions[get_column_letter(across)].width = min(max(widest + 2, 9), 24)
    book.save(saved)
    return saved.getvalue()
