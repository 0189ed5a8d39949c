"""Whole games, for the lab."""

from cardkit.bots.kernel import MOVE_STREAM, bot_seed
from cardkit.core.chance import key
from cardkit.own_trumps.kernel.bots import random_play, steady_play
from cardkit.own_trumps.kernel.rules import deal, play, round_points
from cardkit.own_trumps.kernel.table import PackedTable, of_colour


def play_games(
    table: PackedTable, steady_seats: int, codes: list[int], details: int, results: list[int]
) -> None:
    players, at = table.players, 0
    for code in codes:
        scores, at = at, at + 2 * players
        for seat in range(players):
            table.luck[seat] = key(bot_seed(code, seat), MOVE_STREAM)
        for number in range(table.rounds):
            deal(table, code, number)
            play_round(table, steady_seats)
            for seat in range(players):
                results[scores + seat] += round_points(table, seat)
                if details:
                    at = write_details(table, seat, results, at)
        best = results[scores]
        for seat in range(players):
            best = max(best, results[scores + seat])
        for seat in range(players):
            results[scores + players + seat] = results[scores + seat] == best


def play_round(table: PackedTable, steady_seats: int) -> None:
    for seat in range(table.players):
        table.trumps_dealt[seat] = (table.hands[seat] & of_colour(table.trumps[seat])).bit_count()
    while table.passes < table.players:
        play(table, steady_play(table) if steady_seats >> table.seat & 1 else random_play(table))


def write_details(table: PackedTable, seat: int, results: list[int], at: int) -> int:
    results[at] = round_points(table, seat)
    results[at + 1] = table.taken[seat]
    results[at + 2] = table.hands[seat].bit_count()
    results[at + 3] = table.trumps_dealt[seat]
    return at + 4
