"""What can happen in Own Trumps, and the sentence for each."""

from dataclasses import dataclass
from typing import ClassVar

from cardkit.core.cards import Card, Cards, Colour, named
from cardkit.core.events import Event, SeatEvent
from cardkit.core.words import Who, counted


@dataclass(frozen=True, slots=True, repr=False)
class SixHandedOver(SeatEvent):
    card: Card
    to: int
    to_name: str

    def told_to(self, you: str) -> str:
        hands, to = Who(self.name, you).does("hands"), Who(self.to_name, you)
        return f"{hands} {self.card.name} to {to}, whose trump is {self.card.colour}."


@dataclass(frozen=True, slots=True, repr=False)
class StackFound(Event):
    """A position starts with a stack of ``cards``, or with none after some ``passes``."""

    cards: Cards
    led: Colour
    passes: int

    def told_to(self, you: str) -> str:
        if self.cards:
            return f"The stack holds {named(self.cards)}."
        return f"{counted(self.passes, 'player')} just passed, and {self.led} was last led."


@dataclass(frozen=True, slots=True, repr=False)
class CardsPlayed(SeatEvent):
    """``on`` is the card that was on top of the stack before, if any."""

    cards: Cards
    on: Card | None

    def told_to(self, you: str) -> str:
        who, first, last = Who(self.name, you), self.cards[0].name, self.cards[-1].name
        under = self.on.name if self.on else ""
        match self.rule.id:
            case "own.beat":
                return f"{who.does('beats')} {under} with {first}."
            case "own.trump" | "own.trump-any-rank":
                puts = f"{who.verb('puts')} {last} on top"
                return f"{who.does('trumps')} {under} with {first}, and {puts}."
            case "own.trump-needs-two":
                return f"{who.does('trumps')} {under} with a last card, {first}."
            case "own.new-stack":
                return f"{who.does('starts')} a new stack with {first} and {last}."
        return f"{who.does('starts')} a stack with {first}."


@dataclass(frozen=True, slots=True, repr=False)
class Passed(SeatEvent):
    """``held`` counts the hand, ``on`` is the top card, if any, and ``led`` the colour last led."""

    held: int
    on: Card | None
    led: Colour | None

    def told_to(self, you: str) -> str:
        who = Who(self.name, you)
        if self.rule.id == "own.empty-hand":
            return f"{who.does('has')} no cards, and {who.verb('passes')}."
        return f"{who.does('passes')}."


@dataclass(frozen=True, slots=True, repr=False)
class StackTaken(SeatEvent):
    """``giver`` is the player whose pass or new stack gave it away."""

    cards: Cards
    giver: str

    pauses: ClassVar[bool] = True

    def told_to(self, you: str) -> str:
        did = "passed" if self.rule.id == "own.pass" else "started a new one"
        takes, cards = Who(self.name, you).does("takes"), counted(len(self.cards), "card")
        return f"{takes} the stack of {cards}, because {Who(self.giver, you)} {did}."


@dataclass(frozen=True, slots=True, repr=False)
class RoundEnded(Event):
    round: int

    def told_to(self, you: str) -> str:
        return f"Everyone has passed in a row, so round {self.round} is over."
