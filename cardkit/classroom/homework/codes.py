"""The hand-in code: a pupil's name and answers as short text, and finding such codes in any text.

A code holds no verdicts, so it cannot claim a mark. After "CKIT2-" come these bytes, in Crockford's
base 32. A number takes seven bits to a byte, lowest first, and a text is its length and its UTF-8.

1. The length of all that follows but the checksum, at most 2,000; then the name.
2. Two hashes of two bytes: of the homework that was set, and of the questions and steps that were
   answered. A quiz's button counts by its place, not its words.
3. Not in version 1: the deal code; twice the exit question, plus 1 for a check-up; a count of
   lessons and each one; the link's text after "rules=", empty for classic.
4. A count of questions. For each, a count of steps and each step: twice its place among the
   options, or 2n + 1 and n typed characters.
5. For each check-up question, its number and the answer's place.
6. Four bytes of CRC-32, started from the version less 1.
"""

import base64
import re
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from itertools import islice

from cardkit.core.errors import InputError

VERSION = 2
LONGEST_NAME = 40
LONGEST_CODE = 4000

CodedStep = int | str
"""A step of an answer: its place among the question's options, or the number that was typed."""

_LARGEST = 2000
_CHECKSUM = 4
_GROUP = 5
_LONGEST_DEAL = 10
# Crockford's alphabet. It has no I, so no code holds the letters with which the next one starts.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_RFC_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
_WRITTEN = str.maketrans(_RFC_ALPHABET, _ALPHABET)
_READ = str.maketrans(_ALPHABET + "OILU", _RFC_ALPHABET + "ABB3")

# What mail programs, word processors and forms put into a long word.
_DASH = r"[-\u2010-\u2015\u2212]"
_GAP = rf"(?:[\s>\u00ad\u200b-\u200d\u2060\ufeff]|{_DASH}|=\r?\n|<w?br ?/?>|&nbsp;)*+"
_START = re.compile(rf"(?i)C{_GAP}K{_GAP}I{_GAP}T{_GAP}([0-9]{{1,3}})[\s>=]*+{_DASH}")
_LETTER = re.compile(rf"{_GAP}([0-9A-Za-z])")
_HEADLESS = re.compile(
    rf"(?<![0-9A-Za-z])(?:[0-9A-Za-z]{{5}}{_DASH}){{3}}(?:[0-9A-Za-z]|{_DASH})++"
)


@dataclass(frozen=True)
class Setting:
    """What was set, so that a marks page need not be told. ``rules`` are as a class link has them
    after "rules=", and empty for the classic ones."""

    deal: int
    lessons: tuple[int, ...]
    check_up: bool
    exit_question: int
    rules: str


@dataclass(frozen=True)
class Submission:
    """All that a code holds.

    ``homework`` and ``questions`` are short hashes, of what was set and of what was answered.
    ``answers`` has the steps for each exercise, or none. ``check_up`` pairs each question's number
    with its answer. A code of version 1 has no ``setting``.

    >>> work = Submission("Zoë", b"hw", b"qs", ((1, 0), (), ("83/106",)), ((7, 2),))
    >>> [found.submission == work for found in find_codes(f"Here it is: {work.code}.")]
    [True]
    """

    name: str
    homework: bytes
    questions: bytes
    answers: tuple[tuple[CodedStep, ...], ...]
    check_up: tuple[tuple[int, int], ...]
    setting: Setting | None = None

    @property
    def version(self) -> int:
        return VERSION if self.setting else 1

    @property
    def code(self) -> str:
        body = _text(self.name) + self.homework + self.questions
        if told := self.setting:
            numbers = (told.deal, 2 * told.exit_question + told.check_up, len(told.lessons))
            body += b"".join(map(_number, numbers + told.lessons)) + _text(told.rules)
        body += _number(len(self.answers))
        for steps in self.answers:
            body += _number(len(steps)) + b"".join(map(_choice, steps))
        body += b"".join(_number(each) for pair in self.check_up for each in pair)
        if len(body) > _LARGEST:
            raise InputError("These answers are too long for one code. Set fewer questions.")
        data = _number(len(body)) + body
        data += _checksum(data, self.version)
        letters = base64.b32encode(data).decode().rstrip("=").translate(_WRITTEN)
        groups = (letters[at : at + _GROUP] for at in range(0, len(letters), _GROUP))
        return "-".join([f"CKIT{self.version}", *groups])


@dataclass(frozen=True)
class FoundCode:
    """A code that starts at ``offset``: its ``submission`` or else the ``problem`` with it, and
    the ``name`` in it as far as that can be made out."""

    offset: int
    submission: Submission | None = None
    problem: str = ""
    name: str = ""


def read_name(typed: str) -> str:
    """A pupil's name or number, tidied.

    >>> read_name("  Zoe\\u0308   B. ")
    'Zoë B.'
    """
    text = unicodedata.normalize("NFC", " ".join(typed[:1000].split()))
    name = "".join(each for each in text if each.isprintable() or each in "\u200c\u200d").strip()
    if not name:
        raise InputError("Type your name or your number first.")
    if len(name) > LONGEST_NAME:
        raise InputError(f"That is too long. There is room for {LONGEST_NAME} letters.")
    return name


def find_codes(text: str) -> Iterator[FoundCode]:
    """Every code in the text, however it is wrapped or quoted, and whatever is left of one."""
    done, start = 0, _START.search(text)
    while True:
        limit = start.start() if start else len(text)
        for rest in _HEADLESS.finditer(text, done, limit):
            if any(map(str.isdigit, rest[0])):
                yield FoundCode(rest.start(), problem=f"does not start with CKIT{VERSION}-")
        if not start:
            return
        following = _START.search(text, start.end())
        found, done = _read(start, following.start() if following else len(text))
        yield found
        start = following


@lru_cache(maxsize=1000)
def read_code(code: str) -> Submission:
    """A code that was stored. Raises InputError, whose text ends a sentence about the code."""
    found = next(find_codes(code), None)
    if not found or not found.submission:
        raise InputError(found.problem if found else "is damaged")
    return found.submission


def _read(start: re.Match[str], limit: int) -> tuple[FoundCode, int]:
    """The code, and where it ends. Its first bytes give its length, so what follows is left."""
    letters = _letters(start.string, start.end(), limit)
    taken = list(islice(letters, _GROUP))
    needed = _LARGEST * 2
    with suppress(EOFError):
        head = BytesIO(_bytes(taken))
        size = min(_read_number(head), _LARGEST)
        needed = -(-8 * (head.tell() + size + _CHECKSUM) // 5)
    taken += islice(letters, needed - len(taken))
    data, version = _bytes(taken), int(start[1])
    if not 1 <= version <= VERSION:
        problem = "was made by a newer cardkit, or is mistyped"
    elif len(taken) < needed:
        problem = "is cut off, or has a letter missing"
    elif _checksum(data[:-_CHECKSUM], version) != data[-_CHECKSUM:]:
        problem = "is mistyped, or cut off"
    else:
        try:
            submission = _submission(BytesIO(data[:-_CHECKSUM]), version)
        except (EOFError, ValueError):
            problem = "is damaged"
        else:
            return FoundCode(start.start(), submission, name=submission.name), taken[-1].end()
    end = taken[-1].end() if taken else start.end()
    return FoundCode(start.start(), problem=problem, name=_likely_name(data)), end


def _letters(text: str, at: int, limit: int) -> Iterator[re.Match[str]]:
    while letter := _LETTER.match(text, at, limit):
        yield letter
        at = letter.end()


def _bytes(letters: list[re.Match[str]]) -> bytes:
    text = "".join(letter[1] for letter in letters).upper().translate(_READ)
    return base64.b32decode(text + "A" * (-len(text) % 8))[: len(text) * 5 // 8]


def _checksum(data: bytes, version: int) -> bytes:
    """It starts from the version, so that a slip in that digit shows too."""
    return zlib.crc32(data, version - 1).to_bytes(_CHECKSUM)


def _submission(data: BytesIO, version: int) -> Submission:
    _read_number(data)
    name = read_name(_take(data, _read_number(data)).decode())
    homework, questions = _take(data, 2), _take(data, 2)
    setting = _setting(data) if version > 1 else None
    answers = tuple(
        tuple(_read_choice(data) for _ in range(_read_number(data)))
        for _ in range(_read_number(data))
    )
    check_up = []
    while data.tell() < len(data.getvalue()):
        check_up.append((_read_number(data), _read_number(data)))
    return Submission(name, homework, questions, answers, tuple(check_up), setting)


def _setting(data: BytesIO) -> Setting:
    deal = _read_number(data, _LONGEST_DEAL)
    exit_question, check_up = divmod(_read_number(data), 2)
    lessons = tuple(_read_number(data) for _ in range(_read_number(data)))
    rules = _take(data, _read_number(data)).decode()
    return Setting(deal, lessons, bool(check_up), exit_question, rules)


def _likely_name(damaged: bytes) -> str:
    data = BytesIO(damaged)
    try:
        _read_number(data)
        return read_name(_take(data, _read_number(data)).decode())
    except (EOFError, ValueError):
        return ""


def _number(number: int) -> bytes:
    """Seven bits to a byte, the lowest first. The top bit says that more follow."""
    return bytes([number]) if number < 128 else bytes([number % 128 + 128]) + _number(number // 128)


def _read_number(data: BytesIO, most_bytes: int = 4) -> int:
    number = 0
    for place in range(most_bytes):
        (byte,) = _take(data, 1)
        number += byte % 128 << 7 * place
        if byte < 128:
            return number
    raise EOFError


def _text(text: str) -> bytes:
    return _number(len(text.encode())) + text.encode()


def _choice(choice: CodedStep) -> bytes:
    if isinstance(choice, int):
        return _number(2 * choice)
    return _number(2 * len(choice) + 1) + choice.encode("ascii")


def _read_choice(data: BytesIO) -> CodedStep:
    number, is_text = divmod(_read_number(data), 2)
    return _take(data, number).decode("ascii") if is_text else number


def _take(data: BytesIO, count: int) -> bytes:
    taken = data.read(count)
    if len(taken) < count:
        raise EOFError
    return taken
