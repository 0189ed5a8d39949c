"""What can happen in Own Trumps, and the sentence for each."""

from dataclasses import dataclass
from typing import ClassVar

from cardkit.core.cards import Card, Cards, Colour, named
from cardkit.core.events import Event, SeatEvent
from cardkit.core.words import counted


@dataclass(frozen=True, slots=True, repr=False)
class SixHandedOver(SeatEvent):
    card: Card
    to: int
    to_name: str

    def __str__(self) -> str:
        colour = self.card.colour
        return f"{self.name} hands {self.card.name} to {self.to_name}, whose trump is {colour}."


@dataclass(frozen=True, slots=True, repr=False)
class StackFound(Event):
    """A position starts with a ``stack`` on the table, or with none after some ``passes``."""

    stack: Cards
    led: Colour
    passes: int

    def __str__(self) -> str:
        if self.stack:
            return f"The stack holds {named(self.stack)}."
        return f"{counted(self.passes, 'player')} just passed, and {self.led} was last led."


@dataclass(frozen=True, slots=True, repr=False)
class CardsPlayed(SeatEvent):
    """``on`` is the card that was on top of the stack before, if any."""

    cards: Cards
    on: Card | None

    def __str__(self) -> str:
        first, last = self.cards[0].name, self.cards[-1].name
        under = self.on.name if self.on else ""
        match self.rule.id:
            case "own.beat":
                return f"{self.name} beats {under} with {first}."
            case "own.trump" | "own.trump-any-rank":
                return f"{self.name} trumps {under} with {first}, and puts {last} on top."
            case "own.trump-needs-two":
                return f"{self.name} trumps {under} with a last card, {first}."
            case "own.new-stack":
                return f"{self.name} starts a new stack with {first} and {last}."
        return f"{self.name} starts a stack with {first}."


@dataclass(frozen=True, slots=True, repr=False)
class Passed(SeatEvent):
    def __str__(self) -> str:
        empty = self.rule.id == "own.empty-hand"
        return f"{self.name} has no cards, and passes." if empty else f"{self.name} passes."


@dataclass(frozen=True, slots=True, repr=False)
class StackTaken(SeatEvent):
    """``giver`` is the player whose pass or new stack gave it away."""

    cards: Cards
    giver: str

    pauses: ClassVar[bool] = True

    def __str__(self) -> str:
        did = "passed" if self.rule.id == "own.pass" else "started a new one"
        return (
            f"{self.name} takes the stack of {counted(len(self.cards), 'card')}: "
            f"{self.name} played its top card, and {self.giver} {did}."
        )


@dataclass(frozen=True, slots=True, repr=False)
class RoundEnded(Event):
    round: int

    def __str__(self) -> str:
        return f"Everyone has passed in a row, so round {self.round} is over."
