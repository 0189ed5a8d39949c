"""The exact search, beside plain alpha-beta over the engine and beside a hint's play-outs.

Run ``python benchmarks/solve.py``. With ``--whole N`` it solves N whole two-player deals of Own
Trumps instead, and ``--first N`` finds what starting is worth in them. Allow a minute a deal.
"""

import argparse
import math
import time
from collections.abc import Callable
from contextlib import suppress
from statistics import median

from cardkit import lab, own_trumps, rage
from cardkit.bots.expert import evaluate
from cardkit.bots.kernel import shrewd
from cardkit.bots.solver import HINT_WORK, OutOfReach, Search
from cardkit.core.game import Game
from cardkit.lab.compiling import prepare_search

DEALS = 20
PLAIN_DEALS = 5
PLAIN_SECONDS = 2
AMPLE = 10**9


def own_trumps_ending(seed: int, cards: int) -> Game:
    game = own_trumps.new_game(2, seed)
    while sum(game.cards_held) > cards:
        game = game.play(shrewd(game.view(game.actor)))
    return game


def rage_round(seed: int) -> Game:
    game = rage.new_game(4, seed, rage.Rules(hand_sizes=[5]))
    while game.is_bidding:
        game = game.play(shrewd(game.view(game.actor)))
    return game


def alpha_beta(game: Game, seat: int, low: float, high: float, deadline: float) -> float:
    if game.round_is_over:
        points = [tally.total for tally in game.score_sheet[-1]]
        return points[seat] - (points[1 - seat] if isinstance(game.rules, own_trumps.Rules) else 0)
    if time.process_time() > deadline:
        raise TimeoutError
    for move in game.legal_moves():
        value = alpha_beta(game.play(move), seat, low, high, deadline)
        low, high = (max(low, value), high) if game.to_act == seat else (low, min(high, value))
        if low >= high:
            break
    return low if game.to_act == seat else high


def timed(work: Callable[..., object], *arguments: object) -> tuple[float, object]:
    start = time.process_time()
    found = work(*arguments)
    return time.process_time() - start, found


def beside_alpha_beta(name: str, games: list[Game]) -> None:
    """Both find the value alone. Alpha-beta is cut short, so the ratio may be too low."""
    ratios, cut_short = [], 0
    for game in games[:PLAIN_DEALS]:
        ours, value = timed(Search(game, AMPLE).value)
        start = time.process_time()
        try:
            assert alpha_beta(game, game.actor, -math.inf, math.inf, start + PLAIN_SECONDS) == value
        except TimeoutError:
            cut_short += 1
        ratios.append((time.process_time() - start) / ours)
    print(
        f"{name}: {median(ratios):.0f} times as quick as plain alpha-beta, "
        f"which was stopped after {PLAIN_SECONDS} s in {cut_short} of {len(ratios)}"
    )


def every_move(name: str, games: list[Game], work: int, hint: float) -> None:
    seconds, spent = [], []
    for game in games:
        search, start = Search(game, work), time.process_time()
        with suppress(OutOfReach):
            search.moves()
        seconds.append(time.process_time() - start)
        spent.append(search.spent)
    solved = [took for took, used in zip(seconds, spent, strict=True) if used < work]
    print(
        f"{name}, every move: {len(solved)} of {len(games)} within "
        f"{work:,} positions, and {sum(each <= hint for each in solved)} within a hint's time. "
        f"Median {median(spent):,.0f} positions and {median(seconds) / hint:.2f} hints; "
        f"{sum(spent) / sum(seconds):,.0f} positions a second"
    )


def main() -> None:
    # Ten cards each is a hint that uses its whole budget.
    views = [rage.new_game(4, seed).view(0) for seed in range(5)]
    hint = median(timed(evaluate, view)[0] for view in views)
    print(f"A hint's play-outs take {hint:.2f} s, uncompiled")
    endings = {n: [own_trumps_ending(seed, n) for seed in range(DEALS)] for n in (16, 20, 28)}
    rounds = [rage_round(seed) for seed in range(DEALS)]
    beside_alpha_beta("Own Trumps, 16 cards", endings[16])
    beside_alpha_beta("Rage, 4 hands of 5", rounds)
    every_move("Own Trumps, 20 cards", endings[20], HINT_WORK, hint)
    every_move("Rage, 4 hands of 5", rounds, HINT_WORK, hint)
    prepare_search(endings[28][0])
    every_move("Compiled, Own Trumps, 28 cards", endings[28], AMPLE, hint)


def whole_deals(count: int) -> None:
    for seed in range(count):
        game = own_trumps.new_game(2, seed)
        prepare_search(game)
        seconds, answer = timed(lambda it: lab.solve(it, effort=1000, progress=False), game)
        print(f"Deal code {seed}: {seconds:.0f} s for {answer.moves}", flush=True)


def first_move(count: int) -> None:
    """The same hands twice, with each seat starting. Half the swing is what starting is worth."""
    worth = []
    for seed in range(count):
        hands = own_trumps.new_game(2, seed).hands
        games = [own_trumps.position(hands, leader=seat) for seat in range(2)]
        prepare_search(games[0])
        seconds, leads = zip(*(timed(Search(game, AMPLE).value) for game in games), strict=True)
        worth.append(sum(leads) / 2)
        times = " and ".join(f"{each:.0f} s" for each in seconds)
        print(f"Deal code {seed}: the starter leads by {leads}, in {times}", flush=True)
    print(f"Starting is worth {lab.estimate(worth)} points of lead")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--whole", type=int, default=0, metavar="N")
    parser.add_argument("--first", type=int, default=0, metavar="N")
    asked = parser.parse_args()
    if asked.whole:
        whole_deals(asked.whole)
    elif asked.first:
        first_move(asked.first)
    else:
        main()
