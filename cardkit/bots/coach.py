"""What a game tells the coach about itself: its ``coach`` part. Its kernel gives the figures."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from cardkit.core.cards import Cards
from cardkit.core.feature import Feature
from cardkit.core.game import Game
from cardkit.core.options import RuleSet


@dataclass(frozen=True, kw_only=True)
class Coach(Feature[Any, Any, Any]):
    """
    ``why(view, move)``
        One sentence for a legal move, made of facts that the seat can check.
    ``when(view)``
        The moment within its round, such as "trick 3".
    ``cards(move)``
        The cards that a move plays.
    ``one_round(view)``
        Rules for a game of just one round like this one.
    ``up_to(game, rounds)``
        The start of a dealt game, with only its first so many deals.
    ``opponents_slip``
        Whether the kernel's play-outs have weaker opponents than ``steady``.
    """

    module = "coach"
    missing = "There is no coach for {game} yet."

    why: Callable[[Any, Any], str]
    when: Callable[[Any], str]
    cards: Callable[[Any], Cards]
    one_round: Callable[[Any], RuleSet]
    up_to: Callable[[Any, int], Game]
    opponents_slip: bool = False
