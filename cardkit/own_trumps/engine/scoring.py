"""The points for one player's round."""

from cardkit.core.errors import whole_number
from cardkit.core.tally import Item, Tally
from cardkit.core.words import counted
from cardkit.own_trumps.engine.cards import DECK


def score(*, taken: int, left: int) -> int:
    """One player's points for a round, from the cards taken and the cards left in hand.

    >>> score(taken=4, left=2)
    2
    """
    return itemise(taken=taken, left=left).total


def itemise(*, taken: int, left: int) -> Tally:
    """The same sum as ``score``, line by line."""
    taken = whole_number("taken", taken, 0, len(DECK.cards))
    left = whole_number(f"With {taken} taken, left", left, 0, len(DECK.cards) - taken)
    return Tally(
        f"took {taken}, {left} left",
        (
            Item(f"{counted(taken, 'card')} taken", taken, "own.score"),
            Item(f"{counted(left, 'card')} left", -left, "own.score"),
        ),
    )
