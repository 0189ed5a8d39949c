"""What a game's kernel offers: the same rules again, on small integers, for many rounds at once.

A kernel is plain Python that numba can compile, with the same results either way. So its
functions call only each other, allocate nothing, and keep every integer under 63 bits. Their
arguments are integers, lists of integers, and records: dataclasses whose fields are integers
and ``cells``. An entry point writes its results into its last argument.
"""

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cardkit.core.chance import MASK, STEP, key, mix
from cardkit.core.feature import Feature
from cardkit.core.game import Move

EntryPoint = Callable[..., None]

# Far from the streams that deal, so that a bot's luck says nothing of the cards.
MOVE_STREAM = 0x80000000
_SEAT_STREAM = 0x40000000

AS_IT_STANDS = -1
"""In place of a first move: play on from the position, whoever is to act."""

POINTS, OTHERS_POINTS, TRICKS, MADE = range(4)
OUTCOME = 4
"""How many numbers a play-out gives, and above, their places."""


class Study(NamedTuple):
    """A view, ready for ``play_outs``: its first arguments, and what the results mean.

    ``work`` is the rough cost of one play-out, in microseconds of plain Python. It is worked out
    from the position and never timed. ``most_tricks`` is None in a game with no bids.
    """

    records: tuple[Any, ...]
    work: int
    most_tricks: int | None


@dataclass(frozen=True, kw_only=True)
class Kernel(Feature[Any, Any, Any]):
    """The ``PART`` of a game's ``kernel``.

    ``play_games(table(rules, players), steady_seats, codes, details, results)`` plays a game for
    each deal code. Seats whose bit is set in ``steady_seats`` play ``steady``, the rest
    ``random``. Each game gives every seat's score, then whether each won, and with ``details``
    the ``columns`` for each round and seat. ``details_of`` reads those off the engine's game.

    ``play_outs(*study(view).records, moves, deals, seed, results)`` imagines that many deals,
    and on each plays the round out after each move, as ``encode`` writes it. ``candidates`` are
    the moves worth that. With ``rivalry`` they rank by the lead over the average opponent.
    """

    module = "kernel"
    missing = "{game} has no quick simulator yet, which the expert and the labs need."

    columns: tuple[str, ...]
    rounds: Callable[[Any], int]
    table: Callable[[Any, int], Any]
    play_games: EntryPoint
    details_of: Callable[[Any], list[int]]
    study: Callable[[Any], Study]
    candidates: Callable[[Any], Sequence[Move]]
    encode: Callable[[Any], int]
    play_outs: EntryPoint
    rivalry: bool


COMPILED: dict[EntryPoint, EntryPoint] = {}
"""The entry points that the lab has compiled in this process. Nothing here starts a compile."""


def run(entry: EntryPoint, *arguments: object, results: int) -> Sequence[int]:
    """The results of an entry point, from its compiled twin if that is already loaded."""
    buffer = array("q", bytes(8 * results))
    COMPILED.get(entry, entry)(*arguments, buffer)
    return buffer


def cells(count: int) -> list[int]:
    """Declare a record's field that holds ``count`` integers."""
    return field(default_factory=lambda: [0] * count)


def deal_code(seed: int, game: int) -> int:
    """The deal code of a simulation's game, counted from 0. One seed never repeats a code."""
    return key(seed, game)


def bot_seed(code: int, seat: int) -> int:
    """The seed of the bot in one seat of a simulated game."""
    return key(code, _SEAT_STREAM + seat)


def below(luck: list[int], stream: int, limit: int) -> int:
    """``Chance.below``, for the state that is kept in ``luck[stream]``."""
    luck[stream] = state = (luck[stream] + STEP) & MASK
    return mix(state) * limit >> 32


def nth_bit(mask: int, n: int) -> int:
    """The place of a mask's set bit number ``n``, counting both from 0.

    >>> nth_bit(0b101100, 0), nth_bit(0b101100, 2)
    (2, 5)
    """
    # A loop of random length is mispredicted, so the first few steps always run.
    for step in range(5):
        mask &= mask - (step < n)
    while n > 5:
        mask, n = mask & mask - 1, n - 1
    return (mask & -mask).bit_length() - 1
