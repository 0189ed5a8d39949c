"""``Standings``: the totals of a game that is under way, and who can still catch whom."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any

from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError, quoted, whole_number
from cardkit.core.game import Game, Open
from cardkit.core.options import RuleSet
from cardkit.core.players import read_names
from cardkit.core.words import counted
from cardkit.lab.arguments import rules_of
from cardkit.lab.contracts import Endgame

MOST_POINTS = 100_000_000


@dataclass(frozen=True)
class Standings:
    """``history`` has everyone's running totals after each finished round.

    If it is not the whole history, it ``starts_at`` the totals after that many rounds. Seats that
    are ``away`` keep their totals and play no more. ``winners`` are those of a finished game, where
    a rule may have broken a tie.
    """

    rules: RuleSet
    names: Sequence[str]
    history: Sequence[Sequence[int]]
    away: Sequence[int] = ()
    starts_at: int | None = None
    winners: Sequence[int] = ()

    def __post_init__(self) -> None:
        counts = describe(self.rules).player_counts(self.rules)
        if self.rounds_left > 0 and len(self.playing) not in counts:
            raise InputError(
                f"These rules are for {counts[0]} to {counts[-1]} players, so the rest of the "
                f"game cannot be played out with {len(self.playing)}."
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
        return cls(game.rules, game.names, history, winners=game.winners)

    @classmethod
    def read(
        cls, rules: object, totals: Any, rounds_left: object, names: object = None
    ) -> Standings:
        """From a user's arguments, which are checked."""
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
        return cls(rule_set, seats, (points,), starts_at=rounds - left)

    @property
    def endgame(self) -> Endgame[Any, Any, Any]:
        return describe(self.rules).feature(Endgame)

    @property
    def totals(self) -> Sequence[int]:
        return self.history[-1] if self.history else [0] * len(self.names)

    @property
    def played(self) -> int:
        return len(self.history) + (0 if self.starts_at is None else self.starts_at - 1)

    @property
    def rounds_left(self) -> int:
        return self.endgame.rounds(self.rules) - self.played

    @property
    def playing(self) -> list[int]:
        return [seat for seat in range(len(self.names)) if seat not in self.away]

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

    @cached_property
    def swing(self) -> int:
        """The most that one player can gain on another in the rounds that are left."""
        left = range(self.played, self.played + self.rounds_left)
        return sum(self.endgame.swing(self.rules, len(self.playing), number) for number in left)

    def is_out_of_reach(self, seat: int) -> bool:
        """Whether no cards at all can bring a seat level with the leader."""
        # Someone who is away scores 0, which a swing between two players knows nothing of.
        rivals = [other for other in self.playing if other != seat]
        if not self.rounds_left:
            return self.behind(seat) > 0
        if seat in self.away:
            return any(self.totals[other] > self.totals[seat] for other in self.away)
        return max(self.totals[other] for other in rivals) - self.totals[seat] > self.swing
