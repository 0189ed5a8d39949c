"""Rage's options and presets."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError
from cardkit.core.options import RuleSet, formula_option, in_round, option
from cardkit.core.players import DEFAULT_NAMES
from cardkit.core.words import counted
from cardkit.draw.pictures import PicturedRules
from cardkit.rage.engine.formulas import LANGUAGE, check_formula, formula_points

_SEATS = len(DEFAULT_NAMES)
_CARDS = 12
_POINTS = 1000
_NUMBER_CARDS = 96


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules(PicturedRules, RuleSet):
    """A rule set for Rage. The defaults are ``classic``. Penalties are negative.

    >>> Rules(miss_points=0, mad_points=-10)
    Rules(mad_points=-10, miss_points=0)
    >>> Rules.preset("fundex").max_players
    8

    ``scoring`` is a formula for the points of the bid and the tricks. It may use ``bid``,
    ``tricks``, ``made``, ``off``, ``cards``, ``players``, ``round`` and ``rounds``.

    >>> Rules(scoring="10 + bid if made else -off")
    Rules(scoring='10 + bid if made else -off')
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
    wilds_any_time: bool = option(False, "Wilds at any time", "rage.action-follow")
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
    scoring: str = formula_option(
        "rage.score-formula",
        LANGUAGE,
        ("trick_points", "exact_points", "zero_bid_points", "miss_points", "sweep_doubles"),
    )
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
        if self.scoring:
            check_formula(self.scoring, self._deals(), len(self.hand_sizes))
            if "round" in self.scoring.lower():  # Any deal may be a position: round 1 of 1.
                check_formula(self.scoring, frozenset((c, n, 1) for c, n, _ in self._deals()), 1)

    def _deals(self) -> frozenset[tuple[int, int, int]]:
        """The cards, the players and the number of each round that these rules can deal."""
        actions = (
            self.wild_cards,
            self.change_cards,
            self.out_cards,
            self.bonus_cards,
            self.mad_cards,
        )
        to_deal = _NUMBER_CARDS + sum(actions) - 1
        counts = range(self.min_players, self.max_players + 1)
        sizes = enumerate(self.hand_sizes, 1)
        return frozenset((min(size, to_deal // n), n, at) for at, size in sizes for n in counts)

    def _bid_points(self, bid: int, tricks: int, cards: int | None, players: int | None) -> int:
        """The points for the bid and the tricks together, without Bonus, Mad and challenges."""
        if self.scoring:
            return formula_points(self.scoring, bid, tricks, cards, players)
        swept = self.sweep_doubles and tricks == cards and tricks >= 2
        made = self.exact_points if bid else self.zero_bid_points
        for_tricks = tricks * self.trick_points * (2 if swept else 1)
        return for_tricks + (made if bid == tricks else self.miss_points)

    def _worked_scores(self) -> tuple[tuple[str, int], ...]:
        usual = describe(self).nearest_player_count(self)
        cards, _, number = max(deal for deal in self._deals() if deal[1] == usual)
        uses, rules = LANGUAGE.uses(self.scoring), in_round(self, number, len(self.hand_sizes))
        table = f", of {counted(cards, 'card')}" if "cards" in uses else ""
        table += f", {usual} players" if "players" in uses else ""
        table += f", in round {number}" if "round" in uses else ""
        cases = ((2, 2), (2, 4), (2, 1), (0, 0)) if cards > 3 else ((1, 1), (0, 1), (1, 0), (0, 0))
        return tuple(
            (f"Bid {bid}, took {tricks}{table}", rules._bid_points(bid, tricks, cards, usual))
            for bid, tricks in cases
        )


CLASSIC = Rules()
