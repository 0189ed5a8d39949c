"""The part of a game that has bids, for asking what a hand should bid."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from cardkit.core.cards import Card, Cards
from cardkit.core.game import Move, View


@dataclass(frozen=True, kw_only=True)
class Bidding:
    """``tricks(move)`` is the number bid, or None for a move that is not a bid.

    ``seated(rules, players, seat, hand, trump)`` is the view of a seat that is about to bid with
    these cards. Earlier seats have bid as ``steady`` does.
    """

    tricks: Callable[[Move], int | None]
    seated: Callable[[Any, int, int, Cards, Card], View]
