"""What one seat knows in a game of Rage."""

from dataclasses import dataclass

from cardkit.core import game as protocol
from cardkit.core.cards import Cards
from cardkit.core.events import Event
from cardkit.core.game import Move
from cardkit.core.tabletop import put
from cardkit.draw.pictures import Pictured
from cardkit.rage.engine.cards import OUT, deck
from cardkit.rage.engine.legality import legal_moves
from cardkit.rage.engine.moves import Challenge, Play, read_move
from cardkit.rage.engine.narration import Reneges, tell
from cardkit.rage.engine.tabletop import OnRageTable, Tabletop
from cardkit.rage.engine.tricks import playable


@dataclass(frozen=True, slots=True, repr=False)
class View(Pictured, OnRageTable, protocol.View):
    """One seat's hand and bid, and all that lies on the table."""

    seat: int
    hand: Cards
    bid: int | None
    _table: Tabletop
    _reneges: Reneges

    @property
    def bids(self) -> tuple[int | None, ...]:
        """By seat. None is a bid not yet made, or hidden from this seat."""
        return put(self._table.now.bids, self.seat, self.bid)

    @property
    def events(self) -> tuple[Event, ...]:
        return tell(self._table, {self.seat: self.bid}, self._reneges)

    @property
    def playable(self) -> Cards:
        """The cards that this seat may honestly play now, each once."""
        if self.to_act != self.seat or self.is_bidding:
            return ()
        return tuple(dict.fromkeys(playable(self.hand, self._table.trick, self.rules)))

    @property
    def unseen(self) -> Cards:
        """The cards that this seat has not seen this round, in the deck's order."""
        trump, played = self._table.now.trump, (each.card for each in self._table.plays)
        turned = (*trump.seen, trump.card) if trump.card else trump.seen
        return deck(self.rules).leftover((*self.hand, *played, *turned, *self._table.setting.gone))

    def legal_moves(self) -> tuple[Move, ...]:
        return legal_moves(self._table, self.hand) if self.to_act == self.seat else ()

    def out_of_turn_moves(self) -> tuple[Challenge, ...]:
        """The challenges that this seat may make."""
        suspects = (played.seat for played in self._table.challengeable())
        return tuple(Challenge(seat, self.seat) for seat in suspects if seat != self.seat)

    def would_win(self, move: object) -> bool:
        """Whether this card would be winning the trick once played. Later cards may beat it."""
        play = read_move(move)
        if not isinstance(play, Play):
            return False
        trick = self._table.trick.add(self.seat, play.card, play.declared)
        return trick.taker(None if play.card == OUT else self.trump, self.rules) == self.seat
