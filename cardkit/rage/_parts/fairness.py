"""Four ways to play Rage, for testing a way of scoring it."""

from collections.abc import Callable

from cardkit.core.chance import Chance
from cardkit.core.game import Move
from cardkit.core.parts.classwork import Character, Fairness
from cardkit.rage._descriptor import RAGE
from cardkit.rage._steady import steady
from cardkit.rage._view import View


def _always(bid: int) -> Callable[[View, Chance], Move]:
    """Make the lowest (0) or highest (-1) bid that is allowed, and then play for it."""
    return lambda view, _: view.legal_moves()[bid] if view.is_bidding else steady(view)


PART = Fairness(
    characters=(
        Character("Careful", "looks at the cards, bids and plays for it", lambda v, _: steady(v)),
        Character("Zero", "always bids 0, and tries to lose every trick", _always(0)),
        Character("Greedy", "always bids every trick, and tries to take them", _always(-1)),
        Character("Lucky", "bids and plays at random", RAGE.random),
    ),
    # Four rounds, so that each of the four leads once.
    short={"hand_sizes": (4, 3, 2, 1), "bonus_cards": 0, "mad_cards": 0},
    levers=("trick_points", "exact_points", "zero_bid_points", "miss_points"),
    example={"zero_bid_points": 2},
)
