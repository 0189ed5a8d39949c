"""The exact search, as kernel code: can one seat be sure of a target, whatever the others do?

It is alpha-beta with a null window. It does not recurse: its whole state is in two lists, ``path``
and ``memory``, so it can stop after any position and go on later, compiled or not.

``path`` holds a header, then a frame for each position on the way down. A frame is the fields
named below, what the game saves there, and the position's moves, likeliest first.

``memory`` holds what is known of positions, two to a bucket: the one that took more work, then the
latest. An entry is the position's whole key, in two numbers, then a lower and an upper bound.
"""

from collections.abc import Callable
from typing import Any

from cardkit.bots.kernel import EntryPoint

# The header. ``OPEN`` is where the next frame goes, and is 0 before a search starts.
OPEN, SPENT = range(2)
_ROOT = 2

_PARENT, _NEXT, _END, _BEST, _BANKED, _STAKE, _KEY, _OTHER_KEY, _BEGUN, _SAVED = range(10)

PATH_SIZE = 40_000
"""Room for 150 frames of 250 numbers. No round in reach is longer, or has more moves."""

_ENTRY = 4
BUCKET = 2 * _ENTRY

BEYOND = 1_000_000
"""More than any value."""

NO_KEY = -1
"""The key of a position that is not worth remembering."""

Sizing = tuple[int, int, int, int, int, int]

UNKNOWN = (-BEYOND, BEYOND, 0, 0, NO_KEY, 0)

# A bound in ``memory`` has 22 bits, with its stake above it. The 12 bits below it hold the best
# move for a lower bound, and for an upper one the size of the work that the position took.
_MOVE, _BOUND, _ZERO = (1 << 12) - 1, (1 << 22) - 1, 1 << 21


def searcher(
    size_up: Callable[[Any, Any, list[int]], Sizing],
    list_moves: Callable[[Any, Any, list[int], int, list[int], int], int],
    advance: Callable[[Any, int], None],
    save: Callable[[Any, list[int], int], int],
    restore: Callable[[Any, list[int], int], None],
) -> EntryPoint:
    """The search for one game, from its kernel functions. ``aim.seat`` is the seat solved for.

    ``size_up(table, aim, lookup)`` gives the least and the most that the value can be, what is
    banked, the stake, and the key. The value is what is banked, plus the stake if the seat wins
    it, plus what play from that key adds. So a bound found at one stake gives one at any other.

    ``list_moves(table, aim, lookup, target, path, start)`` will ``offer`` each move, and give the
    place after the last. ``advance(table, move)`` makes one. ``save(table, path, at)`` keeps all
    that a move can change and gives the place after it, and ``restore`` puts it back.
    """

    def search(
        table: Any,
        aim: Any,
        lookup: list[int],
        memory: list[int],
        path: list[int],
        target: int,
        until: int,
        results: list[int],
    ) -> None:
        """Search until ``path[SPENT]`` positions reach ``until``, or ``path[OPEN]`` is 0 again.
        Then the result is a bound on the value: from below if it meets the target, else above."""
        parent, at, spent = 0, _ROOT, path[SPENT]
        while at < path[OPEN]:
            advance(table, path[path[at + _NEXT] - 1] & _MOVE)
            parent, at = at, path[at + _END]
        while spent < until:
            spent += 1
            low, high, banked, stake, key, other_key = size_up(table, aim, lookup)
            found = recall(memory, key, other_key) if key >= 0 and low < target <= high else -1
            if found >= 0:
                lower, upper, base = memory[found + 2], memory[found + 3], banked - _ZERO
                low = max(low, base + (lower >> 12 & _BOUND) + min(0, stake - (lower >> 34)))
                high = min(high, base + (upper >> 12 & _BOUND) + max(0, stake - (upper >> 34)))
            if low < target <= high:
                start = save(table, path, at + _SAVED)
                end = list_moves(table, aim, lookup, target, path, start)
                if found >= 0:
                    promote(path, start, end, memory[found + 2] & _MOVE)
                path[at + _PARENT], path[at + _NEXT], path[at + _END] = parent, start, end
                path[at + _BANKED], path[at + _STAKE] = banked, stake
                path[at + _KEY], path[at + _OTHER_KEY], path[at + _BEGUN] = key, other_key, spent
                path[at + _BEST] = low if table.seat == aim.seat else high
                parent = at
            else:
                value = low if low >= target else high
                while parent:
                    restore(table, path, parent + _SAVED)
                    is_own, best = table.seat == aim.seat, path[parent + _BEST]
                    path[parent + _BEST] = value = max(value, best) if is_own else min(value, best)
                    if (value >= target) != is_own and path[parent + _NEXT] < path[parent + _END]:
                        break
                    remember(memory, path, parent, value >= target, spent)
                    parent = path[parent + _PARENT]
                if not parent:
                    path[OPEN], path[SPENT], results[0] = 0, spent, value
                    return
            advance(table, path[path[parent + _NEXT]] & _MOVE)
            path[parent + _NEXT] += 1
            at = path[parent + _END]
        path[OPEN], path[SPENT] = at, spent
        while parent:
            restore(table, path, parent + _SAVED)
            parent = path[parent + _PARENT]

    return search


def offer(path: list[int], start: int, end: int, move: int, cost: int) -> int:
    """Add a move to those from ``start`` to ``end``, which are tried cheapest first."""
    ranked, place = cost << 12 | move, end
    while place > start and path[place - 1] > ranked:
        path[place] = path[place - 1]
        place -= 1
    path[place] = ranked
    return end + 1


def promote(path: list[int], start: int, end: int, move: int) -> None:
    for place in range(start + 1, end):
        if path[place] & _MOVE == move:
            for later in range(place, start, -1):
                path[later] = path[later - 1]
            path[start] = move
            return


def bucket(memory: list[int], key: int, other_key: int) -> int:
    mixed = key % 2_147_483_629 * 1_000_003 + other_key % 2_147_483_587 * 998_244_353
    return BUCKET * (mixed % (len(memory) // BUCKET))


def recall(memory: list[int], key: int, other_key: int) -> int:
    """Where a position's entry is, or -1."""
    at = bucket(memory, key, other_key)
    if memory[at] != key or memory[at + 1] != other_key:
        at += _ENTRY
    return at if memory[at] == key and memory[at + 1] == other_key and memory[at + 3] else -1


def remember(memory: list[int], path: list[int], frame: int, is_met: bool, spent: int) -> None:
    key, other_key = path[frame + _KEY], path[frame + _OTHER_KEY]
    if key < 0:
        return
    size, at = (spent - path[frame + _BEGUN]).bit_length(), recall(memory, key, other_key)
    lower, upper = 0, _BOUND << 12
    if at >= 0:
        lower, upper = memory[at + 2], memory[at + 3]
    else:
        at = bucket(memory, key, other_key)
        if size < memory[at + 3] & _MOVE:
            at += _ENTRY
        elif memory[at + 3]:
            for place in range(at, at + _ENTRY):
                memory[place + _ENTRY] = memory[place]
    size = max(size, upper & _MOVE)
    bound = path[frame + _STAKE] << 34 | path[frame + _BEST] - path[frame + _BANKED] + _ZERO << 12
    memory[at], memory[at + 1] = key, other_key
    memory[at + 2] = (bound if is_met else lower & ~_MOVE) | path[path[frame + _NEXT] - 1] & _MOVE
    memory[at + 3] = (upper & ~_MOVE if is_met else bound) | size
