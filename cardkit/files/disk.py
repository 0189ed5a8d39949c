"""Files on disk: where a user's things are kept, and how they are read, decoded and written."""

import codecs
import os
import secrets
from difflib import get_close_matches
from pathlib import Path

from cardkit.core.errors import InputError, quoted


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
        raise _refused(error) from None


def write_file(path: Path, data: bytes) -> None:
    """``write_atomically``, for a file that a user named. Raises InputError."""
    try:
        if not path.parent.is_dir():
            raise InputError(f"There is no folder {path.parent}.")
        _check_is_file(path)
        write_atomically(path, data)
    except (OSError, UnicodeError, RuntimeError) as error:
        raise _refused(error) from None


def _check_is_file(path: Path) -> None:
    if path.exists() and not path.is_file():
        raise InputError(f"It is {'a folder' if path.is_dir() else 'not an ordinary file'}.")


def _refused(error: Exception) -> InputError:
    return InputError(f"{getattr(error, 'strerror', None) or error}.")


# UTF-32's marks come first, as one of them starts like UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
# With no mark, a first letter in ASCII shows the encoding by where its zero bytes fall.
_ZEROS = {
    (False, True, True, True): "utf-32-le",
    (True, True, True, False): "utf-32-be",
    (False, True): "utf-16-le",
    (True, False): "utf-16-be",
}


def decode(data: bytes, *, strict: bool = False) -> str:
    """UTF-8, UTF-16 or UTF-32. Anything else is read as Windows-1252, which is what Excel calls
    "CSV" in western countries; if ``strict``, it raises UnicodeDecodeError.

    >>> {decode("Zoë".encode(each)) for each in ("utf-8-sig", "utf-16-be", "utf-32", "cp1252")}
    {'Zoë'}
    """
    mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
    zeros = tuple(byte == 0 for byte in data[:4])
    encoding = _MARKS.get(mark) or _ZEROS.get(zeros) or _ZEROS.get(zeros[:2], "utf-8")
    body = data.removeprefix(mark)
    try:
        return body.decode(encoding)
    except UnicodeDecodeError:
        if strict:
            raise
        return body.decode("cp1252" if encoding == "utf-8" else encoding, "replace")
