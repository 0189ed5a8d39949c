"""Ask "what if", and get an answer with its 95% interval.

``simulate``, ``estimate``      play many games, and average anything about them
``compare``, ``disagreement``   what a house rule changes, and a position that shows it
``sweep``                       which of many rule sets rewards skill, and which are gamed
``tournament``                  which bot is better
``bid_odds``, ``score_map``     what each bid is worth, and what a round can score
``solve``                       what a seat can be sure of, exactly, with every card known
``win_chances``                 who can still win, from any totals
``rows``                        games as flat dicts, for pandas
``load_rules``, ``save_rules``  rule sets as TOML files
``check``                       mark a coding exercise

``help()`` on a result lists what it holds, and ``cardkit.plots`` draws it.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach(
    "cardkit",
    submod_attrs={
        "core.estimate": ["Estimate"],
        "files.rule_sets": ["load_rules", "save_rules"],
        "lab.bids": ["bid_odds"],
        "lab.comparison": ["compare"],
        "lab.data_rows": ["rows"],
        "lab.disagreements": ["disagreement"],
        "lab.estimates": ["estimate"],
        "lab.endings": ["win_chances"],
        "lab.exercises": ["check"],
        "lab.sittings": ["BotError"],
        "lab.score_maps": ["score_map"],
        "lab.simulation": ["simulate"],
        "lab.solving": ["solve"],
        "lab.sweeps": ["sweep"],
        "lab.tournaments": ["tournament"],
    },
)
