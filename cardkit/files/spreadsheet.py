"""Rows of text from a CSV or XLSX file, however it was saved; and rows to CSV that stay text."""

import codecs
import csv
import io
import json
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from cardkit.core.errors import InputError

LARGEST = 1_000_000
LARGEST_UNPACKED = 10_000_000
MOST_ROWS = 5000
MOST_COLUMNS = 100
MOST_WORKSHEETS = 20

_DELIMITERS = ",;\t|"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


class Grid(NamedTuple):
    """One way to read a file: a worksheet, or the text split at one delimiter."""

    name: str
    rows: list[list[str]]


def grids(data: bytes) -> list[Grid]:
    """Each worksheet of a workbook, or a text file once for each delimiter. Raises InputError."""
    if len(data) > LARGEST:
        raise InputError(f"It is larger than {LARGEST // 10**6} MB, which no score sheet needs.")
    if data.startswith(_OLD_OFFICE):
        raise InputError("It is an old .xls file, or has a password. Save it as .xlsx or .csv.")
    if data.startswith(b"PK\x03\x04"):
        return _worksheets(data)
    text = _text(data)
    if not text.strip():
        raise InputError("It is empty.")
    return [Grid("", _tidy(_split(text, each))) for each in _DELIMITERS if each in text]


def _text(data: bytes) -> str:
    encoding = json.detect_encoding(data)  # By its byte order mark, or where its zeros fall.
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        if encoding == "utf-8-sig":
            data = data.removeprefix(codecs.BOM_UTF8)
        # What Excel calls "CSV" on a western Windows.
        text = data.decode("cp1252" if encoding.startswith("utf-8") else encoding, "replace")
    text = text.rstrip("\0\x1a")
    if "\0" in text:
        raise InputError("It is not a CSV or XLSX file.")
    return text


def _split(text: str, delimiter: str) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    try:
        yield from reader
    except csv.Error:
        raise InputError(f"Row {reader.line_num} is too long: is a quotation mark open?") from None


def _worksheets(data: bytes) -> list[Grid]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
                raise InputError(f"It unpacks to more than {LARGEST_UNPACKED // 10**6} MB.")
        with warnings.catch_warnings(action="ignore"):  # They are about styles, which we ignore.
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            if len(book.worksheets) > MOST_WORKSHEETS:
                raise InputError(f"It has more than {MOST_WORKSHEETS} worksheets.")
            found = []
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # Some programs write wrong ones.
                cells = sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True)
                found.append(Grid(sheet.title, _tidy(cells)))
            return found
    except InputError:
        raise
    except Exception:  # A damaged workbook fails in the zip, XML or openpyxl code, in many ways.
        raise InputError(
            "It is damaged, or is not an Excel workbook. Save it again as .xlsx or .csv."
        ) from None


def _tidy(rows: Iterable[Sequence[object]]) -> list[list[str]]:
    """Empty rows keep their place, so that an error's row number is the spreadsheet's."""
    rows = iter(rows)
    tidy = [[_cell(cell) for cell in row[:MOST_COLUMNS]] for row in islice(rows, MOST_ROWS)]
    for row in islice(rows, LARGEST):
        if row.count(None) + row.count("") < len(row):
            raise InputError(f"It has more than {MOST_ROWS} rows.")
    return tidy


def _cell(value: object) -> str:
    if value is None:
        return ""
    text = re.sub("[\ufeff\u200b]", "", unicodedata.normalize("NFC", str(value))).strip()
    return text[1:] if text[:1] == "'" and _needs_guard(text[1:]) else text


def _needs_guard(text: str) -> bool:
    """Whether a spreadsheet might take this text for a formula, a number or a date."""
    return bool(text) and not text[0].isalpha()


def to_csv(rows: Iterable[Sequence[str | int | None]]) -> bytes:
    """UTF-8 with the mark that Excel needs. Text that starts with no letter gets an apostrophe.

    >>> to_csv([["=1+1", 3, None]])[3:]
    b'"\\'=1+1",3,\\r\\n'
    """

    def cell(value: str | int | None) -> str:
        if not isinstance(value, str):
            return "" if value is None else str(value)
        text = "'" * _needs_guard(value) + value
        # Quoted at any delimiter that some spreadsheet splits at, not only at ours.
        return text if re.fullmatch(r"[\w ]*", text) else '"' + text.replace('"', '""') + '"'

    return "".join(",".join(map(cell, row)) + "\r\n" for row in rows).encode("utf-8-sig")
