"""The part of a game that deals tiny positions, in which its options are likely to matter."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from cardkit.core.chance import Chance
from cardkit.core.game import Game, Move


@dataclass(frozen=True, slots=True)
class Start:
    """``under(rules)`` is a position, and raises InputError if the rules do not allow it.
    ``moves`` are to be tried first."""

    under: Callable[[Any], Game]
    moves: tuple[Move, ...] = ()


def any_move(game: Game, chance: Chance) -> Move:
    return chance.choice(game.legal_moves())


@dataclass(frozen=True, kw_only=True)
class Corners:
    """``deal(pair, option, size, chance)`` is a position for trying out an option that a pair of
    rule sets set differently, or None if it has none to offer. ``size`` counts from 0.

    ``move(game, chance)`` is a legal move, in turn or out of it, that favours rare clashes.
    """

    deal: Callable[[Any, str, int, Chance], Start | None]
    move: Callable[[Any, Chance], Move] = any_move
