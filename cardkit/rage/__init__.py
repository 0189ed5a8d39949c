"""Rage: bid how many tricks you will take, then take exactly that many."""

from cardkit.rage.descriptor import deck  # Importing it also registers the game.
from cardkit.rage.engine.rulebook import rulebook
from cardkit.rage.engine.rules import Rules
from cardkit.rage.engine.scoring import itemise, score
from cardkit.rage.engine.start import new_game, position

__all__ = ["Rules", "deck", "itemise", "new_game", "position", "rulebook", "score"]


def __dir__() -> list[str]:
    return __all__
