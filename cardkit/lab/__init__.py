"""Ask "what if", and get an answer with its 95% interval.

``simulate``, ``estimate``      play many games, and average anything about them
``compare``, ``disagreement``   what a house rule changes, and a position that shows it
``tournament``                  which bot is better
``bid_odds``, ``score_map``     what each bid is worth, and what a round can score
``load_rules``, ``save_rules``  rule sets as TOML files
``check``                       mark a coding exercise

``help()`` on a result lists what it holds, and ``cardkit.plots`` draws it.
"""

from cardkit.files.rule_sets import load_rules, save_rules
from cardkit.lab._bid_odds import bid_odds
from cardkit.lab._check import check
from cardkit.lab._compare import compare
from cardkit.lab._disagreement import disagreement
from cardkit.lab._engine import BotError
from cardkit.lab._estimate import Estimate, estimate
from cardkit.lab._score_map import score_map
from cardkit.lab._simulate import simulate
from cardkit.lab._tournament import tournament

__all__ = [
    "BotError",
    "Estimate",
    "bid_odds",
    "check",
    "compare",
    "disagreement",
    "estimate",
    "load_rules",
    "save_rules",
    "score_map",
    "simulate",
    "tournament",
]
