"""A few whole numbers for each finished game, from which every measure of a rule set is made.

This is written as a kernel is (see ``cardkit.bots.kernel``), so that the same code runs on the
site and is compiled elsewhere. ``games`` is what ``Kernel.play`` gives with its details.
"""

WINNERS, POINTS, GAP, LEAD_CHANGES, COMEBACK, OWN, MADE, UNLIKE, BIDS = range(9)
"""A game's figures. ``WINNERS`` has a bit for each seat, ``OWN`` adds up the column of the game's
``Measure``, and ``UNLIKE`` counts the pairs of bids in a round that differ. From ``BIDS`` on come
the counts of each of ``BID_GROUPS``."""

BID_GROUPS = ("0", "1", "2", "3", "4+")
_LAST_GROUP = len(BID_GROUPS) - 1
FIGURES = BIDS + len(BID_GROUPS)


def work_out(
    games: list[int],
    rounds: int,
    columns: int,
    own: int,
    bid: int,
    tricks: int,
    totals: list[int],
    results: list[int],
) -> None:
    """``own``, ``bid`` and ``tricks`` are places among the ``columns``, or 0 for none: points come
    first. ``totals`` is room for a number for each player."""
    players = len(totals)
    width = players * (2 + rounds * columns)
    for game in range(len(games) // width):
        start, out = game * width, game * FIGURES
        for seat in range(players):
            results[out + WINNERS] |= games[start + players + seat] << seat
            totals[seat] = 0
        leader = 0
        for number in range(rounds):
            at = start + players * (2 + number * columns)
            for seat in range(players):
                totals[seat] += games[at + seat * columns]
                results[out + OWN] += games[at + seat * columns + own]
            if bid:
                count_bids(games, at + bid, at + tricks, columns, players, results, out)
            ahead = in_front(totals)
            if not ahead & ahead - 1:  # Drawing level does not take the lead.
                results[out + LEAD_CHANGES] += 0 != leader != ahead
                leader = ahead
            if number + 1 == rounds // 2:
                results[out + COMEBACK] = not ahead & results[out + WINNERS]
        least = most = totals[0]
        for total in totals:
            least, most = min(least, total), max(most, total)
            results[out + POINTS] += total
        results[out + GAP] = most - least


def in_front(totals: list[int]) -> int:
    """A bit for each seat that has the highest total."""
    best, seats = totals[0], 0
    for seat in range(len(totals)):
        if totals[seat] > best:
            best, seats = totals[seat], 0
        seats |= (totals[seat] == best) << seat
    return seats


def count_bids(
    games: list[int], bids: int, tricks: int, step: int, players: int, results: list[int], out: int
) -> None:
    """One round, whose first bid is ``games[bids]``. Each seat's is ``step`` further on."""
    for seat in range(players):
        bid = games[bids + seat * step]
        results[out + MADE] += bid == games[tricks + seat * step]
        results[out + BIDS + min(bid, _LAST_GROUP)] += 1
        for other in range(seat):
            results[out + UNLIKE] += bid != games[bids + other * step]
