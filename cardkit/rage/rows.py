"""A game of Rage as rows of data. A Wild has the colour and number that it was declared to be."""

from collections.abc import Iterator, Sequence

from cardkit.core.cards import Colour, written
from cardkit.core.events import Dealt
from cardkit.lab.contracts import Row, Rows, TrickRows
from cardkit.rage.engine.cards import BONUS, MAD
from cardkit.rage.engine.events import BidMade, CardCollected, TrickTaken
from cardkit.rage.engine.game import Game
from cardkit.rage.engine.rules import Rules
from cardkit.rage.engine.tricks import Played, of_colour
from cardkit.rage.engine.view import View


class RageRows(Rows[Rules, Game, View]):
    def tricks(self, game: Game) -> Iterator[TrickRows]:
        round, bids = 1, list(game.restart().bids)
        number = sum(game.restart().tricks_taken)
        for event in game.events:
            if isinstance(event, Dealt) and event.round > round:
                round, number = event.round, 0
            elif isinstance(event, BidMade):
                bids[event.seat] = event.tricks
            elif isinstance(event, TrickTaken):
                number, taken = number + 1, event.taken
                plays = _plays(taken.trick.plays, taken.trump, bids)
                best = taken.trick.best(taken.trump, game.rules)
                outcome = {
                    "leader": plays[0]["seat"],
                    "winner": taken.seat,
                    "card": best and str(best.card),
                    "led": plays[0]["led"],
                    "trump": plays[0]["trump"],
                    "cards": written(played.card for played in taken.trick.plays),
                }
                yield TrickRows(round, number, plays, outcome)
        if game.trick:
            yield TrickRows(round, number + 1, _plays(game.trick, game.trump, bids), None)

    def counts(self, start: Game, end: Game, seat: int) -> dict[str, int]:
        events = end.events[len(start.events) :]
        got = [e.card for e in events if isinstance(e, CardCollected) and e.seat == seat]
        return {
            "bid": end.bids[seat] or 0,
            "tricks": end.tricks_taken[seat],
            "bonus": got.count(BONUS),
            "mad": got.count(MAD),
            "trumps": len(of_colour(start.hands[seat], start.trump)),
        }


def _plays(plays: Sequence[Played], trump: Colour | None, bids: Sequence[int | None]) -> list[Row]:
    """``trump`` is the one that decided the trick."""
    colours = [played.counts_as.colour for played in plays]
    return [
        {
            "seat": played.seat,
            "card": str(played.card),
            "colour": colour and colour.value,
            "number": played.counts_as.number if colour else None,
            "led": next((each.value for each in colours if each), None),
            "trump": trump and trump.value,
            "is_trump": colour is not None and colour is trump,
            "bid": bids[played.seat],
        }
        for played, colour in zip(plays, colours, strict=True)
    ]
