"""Public names that a package imports only when they are first used."""

import importlib
from collections.abc import Mapping
from typing import Any

from cardkit.core.errors import unknown


def export(package: str, homes: Mapping[str, str], name: str) -> Any:
    """The body of a package's ``__getattr__``. ``homes`` gives the module of each name."""
    if name not in homes:
        raise AttributeError(str(unknown(f"name in {package} called", name, homes)), name=name)
    return getattr(importlib.import_module(homes[name], package), name)
