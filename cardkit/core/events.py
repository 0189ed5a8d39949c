"""What happens in a game: frozen records that cite a rule and read as a sentence."""

from dataclasses import dataclass
from typing import ClassVar

from cardkit.core.rule import Rule
from cardkit.core.words import Who, counted, listed


@dataclass(frozen=True, slots=True, repr=False)
class Event:
    rule: Rule

    pauses: ClassVar[bool] = False
    """Whether a table waits here, so that people see it before the next card covers it."""

    def points_for(self, seat: int) -> int:
        """What this event adds to a seat's score. A score is the sum of these."""
        return 0

    def told_to(self, you: str) -> str:
        """The sentence, as it is said to the player with this name."""
        return self.rule.text

    def __str__(self) -> str:
        return self.told_to("")

    def __repr__(self) -> str:
        return f"<{self.rule.id}: {self}>"


@dataclass(frozen=True, slots=True, repr=False)
class SeatEvent(Event):
    """An event about one player."""

    seat: int
    name: str


@dataclass(frozen=True, slots=True, repr=False)
class Scored(SeatEvent):
    """``reason`` goes on from the player's name, in the past tense."""

    points: int
    reason: str

    def points_for(self, seat: int) -> int:
        return self.points if seat == self.seat else 0

    def told_to(self, you: str) -> str:
        who = Who(self.name, you)
        verb = who.verb("loses" if self.points < 0 else "scores")
        return f"{who.first} {self.reason}, and {verb} {counted(abs(self.points), 'point')}."


@dataclass(frozen=True, slots=True, repr=False)
class GameWon(Event):
    names: tuple[str, ...]
    points: int
    tie_break: str = ""

    def told_to(self, you: str) -> str:
        first, *rest = (Who(name, you) for name in self.names)
        shared = f"{listed([first.first, *map(str, rest)])} share the win"
        won = shared if rest else first.does("wins")
        return f"{won} with {counted(self.points, 'point')}{self.tie_break}."


@dataclass(frozen=True, slots=True, repr=False)
class Dealt(SeatEvent):
    """``cards`` is how many each player gets, or None in a position with unequal hands."""

    round: int
    cards: int | None

    def told_to(self, you: str) -> str:
        each = f", {counted(self.cards, 'card')} each" if self.cards else ""
        return f"{Who(self.name, you).does('deals')} round {self.round}{each}."
