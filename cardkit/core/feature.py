"""``Feature``: the base of each contract between a feature and the games that offer it."""

from abc import ABC
from typing import ClassVar, Generic, TypeVar

from cardkit.core.game import Game, View
from cardkit.core.options import RuleSet

R = TypeVar("R", bound=RuleSet)
G = TypeVar("G", bound=Game)
V = TypeVar("V", bound=View)


class Feature(ABC, Generic[R, G, V]):
    """What a feature needs from a game, over that game's own rule set, state and view.

    A feature's folder holds its contract, a direct subclass of this. A game that offers the
    feature subclasses the contract in its own folder, and ``Descriptor.feature`` finds it there.
    """

    module: ClassVar[str]
    """The module in a game's folder that fills in this contract."""

    missing: ClassVar[str]
    """What a user is told when their game does not offer it. ``{game}`` is the game's title."""
