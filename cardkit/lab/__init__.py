"""Ask "what if", and get an answer with its interval."""

from cardkit.files.rule_sets import load_rules, save_rules
from cardkit.lab._engine import BotError
from cardkit.lab._estimate import Estimate, estimate

__all__ = ["BotError", "Estimate", "estimate", "load_rules", "save_rules"]
