"""Files on disk: where a user's things are kept, and how they are read, decoded and written."""

import codecs
import os
import secrets
import time
from contextlib import suppress
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cardkit.core.errors import InputError, quoted

_DRAFT_SECONDS = 60
_NARROW = ["utf_8", "cp1252", "latin_1"]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]


def home() -> Path:
    """``CARDKIT_HOME``, or the platform's data folder. It may not exist yet."""
    if chosen := os.environ.get("CARDKIT_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("cardkit", appauthor=False)


def write_atomically(path: Path, data: bytes) -> None:
    """Leave either the old file or the whole new one, whenever the process dies. Raises OSError."""
    path = path.resolve()
    draft = path.with_name(f".cardkit-{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    _remove_stale_drafts(path.parent)


@cache
def _remove_stale_drafts(folder: Path) -> None:
    """Those left by a process that was killed as it wrote. A kernel looks once in each folder."""
    with suppress(OSError):
        for draft in folder.glob(f".cardkit-{'[0-9a-f]' * 8}.tmp"):
            if draft.stat().st_mtime < time.time() - _DRAFT_SECONDS:
                draft.unlink()


def read_path(given: object, example: str) -> Path:
    text = os.fspath(given) if isinstance(given, str | os.PathLike) else None
    if not isinstance(text, str) or not text.strip() or "\0" in text:
        raise InputError(f"Expected a file's name, such as {example!r}, not {quoted(given)}.")
    return Path(os.path.expanduser(text))  # noqa: PTH111  (Path's own raises for "~nobody-here")


def read_file(path: Path, largest: int) -> bytes:
    """A file that a user named, up to one byte more than ``largest``. Raises InputError."""
    try:
        _check_is_file(path)
        with path.open("rb") as file:
            return file.read(largest + 1)
    except FileNotFoundError:
        near = get_close_matches(path.name, [each.name for each in path.parent.glob("*")], 1, 0.8)
        guess = f" Did you mean {near[0]}?" if near else ""
        raise InputError(f"There is no such file.{guess}") from None
    except (OSError, UnicodeError) as error:
        raise InputError(f"{cause(error)}.") from None


def write_file(path: Path, data: bytes) -> None:
    """``write_atomically``, for a file that a user named. Raises InputError."""
    try:
        if not path.parent.is_dir():
            raise InputError(f"There is no folder {path.parent}.")
        _check_is_file(path)
        write_atomically(path, data)
    except (OSError, UnicodeError, RuntimeError) as error:
        raise InputError(f"{cause(error)}.") from None


def _check_is_file(path: Path) -> None:
    if path.exists() and not path.is_file():
        raise InputError(f"It is {'a folder' if path.is_dir() else 'not an ordinary file'}.")


def cause(error: Exception) -> str:
    """Why a file could not be used, without the error's number."""
    if isinstance(error, TimeoutError):
        return "another program is holding it"
    return str(getattr(error, "strerror", None) or error)


class Decoded(NamedTuple):
    """A file's text. Unless it ``is_unicode``, its letters beyond ASCII are a guess."""

    text: str
    is_unicode: bool


def read_text(data: bytes) -> Decoded:
    """Text in UTF-8, UTF-16 or UTF-32, or else in Windows-1252, which is what Excel calls "CSV" in
    western countries. Raises InputError.

    >>> read_text("Zoë".encode("cp1252"))
    Decoded(text='Zoë', is_unicode=False)
    >>> read_text("Zoë,Jürgen".encode("cp1252")).text
    'Zoë,Jürgen'
    """
    from charset_normalizer import from_bytes

    # Almost any short text can be read as UTF-16, so that needs a sign: zero bytes, or its mark.
    seems_wide = b"\0" in data or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encodings = _NARROW + _WIDE if seems_wide else _NARROW
    fits = from_bytes(data, cp_isolation=encodings, threshold=1.0, preemptive_behaviour=False)
    # Valid UTF-8 is UTF-8, however rare its letters.
    best = min(fits, key=lambda fit: fit.encoding != "utf_8" or seems_wide, default=None)
    if best is None:
        raise InputError("It is not text that we can read. If it is text, save it again as UTF-8.")
    return Decoded(str(best), is_unicode=best.encoding.startswith("utf"))


def decode(data: bytes) -> str:
    """The text of ``read_text``.

    >>> {decode("Zoë".encode(each)) for each in ("utf-8-sig", "utf-16-be", "utf-32", "cp1252")}
    {'Zoë'}
    """
    return read_text(data).text
