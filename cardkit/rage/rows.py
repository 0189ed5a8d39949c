"""A game of Rage as rows of data. A Wild has the colour and number that it was declared to be."""

from collections.abc import Iterator
from typing import NamedTuple

from cardkit.core.cards import Colour, written
from cardkit.core.events import Dealt
from cardkit.lab.contracts import Row, Rows
from cardkit.rage.engine.cards import BONUS, MAD
from cardkit.rage.engine.events import BidMade, CardCollected, TrickTaken
from cardkit.rage.engine.game import Game
from cardkit.rage.engine.rules import Rules
from cardkit.rage.engine.tricks import Played, Taken, of_colour
from cardkit.rage.engine.view import View


class RageRows(Rows[Rules, Game, View]):
    def plays(self, game: Game) -> Iterator[Row]:
        for trick in _tricks(game):
            taken = trick.taken
            for turn, played in enumerate(trick.plays, 1):
                colour = played.counts_as.colour
                yield {
                    "round": trick.round,
                    "trick": trick.number,
                    "turn": turn,
                    "seat": played.seat,
                    "card": str(played.card),
                    "colour": colour and colour.value,
                    "number": played.counts_as.number if colour else None,
                    "led": trick.led,
                    "trump": trick.trump and trick.trump.value,
                    "is_trump": colour is not None and colour is trick.trump,
                    "bid": trick.bids[played.seat],
                    "won": taken.seat == played.seat if taken else None,
                }

    def tricks(self, game: Game) -> Iterator[Row]:
        for trick in _tricks(game):
            if taken := trick.taken:
                best = taken.trick.best(taken.trump, game.rules)
                yield {
                    "round": trick.round,
                    "trick": trick.number,
                    "leader": trick.plays[0].seat,
                    "winner": taken.seat,
                    "card": best and str(best.card),
                    "led": trick.led,
                    "trump": trick.trump and trick.trump.value,
                    "cards": written(played.card for played in trick.plays),
                }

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


class _PlayedTrick(NamedTuple):
    """``trump`` decided the trick. One that is not ``taken`` is still being played."""

    round: int
    number: int
    plays: tuple[Played, ...]
    trump: Colour | None
    bids: tuple[int | None, ...]
    taken: Taken | None

    @property
    def led(self) -> str | None:
        return next((p.counts_as.colour.value for p in self.plays if p.counts_as.colour), None)


def _tricks(game: Game) -> Iterator[_PlayedTrick]:
    round_number, bids = 1, list(game.restart().bids)
    number = sum(game.restart().tricks_taken)
    for event in game.events:
        if isinstance(event, Dealt) and event.round > round_number:
            round_number, number = event.round, 0
        elif isinstance(event, BidMade):
            bids[event.seat] = event.tricks
        elif isinstance(event, TrickTaken):
            number, taken = number + 1, event.taken
            yield _PlayedTrick(
                round_number, number, taken.trick.plays, taken.trump, (*bids,), taken
            )
    if game.trick:
        yield _PlayedTrick(round_number, number + 1, game.trick, game.trump, (*bids,), None)
