"""The part of a game that names what else to watch when two of its rule sets are compared."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Measure:
    """``of`` takes a simulation's ``rounds`` and gives an array of games x rounds x seats.
    An array of True and False is reported as a share."""

    label: str
    of: Callable[[Mapping[str, Any]], Any]
