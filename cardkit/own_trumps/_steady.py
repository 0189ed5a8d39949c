"""The ``steady`` bot: keep a stack alive as cheaply as possible, and save trumps for big ones.

It uses whole numbers only and takes the first of equal moves, so that the kernel can make the
very same moves.
"""

from cardkit.core.cards import Card
from cardkit.core.game import DEAL, Move
from cardkit.own_trumps._cards import LOWEST
from cardkit.own_trumps._legality import legal_plays
from cardkit.own_trumps._moves import Play
from cardkit.own_trumps._view import View

# Rough worths, in tenths of a point.
STACK_CARD = 10
CARD_SHED = -20
TRUMP_SPENT = 60
RANK_SPENT = 1
RANK_ON_TOP = 2
UNDER_THEIR_TRUMP = 0


def steady(view: View) -> Move:
    if view.round_is_over:
        return DEAL
    plays = legal_plays(view._table, view.hand)
    return max(
        (play for play in plays if play.cards), key=lambda p: _appeal(view, p), default=plays[0]
    )


def _appeal(view: View, play: Play) -> int:
    first, top = play.cards[0], play.cards[-1]
    gives_stack_away = len(play.cards) == 2 and first.colour is not view.trump
    appeal = -STACK_CARD * len(view.stack) if gives_stack_away else 0
    appeal += RANK_ON_TOP * (top.number - LOWEST)
    if top.colour is view.trumps[(view.seat + 1) % len(view.names)]:
        appeal += UNDER_THEIR_TRUMP
    return appeal - sum(_cost(view, card) for card in play.cards)


def _cost(view: View, card: Card) -> int:
    cost = RANK_SPENT * (card.number - LOWEST) - CARD_SHED
    return cost + (TRUMP_SPENT if card.colour is view.trump else 0)
