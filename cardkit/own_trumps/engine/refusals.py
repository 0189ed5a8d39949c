"""Why a clicked card can be played in none of the three ways."""

from cardkit.own_trumps.engine.game import Game
from cardkit.own_trumps.engine.legality import actions
from cardkit.own_trumps.engine.moves import Play

BEFORE_NEW_STACKS = frozenset(
    f"own.{name}"
    for name in ("lead", "beat", "trumps", "trump", "trump-any-rank", "trump-needs-two")
)
_FIRST_RULES = frozenset(
    f"own.{name}" for name in ("lead", "beat", "pass", "round-end", "score", "winner")
)


def is_before_trumping(topics: frozenset[str]) -> bool:
    """Whether a puzzle on these rules is for someone who knows only how to beat a card."""
    return topics <= _FIRST_RULES and not topics.isdisjoint({"own.beat", "own.winner"})


def why_not_either(game: Game, move: str, topics: frozenset[str]) -> str:
    play, seat = game._read(move), game.actor
    if not isinstance(play, Play) or len(play.cards) != 1 or not game.stack:
        return ""
    card, hand, trump = play.cards[0], game.hands[seat], game.trumps[seat]
    starts = (cards[0] for cards, _ in actions(game._table, hand))
    if card not in hand or card.colour is trump or card in starts:
        return ""
    if is_before_trumping(topics):
        return ""
    if topics and topics <= BEFORE_NEW_STACKS:
        return f"It cannot trump either: your trump is {trump}."
    if card.colour is game.led_colour:
        return f"It cannot start a new stack either: {card.colour} is the colour last led."
    return f"It cannot start a new stack either: you have no higher {card.colour} to put on top."
