"""The stock, and turning a trump from it."""

from typing import NamedTuple

from cardkit.core.cards import Card, Cards


class Turned(NamedTuple):
    """The new trump card, if any; the action cards that came first; the stock afterwards."""

    card: Card | None
    skipped: Cards
    stock: Cards


def turn(stock: Cards) -> Turned:
    """Turn cards from the top until one has a colour. The others go to the bottom."""
    for place, card in enumerate(stock):
        if card.colour:
            return Turned(card, stock[:place], stock[place + 1 :] + stock[:place])
    return Turned(None, stock, stock)
