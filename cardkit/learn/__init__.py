"""The goals that a ``Puzzle`` can set. Only these names are public; the modules are not."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
