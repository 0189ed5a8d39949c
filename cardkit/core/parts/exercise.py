"""The part of a game that holds coding exercises. The engine works out every right answer."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Trial:
    """One call of a learner's function. ``story`` puts the ``arguments`` in words."""

    arguments: tuple[object, ...]
    accepted: tuple[object, ...]
    story: str


@dataclass(frozen=True, slots=True)
class Contest:
    """A bot must beat ``rival`` by ``margin`` points a game, one against one."""

    rival: str
    margin: int
    deals: int


@dataclass(frozen=True, slots=True)
class Exercises:
    """By the name of the function that the learner is to write."""

    by_name: Mapping[str, Callable[[], Iterable[Trial]] | Contest]
