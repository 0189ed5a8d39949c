"""What one seat knows in a game of Own Trumps."""

from dataclasses import dataclass

from cardkit.core import game as protocol
from cardkit.core.cards import Cards, Colour
from cardkit.core.events import Dealt
from cardkit.core.game import Move
from cardkit.draw.pictures import PicturedView
from cardkit.own_trumps.engine.cards import DECK
from cardkit.own_trumps.engine.events import CardsPlayed, SixHandedOver, StackFound
from cardkit.own_trumps.engine.legality import legal_moves
from cardkit.own_trumps.engine.tabletop import OnOwnTable, Tabletop


@dataclass(frozen=True, slots=True, repr=False)
class View(PicturedView, OnOwnTable, protocol.View):
    """One seat's hand, and all that lies on the table."""

    seat: int
    hand: Cards
    _table: Tabletop

    @property
    def trump(self) -> Colour:
        """This seat's trump colour."""
        return self.trumps[self.seat]

    @property
    def unseen(self) -> Cards:
        """The cards that this seat has not seen this round. A six that was handed over is seen."""
        seen = set(self.hand)
        for event in reversed(self.events):
            match event:
                case Dealt():
                    break
                case CardsPlayed(cards=cards) | StackFound(stack=cards):
                    seen.update(cards)
                case SixHandedOver():
                    seen.add(event.card)
        return DECK.leftover(seen)

    def legal_moves(self) -> tuple[Move, ...]:
        return legal_moves(self._table, self.hand) if self.to_act == self.seat else ()
