"""The list in which Rage's kernel looks up scores and ``shrewd``'s bids, under any scoring.

Each kind of round has a page. It holds the points for each bid and number of tricks. Then, for
each step of hand strength, it holds the best bid and the next best, for when that one is barred.
"""

import json
from functools import cache, lru_cache
from operator import mul
from pathlib import Path

from cardkit.rage.engine.rules import Rules
from cardkit.rage.engine.scoring import bid_points
from cardkit.rage.kernel.shrewd import MOST_RIVALS, STEP

CHANCES = Path(__file__).with_name("trick_chances.json")
"""Made by ``scripts/measure_chances.py``. By players, cards, step of strength and the tricks
played for, it has the chance in a hundred of ending with 0, 1, 2... tricks."""

MEASURED_PLAYERS = (2, 3, 4, 5, 6, 8, 11, 16)
MEASURED_CARDS = 10

_STEPS_A_TRICK = 100 // STEP

ByAim = list[list[int]]


@lru_cache(maxsize=256)
def page(rules: Rules, cards: int, players: int, with_bids: bool = True) -> list[int]:
    """The ``rules`` are those of one round: see ``in_round``."""
    counts = range(cards + 1)
    points = [[bid_points(rules, bid, n, cards, players) for n in counts] for bid in counts]
    found = [each for row in points for each in row]
    ranked: dict[tuple[int, int], list[int]] = {}
    rows = chances(players, cards) if with_bids else []
    for step in range(_STEPS_A_TRICK * cards + 1 if with_bids else 0):
        # A hand larger than any measured is like one of those, plus tricks that it takes anyway.
        beyond = step * max(0, cards - MEASURED_CARDS) // cards
        anyway = beyond * min(players, MOST_RIVALS + 1) // (players * _STEPS_A_TRICK)
        row = min(step - beyond, len(rows) - 1)
        if (row, anyway) not in ranked:
            ranked[row, anyway] = _two_best(points, rows[row], anyway)
        found += ranked[row, anyway]
    return found


def _two_best(points: list[list[int]], by_aim: ByAim, anyway: int) -> list[int]:
    """Some scorings pay best for taking none or all, whatever was bid, so those are tried too."""

    def expected(bid: int) -> int:
        aim, scores = min(max(bid - anyway, 0), len(by_aim) - 1), points[bid][anyway:]
        return max(sum(map(mul, by_aim[each], scores)) for each in {0, aim, len(by_aim) - 1})

    return sorted(range(len(points)), key=expected, reverse=True)[:2]


def chances(players: int, cards: int) -> list[ByAim]:
    """The measured chances for the nearest size of table, by step of strength."""
    nearest = min(MEASURED_PLAYERS, key=lambda each: abs(each - players))
    return _measured()[f"{nearest} players, {min(cards, MEASURED_CARDS)} cards"]


@cache
def _measured() -> dict[str, list[ByAim]]:
    found: dict[str, list[ByAim]] = json.loads(CHANCES.read_bytes())
    return found
