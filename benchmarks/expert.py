"""How much the ``expert`` gains on ``shrewd``, and how long it thinks.

Run ``python benchmarks/expert.py``. Each deal is played with the expert in each seat in turn, and
again with ``shrewd`` there. A deal's gains are averaged, so the 95% intervals are over deals.
"""

import argparse
import time
from statistics import median

import numpy as np

from cardkit import bots, lab, own_trumps, rage


def blunt(view):
    """A plain player of Rage, whom the expert's play-outs know nothing about. It bids its trumps
    and high cards, then plays high until it has the tricks and low from then on."""
    moves = view.legal_moves()
    if view.is_bidding:
        bid = sum(card.colour is view.trump or card.number >= 13 for card in view.hand)
        return moves[bid * 2 // 3]

    def height(move):
        card = move.declared or move.card
        return card.number + 20 * (card.colour is view.trump)

    return (max if view.tricks_taken[view.seat] < view.bid else min)(moves, key=height)


def hasty(view):
    """A plain player of Own Trumps: as many cards as it can, with the highest on top."""
    return max(view.legal_moves(), key=lambda m: (len(m.cards), m.cards and m.cards[-1].number))


def strength(game, players, opponent, deals, scoring=""):
    def points(bot, seat):
        """A round's points for the seat and for the average opponent, deal by deal."""
        seated = [bot if each == seat else opponent for each in range(players)]
        result = lab.simulate(game.Rules(scoring=scoring), seated, deals, seed=2024, details=True)
        a_round = result.rounds["points"].mean(axis=1)
        others = np.delete(a_round, seat, axis=1).mean(axis=1)
        return a_round[:, seat], a_round[:, seat] - others

    gain, lead = np.mean(
        [np.subtract(points("expert", s), points("shrewd", s)) for s in range(players)], axis=0
    )
    name = getattr(opponent, "__name__", opponent)
    print(
        f"{game.__name__}, {players} players, against {name}, {deals} deals {scoring}: "
        f"own points {lab.estimate(gain)}, lead {lab.estimate(lead)}",
        flush=True,
    )


def thinking_time(game, players, rules, every=1):
    """CPU seconds a move in the first round, which has the most cards. Run before any compile."""
    state, expert, steady = game.new_game(players, 1, rules), bots.make("expert"), bots.make()
    times = []
    while not state.round_is_over:
        view = state.view(state.to_act)
        if len(view.legal_moves()) > 1 and len(state.moves) % every == 0:
            start = time.process_time()
            expert(view)
            times.append(time.process_time() - start)
        state = state.play(steady(view))
    print(
        f"{game.__name__}, {players} players, {rules!r}: "
        f"median {median(times):.2f} s, longest {max(times):.2f} s of {len(times)} moves",
        flush=True,
    )


def times():
    print("Time a move, uncompiled")
    thinking_time(rage, 4, rage.Rules())
    thinking_time(rage, 11, rage.Rules(), every=5)
    thinking_time(rage, 2, rage.Rules(hand_sizes=[53]), every=7)
    for players in (2, 3, 4):
        thinking_time(own_trumps, players, own_trumps.Rules())


def strengths(opponent, deals):
    print("Gain a round over shrewd in the same seat")
    strength(rage, 4, opponent[0], deals)
    for players in (2, 3, 4):
        strength(own_trumps, players, opponent[1], deals)
    strength(rage, 4, opponent[0], deals // 2, "20 + 10 * bid if made else -10 * off")


OPPONENTS = {name: (name, name) for name in ("shrewd", "steady", "random")} | {
    "plain": (blunt, hasty)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--against", choices=OPPONENTS, help="only this, and no timing")
    args = parser.parse_args()
    if not args.against:
        times()
    for name in [args.against] if args.against else OPPONENTS:
        strengths(OPPONENTS[name], args.deals)
