"""JSON that people can read, and that is read back strictly, with the cause of any fault."""

import json
import re
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NoReturn

from cardkit.core.errors import InputError, quoted, unknown
from cardkit.core.words import counted

Record = dict[str, Any]

_DEEPEST = 20
_WIDTH = 100
_TOO_DEEP = f"Its brackets are nested more than {_DEEPEST} deep."
_CUT_OFF = "It is cut off: it stops before its end. Copy or download it again."

# Possessive, and the closing quote is optional, so that no text makes the search slow.
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_BRACKET = re.compile(r"[][{}]")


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
    """The data in UTF-8, UTF-16 or UTF-32 text. Raises InputError."""
    if isinstance(content, str):
        # A disk that fills up, or loses power, leaves zeros where the end should be.
        content = outline = content.lstrip("\ufeff").rstrip("\0 \t\r\n")
    else:
        outline = content.replace(b"\0", b"").decode("latin-1")  # Enough to see the brackets.
    if not outline:
        raise InputError("It is empty.")
    brackets = _BRACKET.findall(_STRING.sub("", outline))
    depths = [0, *accumulate(1 if bracket in "[{" else -1 for bracket in brackets)]
    # Counted first, because the parser's own guard does not save a browser's stack.
    if max(depths) > _DEEPEST:
        raise InputError(_TOO_DEEP)
    try:
        return json.loads(
            content, object_pairs_hook=_record, parse_int=_integer, parse_constant=_no_number
        )
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except UnicodeDecodeError as error:
        raise _not_text(error) from None
    except json.JSONDecodeError as error:
        text = error.doc
        if not isinstance(content, str):
            return read(text)
        if not text.lstrip().startswith(("{", "[")):
            raise InputError(f"It is not JSON: it starts {quoted(text[:30])}.") from None
        if depths[-1] > 0 and not re.search(r"[\n}]", text[error.pos :]):
            raise InputError(_CUT_OFF) from None
        near = quoted(text[max(0, error.pos - 15) : error.pos + 15].strip())
        raise InputError(
            f"It is not valid JSON at line {error.lineno}, column {error.colno}, near {near} "
            f"({error.msg.removesuffix(' at').lower()})."
        ) from None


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


def _integer(digits: str) -> int:
    if len(digits) > _WIDTH:
        raise InputError(f"It holds a number with {len(digits)} digits.")
    return int(digits)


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
