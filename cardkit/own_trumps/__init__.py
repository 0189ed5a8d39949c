"""Own Trumps: beat the stack, trump it with a colour that is yours alone, or give it away."""

from cardkit.own_trumps.descriptor import deck  # Importing it also registers the game.
from cardkit.own_trumps.engine.rulebook import rulebook
from cardkit.own_trumps.engine.rules import Rules
from cardkit.own_trumps.engine.scoring import itemise, score
from cardkit.own_trumps.engine.start import new_game, position

__all__ = ["Rules", "deck", "itemise", "new_game", "position", "rulebook", "score"]


def __dir__() -> list[str]:
    return __all__
