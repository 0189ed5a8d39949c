"""Rows of text from a CSV file or a workbook, however it was saved; and rows back to CSV."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from cardkit.core.errors import InputError
from cardkit.files.text import decode
from cardkit.files.workbooks import MOST_COLUMNS, Rows, worksheets

LARGEST = 1_000_000
MOST_ROWS = 5000

_LONGEST_CELL = 200
_ROWS_SEARCHED = 2**20
_SAVE_AGAIN = "Save it as .xlsx, .ods or .csv."
_DELIMITERS = ",;\t|"
_OTHER_FORMAT = re.compile(r"\s*(<\?xml|<!doctype|<html|%PDF)", re.IGNORECASE)
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


class Grid(NamedTuple):
    """One way to read a file: a worksheet, or the text split at one delimiter.

    Unless it ``is_unicode``, nothing says which letters its bytes beyond ASCII stand for.
    """

    name: str
    rows: list[list[str]]
    is_unicode: bool = True


def grids(data: bytes) -> list[Grid]:
    """Each worksheet of a workbook, or a text file once for each delimiter. Raises InputError."""
    if len(data) > LARGEST:
        raise InputError(f"It is larger than {LARGEST // 10**6} MB, which no score sheet needs.")
    if data.startswith(_OLD_OFFICE):
        raise InputError(f"It is an old .xls file, or has a password. {_SAVE_AGAIN}")
    if data.startswith(b"PK\x03\x04"):
        return _worksheets(data)
    try:
        text, is_unicode = decode(data, strict=True), True
    except UnicodeDecodeError:
        text, is_unicode = decode(data), False
    text = text.rstrip("\0\x1a")
    if not text.strip():
        raise InputError("It is empty.")
    if "\0" in text or _OTHER_FORMAT.match(text):
        raise InputError(f"It is not a CSV, XLSX or ODS file. {_SAVE_AGAIN}")
    return [Grid("", _tidy(_split(text, each)), is_unicode) for each in _DELIMITERS if each in text]


def _split(text: str, delimiter: str) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    try:
        yield from reader
    except csv.Error:
        raise InputError(f"Row {reader.line_num} is too long: is a quotation mark open?") from None


def _worksheets(data: bytes) -> list[Grid]:
    try:
        return [Grid(name, _tidy(rows)) for name, rows in worksheets(data)]
    except (InputError, ImportError):
        raise
    except Exception:  # A damaged workbook fails in the zip, XML or openpyxl code, in many ways.
        raise InputError(f"It is damaged, or is not a workbook. {_SAVE_AGAIN}") from None


def _tidy(rows: Rows) -> list[list[str]]:
    """Empty rows keep their place, so that an error's row number is the spreadsheet's."""
    rows = iter(rows)
    tidy = [list(map(_cell, row[:MOST_COLUMNS])) for row in islice(rows, MOST_ROWS)]
    if any(map(any, islice(rows, _ROWS_SEARCHED))):
        raise InputError(f"It has more than {MOST_ROWS} rows.")
    return tidy


def _cell(value: object) -> str:
    text = "" if value is None else str(value)[:_LONGEST_CELL]
    if not text.isascii():
        text = re.sub("[\ufeff\u200b]", "", unicodedata.normalize("NFC", text))
    text = text.strip()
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
