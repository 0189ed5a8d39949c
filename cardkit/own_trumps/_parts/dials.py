"""What the score explorer can move in Own Trumps.

The rules fix what a card is worth, so other values are only a "what if": no table plays by them.
"""

from dataclasses import replace

from cardkit.core.parts.dials import Dial, Dials, Settings
from cardkit.core.tally import Tally
from cardkit.core.words import counted
from cardkit.own_trumps import _scoring
from cardkit.own_trumps._cards import DECK, FEWEST_PLAYERS
from cardkit.own_trumps._rules import Rules

_LARGEST_HAND = len(DECK.cards) // FEWEST_PLAYERS + 1  # With a six handed over.


def counts(rules: Rules, settings: Settings) -> tuple[Dial, ...]:
    return (
        Dial(
            "taken", "Cards taken", 9, 0, len(DECK.cards), lambda n: f"{counted(n, 'card')} taken"
        ),
        Dial("left", "Cards left in hand", 4, 0, _LARGEST_HAND, "{} left in hand".format),
    )


def values(rules: Rules) -> tuple[Dial, ...]:
    return (
        Dial("taken_points", "Points for a card taken", 1, 0, 5),
        Dial("left_points", "Points for a card left", -1, -5, 0),
    )


def itemise(rules: Rules, settings: Settings) -> Tally:
    tally = _scoring.itemise(taken=settings["taken"], left=settings["left"])
    weights = settings["taken_points"], -settings["left_points"]
    pairs = zip(tally.items, weights, strict=True)
    return replace(tally, items=tuple(replace(i, points=i.points * by) for i, by in pairs))


PART = Dials(counts=counts, values=values, itemise=itemise)
