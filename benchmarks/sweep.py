"""``lab.sweep`` beside the bare kernel on the very same games, and how its memory grows.

Run ``python benchmarks/sweep.py``.
"""

import time
import tracemalloc
from array import array

from cardkit import lab, rage
from cardkit.bots.kernel import COMPILED
from cardkit.rage.kernel.games import play_games

GAMES = 2000
GRID = {"zero_bid_points": range(0, 20, 2), "miss_points": range(0, -10, -1)}


def beside_the_kernel() -> None:
    """Each call that the sweep makes is noted, and then made again with nothing around it."""
    compiled, calls = COMPILED[play_games], []

    def noted(table, lookup, codes, details, results):
        calls.append((table, lookup, codes, details, len(results)))
        compiled(table, lookup, codes, details, results)

    COMPILED[play_games] = noted
    start = time.process_time()
    found = lab.sweep(rage, games=GAMES, **GRID)
    whole, bare = time.process_time() - start, 0.0
    COMPILED[play_games] = compiled
    for table, lookup, codes, details, size in calls:
        ready = array("q", lookup), array("q", codes), details, array("q", bytes(8 * size))
        start = time.process_time()
        compiled(table, *ready)
        bare += time.process_time() - start
    games = sum(len(call[2]) for call in calls)
    print(f"{len(found)} rule sets of {GAMES:,} games are {games:,} games at all their tables")
    print(f"{whole:.1f} CPU seconds, against {bare:.1f} in the bare kernel: {whole / bare:.2f} x")


def memory() -> None:
    """In a short game, which is quicker to trace."""
    rules = rage.Rules(hand_sizes=[3, 2, 1])
    for count in (25, 100, 200):
        tracemalloc.start()
        found = lab.sweep(rules, games=GAMES, exact_points=range(count), workers=2)
        held, peak = tracemalloc.get_traced_memory()
        del found
        kept = held - tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        print(f"{count} rule sets: {peak / 1e6:.1f} MB at most, {kept / 1e6:.1f} MB of it results")


if __name__ == "__main__":
    lab.sweep(rage, games=2)
    beside_the_kernel()
    memory()
