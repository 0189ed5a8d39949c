"""Own Trumps' moves and their notation."""

from dataclasses import dataclass

from cardkit.core.cards import Card, Cards
from cardkit.core.errors import InputError, quoted
from cardkit.core.game import DEAL, Deal, Move, misspelt, notation
from cardkit.own_trumps.engine.cards import DECK

_EXAMPLES = "'B7', 'G6+B12', 'pass' or 'deal'"


@dataclass(frozen=True, slots=True, repr=False)
class Play(Move):
    """One card or two, in the order played. With no cards, it is a pass."""

    cards: Cards

    @property
    def label(self) -> str:
        return "play " + " then ".join(c.name for c in self.cards) if self.cards else "pass"

    def __str__(self) -> str:
        return "+".join(map(str, self.cards)) or "pass"


PASS = Play(())

OwnMove = Play | Deal


def read_move(given: object) -> OwnMove:
    """
    >>> read_move("green 6 + b12")
    G6+B12
    """
    if isinstance(given, OwnMove):
        return given
    text = notation(str(given) if isinstance(given, Card) else given, _EXAMPLES)
    if text in ("pass", "deal"):
        return PASS if text == "pass" else DEAL
    if text.count("+") > 1:
        raise InputError(f"A move has one card or two, such as 'G6+B12', not {quoted(given)}.")
    try:
        return Play(tuple(map(DECK.read, text.split("+"))))
    except InputError as error:
        raise misspelt(text, ("pass", "deal"), _EXAMPLES) or error from None
