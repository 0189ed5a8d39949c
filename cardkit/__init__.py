"""Learn the card games Rage and Own Trumps, one rule at a time.

>>> from cardkit import rage
>>> game = rage.position(hands=["B9 G2", "B4 R15"], trump="R3", bids=[1, 1]).play("B9")
>>> print(game.why_not("R15"))
Blue was led and you hold blue 4, so you must play blue. Even a trump has to wait.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from cardkit.core.errors import IllegalMove, InputError
from cardkit.core.exports import export as _export

if TYPE_CHECKING:
    from cardkit import bots, own_trumps, rage
    from cardkit.files.saved import load, save

__all__ = ["IllegalMove", "InputError", "bots", "load", "own_trumps", "rage", "save"]

_PACKAGES = ("bots", "lab", "learn", "own_trumps", "plots", "rage", "widgets")
_HOMES = {"load": ".files.saved", "save": ".files.saved"}


def __getattr__(name: str) -> object:
    if name in _PACKAGES:
        return _import_module(f".{name}", __name__)
    return _export(__name__, _HOMES, name)


def __dir__() -> list[str]:
    return sorted({*__all__, *_PACKAGES})
