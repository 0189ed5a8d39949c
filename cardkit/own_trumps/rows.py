"""A game of Own Trumps as rows of data. A stack is its trick, and a pass has no row."""

from collections.abc import Iterator
from typing import NamedTuple

from cardkit.core.cards import Card, written
from cardkit.core.events import Dealt
from cardkit.lab.contracts import Row, Rows
from cardkit.own_trumps.engine.events import CardsPlayed, StackTaken
from cardkit.own_trumps.engine.game import Game
from cardkit.own_trumps.engine.rules import Rules
from cardkit.own_trumps.engine.view import View


class OwnTrumpsRows(Rows[Rules, Game, View]):
    def plays(self, game: Game) -> Iterator[Row]:
        for stack in _stacks(game):
            for turn, (seat, card) in enumerate(stack.plays, 1):
                yield {
                    "round": stack.round,
                    "trick": stack.number,
                    "turn": turn,
                    "seat": seat,
                    "card": str(card),
                    "colour": card.colour and card.colour.value,
                    "number": card.number,
                    "trump": game.trumps[seat].value,
                    "is_trump": card.colour is game.trumps[seat],
                    "won": stack.taken.seat == seat if stack.taken else None,
                }

    def tricks(self, game: Game) -> Iterator[Row]:
        for stack in _stacks(game):
            if taken := stack.taken:
                # A position may start with cards on the stack, which nobody is known to have led.
                is_whole = len(stack.plays) == len(taken.cards)
                yield {
                    "round": stack.round,
                    "trick": stack.number,
                    "leader": stack.plays[0][0] if is_whole else None,
                    "winner": taken.seat,
                    "card": str(taken.cards[-1]),
                    "size": len(taken.cards),
                    "cards": written(taken.cards),
                }

    def counts(self, start: Game, end: Game, seat: int) -> dict[str, int]:
        return {
            "taken": end.cards_taken[seat],
            "left": len(end.hands[seat]),
            "trumps": sum(card.colour is start.trumps[seat] for card in start.hands[seat]),
        }


class _Stack(NamedTuple):
    """``plays`` has each card with its seat. A stack that is not ``taken`` is still in play."""

    round: int
    number: int
    plays: list[tuple[int, Card]]
    taken: StackTaken | None


def _stacks(game: Game) -> Iterator[_Stack]:
    round_number, number = 1, 0
    plays: list[tuple[int, Card]] = []
    fresh = 0  # The cards of a new stack are played before the old one is taken.
    for event in game.events:
        if isinstance(event, Dealt):
            round_number, number = event.round, 0
        elif isinstance(event, CardsPlayed):
            plays += ((event.seat, card) for card in event.cards)
            fresh = len(event.cards)
        elif isinstance(event, StackTaken):
            number += 1
            old = len(plays) - (fresh if event.rule.id == "own.take" else 0)
            yield _Stack(round_number, number, plays[:old], event)
            plays = plays[old:]
    if plays:
        yield _Stack(round_number, number + 1, plays, None)
