"""What a game tells the score pad about its score sheet: the part ``sheet``."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cardkit.core.feature import Feature
from cardkit.core.game import highest
from cardkit.core.options import RuleSet
from cardkit.core.tally import Tally

Entry = Mapping[str, int]
"""One player's numbers for one round, by column. A blank is left out."""


@dataclass(frozen=True)
class Column:
    """A required column is asked for, with ``{name}`` in its ``question``; the others count
    things that seldom happen. An ``early`` one is known before the cards are played."""

    name: str
    label: str
    question: str = ""
    early: bool = False
    also_called: tuple[str, ...] = ()

    @property
    def required(self) -> bool:
        return bool(self.question)


@dataclass(frozen=True)
class Doubt:
    """Something wrong with a round (``fatal``), or merely odd. ``seat`` is where it shows."""

    text: str
    fatal: bool = False
    seat: int | None = None


@dataclass(frozen=True, kw_only=True)
class SheetLayout(Feature[Any, Any, Any]):
    """``cards(rules, players)`` is the cards each player is dealt in each round, and
    ``with_cards(rules, cards)`` the rules that deal those. ``most(cards)`` bounds any required
    number. ``doubts(rules, cards, entries)`` checks a round whose required cells are filled."""

    module = "score_pad"
    missing = "There is no score pad for {game} yet."

    columns: tuple[Column, ...]
    cards: Callable[[Any, int], tuple[int, ...]]
    with_cards: Callable[[Any, Sequence[int]], RuleSet]
    most: Callable[[int], int]
    tally: Callable[[Any, int, Entry], Tally]
    doubts: Callable[[Any, int, Sequence[Entry]], Iterable[Doubt]]
    short_game: tuple[int, ...]
    winners: Callable[[Any, Sequence[int], Sequence[Sequence[Entry]]], tuple[int, ...]] = (
        lambda rules, totals, rounds: highest(totals)
    )
