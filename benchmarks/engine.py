"""The engine's speed, beside OpenSpiel's ``oh_hell`` driven from Python, and late against early.

Run ``python benchmarks/engine.py``. It needs the ``benchmarks`` extra for the comparison.
"""

import random
import time
from collections.abc import Callable
from functools import partial
from statistics import median

from cardkit import bots, rage

RUNS = 15
GAMES = 20
PLAYERS = 4


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def cardkit_games(rules: rage.Rules) -> None:
    for seed in range(GAMES):
        game = rage.new_game(PLAYERS, seed, rules)
        while not game.is_over:
            game = game.play(random.choice(game.legal_moves()))


def open_spiel_games(rounds: list) -> None:
    """Its deals are drawn from ``legal_actions``, which is quicker than ``chance_outcomes``."""
    for each in rounds * GAMES:
        state = each.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))


def beside_open_spiel(name: str, sizes: list[int]) -> None:
    ours = partial(cardkit_games, rage.Rules(hand_sizes=sizes))
    cards = GAMES * PLAYERS * sum(sizes)
    try:
        import pyspiel
    except ImportError:
        print(f"{name}: {cards / cpu_seconds(ours):,.0f} card plays a second (no OpenSpiel here)")
        return
    settings = ({"players": PLAYERS, "num_tricks_fixed": size} for size in sizes)
    theirs = partial(open_spiel_games, [pyspiel.load_game("oh_hell", each) for each in settings])
    runs = [(cpu_seconds(ours), cpu_seconds(theirs)) for _ in range(RUNS)]
    rates = [cards / median(times) for times in zip(*runs, strict=True)]
    print(
        f"{name}: cardkit {rates[0]:,.0f} and oh_hell {rates[1]:,.0f} card plays a second, "
        f"ratio {median(peer / own for own, peer in runs):.3f}"
    )


def late_against_early() -> None:
    """Rounds 1-5 and 96-100 of one eleven-player game, all of five cards."""
    game, bot = rage.new_game(11, 1, rage.Rules(hand_sizes=[5] * 100)), bots.make("random")
    early, late = [], []
    while game.to_act is not None:
        move = bot(game.view(game.to_act))
        (early if game.round <= 5 else late if game.round > 95 else []).append((game, move))
        game = game.play(move)

    def cost(steps: list) -> float:
        def replay() -> None:
            for state, move in steps * 10:
                state.view(state.to_act).legal_moves()
                state.play(move)

        return cpu_seconds(replay) / len(steps)

    ratio = median(cost(late) / cost(early) for _ in range(RUNS))
    print(f"A move in rounds 96-100 costs {ratio:.2f} times one in rounds 1-5")


if __name__ == "__main__":
    random.seed(1)
    beside_open_spiel("Classic games, 10 cards down to 1", list(range(10, 0, -1)))
    beside_open_spiel("Rounds of 10 cards", [10] * 10)
    late_against_early()
