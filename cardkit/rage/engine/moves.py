"""Rage's moves and their notation."""

import re
from dataclasses import dataclass

from cardkit.core.cards import Card
from cardkit.core.errors import InputError, quoted
from cardkit.core.game import DEAL, Deal, Move, misspelt, notation
from cardkit.rage.engine.cards import DECLARATIONS, EVERY_KIND, WILD

_EXAMPLES = "'R7', 'bid 3', 'wild=R16', 'renege G7', 'challenge 2 by 0' or 'deal'"


@dataclass(frozen=True, slots=True, repr=False)
class Bid(Move):
    tricks: int

    def __str__(self) -> str:
        return f"bid {self.tricks}"


@dataclass(frozen=True, slots=True, repr=False)
class Play(Move):
    """A card; for a Wild, what it is ``declared`` to be."""

    card: Card
    declared: Card | None = None
    renege: bool = False

    @property
    def label(self) -> str:
        verb = "renege with" if self.renege else "play"
        return f"{verb} {self.card.name}" + (f" as {self.declared.name}" if self.declared else "")

    def __str__(self) -> str:
        card = f"{self.card}={self.declared}" if self.declared else str(self.card)
        return f"renege {card}" if self.renege else card


@dataclass(frozen=True, slots=True, repr=False)
class Challenge(Move):
    """Seat ``by`` says that ``seat`` reneged."""

    seat: int
    by: int

    @property
    def label(self) -> str:
        return "challenge"

    def __str__(self) -> str:
        return f"challenge {self.seat} by {self.by}"


RageMove = Bid | Play | Challenge | Deal

PLAYS = {card: Play(card) for card in EVERY_KIND.cards}
WILD_PLAYS = tuple(Play(WILD, declared) for declared in DECLARATIONS.cards)


def read_move(given: object) -> RageMove:
    """
    >>> read_move("Renege wild = 16 green")
    renege wild=G16
    """
    if isinstance(given, RageMove):
        return given
    text = notation(str(given) if isinstance(given, Card) else given, _EXAMPLES)
    if text == "deal":
        return DEAL
    if found := re.fullmatch(r"bid ?(-?[0-9]+)", text):
        return Bid(int(found[1]))
    if text.startswith("bid "):
        raise InputError(
            f"A bid is a whole number of tricks, not {quoted(given)}. Moves look like {_EXAMPLES}."
        )
    if found := re.fullmatch(r"challenge ([0-9]+) by ([0-9]+)", text):
        return Challenge(int(found[1]), int(found[2]))
    card, equals, declared = text.removeprefix("renege ").partition("=")
    try:
        play = Play(EVERY_KIND.read(card), renege=text.startswith("renege "))
    except InputError as error:
        raise misspelt(text, ("bid", "challenge", "deal", "renege"), _EXAMPLES) or error from None
    if not equals:
        return play
    if play.card != WILD:
        raise InputError(f"Only a Wild is declared, as in 'wild=R16', so not {quoted(given)}.")
    return Play(WILD, DECLARATIONS.read(declared), play.renege)
