"""Whole rounds and whole games, for the lab."""

from cardkit.bots.kernel import (
    DULL,
    MOVE_STREAM,
    RANDOM,
    SHREWD,
    SLIPPING,
    STEADY,
    below,
    bot_seed,
    turn_seats,
)
from cardkit.core.chance import key
from cardkit.rage.kernel.bots import random_bid, random_play, steady_bid, steady_play
from cardkit.rage.kernel.rules import barred_bid, make_bid, play, round_points, standing
from cardkit.rage.kernel.shrewd import STEP, bid_for, shrewd_play, strength_step
from cardkit.rage.kernel.table import NO_TRUMP, PackedTable, deal, of_colour

ZERO, GREEDY = DULL + 1, DULL + 2
"""Like ``dull``, these play as ``shrewd`` does. They make the lowest or the highest bid allowed."""

_A_TRICK = 100 // STEP
_BID_SLIPS, _CARD_SLIPS = 3, 12
"""``slipping`` misjudges one hand in so many, and plays one card in so many at random."""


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
            table.planned = table.plan[number]
            if details:
                count_trumps(table)
            play_round(table, lookup)
            for seat in range(players):
                results[scores + seat] += round_points(table, lookup, seat)
                table.bids_made[seat] += table.bids[seat] == table.tricks[seat]
                if details:
                    at = write_details(table, lookup, seat, results, at)
        mark_winners(table, results, scores)
        if table.turns:
            turn_seats(table.bots, players)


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
