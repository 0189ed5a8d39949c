"""The shape that every game has: it is dealt in rounds, round a table.

A game keeps all that is public in one record, its *tabletop*. A state is a tabletop and the
hidden cards; a view is the same tabletop and one hand. So a view has no secret to leak.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar

from cardkit.core.cards import Cards
from cardkit.core.options import RuleSet, in_round
from cardkit.core.rule import Rule
from cardkit.core.tally import ScoreSheet

T = TypeVar("T")
R = TypeVar("R", bound=RuleSet, covariant=True)


@dataclass(frozen=True, slots=True)
class Setting(Generic[R]):
    """What never changes in a game. ``leader`` starts the first round; ``book`` is by rule id.
    In a position, everyone has seen the cards that are ``gone`` leave play before it began."""

    names: tuple[str, ...]
    rules: R
    rounds: int
    leader: int
    book: Mapping[str, Rule] = field(compare=False, repr=False)
    gone: Cards = ()

    def rules_in(self, round: int) -> R:
        """The rules by which that round is scored."""
        return in_round(self.rules, round, self.rounds)

    def left_of(self, seat: int) -> int:
        return (seat + 1) % len(self.names)

    def right_of(self, seat: int) -> int:
        return (seat - 1) % len(self.names)

    def dealer(self, round: int) -> int:
        return (self.leader + round - 2) % len(self.names)


class Tabletop(Protocol[R]):
    """What the shared layers read of a game's own record."""

    @property
    def setting(self) -> Setting[R]: ...
    @property
    def round(self) -> int: ...
    @property
    def to_act(self) -> int | None: ...
    @property
    def scores(self) -> tuple[int, ...]: ...
    @property
    def sheet(self) -> ScoreSheet: ...


def put(row: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    """A by-seat tuple with one seat's value replaced."""
    changed = list(row)
    changed[seat] = value
    return tuple(changed)


def deal_out(cards: Sequence[T], players: int, first: int) -> list[Sequence[T]]:
    """The hands, by seat, when ``cards`` are dealt one at a time starting with seat ``first``."""
    return [cards[(seat - first) % players :: players] for seat in range(players)]


Hands = tuple[Cards, ...]
