"""Rage's ``shrewd`` bot, which bids and plays for the scoring in force.

It bids what ``lookup.py`` has worked out for a hand of its strength. In play it aims for the best
score that is still in reach. Chances and tricks are in hundredths.
"""

from cardkit.rage.kernel.bots import chance_past, declare, strength, take_or_duck
from cardkit.rage.kernel.rules import barred_bid, lowest_winner, playable
from cardkit.rage.kernel.table import ACTION_BITS, HALF, WILD, PackedTable, copies_held

STEP = 20
"""Hands are sorted by strength, in steps of so many hundredths of a trick."""

MOST_RIVALS = 3
"""A hand is weighed against no more opponents than this, or all hands would look alike."""

# Found by trial against ``steady``, at tables of 2, 4 and 6.
_PLAIN_SHARE = 50
_RISK_NOW, _RISK_LATER = 60, 180
_WILD_SPENT = 800
_EXTRAS = 400


def shrewd_bid(table: PackedTable, lookup: list[int]) -> int:
    return bid_for(table, lookup, strength_step(table))


def bid_for(table: PackedTable, lookup: list[int], step: int) -> int:
    best = table.page + (table.size + 1) ** 2 + 2 * step
    return lookup[best + (lookup[best] == barred_bid(table))]


def strength_step(table: PackedTable) -> int:
    share = plain_share(table.size, table.bidders_left == table.players)
    held = strength(table, table.seat, min(table.players - 1, MOST_RIVALS), share)
    return (held + 100 * copies_held(table, table.seat, WILD)) // STEP


def plain_share(cards: int, leads: bool) -> int:
    """In a short round a plain card is seldom led to, unless its holder leads."""
    return 100 * (cards + leads) // (cards + 3)


def shrewd_play(table: PackedTable, lookup: list[int]) -> int:
    low, high = playable(table)
    if low.bit_count() + high.bit_count() == 1 and not high & ACTION_BITS:
        return HALF + high.bit_length() - 1 if high else low.bit_length() - 1
    bid, tricks, left = table.bids[table.seat], table.tricks[table.seat], table.tricks_left
    now = table.page + bid * (table.size + 1) + tricks
    # In reach are the bid, and up to about twice a fair share of the tricks that are left.
    aim, best = 0, lookup[now]
    for more in range(1, left + 1):
        is_in_reach = ((more - 1) * table.players <= 2 * left) | (tricks + more == bid)
        if is_in_reach & (lookup[now + more] > best):
            aim, best = more, lookup[now + more]
    extras = table.trick_bonus * table.bonus_points + table.trick_mad * table.mad_points
    worth = lookup[now + 1] - lookup[now]
    if aim:
        stake = max(best - lookup[now + aim - 1], 1)
        if aim < left and lookup[now + aim + 1] < best:
            return steer(table, low, high, aim, _EXTRAS * extras // stake if extras else 0)
        worth = max(worth, stake * aim // left, 1) if extras else 1
    return take_or_duck(table, low, high, worth + extras > 0)


def steer(table: PackedTable, low: int, high: int, aim: int, prize: int) -> int:
    """For exactly ``aim`` more tricks: the card that leaves the tricks expected nearest to that.

    Doubtful cards go early, while there is time to make up for what they do. A Wild is kept,
    since it can still go either way. ``prize`` is what the trick's Bonus and Mad cards are worth.
    """
    rivals, to_come = table.players - 1, table.players - 1 - table.played
    share = _PLAIN_SHARE * (table.tricks_left - 1) // table.tricks_left
    surplus = strength(table, table.seat, rivals, share) - 100 * aim
    wilds = copies_held(table, table.seat, WILD)
    choice, least = 0, 1 << 60
    for start, cards in ((0, low), (HALF, high)):
        while cards:
            move = card = start + (cards & -cards).bit_length() - 1
            cards &= cards - 1
            now = later = 0
            if card < WILD:
                later = chance_past(table, card, rivals)
                if card >> 4 != table.trump:
                    later = later * share // 100
                if card & 15 >= lowest_winner(table, card >> 4):
                    now = chance_past(table, card, to_come)
            elif card == WILD and not table.wild_barred:
                wanted = surplus < -50
                move, now = declare(table, wanted), 100 * wanted
            miss = surplus - later + now
            if miss < 0:
                miss = min(0, miss + 100 * (wilds - (card == WILD)))
            risks = _RISK_NOW * now * (100 - now) + _RISK_LATER * later * (100 - later)
            cost = miss * miss - risks // 100 + _WILD_SPENT * (card == WILD) - prize * now
            if cost < least:
                choice, least = move, cost
    return choice
