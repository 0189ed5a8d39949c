"""How a position of Rage is set before the exact search."""

from collections.abc import Hashable
from dataclasses import replace
from functools import lru_cache
from math import log

from cardkit.bots.solver import OutOfReach, Records, Solver
from cardkit.core.game import Move
from cardkit.core.tabletop import Hands, put
from cardkit.core.trail import Trail
from cardkit.rage.engine.cards import CHANGE, HIGHEST_WILD, WILD
from cardkit.rage.engine.game import Game, Hidden, Script
from cardkit.rage.engine.rules import Rules
from cardkit.rage.engine.view import View
from cardkit.rage.kernel.lookup import page
from cardkit.rage.kernel.sampler import lay_out
from cardkit.rage.kernel.search import (
    MOST_SLOTS,
    UPSETTING,
    Aim,
    declarations,
    harmless_colour,
    possible_trumps,
    search,
)
from cardkit.rage.kernel.table import CARD_NUMBERS, DECLARED, NO_COLOUR, PackedTable, decode, give


def _for_the_bid(records: Records) -> Records:
    table, aim, _ = records
    table.bonus_points = table.mad_points = aim.penalties = 0
    counts = range(table.size + 1)
    return table, aim, [int(bid == tricks) for bid in counts for tricks in counts]


class RageSolver(Solver[Rules, Game, View]):
    search = staticmethod(search)
    for_the_bid = staticmethod(_for_the_bid)

    def pack(self, game: Game, seat: int, root: Game) -> Records:
        penalties = game._table.now.challenges_lost[seat] * game.rules.challenge_points
        aim = replace(_aim(root.hands), seat=seat, penalties=penalties)
        lookup = page(game._round_rules, game.cards_dealt, len(game.names), with_bids=False)
        return _table(game, seat), aim, lookup

    def reach(self, game: Game, work: int) -> int:
        """Measured on dealt rounds, which vary a hundredfold. Forced cards cost little."""
        players = len(game.names)
        cards = 11.5 + 1.5 * players + log(work / 2000, 1.5) - 2 * game.is_bidding
        return min(max(players, int(cards)), MOST_SLOTS)

    def known(self, view: View) -> Game | None:
        """Every card is known when one other seat holds all that are unseen. The round's last card
        needs no other, unless it is a Change. The others' bids make no difference."""
        held, unseen = view.cards_held, tuple(view.unseen)
        is_last = sum(held) == 1 and CHANGE not in view.hand
        others = [count for seat, count in enumerate(held) if count and seat != view.seat]
        if not is_last and others != [len(unseen)]:
            return None
        hands = put(tuple(unseen if count else () for count in held), view.seat, view.hand)
        bids = view.bids if view.is_bidding else tuple(bid or 0 for bid in view.bids)
        hidden = Hidden(Script(()), view._table.now.trump.seen, bids, ())
        return Game(hands, view._table, hidden, Trail())

    def kinds(self, game: Game) -> dict[Move, Hashable]:
        if game.is_bidding or WILD not in game.hands[game.actor]:
            return {}
        table, kinds = _table(game, game.actor), dict[Move, Hashable]()
        trumps = possible_trumps(table)
        for colour in range(NO_COLOUR):
            worth_trying = declarations(table, colour, trumps)
            for number in range(HIGHEST_WILD + 1):
                up_to_it = worth_trying & (2 << number) - 1
                kind = (colour, up_to_it) if up_to_it else (harmless_colour(table, trumps), 1)
                kinds[decode(DECLARED + 17 * colour + number)] = kind
        return kinds


def _table(game: Game, seat: int) -> PackedTable:
    """Bids that are still to come are skipped, as nobody else's bid changes this seat's points."""
    table = lay_out(game.view(seat))
    table.seat = (table.seat + table.bidders_left) % table.players
    for other, hand in enumerate(game.hands):
        for card in hand if other != seat else ():
            give(table, other, CARD_NUMBERS[card])
    table.deck[: len(game.stock)] = map(CARD_NUMBERS.__getitem__, game.stock)
    table.shuffled = table.face_down = len(game.stock)
    table.buried_end = 0
    return table


@lru_cache(maxsize=1)
def _aim(hands: Hands) -> Aim:
    held = sorted((CARD_NUMBERS[card], seat) for seat, hand in enumerate(hands) for card in hand)
    if len(held) > MOST_SLOTS:
        raise OutOfReach
    upsets = sum(1 << slot for slot, (card, _) in enumerate(held) if card in UPSETTING)
    numbered = sum(card.colour is not None for hand in hands for card in hand)
    aim = Aim(0, 0, len(held), numbered, upsets)
    for slot, (card, owner) in enumerate(held):
        aim.cards[slot], aim.owners[slot] = card, owner
        aim.copies[slot] = held[:slot].count((card, owner))
        kin = (n for n, (other, its) in enumerate(held) if (other >> 4, its) == (card >> 4, owner))
        aim.kin[slot] = sum(1 << n for n in kin)
    return aim
