"""What people write in one cell of a score sheet: a number, a dash, a round's name."""

import re
import unicodedata
from typing import NamedTuple

from cardkit.core.errors import InputError, quoted

SAT_OUT = "sat out"

# 1,000 and 1.000 are left out: each is a thousand in one country and one in another.
_NUMBER = re.compile(r"[-+]?[0-9]{1,9}([.,](?![0-9]{3}$)[0-9]{0,20})?([eE][-+]?0?[0-9])?")
_ROUND = re.compile(
    r"(?:(?:round|hand|deal|rd|r|#)[ .#]{0,2})?(?P<round>[0-9]{1,3})(?:st|nd|rd|th)?(?: round)?"
    r"[.:]?(?:[\s,:(\u2013-]+(?P<cards>[0-9]{1,3})(?: cards?(?: each)?\)?|\)))?"
    r"|(?P<only_cards>[0-9]{1,3}) cards?",
    re.IGNORECASE,
)
_NONE = r"[-\u2010-\u2015\u2212·./]{1,3}|none|no|nil|n/?a"
_AWAY = rf"{_NONE}|x|(s[ai]ts?\s)?out|away|absent|left|gone( home)?"
_SUMS = r"((grand|sub|running|final|game)[ -]?)?(totals?|sums?)\b.*|final( scores?)?:?"

means_none = re.compile(_NONE, re.IGNORECASE).fullmatch
means_away = re.compile(_AWAY, re.IGNORECASE).fullmatch
means_sums = re.compile(_SUMS, re.IGNORECASE).fullmatch


class RoundName(NamedTuple):
    number: int
    cards: int | None = None


def number_in(text: str) -> int | None:
    """
    >>> number_in("+5"), number_in("3,00"), number_in("3.5"), number_in("five")
    (5, 3, None, None)
    """
    plain = re.sub("[\u2212\u2013]", "-", unicodedata.normalize("NFKC", text))
    if _NUMBER.fullmatch(plain) and (number := float(plain.replace(",", "."))).is_integer():
        return int(number)
    return None


def is_number(text: str) -> bool:
    return bool(text) and number_in(text) is not None


def read_number(text: str, what: str) -> int:
    if (number := number_in(text)) is None:
        raise InputError(f"{what} is {quoted(text)}, which is not a whole number.")
    return number


def round_in(text: str) -> RoundName | None:
    """
    >>> round_in("Round 2 (9 cards)"), round_in("2nd")
    (RoundName(number=2, cards=9), RoundName(number=2, cards=None))
    """
    if (number := number_in(text)) is not None:
        return RoundName(number)
    if not (found := _ROUND.fullmatch(text)):
        return None
    cards = found["cards"] or found["only_cards"]
    return RoundName(int(found["round"] or cards), int(cards) if cards else None)
