"""Measure the chances by which Rage's ``shrewd`` bot bids, and write them beside its kernel.

Run it after any change to how ``shrewd`` plays or weighs a hand. The same code always gives the
same file. One seat plays for each number of tricks in turn, among ``steady`` players.
"""

import json
from array import array
from functools import cache

import numpy as np

from cardkit import rage
from cardkit.bots.kernel import STEADY, EntryPoint, deal_code
from cardkit.lab.numba_compiler import compile_entry
from cardkit.rage.kernel import RageKernel
from cardkit.rage.kernel.bots import steady_bid, steady_play
from cardkit.rage.kernel.lookup import CHANCES, MEASURED_CARDS, MEASURED_PLAYERS
from cardkit.rage.kernel.rules import make_bid, play
from cardkit.rage.kernel.shrewd import STEP, shrewd_play, strength_step
from cardkit.rage.kernel.table import PackedTable, deal

DEALS = 200_000
ENOUGH, FEWEST = 2000, 100
"""Rounds for one step of strength and one aim. A step with too few is left to its neighbour."""

# It plays to come as near to its aim as it can.
RULES = rage.Rules(scoring="10 if made else -off", max_players=max(MEASURED_PLAYERS))


def count_tricks(
    table: PackedTable, lookup: list[int], aims: int, deals: int, results: list[int]
) -> None:
    """Count rounds by strength, aim and tricks taken. Common hands are skipped once ``ENOUGH``."""
    width = table.hand_sizes[0] + 1
    for number in range(deals * aims):
        code, aim = deal_code(0, number // aims), number % aims
        seat = number // aims % table.players
        deal(table, code, 0)
        while table.seat != seat:
            make_bid(table, steady_bid(table))
        row = (strength_step(table) * aims + aim) * (width + 1)
        is_wanted = results[row + width] < ENOUGH
        make_bid(table, aim)
        while is_wanted and table.bidders_left:
            make_bid(table, steady_bid(table))
        while is_wanted and table.tricks_left:
            play(table, shrewd_play(table, lookup) if table.seat == seat else steady_play(table))
        results[row + table.tricks[seat]] += is_wanted
        results[row + width] += is_wanted
        for each in range(table.players):
            table.hands[2 * each] = table.hands[2 * each + 1] = table.spares[each] = 0


@cache
def _compiled() -> EntryPoint:
    example = (*RageKernel().set_up(RULES, [STEADY] * 2), 0, 0, array("q"))
    return compile_entry(count_tricks, example, lambda: None)


def measure(players: int, cards: int, deals: int = DEALS) -> list[list[list[int]]]:
    """By step of strength and by aim, the chance in a hundred of each number of tricks."""
    table, lookup = RageKernel().set_up(RULES.replace(hand_sizes=[cards]), [STEADY] * players)
    cards = table.hand_sizes[0]
    aims = min(cards, 2 + 2 * cards // players) + 1
    results = array("q", bytes(8 * (100 // STEP * cards + 1) * aims * (cards + 2)))
    _compiled()(table, lookup, aims, deals, results)
    counts = np.reshape(results, (-1, aims, cards + 2))
    sound = np.flatnonzero(counts[:, 0, -1] >= FEWEST)
    nearest = (sound[np.abs(sound - step).argmin()] for step in range(sound[-1] + 1))
    return [[_in_a_hundred(row[:-1]) for row in counts[step]] for step in nearest]


def _in_a_hundred(counts: np.ndarray) -> list[int]:
    """They add up to exactly 100, so that a constant added to a formula changes no bid."""
    shares = np.diff(np.rint(np.cumsum(counts) * 100 / counts.sum()).astype(int), prepend=0)
    return np.trim_zeros(shares, "b").tolist()


def main() -> None:
    lines = [
        f'"{players} players, {cards} cards": '
        + json.dumps(measure(players, cards), separators=(",", ":"))
        for players in MEASURED_PLAYERS
        for cards in range(1, MEASURED_CARDS + 1)
    ]
    CHANCES.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
