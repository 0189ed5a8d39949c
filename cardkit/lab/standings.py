"""``Standings``: the totals of a game that is under way, and who can still catch whom."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Any

from cardkit.core.descriptor import describe, rules_of
from cardkit.core.errors import InputError, quoted, whole_number
from cardkit.core.game import Game, Open
from cardkit.core.options import RuleSet
from cardkit.core.players import read_names
from cardkit.core.words import counted
from cardkit.lab.contracts import Endgame

MOST_POINTS = 100_000_000

Seats = tuple[int, ...]
Plan = tuple[tuple[int, Seats], ...]
"""The rounds to come: each one's number, and its seats in the order of play."""


@dataclass(frozen=True)
class Standings:
    """``history`` has everyone's running totals after each finished round.

    ``starts`` are the totals before it, when ``starts_at`` rounds had been played. Rounds count
    from 0. ``tables`` has each round's seats in the order of play, if not everyone plays them all;
    whoever stays away keeps their total.
    ``tie_breakers`` says, by finished round and seat, which rounds count towards breaking a tie.
    ``winners`` are those of a finished game.
    """

    rules: RuleSet
    names: Sequence[str]
    history: Sequence[Sequence[int]]
    tables: Sequence[Seats] = ()
    starts: Sequence[int] = ()
    tie_breakers: Sequence[Sequence[bool]] = ()
    starts_at: int = 0
    winners: Sequence[int] = ()

    def __post_init__(self) -> None:
        counts = describe(self.rules).player_counts(self.rules)
        for _, table in self.plan(self.played):
            if len(table) not in counts:
                raise InputError(
                    f"These rules are for {counts[0]} to {counts[-1]} players, so the rest of the "
                    f"game cannot be played out with {len(table)}."
                )

    @classmethod
    def of(cls, game: Open) -> Standings:
        """A game or a view, as it stood after its last finished round."""
        if isinstance(game, Game) and game.seed is None:
            raise InputError(
                "A position is a single round. Give the rules, the totals and the rounds left."
            )
        gains = [[tally.total for tally in tallies] for tallies in game.score_sheet]
        columns = [list(accumulate(column)) for column in zip(*gains, strict=True)]
        history = list(zip(*columns, strict=True))
        ties = describe(game).feature(Endgame).tie_breakers(game)
        return cls(game.rules, game.names, history, tie_breakers=ties, winners=game.winners)

    @classmethod
    def read(
        cls, rules: object, totals: Any, rounds_left: object, names: object = None
    ) -> Standings:
        """From a user's arguments, which are checked. So far, nobody is ahead on a tie-break."""
        rule_set = rules_of(rules)
        game = describe(rule_set)
        rounds, counts = game.feature(Endgame).rounds(rule_set), game.player_counts(rule_set)
        given = totals.tolist() if hasattr(totals, "tolist") else totals  # NumPy's or pandas'.
        if not isinstance(given, list | tuple):
            raise InputError(
                "totals must be a list with one total for each player, such as [57, 80, 61], "
                f"not {quoted(totals)}."
            )
        seats = read_names(len(given) if names is None else names, counts[0], counts[-1])
        if len(seats) != len(given):
            raise InputError(f"There are {counted(len(given), 'total')} but {len(seats)} names.")
        points = tuple(whole_number("A total", each, -MOST_POINTS, MOST_POINTS) for each in given)
        left = whole_number(
            f"In a game of {counted(rounds, 'round')}, rounds_left", rounds_left, 0, rounds
        )
        return cls(rule_set, seats, (), starts=points, starts_at=rounds - left)

    @cached_property
    def endgame(self) -> Endgame[Any, Any, Any]:
        return describe(self.rules).feature(Endgame)

    @property
    def totals(self) -> Sequence[int]:
        return self.totals_after(self.played)

    def totals_after(self, played: int) -> Sequence[int]:
        return [self.starts or [0] * len(self.names), *self.history][played - self.starts_at]

    @cached_property
    def tie_rule(self) -> str:
        return self.endgame.tie_rule(self.rules)

    def ties_after(self, played: int) -> list[int]:
        """Each seat's count that breaks a tie."""
        rounds = self.tie_breakers[:played] if self.tie_rule else ()
        return [sum(each[seat] for each in rounds) for seat in range(len(self.names))]

    @property
    def played(self) -> int:
        return self.starts_at + len(self.history)

    @property
    def rounds_left(self) -> int:
        return self.endgame.rounds(self.rules) - self.played

    @cached_property
    def _tables(self) -> Sequence[Seats]:
        everyone, rounds = range(len(self.names)), range(self.played + self.rounds_left)
        return self.tables or [_turned(everyone, number) for number in rounds]

    def contenders(self, played: int) -> list[int]:
        """Those who had joined the game after so many rounds. One who has left can still win."""
        known = self._tables if played == self.played else self._tables[: played + 1]
        return sorted(set[int]().union(*known))

    def plan(self, played: int) -> Plan:
        """Who was to play the rest of the game, as far as anyone knew after so many rounds."""
        if played == self.played:
            return tuple(enumerate(self._tables))[played:]
        not_gone = set[int]().union(*self._tables[max(played - 1, 0) :])
        seats = [seat for seat in self.contenders(played) if seat in not_gone]
        first = next((seats.index(seat) for seat in self._tables[played]), 0)
        rest = range(played, len(self._tables))
        return tuple((number, _turned(seats, first + number - played)) for number in rest)

    def rounds_for(self, seat: int) -> int:
        """How many of the rounds that are left a seat plays."""
        return sum(seat in table for table in self._tables[self.played :])

    def rival(self, seat: int) -> int:
        """The other player with the highest total."""
        others = (other for other in range(len(self.names)) if other != seat)
        return max(others, key=self.totals.__getitem__)

    def ahead_of(self, seat: int) -> list[int]:
        """The others who have at least this seat's total, the leader first."""
        ranked = sorted(range(len(self.names)), key=lambda other: -self.totals[other])
        return [each for each in ranked if each != seat and self.totals[each] >= self.totals[seat]]

    def behind(self, seat: int) -> int:
        """How far a seat trails its ``rival``. The leader's is negative."""
        return self.totals[self.rival(seat)] - self.totals[seat]

    def swing(self, seat: int, rivals: Seats) -> int:
        """The most that a seat can gain on each of these rivals, added together."""
        own = len(rivals)
        return sum(
            _swing(self.rules, len(table), number, own * (seat in table), len({*rivals} & {*table}))
            for number, table in self.plan(self.played)
        )

    def out_of_reach(self, seat: int) -> Seats:
        """A rival that no cards can bring a seat past, or else some that it cannot pass together.

        It is empty if there may be a way to win, or to share the win.
        """
        ties, totals = self.ties_after(self.played), self.totals
        best_tie = ties[seat] + self.rounds_for(seat)
        gaps = {
            other: totals[other] - totals[seat] + (ties[other] > best_tie)
            for other in self.contenders(self.played)
            if other != seat
        }
        ranked = tuple(sorted(gaps, key=lambda other: -gaps[other]))
        playing = tuple(filter(self.rounds_for, ranked))
        groups: list[Seats] = [(other,) for other in ranked]
        groups += (each[:size] for each in (ranked, playing) for size in range(2, len(each) + 1))
        beyond = (each for each in groups if sum(gaps[o] for o in each) > self.swing(seat, each))
        return next(beyond, ())

    @cached_property
    def out(self) -> list[int]:
        """The seats that cannot win, whatever the cards."""
        seats, contenders = range(len(self.names)), self.contenders(self.played)
        return [seat for seat in seats if seat not in contenders or self.out_of_reach(seat)]


@lru_cache(maxsize=4096)
def _swing(rules: RuleSet, players: int, number: int, own: int, rivals: int) -> int:
    return describe(rules).feature(Endgame).swing(rules, players, number, own, rivals)


def _turned(seats: Sequence[int], steps: int) -> Seats:
    return tuple(seats[(place + steps) % len(seats)] for place in range(len(seats)))
