"""How long each lab panel takes to answer once warm: `python benchmarks/labs.py`.

An answer is all that the kernel does after a control changes: simulating, plotting and rendering.
CPU time adds up every thread, so on an idle machine the wait is no longer than this.
"""

import itertools
import statistics
import time
from collections.abc import Callable, Iterable

from cardkit import lab, own_trumps, rage
from cardkit.widgets import labs

RUNS = 7
FREE_MISS = rage.Rules(miss_points=0)
HAND = "R2 R14 O7 Y7 Y12 G3 G15 B2 P9 wild"


def choosing(control, values: Iterable) -> Callable[[], None]:
    """Each call gives a dropdown its next value, as a person would."""
    turns = itertools.cycle(values)
    return lambda: setattr(control, "value", next(turns))


def searching(*pair) -> Callable[[], object]:
    seeds = itertools.count()
    return lambda: lab.disagreement(*pair, seed=next(seeds))


def steps() -> dict[str, Callable[[], object]]:
    one_card = labs.OneCardRound(rage, players=4, guess=False)
    no_wilds = rage.Rules(wild_cards=0)
    panels = {
        "ScoreExplorer, Rage": labs.ScoreExplorer(rage, guess=False),
        "ScoreExplorer, Own Trumps": labs.ScoreExplorer(own_trumps, guess=False),
        "WhatToBid, 10 cards": labs.WhatToBid(rage, HAND, "G5", guess=False),
        "BreakEven": labs.BreakEven(rage),
        "HouseRules, Rage": labs.HouseRules(rage, FREE_MISS, guess=False),
        "HouseRules, Rage, 8 players": labs.HouseRules(rage, FREE_MISS, 8, guess=False),
        "HouseRules, Own Trumps": labs.HouseRules(
            own_trumps, own_trumps.Rules(after_pass="any"), guess=False
        ),
        "FirstSeat, Own Trumps": labs.FirstSeat(own_trumps, guess=False),
        "TrumpWorth, Own Trumps": labs.TrumpWorth(own_trumps, guess=False),
    }
    return {name: panel._changed for name, panel in panels.items()} | {
        # This panel remembers its deals, so it is given a new card each time.
        "OneCardRound, 4 players": choosing(one_card._card, rage.new_game(seed=1).hands[0]),
        "Disagreement, tie_break": searching(rage, rage.Rules(tie_break="most_exact_bids")),
        "Disagreement, none to find": searching(no_wilds, no_wilds.replace(wild_tie="last")),
    }


def main() -> None:
    print(f"| Panel | CPU seconds, median of {RUNS} | Slowest |\n|---|---|---|")
    for name, step in steps().items():
        seconds = []
        for _ in range(RUNS):
            started = time.process_time()
            step()
            seconds.append(time.process_time() - started)
        print(f"| {name} | {statistics.median(seconds):.2f} | {max(seconds):.2f} |", flush=True)


if __name__ == "__main__":
    main()
