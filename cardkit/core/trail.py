"""An immutable list that is as cheap to extend late in a game as early."""

from __future__ import annotations

from itertools import chain
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

_CHUNK = 32


class Trail(NamedTuple, Generic[T]):
    """Adding copies only the newest chunk. (A linked list would overflow ``==`` and pickle.)

    >>> Trail().add(1, 2).add(3).items()
    (1, 2, 3)
    """

    chunks: tuple[tuple[T, ...], ...] = ()
    newest: tuple[T, ...] = ()

    def add(self, *items: T) -> Trail[T]:
        newest = self.newest + items
        if len(newest) < _CHUNK:
            return Trail(self.chunks, newest)
        return Trail((*self.chunks, newest[:_CHUNK]), newest[_CHUNK:])

    def items(self) -> tuple[T, ...]:
        return tuple(chain(*self.chunks, self.newest))
