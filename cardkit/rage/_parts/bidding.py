"""A seat that is about to bid, with any hand."""

from cardkit.core.cards import Card, Cards
from cardkit.core.chance import Chance
from cardkit.core.errors import InputError
from cardkit.core.parts.bidding import Bidding
from cardkit.rage._cards import deck
from cardkit.rage._moves import Bid
from cardkit.rage._rules import Rules
from cardkit.rage._setup import position
from cardkit.rage._steady import steady
from cardkit.rage._view import View


def seated(rules: Rules, players: int, seat: int, hand: Cards, trump: Card) -> View:
    size, unseen = len(hand), Chance(0).shuffled(deck(rules).leftover([*hand, trump]))
    if size * (players - 1) > len(unseen):
        most = (len(unseen) + size) // players
        raise InputError(f"With {players} players a hand has at most {most} cards, not {size}.")
    hands = [tuple(unseen[other * size :][:size]) for other in range(players - 1)]
    game = position([*hands[:seat], hand, *hands[seat:]], trump, rules=rules)
    for earlier in range(seat):
        game = game.play(steady(game.view(earlier)))
    return game.view(seat)


PART = Bidding(
    tricks=lambda move: move.tricks if isinstance(move, Bid) else None,
    seated=seated,
)
