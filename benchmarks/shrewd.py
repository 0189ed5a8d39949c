"""How much ``shrewd`` gains on ``steady``, under each named scoring and at each size of table.

Run ``python benchmarks/shrewd.py``. Each deal is played among ``steady`` players with ``shrewd`` in
one seat, and again with ``steady`` there. The 95% intervals are over deals.
"""

from types import ModuleType

import numpy as np

from cardkit import lab, own_trumps, rage
from cardkit.core.estimate import Estimate
from cardkit.core.options import RuleSet, scoring_option

DEALS = 6000


def gain(rules: RuleSet, players: int, deals: int = DEALS) -> Estimate:
    """In points a round. The seats share the deals out, each with a seed of its own."""

    def points(bot: str, seat: int) -> np.ndarray:
        seated = [bot if each == seat else "steady" for each in range(players)]
        played = lab.simulate(rules, seated, deals // players, seat, details=True, progress=False)
        return played.rounds["points"][:, :, seat].mean(axis=1)

    gaps = [points("shrewd", seat) - points("steady", seat) for seat in range(players)]
    return lab.estimate(np.concatenate(gaps))


def table(game: ModuleType, base: RuleSet, counts: tuple[int, ...]) -> None:
    systems = {"classic": "", **scoring_option(base).language.systems}
    print("|", " | ".join([game.__name__, *(f"{n} players" for n in counts)]), "|")
    print("|---" * (len(counts) + 1) + "|")
    for name, formula in systems.items():
        gains = (gain(base.replace(scoring=formula), players) for players in counts)
        cells = (f"{each.value:.2f} ± {each.margin:.2f}" for each in gains)
        print("|", " | ".join([name, *cells]), "|", flush=True)
    print()


if __name__ == "__main__":
    table(rage, rage.Rules(max_players=16), tuple(range(2, 17)))
    table(own_trumps, own_trumps.Rules(), (2, 3, 4))
