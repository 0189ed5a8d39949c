"""What can happen in Rage, and the sentence for each."""

from dataclasses import dataclass
from typing import ClassVar

from cardkit.core.cards import Card, Cards, Colour, named
from cardkit.core.events import Event, SeatEvent
from cardkit.core.words import capital, counted, signed
from cardkit.rage.engine.cards import OUT
from cardkit.rage.engine.tricks import Played, Taken


@dataclass(frozen=True, slots=True, repr=False)
class TrumpTurned(Event):
    """``old`` is the trump card that went to the bottom first, if there was one."""

    card: Card | None
    skipped: Cards = ()
    old: Card | None = None

    def __str__(self) -> str:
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

    def __str__(self) -> str:
        return f"{capital(self.colour)} is trump."


@dataclass(frozen=True, slots=True, repr=False)
class BidMade(SeatEvent):
    """``tricks`` is None for those who may not see a hidden bid."""

    tricks: int | None

    def __str__(self) -> str:
        if self.tricks is None:
            return f"{self.name} writes down a secret bid."
        return f"{self.name} bids {self.tricks}."


@dataclass(frozen=True, slots=True, repr=False)
class CardPlayed(SeatEvent):
    played: Played
    leads: bool

    def __str__(self) -> str:
        card, owed, colour = self.played.name, self.played.owed, self.played.counts_as.colour
        match self.rule.id:
            case "rage.renege":
                return f"{self.name} plays {card} while holding {owed}: a renege."
            case "rage.last-wild":
                return f"{self.name} has only Wilds left, and plays one with no colour."
        if self.leads:
            return f"{self.name} leads {card}" + ("." if colour else ", which sets no colour.")
        if colour and not owed:
            return f"{self.name} plays {card}, which makes {colour} the led colour."
        if owed and self.played.card.colour is owed:
            return f"{self.name} follows with {card}."
        if owed and colour is not owed:
            return f"{self.name} plays {card} instead of {owed}."
        return f"{self.name} plays {card}."


@dataclass(frozen=True, slots=True, repr=False)
class TrumpCancelled(Event):
    card: Card | None
    lasts: str

    def __str__(self) -> str:
        what = f"{capital(self.card.colour or '')} is no longer trump" if self.card else "No trump"
        return f"{what}: the Out lasts until this {self.lasts} ends."


@dataclass(frozen=True, slots=True, repr=False)
class ChangeWasted(Event):
    def __str__(self) -> str:
        return "The Change does nothing, because an Out has cancelled trump."


@dataclass(frozen=True, slots=True, repr=False)
class TrickTaken(Event):
    """``name`` is the taker's, or the leader's if nobody takes it."""

    name: str
    taken: Taken
    best: Played | None

    pauses: ClassVar[bool] = True

    def __str__(self) -> str:
        if self.best is None:
            if self.taken.seat is None:
                return f"No card has a colour, so nobody takes the trick that {self.name} led."
            return f"No card has a colour, so {self.name} takes the trick for having led it."
        start, card = f"{self.name} takes the trick with {self.best.name}", self.best.counts_as
        plays = self.taken.trick.plays
        if self.rule.id == "rage.wild-tie":
            alike = [play for play in plays if play.counts_as == card]
            order = "first" if alike[0] == self.best else "last"
            return f"{start}: of the cards that count as {card.name}, it was played {order}."
        rank = "only" if sum(p.counts_as.colour is card.colour for p in plays) == 1 else "highest"
        if card.colour is self.taken.trump:
            return f"{start}, the {rank} trump in it."
        trump = self.taken.trump
        why = f"{start}, the {rank} {card.colour}: {card.colour} was led"
        if trump:
            return f"{why}, and nobody played {trump}, the trump."
        return f"{why}, and there is no trump." if self.taken.trick.copies(OUT) else f"{why}."


@dataclass(frozen=True, slots=True, repr=False)
class CardCollected(SeatEvent):
    """A Bonus or a Mad has been taken. Its points wait for the end of the round."""

    card: Card
    worth: int
    is_another: bool = False

    def __str__(self) -> str:
        name = self.card.name
        got = f"another {name.removeprefix('a ')} too" if self.is_another else f"{name} with it"
        return f"{self.name} gets {got}: {signed(self.worth)} when we score."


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

    def __str__(self) -> str:
        owed, lost = self.played.owed, counted(-self.points, "point")
        start = f"{self.name} challenges {self.accused} for playing {self.played.name}."
        if self.caught:
            return f"{start} {self.accused} did hold {owed}, and loses {lost}."
        return f"{start} {self.accused} had no {owed}, so {self.name} loses {lost}."
