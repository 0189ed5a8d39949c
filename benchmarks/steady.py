"""One ``steady`` bot among ``random`` ones: the same deals from every seat, with 95% intervals.

Run ``python benchmarks/steady.py``.
"""

import numpy as np

from cardkit import lab, own_trumps, rage

DEALS = 5000


def interval(by_deal: np.ndarray) -> str:
    return f"{by_deal.mean():.1f} ± {1.96 * by_deal.std(ddof=1) / len(by_deal) ** 0.5:.1f}"


def measure(package, players: int) -> None:
    leads, wins = [], []
    for seat in range(players):
        seats = ["steady" if each == seat else "random" for each in range(players)]
        played = lab.simulate(package.Rules(), bots=seats, games=DEALS, seed=1, details=True)
        leads.append(played.scores[:, seat] - np.delete(played.scores, seat, axis=1).mean(axis=1))
        wins.append(100 * played.won[:, seat] / played.won.sum(axis=1))
    print(
        f"{package.__name__}, {players} players: {interval(np.mean(leads, axis=0))} points a game "
        f"ahead of the average opponent; wins {interval(np.mean(wins, axis=0))}% "
        f"(an equal would win {100 / players:.0f}%)"
    )


if __name__ == "__main__":
    for players in (2, 4, 8):
        measure(rage, players)
    for players in (2, 3, 4):
        measure(own_trumps, players)
