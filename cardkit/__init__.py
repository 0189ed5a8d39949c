"""Learn the card games Rage and Own Trumps, one rule at a time.

>>> from cardkit import rage
>>> game = rage.position(hands=["B9 G2", "B4 R15"], trump="R3", bids=[1, 1]).play("B9")
>>> print(game.why_not("R15"))
Blue was led and you hold blue 4, so you must play blue. Even a trump has to wait.
"""

import lazy_loader as _lazy_loader

__getattr__, __dir__, _ = _lazy_loader.attach_stub(__name__, __file__)

# Fewer than the stub names, so that ``from cardkit import *`` loads nothing heavy.
__all__ = ["IllegalMove", "InputError", "bots", "load", "own_trumps", "rage", "save"]  # noqa: F822
