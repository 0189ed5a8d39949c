"""Own Trumps: beat the stack, trump it with a colour that is yours alone, or give it away."""

from cardkit.own_trumps import _descriptor  # noqa: F401  (importing it registers the game)
from cardkit.own_trumps._rulebook import rulebook
from cardkit.own_trumps._rules import Rules
from cardkit.own_trumps._scoring import itemise, score
from cardkit.own_trumps._setup import new_game, position

__all__ = ["Rules", "itemise", "new_game", "position", "rulebook", "score"]
