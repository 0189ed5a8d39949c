"""What can happen in Rage, and the sentence for each."""

from dataclasses import dataclass
from typing import ClassVar

from cardkit.core.cards import Card, Cards, Colour, named
from cardkit.core.events import Event, SeatEvent
from cardkit.core.words import Who, capital, counted, signed
from cardkit.rage.engine.cards import OUT
from cardkit.rage.engine.tricks import Played, Taken


@dataclass(frozen=True, slots=True, repr=False)
class TrumpTurned(Event):
    """``old`` is the trump card that went to the bottom first, if there was one."""

    card: Card | None
    skipped: Cards = ()
    old: Card | None = None

    def told_to(self, you: str) -> str:
        if self.card is None:
            return "No number card is turned up, so there is no trump."
        buried = ((self.old,) if self.old else ()) + self.skipped
        verb = "goes" if len(buried) == 1 else "go"
        first = f"{capital(named(buried))} {verb} under the stock. " if buried else ""
        return f"{first}{capital(self.card.name)} is turned up, so {self.card.colour} is trump."


@dataclass(frozen=True, slots=True, repr=False)
class TrumpNamed(Event):
    """A position gives the trump colour, and not the card."""

    colour: Colour

    def told_to(self, you: str) -> str:
        return f"{capital(self.colour)} is trump."


@dataclass(frozen=True, slots=True, repr=False)
class BidMade(SeatEvent):
    """``tricks`` is None for those who may not see a hidden bid."""

    tricks: int | None

    def told_to(self, you: str) -> str:
        who = Who(self.name, you)
        if self.tricks is None:
            return f"{who.does('writes')} down a secret bid."
        return f"{who.does('bids')} {self.tricks}."


@dataclass(frozen=True, slots=True, repr=False)
class CardPlayed(SeatEvent):
    played: Played
    leads: bool

    def told_to(self, you: str) -> str:
        who, owed, colour = Who(self.name, you), self.played.owed, self.played.counts_as.colour
        plays = f"{who.does('leads' if self.leads else 'plays')} {self.played.name}"
        match self.rule.id:
            case "rage.renege":
                return f"{plays} while holding {owed}: a renege."
            case "rage.last-wild":
                only = f"{who.does('has')} only Wilds left"
                return f"{only}, and {who.verb('plays')} one with no colour."
        if self.leads and not colour:
            return f"{plays}, which sets no colour."
        if colour and not owed and not self.leads:
            return f"{plays}, which makes {colour} the led colour."
        return f"{plays} instead of {owed}." if owed and colour is not owed else f"{plays}."


@dataclass(frozen=True, slots=True, repr=False)
class TrumpCancelled(Event):
    card: Card | None
    lasts: str

    def told_to(self, you: str) -> str:
        what = f"{capital(self.card.colour or '')} is no longer trump" if self.card else "No trump"
        return f"{what}: the Out lasts until this {self.lasts} ends."


@dataclass(frozen=True, slots=True, repr=False)
class ChangeWasted(Event):
    def told_to(self, you: str) -> str:
        return "The Change does nothing, because an Out has cancelled trump."


@dataclass(frozen=True, slots=True, repr=False)
class TrickTaken(Event):
    """``name`` is the taker's, or the leader's if nobody takes it."""

    name: str
    taken: Taken
    best: Played | None

    pauses: ClassVar[bool] = True

    def told_to(self, you: str) -> str:
        who = Who(self.name, you)
        if self.best is None:
            if self.taken.seat is None:
                return f"No card has a colour, so nobody takes the trick that {who} led."
            return (
                f"No card has a colour, so {who} {who.verb('takes')} the trick for having led it."
            )
        start, card = f"{who.does('takes')} the trick with {self.best.name}", self.best.counts_as
        plays = self.taken.trick.plays
        if self.rule.id == "rage.wild-tie":
            alike = [play for play in plays if play.counts_as == card]
            order = "first" if alike[0] == self.best else "last"
            return f"{start}: of the cards that count as {card.name}, it was played {order}."
        colours = [play.counts_as.colour for play in plays if play.counts_as.colour]
        rank = "only" if sum(colour is card.colour for colour in colours) == 1 else "highest"
        if card.colour is self.taken.trump:
            return f"{start}, the {rank} trump in it."
        if len(set(colours)) == 1:
            return f"{start}, the {rank} {card.colour}."
        cancelled = not self.taken.trump and self.taken.trick.copies(OUT)
        no_trump = " There is no trump." if cancelled else ""
        return f"{start}, the {rank} card of the led colour.{no_trump}"


@dataclass(frozen=True, slots=True, repr=False)
class CardCollected(SeatEvent):
    """A Bonus or a Mad has been taken. Its points wait for the end of the round."""

    card: Card
    worth: int
    is_another: bool = False

    def told_to(self, you: str) -> str:
        name = self.card.name
        got = f"another {name.removeprefix('a ')} too" if self.is_another else f"{name} with it"
        return f"{Who(self.name, you).does('gets')} {got}: {signed(self.worth)} when we score."


@dataclass(frozen=True, slots=True, repr=False)
class Challenged(SeatEvent):
    """``seat`` challenged the card ``played`` by the ``accused``."""

    accused: str
    played: Played
    caught: bool
    points: int

    @property
    def loser(self) -> int:
        return self.played.seat if self.caught else self.seat

    def points_for(self, seat: int) -> int:
        return self.points if seat == self.loser else 0

    def told_to(self, you: str) -> str:
        who, accused = Who(self.name, you), Who(self.accused, you)
        owed, lost = self.played.owed, counted(-self.points, "point")
        start = (
            f"{who.does('challenges')} {accused} for playing {self.played.name}. {accused.first}"
        )
        if self.caught:
            return f"{start} did hold {owed}, and {accused.verb('loses')} {lost}."
        return f"{start} had no {owed}, so {who} {who.verb('loses')} {lost}."
