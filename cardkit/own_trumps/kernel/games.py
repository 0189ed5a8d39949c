"""Whole games, for the lab."""

from cardkit.bots.kernel import (
    DULL,
    MOVE_STREAM,
    RANDOM,
    SLIPPING,
    STEADY,
    below,
    bot_seed,
    turn_seats,
)
from cardkit.core.chance import key
from cardkit.own_trumps.kernel.bots import (
    dull_play,
    random_play,
    shrewd_play,
    steady_play,
)
from cardkit.own_trumps.kernel.rules import deal, play, round_points
from cardkit.own_trumps.kernel.table import PackedTable, of_colour

_SLIPS = 3
"""``slipping`` makes one move in so many at random."""


def play_games(
    table: PackedTable, lookup: list[int], codes: list[int], details: int, results: list[int]
) -> None:
    players, at = table.players, 0
    for code in codes:
        scores, at = at, at + 2 * players
        for seat in range(players):
            table.luck[seat] = key(bot_seed(code, seat), MOVE_STREAM)
        for number in range(table.rounds):
            deal(table, code, number)
            table.planned = table.plan[number]
            play_round(table)
            for seat in range(players):
                results[scores + seat] += round_points(table, lookup, seat)
                if details:
                    at = write_details(table, lookup, seat, results, at)
        best = results[scores]
        for seat in range(players):
            best = max(best, results[scores + seat])
        for seat in range(players):
            results[scores + players + seat] = results[scores + seat] == best
        if table.turns:
            turn_seats(table.bots, players)


def play_round(table: PackedTable) -> None:
    for seat in range(table.players):
        table.trumps_dealt[seat] = (table.hands[seat] & of_colour(table.trumps[seat])).bit_count()
    while table.passes < table.players:
        play(table, bot_play(table))


def bot_play(table: PackedTable) -> int:
    bot = table.bots[table.seat]
    if bot == RANDOM or (bot == SLIPPING and not below(table.luck, table.seat, _SLIPS)):
        return random_play(table)
    if bot == DULL:
        return dull_play(table)
    return steady_play(table) if bot == STEADY else shrewd_play(table)


def write_details(
    table: PackedTable, lookup: list[int], seat: int, results: list[int], at: int
) -> int:
    results[at] = round_points(table, lookup, seat)
    results[at + 1] = table.taken[seat]
    results[at + 2] = table.hands[seat].bit_count()
    results[at + 3] = table.trumps_dealt[seat]
    return at + 4
