"""A guess at how a round between two players ends with best play, for a search that stops short.

The weights were fitted by least squares to the exact leads of 3,400 classic positions of 12 to 28
cards. Those leads have a standard deviation of 21 points, and the guess is out by 9.
"""

from cardkit.own_trumps.kernel.table import DECK_SIZE, SIXES, PackedTable, above, of_colour

# The search closes the gaps in each colour, so these are the highest cards still held.
_BEST = SIXES << 8
_THREE_BEST = _BEST | _BEST >> 1 | _BEST >> 2


def guess_lead(table: PackedTable, lookup: list[int]) -> int:
    """The lead of the seat to act. An ``edge`` of 100 takes the stack, and a trump is worth 86."""
    own, other = table.seat, 1 - table.seat
    hand, held = table.hands[own], (table.hands[0] | table.hands[1]).bit_count()
    edge = strength(table, own) - strength(table, other) - 60
    if not table.top:
        edge += 161
    elif hand & above(table.top):
        edge += 8 if table.top // 10 == table.trumps[own] else 53
    elif not hand & of_colour(table.trumps[own]):
        edge -= 41
    ahead = table.stack * max(-100, min(edge, 100)) // 100 + max(-held, min(edge // 15, held))
    won, row = (table.stack + held + ahead) // 2, DECK_SIZE + 1
    lost = table.stack + held - won
    return lookup[row * (table.taken[own] + won)] - lookup[row * (table.taken[other] + lost)]


def strength(table: PackedTable, seat: int) -> int:
    hand = table.hands[seat]
    trumps, theirs = hand & of_colour(table.trumps[seat]), hand & of_colour(table.trumps[1 - seat])
    plain = hand ^ trumps ^ theirs
    worth = 86 * trumps.bit_count() + 29 * (trumps & _THREE_BEST).bit_count()
    worth += 30 * theirs.bit_count() + 6 * (theirs & _THREE_BEST).bit_count()
    worth += 17 * plain.bit_count() + 14 * (plain & _THREE_BEST).bit_count()
    return worth + 45 * (plain & _BEST).bit_count()
