"""The ``expert`` and the hints, beside those of another checkout, such as a release's.

Run ``python -m benchmarks.beside PATH``. Both meet the same deals, so the 95% intervals are of the
difference, deal by deal. The other checkout answers from a process of its own.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from functools import cache
from statistics import fmean, median

from cardkit import bots, lab, own_trumps, rage
from cardkit.core.game import history
from cardkit.lab import compiling

GAMES = {"rage": rage, "own_trumps": own_trumps}
SHORT = {"hand_sizes": [5, 4, 3, 2, 1]}
DUEL = {"rounds": 1}


def deal(name, players, seed, options):
    return GAMES[name].new_game(players, seed, GAMES[name].Rules(**options))


def answer(ask, start, moves):
    """The expert's move after these ``moves``, or the CPU seconds of a hint."""
    game = deal(*start).play(*moves)
    view = game.view(game.to_act)
    if ask == "move":
        # An earlier checkout has no search to compile.
        getattr(compiling, "prepare_expert", compiling.prepare)(game)
        return str(bots.make("expert")(view))
    began = time.process_time()
    bots.hint(view)
    return time.process_time() - began


@cache
def checkout(path):
    """``answer``, as the checkout at this path gives it."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    command = [sys.executable, __file__, "--serve", path]
    process = subprocess.Popen(command, env=os.environ | {"PYTHONPATH": path}, **pipes)

    def ask(*question):
        print(json.dumps(question), file=process.stdin, flush=True)
        return json.loads(process.stdout.readline())

    return ask


def play(start, seats):
    """Each seat is a checkout's ``answer``, or the name of a quick bot."""
    game = deal(*start)
    quick = [
        bots.make(s, start[2] * 9 + n) if isinstance(s, str) else None for n, s in enumerate(seats)
    ]
    while not game.is_over:
        seat, legal = game.to_act, game.legal_moves()
        if quick[seat]:
            game = game.play(quick[seat](game.view(seat)))
        elif len(legal) == 1:
            game = game.play(legal[0])
        else:
            game = game.play(seats[seat]("move", start, [str(move) for move in game.moves]))
    return game


def hint_times(other, _deals):
    """Uncompiled, so it has to come before the rest."""
    for start, every in ((("rage", 4, 1, {}), 11), (("own_trumps", 2, 1, {}), 2)):
        moves = [str(move) for move in play(start, ["shrewd"] * start[1]).moves]
        states = history(deal(*start).play(*moves))
        choices = [n for n, state in enumerate(states) if len(state.legal_moves()) > 1][::every]
        ours, theirs = zip(
            *([ask("time", start, moves[:n]) for ask in (answer, other)] for n in choices),
            strict=True,
        )
        ratios = ", ".join(f"{f.__name__} {f(ours) / f(theirs):.2f}" for f in (sum, median, max))
        print(f"{start[0]}: time of {len(choices)} hints, against the other's: {ratios}")


def rage_gains(other, deals):
    for rivals in ("shrewd", "steady", "random"):
        gains = []
        for seed in range(deals):
            seat, start = seed % 4, ("rage", 4, seed, SHORT)
            ours, theirs = (
                play(start, [ask if n == seat else rivals for n in range(4)]).scores[seat]
                for ask in (answer, other)
            )
            gains.append((ours - theirs) / len(SHORT["hand_sizes"]))
        print(f"Rage among {rivals}, {deals} games: gain a round {lab.estimate(gains)}", flush=True)


def duels(other, deals):
    """Head to head, from both seats. A solved ending is one whose hint is exact, and what a move
    gives up there is measured by ``lab.solve``, on the true cards."""
    leads, given_up = [], {answer: [], other: []}
    for seed in range(deals // 2):
        both = []
        for seats in ([answer, other], [other, answer]):
            end = play(("own_trumps", 2, seed, DUEL), seats)
            both.append(2 * end.scores[seats.index(answer)] - sum(end.scores))
            for game, move in zip(history(end), end.moves, strict=False):
                if len(game.legal_moves()) > 1 and bots.hint(game.view(game.to_act)).is_exact:
                    solved = lab.solve(game, progress=False)
                    given_up[seats[game.to_act]].append(solved.value - solved.moves[move])
        leads.append(fmean(both))
    print(f"Own Trumps, two players, {len(leads)} deals: lead a round {lab.estimate(leads)}")
    for whose, losses in zip(("ours", "the other"), given_up.values(), strict=True):
        wrong = sum(loss > 0 for loss in losses)
        print(f"  solved endings, {whose}: {wrong} of {len(losses)} wrong, worst {max(losses)}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (hint_times, rage_gains, duels)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", help="the other checkout")
    parser.add_argument("--deals", type=int, default=120)
    parser.add_argument("--only", choices=parts, nargs="+", default=list(parts))
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.serve:
        for line in sys.stdin:
            print(json.dumps(answer(*json.loads(line))), flush=True)
    else:
        for name in (name for name in parts if name in args.only):
            parts[name](checkout(args.path), args.deals)
