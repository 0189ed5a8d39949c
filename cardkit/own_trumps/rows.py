"""A game of Own Trumps as rows of data. A stack is its trick, and a pass has no row."""

from collections.abc import Iterator

from cardkit.core.cards import Card, Colour, written
from cardkit.core.events import Dealt
from cardkit.lab.contracts import Row, Rows, TrickRows
from cardkit.own_trumps.engine.events import CardsPlayed, StackTaken
from cardkit.own_trumps.engine.game import Game
from cardkit.own_trumps.engine.rules import Rules
from cardkit.own_trumps.engine.view import View


class OwnTrumpsRows(Rows[Rules, Game, View]):
    def tricks(self, game: Game) -> Iterator[TrickRows]:
        round, number = 1, 0
        plays: list[Row] = []
        fresh = 0  # The cards of a new stack are played before the old one is taken.
        for event in game.events:
            if isinstance(event, Dealt):
                round, number = event.round, 0
            elif isinstance(event, CardsPlayed):
                plays += (_play(event.seat, card, game.trumps[event.seat]) for card in event.cards)
                fresh = len(event.cards)
            elif isinstance(event, StackTaken):
                number += 1
                old = len(plays) - (fresh if event.rule.id == "own.take" else 0)
                outcome = {
                    # A position may start with a stack that nobody is known to have led.
                    "leader": plays[0]["seat"] if old == len(event.cards) else None,
                    "winner": event.seat,
                    "card": str(event.cards[-1]),
                    "size": len(event.cards),
                    "cards": written(event.cards),
                }
                yield TrickRows(round, number, plays[:old], outcome)
                plays = plays[old:]
        if plays:
            yield TrickRows(round, number + 1, plays, None)

    def counts(self, start: Game, end: Game, seat: int) -> dict[str, int]:
        return {
            "taken": end.cards_taken[seat],
            "left": len(end.hands[seat]),
            "trumps": sum(card.colour is start.trumps[seat] for card in start.hands[seat]),
        }


def _play(seat: int, card: Card, trump: Colour) -> Row:
    return {
        "seat": seat,
        "card": str(card),
        "colour": card.colour and card.colour.value,
        "number": card.number,
        "trump": trump.value,
        "is_trump": card.colour is trump,
    }
