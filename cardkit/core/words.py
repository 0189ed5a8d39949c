"""English for sentences: lists, plurals, signed numbers, capitals, and "you"."""

from collections.abc import Iterable
from typing import NamedTuple

_AFTER_YOU = {"has": "have", "passes": "pass"}


class Who(NamedTuple):
    """A player in a sentence that is said to the player named ``you``.

    >>> ada, ben = Who("Ada", you="Ada"), Who("Ben", you="Ada")
    >>> f"{ada.first} {ada.verb('sits')} on {ben.own} left, and {ben} {ben.verb('has')} won."
    "You sit on Ben's left, and Ben has won."
    """

    name: str
    you: str

    def __str__(self) -> str:
        return "you" if self.name == self.you else self.name

    @property
    def first(self) -> str:
        """For the start of a sentence. A name keeps its own spelling."""
        return "You" if self.name == self.you else self.name

    @property
    def own(self) -> str:
        return "your" if self.name == self.you else f"{self.name}'s"

    def verb(self, does: str) -> str:
        return _AFTER_YOU.get(does, does.removesuffix("s")) if self.name == self.you else does

    def does(self, does: str) -> str:
        """The start of a sentence: "You take", or "Ben takes"."""
        return f"{self.first} {self.verb(does)}"


def listed(items: Iterable[str], joiner: str = "and") -> str:
    """
    >>> listed(["red 4", "red 9", "a Wild"])
    'red 4, red 9 and a Wild'
    """
    *first, last = list(items) or ["nothing"]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def counted(number: int, one: str, many: str = "") -> str:
    """
    >>> counted(1, "trick"), counted(0, "trick")
    ('1 trick', '0 tricks')
    """
    return f"{number} {one if abs(number) == 1 else many or one + 's'}"


def signed(points: int) -> str:
    """
    >>> signed(5), signed(0), signed(-5)
    ('+5', '0', '-5')
    """
    return f"{points:+d}" if points else "0"


def capital(text: str) -> str:
    """``text`` with its first letter raised and the rest, such as names, untouched."""
    return text[:1].upper() + text[1:]


def signed_points(points: int) -> str:
    """
    >>> signed_points(1), signed_points(-5)
    ('+1 point', '-5 points')
    """
    return f"{'+' if points > 0 else ''}{counted(points, 'point')}"
