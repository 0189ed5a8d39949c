"""The ``random`` and ``steady`` bots. ``random`` makes the very moves that it makes on the engine.

``steady`` bids what the hand is worth, then takes or ducks each trick to match.
"""

from cardkit.bots.kernel import below, nth_bit
from cardkit.rage.kernel.rules import barred_bid, lowest_winner, playable
from cardkit.rage.kernel.table import (
    ACTION_BITS,
    CHANGE,
    DECLARED,
    HALF,
    MAD,
    NO_COLOUR,
    NO_TRUMP,
    OUT,
    WILD,
    PackedTable,
    copies_held,
    of_colour,
)


def random_bid(table: PackedTable) -> int:
    barred = barred_bid(table)
    bid = below(table.luck, table.seat, table.size + (barred < 0))
    return bid + (0 <= barred <= bid)


def random_play(table: PackedTable) -> int:
    low, high = playable(table)
    lows = low.bit_count()
    choice = below(table.luck, table.seat, lows + high.bit_count())
    half = choice >= lows
    card = HALF * half + nth_bit(high if half else low, choice - lows * half)
    if card == WILD and not table.wild_barred:
        return DECLARED + below(table.luck, table.seat, 6 * 17)
    return card


def steady_bid(table: PackedTable) -> int:
    """The legal bid nearest to the tricks expected."""
    expected, barred = tricks_expected(table, table.seat), barred_bid(table)
    bid = nearest_bid(expected)
    if bid != barred:
        return bid
    goes_down = bid == table.size or (bid > 0 and expected <= 100 * bid + 10)
    return bid - 1 if goes_down else bid + 1


def nearest_bid(expected: int) -> int:
    """A trick is easier to lose than to find, so it leans low."""
    return (expected + 39) // 100


def tricks_expected(table: PackedTable, seat: int) -> int:
    """In hundredths of a trick."""
    return strength(table, seat, table.players - 1, 100) + 100 * copies_held(table, seat, WILD)


def strength(table: PackedTable, seat: int, rivals: int, plain_percent: int) -> int:
    """The tricks expected of the number cards, with plain ones counted at so many percent."""
    total = 0
    for half in range(2):
        cards = table.hands[2 * seat + half] & ~ACTION_BITS
        while cards:
            card = HALF * half + (cards & -cards).bit_length() - 1
            cards &= cards - 1
            share = 100 if card >> 4 == table.trump else plain_percent
            total += chance_past(table, card, rivals) * share
    return total // 100


def chance_past(table: PackedTable, card: int, opponents: int) -> int:
    """The percentage chance that none of so many opponents beats a number card."""
    return table.chances[32 * opponents + 16 * (card >> 4 == table.trump) + (card & 15)]


def steady_play(table: PackedTable) -> int:
    low, high = playable(table)
    if low.bit_count() + high.bit_count() == 1 and not high & ACTION_BITS:
        return HALF + high.bit_length() - 1 if high else low.bit_length() - 1
    return take_or_duck(table, low, high, trick_worth(table) > 0)


def take_or_duck(table: PackedTable, low: int, high: int, wanted: bool) -> int:
    """The best of these cards with which to take the trick if it is ``wanted``, or to lose it."""
    choice, most, colour, lowest = 0, -1, NO_COLOUR, 0
    for start, cards in ((0, low), (HALF, high)):
        while cards:
            card = start + (cards & -cards).bit_length() - 1
            cards &= cards - 1
            if card < WILD:
                if card >> 4 != colour:
                    colour, lowest = card >> 4, lowest_winner(table, card >> 4)
                appeal = number_appeal(table, card, wanted, card & 15 >= lowest)
            else:
                appeal = action_appeal(table, card, wanted)
            if appeal > most:
                choice, most = card, appeal
    return declare(table, wanted) if choice == WILD and not table.wild_barred else choice


def trick_worth(table: PackedTable) -> int:
    """Roughly the points to be gained by taking this trick."""
    bid = table.bids[table.seat]
    worth = table.trick_points
    worth += table.trick_bonus * table.bonus_points + table.trick_mad * table.mad_points
    needed = bid - table.tricks[table.seat]
    at_stake = (table.exact_points if bid else table.zero_bid_points) - table.miss_points
    if needed == 0:
        return worth - at_stake
    if 0 < needed <= table.tricks_left:
        return worth + at_stake * needed // table.tricks_left
    return worth


def declare(table: PackedTable, wanted: bool) -> int:
    """A Wild becomes the best card there is, or one that cannot win."""
    return DECLARED + 17 * wild_colour(table, wanted) + 16 * wanted


def wild_colour(table: PackedTable, wanted: bool) -> int:
    if wanted and table.trump != NO_TRUMP:
        return table.trump
    if wanted:
        return 0 if table.led == NO_COLOUR else table.led
    harmless = 0
    while harmless in (table.trump, table.led):
        harmless += 1
    return harmless


def number_appeal(table: PackedTable, card: int, wanted: bool, wins: bool) -> int:
    """To take a trick, win, as cheaply as is safe; if nothing wins, keep the good cards. To lose
    one, shed the most dangerous card that loses."""
    power = (card & 15) + 20 if card >> 4 == table.trump else card & 15
    if not wins:
        return 100 - power if wanted else 200 + power
    if table.played == table.players - 1:
        return 300 - power if wanted else power
    return 300 + power if wanted else 100 - power


def action_appeal(table: PackedTable, card: int, wanted: bool) -> int:
    if card == WILD:
        lowest = lowest_winner(table, wild_colour(table, wanted))
        if not table.wild_barred and 16 * wanted >= lowest:
            return 200 if wanted else 98
        return 0 if wanted else 140
    if card == MAD:
        return 150 if wanted else 205
    if card in (OUT, CHANGE) and table.trump != NO_TRUMP:
        if of_colour(table, table.seat, table.trump):
            return 80 if wanted else 215  # Our own trumps stop being a danger.
        return 140 if wanted else 150  # Only the others' trumps are spoilt.
    return 80 if wanted else 150
