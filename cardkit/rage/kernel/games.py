"""Whole rounds and whole games, for the lab."""

from cardkit.bots.kernel import MOVE_STREAM, RANDOM, SHREWD, STEADY, bot_seed
from cardkit.core.chance import key
from cardkit.rage.kernel.bots import random_bid, random_play, steady_bid, steady_play
from cardkit.rage.kernel.rules import barred_bid, make_bid, play, round_points, standing
from cardkit.rage.kernel.shrewd import shrewd_bid, shrewd_play
from cardkit.rage.kernel.table import NO_TRUMP, PackedTable, deal, of_colour

ZERO, GREEDY = SHREWD + 1, SHREWD + 2
"""Two dull strategies, for the lab: the lowest or the highest bid allowed, then ``shrewd``."""


def play_round(table: PackedTable, lookup: list[int]) -> None:
    while table.bidders_left:
        make_bid(table, bot_bid(table, lookup))
    while table.tricks_left:
        play(table, bot_play(table, lookup))


def bot_bid(table: PackedTable, lookup: list[int]) -> int:
    bot = table.bots[table.seat]
    if bot == RANDOM:
        return random_bid(table)
    if bot == STEADY:
        return steady_bid(table)
    if bot == SHREWD:
        return shrewd_bid(table, lookup)
    if bot == ZERO:
        return int(barred_bid(table) == 0)
    return table.size - (barred_bid(table) == table.size)


def bot_play(table: PackedTable, lookup: list[int]) -> int:
    bot = table.bots[table.seat]
    if bot == RANDOM:
        return random_play(table)
    return steady_play(table) if bot == STEADY else shrewd_play(table, lookup)


def play_games(
    table: PackedTable, lookup: list[int], codes: list[int], details: int, results: list[int]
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
            play_round(table, lookup)
            for seat in range(players):
                results[scores + seat] += round_points(table, lookup, seat)
                table.bids_made[seat] += table.bids[seat] == table.tricks[seat]
                if details:
                    at = write_details(table, lookup, seat, results, at)
        mark_winners(table, results, scores)


def count_trumps(table: PackedTable) -> None:
    for seat in range(table.players):
        held = 0 if table.trump == NO_TRUMP else of_colour(table, seat, table.trump)
        table.trumps_dealt[seat] = held.bit_count()


def write_details(
    table: PackedTable, lookup: list[int], seat: int, results: list[int], at: int
) -> int:
    results[at] = round_points(table, lookup, seat)
    results[at + 1] = table.bids[seat]
    results[at + 2] = table.tricks[seat]
    results[at + 3] = table.bonus[seat]
    results[at + 4] = table.mad[seat]
    results[at + 5] = table.trumps_dealt[seat]
    return at + 6


def mark_winners(table: PackedTable, results: list[int], scores: int) -> None:
    """Write who won after the scores, which start at ``results[scores]``."""
    best = standing(table, results[scores], table.bids_made[0])
    for seat in range(1, table.players):
        best = max(best, standing(table, results[scores + seat], table.bids_made[seat]))
    for seat in range(table.players):
        won = standing(table, results[scores + seat], table.bids_made[seat]) == best
        results[scores + table.players + seat] = won
