"""Whole rounds and whole games, for the lab."""

from cardkit.bots.kernel import DULL, RANDOM, SHREWD, SLIPPING, STEADY, below, game_player
from cardkit.rage.kernel.bots import random_bid, random_play, steady_bid, steady_play
from cardkit.rage.kernel.rules import barred_bid, make_bid, play, round_points, standing
from cardkit.rage.kernel.shrewd import STEP, bid_for, shrewd_play, strength_step
from cardkit.rage.kernel.table import NO_TRUMP, PackedTable, deal, of_colour

ZERO, GREEDY = DULL + 1, DULL + 2
"""Like ``dull``, these play as ``shrewd`` does. They make the lowest or the highest bid allowed."""

_A_TRICK = 100 // STEP
_BID_SLIPS, _CARD_SLIPS = 3, 12
"""``slipping`` misjudges one hand in so many, and plays one card in so many at random."""


def play_round(table: PackedTable, lookup: list[int], code: int, number: int) -> None:
    deal(table, code, number)
    for seat in range(table.players):
        held = 0 if table.trump == NO_TRUMP else of_colour(table, seat, table.trump)
        table.trumps_dealt[seat] = held.bit_count()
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
    if bot in (SHREWD, SLIPPING):
        return bid_for(table, lookup, judged_strength(table))
    bid = table.planned if bot == DULL else table.size * (bot == GREEDY)
    if bid != barred_bid(table):
        return bid
    return bid - 1 if bid else 1


def judged_strength(table: PackedTable) -> int:
    """A slip is to misjudge the hand by a trick. It is never to misread the scoring, or a rule
    that leaves nothing to judge would seem to reward skill."""
    step = strength_step(table)
    if slips(table, _BID_SLIPS):
        step += _A_TRICK if below(table.luck, table.seat, 2) else -_A_TRICK
        return min(max(step, 0), _A_TRICK * table.size)
    return step


def slips(table: PackedTable, one_in: int) -> bool:
    return table.bots[table.seat] == SLIPPING and not below(table.luck, table.seat, one_in)


def bot_play(table: PackedTable, lookup: list[int]) -> int:
    bot = table.bots[table.seat]
    if bot == RANDOM or slips(table, _CARD_SLIPS):
        return random_play(table)
    return steady_play(table) if bot == STEADY else shrewd_play(table, lookup)


def write_details(table: PackedTable, seat: int, results: list[int], at: int) -> int:
    results[at] = table.bids[seat]
    results[at + 1] = table.tricks[seat]
    results[at + 2] = table.bonus[seat]
    results[at + 3] = table.mad[seat]
    results[at + 4] = table.trumps_dealt[seat]
    return at + 5


play_games = game_player(play_round, round_points, write_details, standing)
