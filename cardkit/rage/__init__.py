"""Rage: bid how many tricks you will take, then take exactly that many."""

from cardkit.rage import _descriptor  # noqa: F401  (importing it registers the game)
from cardkit.rage._rulebook import rulebook
from cardkit.rage._rules import Rules
from cardkit.rage._scoring import itemise, score
from cardkit.rage._setup import new_game, position

__all__ = ["Rules", "itemise", "new_game", "position", "rulebook", "score"]
