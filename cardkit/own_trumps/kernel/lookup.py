"""The list in which Own Trumps' kernel looks up a score, under any scoring."""

from functools import lru_cache

from cardkit.own_trumps.engine.formulas import round_points
from cardkit.own_trumps.kernel.table import DECK_SIZE, PackedTable


@lru_cache(maxsize=64)
def page(scoring: str, players: int) -> list[int]:
    """The points by cards taken, then by cards left. Impossible counts score 0.
    ``scoring`` is that of one round: see ``in_round``."""
    counts = range(DECK_SIZE + 1)
    return [
        round_points(scoring, taken, left, players) if taken + left <= DECK_SIZE else 0
        for taken in counts
        for left in counts
    ]


def weigh(table: PackedTable, lookup: list[int]) -> None:
    """Tell ``shrewd`` what four cards more or fewer are worth, around an ordinary result."""
    fair, row = (DECK_SIZE - 4) // table.players, DECK_SIZE + 1
    table.per_taken = table.per_left = 0
    for taken in range(fair - 4, fair + 1):
        at = table.page + taken * row
        table.per_taken += lookup[at + 4 * row + 1] - lookup[at + 1]
        table.per_left += lookup[at] - lookup[at + 4]
