"""Rage's options and presets."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from cardkit.core.errors import InputError
from cardkit.core.options import RuleSet, option
from cardkit.core.players import DEFAULT_NAMES
from cardkit.draw.pictures import PicturedRules

_SEATS = len(DEFAULT_NAMES)
_CARDS = 12
_POINTS = 1000


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules(PicturedRules, RuleSet):
    """A rule set for Rage. The defaults are ``classic``. Penalties are negative.

    >>> Rules(miss_points=0, mad_points=-10)
    Rules(mad_points=-10, miss_points=0)
    >>> Rules.preset("fundex").max_players
    8
    """

    _PRESETS: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "classic": {},
        "fundex": {
            "max_players": 8,
            "change_cards": 4,
            "out_cards": 4,
            "zero_bid_points": 5,
            "miss_points": 0,
            "tie_break": "most_exact_bids",
        },
        "amigo": {
            "min_players": 3,
            "max_players": 8,
            "change_cards": 4,
            "out_cards": 4,
            "bonus_cards": 3,
            "mad_cards": 3,
            "out_lasts": "trick",
            "second_wild": "allowed",
            "wild_tie": "last",
            "colourless_trick": "leader",
        },
    }

    min_players: int = option(2, "Fewest players", "rage.players", low=2, high=_SEATS)
    max_players: int = option(11, "Most players", "rage.players", low=2, high=_SEATS)
    wild_cards: int = option(2, "Wild cards", "rage.deck", high=_CARDS)
    change_cards: int = option(3, "Change cards", "rage.deck", high=_CARDS)
    out_cards: int = option(3, "Out cards", "rage.deck", high=_CARDS)
    bonus_cards: int = option(2, "Bonus cards", "rage.deck", high=_CARDS)
    mad_cards: int = option(2, "Mad cards", "rage.deck", high=_CARDS)
    hand_sizes: tuple[int, ...] = option(
        (10, 9, 8, 7, 6, 5, 4, 3, 2, 1), "Cards in each round", "rage.rounds", low=1, high=100
    )
    bids: str = option("open", "Bids", "rage.bid", choices=("open", "hidden", "uneven"))
    actions_any_time: bool = option(False, "Action cards at any time", "rage.action-follow")
    wild_tie: str = option(
        "first", "Higher of two alike", "rage.wild-tie", choices=("first", "last")
    )
    second_wild: str = option(
        "forbidden", "Second Wild in a trick", "rage.second-wild", choices=("forbidden", "allowed")
    )
    out_lasts: str = option("round", "Out lasts for the", "rage.out", choices=("round", "trick"))
    change_after_out: bool = option(False, "Change works after Out", "rage.change-after-out")
    colourless_trick: str = option(
        "nobody", "Colourless trick goes to", "rage.colourless", choices=("nobody", "leader")
    )
    bonus_points: int = option(5, "Points for a Bonus", "rage.bonus", high=_POINTS)
    mad_points: int = option(-5, "Points for a Mad", "rage.mad", low=-_POINTS)
    trick_points: int = option(1, "Points for a trick", "rage.score-exact", high=_POINTS)
    exact_points: int = option(10, "Points for a made bid", "rage.score-exact", high=_POINTS)
    zero_bid_points: int = option(10, "Points for a made 0", "rage.score-exact", high=_POINTS)
    miss_points: int = option(-5, "Points for a missed bid", "rage.score-miss", low=-_POINTS)
    sweep_doubles: bool = option(False, "A sweep doubles trick points", "rage.sweep")
    challenge_points: int = option(
        -10, "Points for a lost challenge", "rage.challenge", low=-_POINTS
    )
    tie_break: str = option("shared", "A tie", "rage.tie", choices=("shared", "most_exact_bids"))

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.min_players > self.max_players:
            raise InputError(
                f"min_players ({self.min_players}) is more than max_players ({self.max_players})."
            )


CLASSIC = Rules()
