"""How a position of Own Trumps is set before the exact search."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from math import log

from cardkit.bots.solver import Records, Solver
from cardkit.core.trail import Trail
from cardkit.own_trumps.engine.game import Game, Script
from cardkit.own_trumps.engine.rules import Rules
from cardkit.own_trumps.engine.view import View
from cardkit.own_trumps.kernel.lookup import page
from cardkit.own_trumps.kernel.sampler import lay_out, mask, only_deal
from cardkit.own_trumps.kernel.search import Aim, close_gap, search, settle_top
from cardkit.own_trumps.kernel.table import CARD_NUMBERS, DECK_SIZE


class OwnTrumpsSolver(Solver[Rules, Game, View]):
    search = staticmethod(search)

    def pack(self, game: Game, seat: int, root: Game) -> Records:
        table, players = lay_out(game.view(game.actor)), len(game.names)
        table.hands[:players] = map(mask, game.hands)
        held = sum(table.hands)
        for card in CARD_NUMBERS.values():
            if not held >> card & 1:
                close_gap(table, card)
        if table.top:
            settle_top(table)
        scoring = game._round_rules.scoring
        return table, replace(_aim(scoring, players), seat=seat), page(scoring, players)

    def reach(self, game: Game, work: int) -> int:
        """Measured on endings of ``shrewd``'s games: each card takes 1.82 times the work."""
        players = len(game.names)
        cards = 18 + log(work / 2700, 1.82) - (players + 1) * game.rules.free_pass
        return max(players, int(cards) - (not _aim(game._round_rules.scoring, players).is_even))

    def known(self, view: View) -> Game | None:
        hands = only_deal(view)
        return Game(hands, view._table, Trail(), Script(())) if hands else None

    def horizon(self, game: Game) -> Callable[[int, Records], Records] | None:
        """The guess is that of two players who both want to take cards."""
        wants_cards = lay_out(game.view(0)).per_taken > 0
        return _with_horizon if wants_cards and len(game.names) == 2 else None


def _with_horizon(cards: int, records: Records) -> Records:
    records[1].horizon = cards
    return records


@lru_cache(maxsize=64)
def _aim(scoring: str, players: int) -> Aim:
    points, row, rivals = page(scoring, players), DECK_SIZE + 1, players - 1
    per_taken, per_left = points[row] - points[0], points[1] - points[0]
    is_even = all(
        points[taken * row + left] == points[0] + taken * per_taken + left * per_left
        for taken in range(row)
        for left in range(row - taken)
    )
    stacked = rivals * per_taken, -per_taken
    own, other = (*stacked, rivals * per_left), (*stacked, -per_left)
    extremes = (pick(ends) for ends in (stacked, own, other) for pick in (max, min))
    return Aim(0, is_even, per_taken, *extremes)
