"""The rules of bidding, play and scoring. They must match the engine move for move."""

from cardkit.rage.kernel.table import (
    BONUS,
    CHANGE,
    DECLARED,
    HALF,
    MAD,
    NO_COLOUR,
    NO_TRUMP,
    OUT,
    WILD,
    WILD_BIT,
    PackedTable,
    take_action_card,
    turn_trump,
)


def barred_bid(table: PackedTable) -> int:
    """The bid that the seat to act may not make; negative if there is none."""
    return table.size - table.bid_total if table.uneven_bids and table.bidders_left == 1 else -1


def make_bid(table: PackedTable, tricks: int) -> None:
    table.bids[table.seat] = tricks
    table.bid_total += tricks
    table.bidders_left -= 1
    table.seat = table.seat + 1 if table.seat + 1 < table.players else 0


def playable(table: PackedTable) -> tuple[int, int]:
    """The cards that the seat to act may honestly play, as the two halves of a hand."""
    low, high, led = table.hands[2 * table.seat], table.hands[2 * table.seat + 1], table.led
    low_led = low & 0xFFFF << 16 * led if led < 3 else 0
    high_led = high & 0xFFFF << 16 * (led - 3) if 3 <= led < NO_COLOUR else 0
    is_free = low_led | high_led == 0  # Multiplying by it is quicker than an unpredictable branch.
    low = low_led | low * is_free
    high = high_led | high * is_free | high & table.any_time
    if table.wild_barred and low | high & ~WILD_BIT:
        high &= ~WILD_BIT
    return low, high


def lowest_winner(table: PackedTable, colour: int) -> int:
    """The lowest number of a colour that would now be winning the trick; over 16 if none."""
    follows = colour == table.led or table.led == NO_COLOUR
    if colour != table.trump and (table.best[table.trump] or not follows):
        return 17
    best = table.best[colour] >> 8
    return best - 1 if best and table.later_wins_tie else best


def play(table: PackedTable, move: int) -> None:
    """Add a card to the trick, let it act, and settle the trick if it is the last."""
    seat = table.seat
    if move < WILD:
        half = move >= HALF
        table.hands[2 * seat + half] ^= 1 << (move - HALF * half)
        show(table, move >> 4, move & 15)
    else:
        take_action_card(table, seat, move if move < DECLARED else WILD)
        lay_action_card(table, move)
        act(table, move)
    table.played += 1
    table.seat = seat + 1 if seat + 1 < table.players else 0
    if table.played == table.players:
        take_trick(table)


def show(table: PackedTable, colour: int, number: int) -> None:
    """Every colour's best card is kept, as any colour may be trump by the end of the trick."""
    order = table.played if table.later_wins_tie else 15 - table.played
    rank, best = (number + 1) << 8 | order << 4 | table.seat, table.best[colour]
    table.best[colour] = rank if rank > best else best
    table.led = colour if table.led == NO_COLOUR else table.led


def lay_action_card(table: PackedTable, move: int) -> None:
    """What an action card adds to the trick itself."""
    table.trick_bonus += move == BONUS
    table.trick_mad += move == MAD
    if move >= DECLARED:
        show(table, (move - DECLARED) // 17, (move - DECLARED) % 17)
        table.wild_barred = table.one_wild_a_trick


def act(table: PackedTable, move: int) -> None:
    if move == OUT:
        table.trump, table.out = NO_TRUMP, 1
    elif move == CHANGE and (table.change_after_out or not table.out):
        turn_trump(table)


def take_trick(table: PackedTable) -> None:
    """The turn has come round to the leader, who leads again if no card has a colour."""
    trumped = table.best[table.trump]
    best = trumped if trumped else table.best[table.led]
    if best:
        table.seat = best & 15
    if best or table.leader_takes_colourless:
        table.tricks[table.seat] += 1
        table.bonus[table.seat] += table.trick_bonus
        table.mad[table.seat] += table.trick_mad
    for colour in range(NO_COLOUR):
        table.best[colour] = 0
    table.played = table.wild_barred = table.trick_bonus = table.trick_mad = 0
    table.led = NO_COLOUR
    table.tricks_left -= 1
    if table.out_lasts_trick and table.out and table.tricks_left:
        turn_trump(table)


def round_points(table: PackedTable, lookup: list[int], seat: int) -> int:
    points = lookup[table.page + table.bids[seat] * (table.size + 1) + table.tricks[seat]]
    return points + table.bonus[seat] * table.bonus_points + table.mad[seat] * table.mad_points


def standing(table: PackedTable, seat: int, total: int) -> int:
    """One number that ranks the players after the last round, with any tie-break."""
    bids_made = table.bids_made[seat] + (table.bids[seat] == table.tricks[seat])
    return total * (table.rounds + 1) + bids_made * table.bids_break_tie
