"""Whole rounds and whole games, for the lab."""

from cardkit.bots.kernel import MOVE_STREAM, bot_seed
from cardkit.core.chance import key
from cardkit.rage.kernel.bots import random_bid, random_play, steady_bid, steady_play
from cardkit.rage.kernel.rules import make_bid, play, round_points
from cardkit.rage.kernel.table import NO_TRUMP, PackedTable, deal, of_colour


def play_round(table: PackedTable, steady_seats: int) -> None:
    while table.bidders_left:
        make_bid(table, steady_bid(table) if steady_seats >> table.seat & 1 else random_bid(table))
    while table.tricks_left:
        play(table, steady_play(table) if steady_seats >> table.seat & 1 else random_play(table))


def play_games(
    table: PackedTable, steady_seats: int, codes: list[int], details: int, results: list[int]
) -> None:
    players, at = table.players, 0
    for code in codes:
        scores, at = at, at + 2 * players
        for seat in range(players):
            table.luck[seat] = key(bot_seed(code, seat), MOVE_STREAM)
            table.bids_made[seat] = 0
        for number in range(table.rounds):
            deal(table, code, number)
            if details:
                count_trumps(table)
            play_round(table, steady_seats)
            for seat in range(players):
                results[scores + seat] += round_points(table, seat)
                table.bids_made[seat] += table.bids[seat] == table.tricks[seat]
                if details:
                    at = write_details(table, seat, results, at)
        mark_winners(table, results, scores)


def count_trumps(table: PackedTable) -> None:
    for seat in range(table.players):
        held = 0 if table.trump == NO_TRUMP else of_colour(table, seat, table.trump)
        table.trumps_dealt[seat] = held.bit_count()


def write_details(table: PackedTable, seat: int, results: list[int], at: int) -> int:
    results[at] = round_points(table, seat)
    results[at + 1] = table.bids[seat]
    results[at + 2] = table.tricks[seat]
    results[at + 3] = table.bonus[seat]
    results[at + 4] = table.mad[seat]
    results[at + 5] = table.trumps_dealt[seat]
    return at + 6


def mark_winners(table: PackedTable, results: list[int], scores: int) -> None:
    """Write who won after the scores, which start at ``results[scores]``."""
    best = standing(table, 0, results[scores])
    for seat in range(1, table.players):
        best = max(best, standing(table, seat, results[scores + seat]))
    for seat in range(table.players):
        won = standing(table, seat, results[scores + seat]) == best
        results[scores + table.players + seat] = won


def standing(table: PackedTable, seat: int, score: int) -> int:
    return score * (table.rounds + 1) + table.bids_made[seat] * table.bids_break_tie
