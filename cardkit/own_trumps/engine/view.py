"""What one seat knows in a game of Own Trumps."""

from dataclasses import dataclass

from cardkit.core import game as protocol
from cardkit.core.cards import Cards, Colour
from cardkit.core.game import Move
from cardkit.draw.pictures import Pictured
from cardkit.own_trumps.engine.cards import DECK
from cardkit.own_trumps.engine.events import SixHandedOver
from cardkit.own_trumps.engine.legality import legal_moves
from cardkit.own_trumps.engine.tabletop import OnOwnTable, Tabletop


@dataclass(frozen=True, slots=True, repr=False)
class View(Pictured, OnOwnTable, protocol.View):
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
        sixes = (each.card for each in self._table.since_deal if isinstance(each, SixHandedOver))
        return DECK.leftover({*self.hand, *self._table.played, *sixes})

    def legal_moves(self) -> tuple[Move, ...]:
        return legal_moves(self._table, self.hand) if self.to_act == self.seat else ()
