"""``lab.simulate`` beside OpenSpiel's C++ loop, and how it grows to a million games.

Run ``python benchmarks/simulate.py``. It needs the ``benchmarks`` extra for the comparison.
"""

import time
import tracemalloc
from collections.abc import Callable
from statistics import median

from cardkit import lab, own_trumps, rage

RUNS = 9
GAMES = 40_000
PEER_GAMES = 1000
PLAYERS = 4
BOTS = ("random", "steady", "shrewd")
FORMULA = "(10 + bid if bid else 5 + cards) if made else 0"
SIZES = rage.Rules().hand_sizes
CARDS_A_GAME = PLAYERS * sum(SIZES)


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    start = clock()
    work()
    return clock() - start


def ours(
    game: object, bot: str, games: int, workers: int | None = 1, scoring: str = ""
) -> Callable[[], object]:
    rules = game.Rules(scoring=scoring)
    return lambda: lab.simulate(rules, [bot] * PLAYERS, games, seed=1, workers=workers)


def open_spiel(sizes: tuple[int, ...]) -> Callable[[], None]:
    """As many cards as ``PEER_GAMES`` games of Rage, each round played wholly in C++."""
    import pyspiel

    rounds = [
        pyspiel.load_game("oh_hell", {"players": PLAYERS, "num_tricks_fixed": n}) for n in sizes
    ]
    players = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(PLAYERS)]

    def play() -> None:
        for seed, each in enumerate(rounds * (PEER_GAMES * sum(SIZES) // sum(sizes))):
            pyspiel.evaluate_bots(each.new_initial_state(), players, seed)

    return play


def beside_open_spiel() -> None:
    work = {bot: (GAMES, ours(rage, bot, GAMES)) for bot in BOTS}
    work["random, with a formula"] = (GAMES, ours(rage, "random", GAMES, scoring=FORMULA))
    work["shrewd, with a formula"] = (GAMES, ours(rage, "shrewd", GAMES, scoring=FORMULA))
    try:
        peers = {
            "ten-card rounds": (PEER_GAMES, open_spiel((10,))),
            "10 down to 1": (PEER_GAMES, open_spiel(SIZES)),
        }
    except ImportError:
        print("OpenSpiel is not installed, so there is nothing to compare with.")
        peers = {}
    rates = [
        {
            name: games * CARDS_A_GAME / seconds(each)
            for name, (games, each) in (work | peers).items()
        }
        for _ in range(RUNS)
    ]
    for name in work | peers:
        line = f"{'Rage' if name in work else 'oh_hell'}, {name}: "
        line += f"{median(run[name] for run in rates):,.0f} card plays a CPU second"
        for peer in peers if name in work else ():
            line += f"; {median(run[name] / run[peer] for run in rates):.1f} x {peer}"
        print(line)
    for bot in BOTS:
        took = median(seconds(ours(own_trumps, bot, GAMES)) for _ in range(3))
        print(f"Own Trumps, {bot}: {GAMES / took:,.0f} games a CPU second")


def growth() -> None:
    """A million games in one call, beside ten calls of 100,000, turn about."""
    small, large = ours(rage, "random", 100_000), ours(rage, "random", 1_000_000)
    ratios = [seconds(large) / (sum(seconds(small) for _ in range(10)) / 10) for _ in range(3)]
    print(f"A million games take {median(ratios):.1f} x the CPU time of 100,000")
    for games in (100_000, 1_000_000):
        tracemalloc.start()
        result = ours(rage, "random", games, workers=None)()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        kept = result.scores.nbytes + result.won.nbytes + result.codes.nbytes
        print(f"{games:,} games: {peak / 1e6:.1f} MB at most, {kept / 1e6:.1f} MB of it results")


def cores() -> None:
    one, every = (seconds(ours(rage, "random", 500_000, n), time.perf_counter) for n in (1, None))
    print(f"500,000 games: {one:.1f} s on one core, {every:.1f} s on all")


if __name__ == "__main__":
    for game in (rage, own_trumps):
        took = seconds(ours(game, "random", 1))
        print(f"{game.__name__}: compiled or loaded from the cache in {took:.1f} CPU seconds")
    beside_open_spiel()
    growth()
    cores()
