"""Why a clicked card can be played in none of the three ways."""

from cardkit.own_trumps.engine.game import Game
from cardkit.own_trumps.engine.legality import actions
from cardkit.own_trumps.engine.moves import Play

BEFORE_TRUMPING = frozenset({"own.lead", "own.beat"})


BEFORE_NEW_STACKS = BEFORE_TRUMPING | {"own.trump", "own.trump-any-rank", "own.trump-needs-two"}


def why_not_either(game: Game, move: str, topics: frozenset[str]) -> str:
    play, seat = game._read(move), game.to_act or 0
    if not isinstance(play, Play) or len(play.cards) != 1 or not game.stack:
        return ""
    card, hand, trump = play.cards[0], game.hands[seat], game.trumps[seat]
    starts = (cards[0] for cards, _ in actions(game._table, hand))
    if card not in hand or card.colour is trump or card in starts:
        return ""
    if topics and topics <= BEFORE_TRUMPING:
        return ""
    if topics and topics <= BEFORE_NEW_STACKS:
        return f"It cannot trump either: your trump is {trump}."
    if any(other.colour is card.colour and other.number > card.number for other in hand):
        return f"It cannot start a new stack either: {card.colour} is the colour last led."
    return f"It cannot start a new stack either: you have no higher {card.colour} to put on top."
