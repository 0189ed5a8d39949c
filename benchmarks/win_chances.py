"""Whether the chances of winning come true as often as stated: `python benchmarks/win_chances.py`.

Whole games are stopped with some rounds left. One seat's chance is stated from the totals, and set
beside how that game really ended. The chances assume shrewd bots, so other tables are tried too.
"""

import argparse
from itertools import pairwise

from cardkit import own_trumps, rage
from cardkit.core.estimate import share_of
from cardkit.lab.compiling import prepare
from cardkit.lab.endings import Endings
from cardkit.lab.sampling import sample
from cardkit.lab.standings import Standings

TABLES = {
    "Rage, 4 shrewd": (rage.Rules(), ["shrewd"] * 4),
    "Rage, 4 steady": (rage.Rules(), ["steady"] * 4),
    "Rage, 2 shrewd and 2 random": (rage.Rules(), ["shrewd", "random"] * 2),
    "Rage by Wizard's scoring, 3 shrewd": (
        rage.Rules(scoring="20 + 10 * bid if made else -10 * off"),
        ["shrewd"] * 3,
    ),
    "Own Trumps, 3 shrewd": (own_trumps.Rules(), ["shrewd"] * 3),
}
EDGES = (0, 0.1, 0.3, 0.6, 0.9, 1)
MOST_LEFT = 5
ENDINGS = 300  # Fewer than lab.win_chances plays, which can only make the chances less true.


def forecasts(rules, bots, games):
    """The stated chance and the real part of the win, for one seat at one moment of each game."""
    for number, game in enumerate(sample(rules, bots, 1, range(games))):
        rounds = game.by_round("points")
        turn, seat = divmod(number, len(bots))
        left = 1 + turn % min(MOST_LEFT, len(rounds) - 1)
        totals = [sum(column) for column in zip(*rounds[:-left], strict=True)]
        endings = Endings(Standings.read(rules, totals, left), seed=2 + number)
        endings.wanted = ENDINGS
        list(endings.play())
        yield endings.chances()[seat].value, game.win(seat)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=600)
    games, bands = parser.parse_args().games, list(pairwise(EDGES))
    print("| Table |", " | ".join(f"{low:.0%} to {high:.0%}" for low, high in bands), "|")
    print("|---" * len(EDGES) + "|")
    for name, (rules, bots) in TABLES.items():
        prepare(rules)
        pairs, cells = list(forecasts(rules, bots, games)), []
        for low, high in bands:
            band = [pair for pair in pairs if low <= pair[0] < high or pair[0] == high == 1]
            if len(band) < 2:
                cells.append("too few")
                continue
            stated, real = zip(*band, strict=True)
            cells.append(f"{sum(stated) / len(band):.0%}: {share_of(real):.0%}")
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
