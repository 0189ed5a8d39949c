"""What a game fills in for the lab: bids, corner cases, dials, exercises, measures."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from cardkit.core.cards import Card, Cards
from cardkit.core.chance import Chance
from cardkit.core.feature import Feature
from cardkit.core.game import Game, Move, View
from cardkit.core.tally import Tally


@dataclass(frozen=True, kw_only=True)
class Bidding(Feature[Any, Any, Any]):
    """``tricks(move)`` is the number bid, or None for a move that is not a bid.

    ``seated(rules, players, seat, hand, trump)`` is the view of a seat that is about to bid with
    these cards. Earlier seats have bid as ``steady`` does.
    """

    module = "lab"
    missing = "Nobody bids in {game}, so there is no bid to weigh up."

    tricks: Callable[[Move], int | None]
    seated: Callable[[Any, int, int, Cards, Card], View]


@dataclass(frozen=True, slots=True)
class Start:
    """``under(rules)`` is a position, and raises InputError if the rules do not allow it.
    ``moves`` are to be tried first."""

    under: Callable[[Any], Game]
    moves: tuple[Move, ...] = ()


def any_move(game: Game, chance: Chance) -> Move:
    return chance.choice(game.legal_moves())


@dataclass(frozen=True, kw_only=True)
class Corners(Feature[Any, Any, Any]):
    """``deal(pair, option, size, chance)`` is a position for trying out an option that a pair of
    rule sets set differently, or None if it has none to offer. ``size`` counts from 0.

    ``move(game, chance)`` is a legal move, in turn or out of it, that favours rare clashes.
    """

    module = "lab"
    missing = "There are no tricky positions to search in {game} yet."

    deal: Callable[[Any, str, int, Chance], Start | None]
    move: Callable[[Any, Chance], Move] = any_move


Settings = Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Dial:
    """A whole number from ``low`` to ``high``, which stands at ``start`` until it is moved.
    ``said`` puts a setting in words, such as "a bid of 3"."""

    name: str
    label: str
    start: int
    low: int
    high: int
    said: Callable[[int], str] = str


@dataclass(frozen=True, kw_only=True)
class Dials(Feature[Any, Any, Any]):
    """``counts(rules, settings)`` are what happened in a round; the first two are the map's axes.
    Their limits may depend on the others' settings, where those are given.
    ``values(rules)`` are what things are worth. ``itemise(rules, settings)`` raises InputError for
    a round that cannot happen.
    """

    module = "lab"
    missing = "There is no score explorer for {game} yet."

    counts: Callable[[Any, Settings], tuple[Dial, ...]]
    values: Callable[[Any], tuple[Dial, ...]]
    itemise: Callable[[Any, Settings], Tally]


@dataclass(frozen=True, slots=True)
class SampleCall:
    """One call of a learner's function. ``story`` puts the ``arguments`` in words."""

    arguments: tuple[object, ...]
    accepted: tuple[object, ...]
    story: str


@dataclass(frozen=True, slots=True)
class Contest:
    """A bot must beat ``rival`` by ``margin`` points a game, one against one."""

    rival: str
    margin: int
    deals: int


@dataclass(frozen=True)
class Exercises(Feature[Any, Any, Any]):
    """By the name of the function that the learner is to write."""

    module = "lab"
    missing = "There are no coding exercises for {game} yet."

    by_name: Mapping[str, Callable[[], Iterable[SampleCall]] | Contest]


@dataclass(frozen=True)
class Measure(Feature[Any, Any, Any]):
    """``of`` takes a simulation's ``rounds`` and gives an array of games x rounds x seats.
    An array of True and False is reported as a share."""

    module = "lab"
    missing = "Only points and wins are compared in {game}."

    label: str
    of: Callable[[Mapping[str, Any]], Any]
