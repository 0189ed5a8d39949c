"""Whole rounds and whole games, for the lab."""

from cardkit.bots.kernel import DULL, RANDOM, SLIPPING, STEADY, below, game_player
from cardkit.own_trumps.kernel.bots import dull_play, random_play, shrewd_play, steady_play
from cardkit.own_trumps.kernel.lookup import weigh
from cardkit.own_trumps.kernel.rules import deal, play, round_points, standing
from cardkit.own_trumps.kernel.table import PackedTable, of_colour

_SLIPS = 3
"""``slipping`` makes one move in so many at random."""


def play_round(table: PackedTable, lookup: list[int], code: int, number: int) -> None:
    deal(table, code, number)
    weigh(table, lookup)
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


def write_details(table: PackedTable, seat: int, results: list[int], at: int) -> int:
    results[at] = table.taken[seat]
    results[at + 1] = table.hands[seat].bit_count()
    results[at + 2] = table.trumps_dealt[seat]
    return at + 3


play_games = game_player(play_round, round_points, write_details, standing)
