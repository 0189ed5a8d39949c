"""Panels for the labs. Each asks for a guess, then answers with plots and says what they show.

Pass ``guess=False`` to go straight to the answer.
"""

from cardkit.widgets.labs._house_rules import HouseRules
from cardkit.widgets.labs._one_card import BreakEven, OneCardRound
from cardkit.widgets.labs._patterns import FirstSeat, TrumpWorth
from cardkit.widgets.labs._score_explorer import ScoreExplorer
from cardkit.widgets.labs._what_to_bid import WhatToBid

__all__ = [
    "BreakEven",
    "FirstSeat",
    "HouseRules",
    "OneCardRound",
    "ScoreExplorer",
    "TrumpWorth",
    "WhatToBid",
]
