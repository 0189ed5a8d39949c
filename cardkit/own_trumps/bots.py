"""The ``steady`` bot: keep a stack alive as cheaply as possible, and save trumps for big ones.

It uses whole numbers only and takes the first of equal moves, so that the kernel can make the
very same moves.
"""

from cardkit.core.cards import Card
from cardkit.core.game import DEAL, Move
from cardkit.own_trumps.engine.cards import LOWEST
from cardkit.own_trumps.engine.legality import legal_plays
from cardkit.own_trumps.engine.moves import Play
from cardkit.own_trumps.engine.view import View

# Rough costs, in tenths of a point.
STACK_GIVEN = 20
STACK_CARD = 10
TRUMP_SPENT = 60
RANK_SPENT = 4
TRUMP_DRAWN = 10


def steady(view: View) -> Move:
    """The cheapest way to play. It passes only when it must."""
    if view.round_is_over:
        return DEAL
    plays = legal_plays(view._table, view.hand)
    with_cards = (play for play in plays if play.cards)
    return min(with_cards, key=lambda play: _cost(view, play), default=plays[0])


def _cost(view: View, play: Play) -> int:
    cost = sum(_worth(view, card) for card in play.cards)
    if len(play.cards) == 2 and play.cards[0].colour is not view.trump:
        cost += STACK_GIVEN + STACK_CARD * len(view.stack)
    if play.cards[-1].colour is view.trumps[view._table.setting.left_of(view.seat)]:
        cost -= TRUMP_DRAWN  # To keep the stack, the next player has to spend a trump.
    return cost


def _worth(view: View, card: Card) -> int:
    return RANK_SPENT * (card.number - LOWEST) + (TRUMP_SPENT if card.colour is view.trump else 0)
