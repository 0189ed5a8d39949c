"""Own Trumps: beat the stack, trump it with a colour that is yours alone, or give it away."""

from cardkit.own_trumps import descriptor  # noqa: F401  (importing it registers the game)
from cardkit.own_trumps.engine.rulebook import rulebook
from cardkit.own_trumps.engine.rules import Rules
from cardkit.own_trumps.engine.scoring import itemise, score
from cardkit.own_trumps.engine.start import new_game, position

__all__ = ["Rules", "itemise", "new_game", "position", "rulebook", "score"]


def __dir__() -> list[str]:
    return __all__
