"""English for sentences: lists, plurals, signed numbers and capitals."""

from collections.abc import Iterable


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
