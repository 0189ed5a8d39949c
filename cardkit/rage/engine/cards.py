"""Rage's deck, and turning a trump from the stock."""

from functools import lru_cache
from typing import NamedTuple

from cardkit.core.cards import Card, Cards, Colour, Deck
from cardkit.rage.engine.rules import CLASSIC, Rules

HIGHEST = 15
HIGHEST_WILD = 16

NUMBER_CARDS = tuple(Card(colour, number) for colour in Colour for number in range(HIGHEST + 1))
ACTION_CARDS = tuple(Card(None, action=a) for a in ("wild", "change", "out", "bonus", "mad"))
WILD, CHANGE, OUT, BONUS, MAD = ACTION_CARDS

EVERY_KIND = Deck(NUMBER_CARDS + ACTION_CARDS)
DECLARATIONS = Deck(Card(colour, number) for colour in Colour for number in range(HIGHEST_WILD + 1))


def copies(card: Card, rules: Rules) -> int:
    return 1 if card.colour else int(getattr(rules, f"{card.action}_cards"))


@lru_cache(maxsize=64)
def deck(rules: Rules = CLASSIC) -> Deck:
    """The whole deck, in the order from which every shuffle starts."""
    return Deck(card for card in EVERY_KIND.cards for _ in range(copies(card, rules)))


def most_each(rules: Rules, players: int) -> int:
    """The biggest hand that leaves a card to turn up."""
    return (len(deck(rules).cards) - 1) // players


def hand_sizes(rules: Rules, players: int) -> tuple[int, ...]:
    """The cards each player gets in each round.

    >>> hand_sizes(Rules(), 11)
    (9, 9, 8, 7, 6, 5, 4, 3, 2, 1)
    """
    most = most_each(rules, players)
    return tuple(min(size, most) for size in rules.hand_sizes)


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
