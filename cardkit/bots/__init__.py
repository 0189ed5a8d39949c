"""Computer players and the coach. Any function from a view to a move is a bot.

``make`` gives our bots, ``hint`` gives advice, and ``try_habits`` measures a piece of it.
"""

from typing import TYPE_CHECKING

from cardkit.bots._bot import make
from cardkit.core.exports import export as _export

if TYPE_CHECKING:
    from cardkit.bots._habits import try_habits
    from cardkit.bots._hint import hint

__all__ = ["hint", "make", "try_habits"]

_HOMES = {"hint": "._hint", "try_habits": "._habits"}


def __getattr__(name: str) -> object:
    return _export(__name__, _HOMES, name)


def __dir__() -> list[str]:
    return __all__
