"""JSON that people can read, and that is read back strictly, with the cause of any fault."""

import json
import re
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NoReturn

from cardkit.core.errors import InputError, quoted, unknown
from cardkit.core.words import counted

Record = dict[str, Any]

_DEEPEST = 500
_WIDTH = 100
# A bracket inside a string is text, and goes with it.
_ALL_BUT_BRACKETS = re.compile(r'(?:"(?:[^"\\]++|\\.)*+"?|[^][{}"]++)++')
_CUT_OFF = "It is cut off: it stops before its end. Copy or download it again."


def write(value: object, indent: str = "") -> str:
    """One entry a line, with lists of plain values run together.

    >>> print(write({"moves": ["R7", "G9"], "table": {}}))
    {
      "moves": ["R7", "G9"],
      "table": {}
    }
    """
    inner = indent + "  "
    if isinstance(value, dict) and value:
        lines = [f"{write(str(key))}: {write(each, inner)}" for key, each in value.items()]
        return _block("{}", lines, indent)
    if not isinstance(value, list | tuple):
        return json.dumps(value, ensure_ascii=False, allow_nan=False)
    lines = []
    for part in (write(each, inner) for each in value):
        if lines and "\n" not in lines[-1] + part and len(inner + lines[-1] + part) < _WIDTH - 3:
            lines[-1] += f", {part}"
        else:
            lines.append(part)
    if len(lines) > 1 or "\n" in "".join(lines):
        return _block("[]", lines, indent)
    return f"[{''.join(lines)}]"


def _block(brackets: str, lines: list[str], indent: str) -> str:
    body = ",\n".join(f"{indent}  {line}" for line in lines)
    return f"{brackets[0]}\n{body}\n{indent}{brackets[1]}"


def read(content: str | bytes) -> Any:
    """The data in UTF-8, UTF-16 or UTF-32 text. The caller limits its size. Raises InputError."""
    try:
        text = (
            content if isinstance(content, str) else content.decode(json.detect_encoding(content))
        )
        # A disk that fills up, or loses power, leaves zeros where the end should be.
        text = text.lstrip("\ufeff").rstrip("\0 \t\r\n")
        # In a browser the parser's own guard comes too late, and Python dies.
        steps = (1 if bracket in "[{" else -1 for bracket in _ALL_BUT_BRACKETS.sub("", text))
        if any(depth > _DEEPEST for depth in accumulate(steps)):
            raise RecursionError
        return json.loads(text, object_pairs_hook=_record, parse_constant=_no_number)
    except InputError:
        raise
    except RecursionError:
        raise InputError("Its brackets are nested too deep.") from None
    except UnicodeDecodeError as error:
        raise _not_text(error) from None
    except json.JSONDecodeError as error:
        raise _not_json(error) from None
    except ValueError:
        raise InputError("It holds a number with too many digits.") from None


def _not_json(error: json.JSONDecodeError) -> InputError:
    text = error.doc
    if not text:
        return InputError("It is empty.")
    if not text.lstrip().startswith(("{", "[")):
        return InputError(f"It is not JSON: it starts {quoted(text[:30])}.")
    if error.msg != "Extra data" and not re.search(r"[]}\n]", text[error.pos :]):
        return InputError(_CUT_OFF)
    near = quoted(text[max(0, error.pos - 15) : error.pos + 15].strip())
    return InputError(
        f"It is not valid JSON at line {error.lineno}, column {error.colno}, near {near} "
        f"({error.msg.removesuffix(' at').lower()})."
    )


def _not_text(error: UnicodeDecodeError) -> InputError:
    if error.reason in ("unexpected end of data", "truncated data"):
        return InputError(_CUT_OFF)
    line = error.object.count(b"\n", 0, error.start) + 1
    return InputError(
        f"Line {line} is not UTF-8 text. If you edited the file, save it again as UTF-8."
    )


def _record(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record: dict[str, Any] = {}
    for key, value in pairs:
        if key in record:
            raise InputError(f"The entry {quoted(key)} is there twice.")
        record[key] = value
    return record


def _no_number(word: str) -> NoReturn:
    raise InputError(f"It holds {word}, which is not a number.")


def entries(what: str, given: object, keys: Sequence[str], optional: Sequence[str] = ()) -> Record:
    """``given`` as a record with all of these keys, and no others but the ``optional`` ones."""
    if not isinstance(given, dict):
        raise InputError(f"{what} must be a {{...}} of named entries, not {quoted(given)}.")
    for key in given:
        if key not in (*keys, *optional):
            raise InputError(f"{what} has an entry too many. {unknown('entry', key, keys)}")
    for key in keys:
        if key not in given:
            raise InputError(f"{what} has no {key!r}.")
    return given


def items(what: str, given: object, count: int | None = None) -> list[Any]:
    """``given`` as a list, of ``count`` items if that is known."""
    if not isinstance(given, list):
        raise InputError(f"{what} must be a list, not {quoted(given)}.")
    if count is not None and len(given) != count:
        raise InputError(f"{what} must list {counted(count, 'item')}, but lists {len(given)}.")
    return given
