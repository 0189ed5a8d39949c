"""Panels for the labs. Each asks for a guess, then answers with charts and says what they show.

Pass ``guess=False`` to go straight to the answer.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach(
    "cardkit",
    submod_attrs={
        "explore.house_rules.widget": ["HouseRules"],
        "explore.one_card": ["BreakEven", "OneCardRound"],
        "explore.seats_and_trumps": ["FirstSeat", "TrumpWorth"],
        "explore.score_explorer": ["ScoreExplorer"],
        "explore.what_to_bid": ["WhatToBid"],
    },
)
