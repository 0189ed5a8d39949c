"""Computer players and the coach. Any function from a view to a move is a bot.

``make`` gives our bots, ``hint`` gives advice, and ``try_habits`` measures a piece of it.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
