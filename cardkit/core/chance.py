"""The random generator behind every deal.

A seed is a deal code: it must give the same cards on every machine, in the browser and in a
compiled kernel. So the generator is our own, on 32 bits, and no product here reaches 2**63.
Changing anything in this file changes every deal code.
"""

import secrets
import struct
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

from cardkit.core.errors import whole_number

T = TypeVar("T")

MASK = 0xFFFFFFFF
STEP = 0x9E3779B9
_FIRST, _SECOND = 0x21F0AAAD, 0x735A2D97
_SHORT_CODES = 1_000_000


def mix(x: int) -> int:
    """Scramble 32 bits, one to one (the SplitMix32 finaliser)."""
    x = (x ^ (x >> 16)) * _FIRST & MASK
    x = (x ^ (x >> 15)) * _SECOND & MASK
    return x ^ (x >> 15)


def key(seed: int, stream: int) -> int:
    """The first state of one of a seed's streams. Round ``n`` (from 0) is dealt by stream ``n``."""
    return mix(mix((seed + STEP) & MASK) ^ mix((stream + 0x7F4A7C15) & MASK))


def read_seed(seed: object) -> int:
    """A checked deal code. ``None`` gives a fresh one, short enough to read out to a class."""
    if seed is None:
        return secrets.randbelow(_SHORT_CODES)
    return whole_number("The deal code (seed)", seed, 0, MASK)


class Chance:
    """One stream of random choices.

    >>> Chance(7).shuffled("abcde") == Chance(7).shuffled("abcde")
    True
    """

    __slots__ = ("_state",)

    def __init__(self, seed: int, stream: int = 0) -> None:
        self._state = key(seed, stream)

    def below(self, limit: int) -> int:
        self._state = (self._state + STEP) & MASK
        return mix(self._state) * limit >> 32

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def happens(self, probability: float) -> bool:
        return self.below(1 << 24) < probability * (1 << 24)

    def shuffled(self, items: Sequence[T]) -> list[T]:
        """Fisher-Yates from the front, so that a kernel may stop at the cards it needs."""
        cards, size = list(items), len(items)
        for place, draw in enumerate(self._draws(max(size - 1, 0))):
            other = place + (draw * (size - place) >> 32)
            cards[place], cards[other] = cards[other], cards[place]
        return cards

    def _draws(self, count: int) -> tuple[int, ...]:
        """The next ``count`` values of ``mix``, four times as fast as one by one: all are worked
        on together, side by side in the 64-bit lanes of one long integer."""
        ones, steps = _lanes(count)
        masks = ones * MASK
        x = (self._state * ones + steps) & masks
        x = ((x ^ (x >> 16)) & masks) * _FIRST & masks
        x = ((x ^ (x >> 15)) & masks) * _SECOND & masks
        self._state = (self._state + count * STEP) & MASK
        return struct.unpack(f"<{count}Q", ((x ^ (x >> 15)) & masks).to_bytes(8 * count, "little"))


@lru_cache(maxsize=256)
def _lanes(count: int) -> tuple[int, int]:
    """Two long integers: one with 1 in each lane, and one with 1, 2, 3... times ``STEP``."""
    ones = sum(1 << 64 * lane for lane in range(count))
    return ones, sum((lane + 1) * STEP << 64 * lane for lane in range(count))
