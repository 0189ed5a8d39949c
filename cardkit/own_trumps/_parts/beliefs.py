"""What people get wrong about Own Trumps."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from cardkit.core.cards import Card, Cards
from cardkit.core.parts.beliefs import Belief, Beliefs, Form, Topic, bent
from cardkit.own_trumps._events import CardsPlayed, StackTaken
from cardkit.own_trumps._game import Game
from cardkit.own_trumps._legality import actions
from cardkit.own_trumps._parts import quiz_deals
from cardkit.own_trumps._tabletop import Tabletop

Playable = frozenset[Card]


# Which cards can start your move?


def _hand(game: Game) -> Cards:
    return game.hands[game.to_act or 0]


def _firsts(
    game: Game, table: Tabletop | None = None, rule: str | tuple[str, ...] = ""
) -> Playable:
    """The first cards of the moves on this table; with ``rule``, of those that it allows."""
    ways = actions(table or game._table, _hand(game))
    return frozenset(cards[0] for cards, rule_id in ways if rule_id.startswith(rule))


def _firsts_if(**options: Any) -> Callable[[Game], Playable]:
    def answer(game: Game) -> Playable:
        setting = replace(game._table.setting, rules=bent(game.rules, **options))
        return _firsts(game, game._table._replace(setting=setting))

    return answer


def _led_by(place: int) -> Callable[[Game], Playable]:
    return lambda game: _firsts(
        game, game._table._replace(led=game.stack[place].colour) if game.stack else None
    )


def _higher(game: Game) -> Playable:
    return frozenset(c for c in _hand(game) if game.stack and c.number > game.stack[-1].number)


def _trump_must_be_higher(game: Game) -> Playable:
    return _firsts(game) - (_firsts(game, rule="own.trump") - _higher(game))


def _anyones_trump(game: Game) -> Playable:
    if not game.stack or len(_hand(game)) < 2:
        return _firsts(game)
    return _firsts(game).union(card for card in _hand(game) if card.colour in game.trumps)


def _new_stack_in_led_colour(game: Game) -> Playable:
    table, trump = game._table, game.trumps[game.to_act or 0]
    # The trump colour is barred anyway, so calling it the led colour frees the real one.
    return _firsts(game, table._replace(led=trump))


_PLAYING = (
    Belief(
        "any-higher-card",
        "Any higher number beats the top card, whatever its colour.",
        "own.beat",
        lambda game: _firsts(game) | _higher(game),
    ),
    Belief(
        "must-beat",
        "If you can beat the top card, you must.",
        "own.trump",
        lambda game: _firsts(game, rule="own.beat") or _firsts(game),
    ),
    Belief(
        "trump-must-be-higher",
        "Your trump needs a higher number than the top card, whatever its colour.",
        "own.trump-any-rank",
        _trump_must_be_higher,
    ),
    Belief("anyones-trump", "You may trump with anyone's colour.", "own.trump", _anyones_trump),
    Belief(
        "lone-trump",
        "You may trump with your very last card.",
        "own.trump-needs-two",
        _firsts_if(lone_trump=True),
    ),
    Belief(
        "new-stack-last-resort",
        "You may start a new stack only if you cannot beat or trump.",
        "own.new-stack",
        lambda game: _firsts(game, rule=("own.beat", "own.trump")) or _firsts(game),
    ),
    Belief(
        "new-stack-in-led-colour",
        "A new stack may start in the colour last led.",
        "own.new-stack",
        _new_stack_in_led_colour,
    ),
    Belief(
        "top-card-leads", "The colour last led is the top card's.", "own.led-colour", _led_by(-1)
    ),
    Belief(
        "bottom-card-leads",
        "The colour last led is the bottom card's.",
        "own.led-colour",
        _led_by(0),
    ),
    Belief(
        "one-card-after-a-pass",
        "After a pass, any one card starts a stack.",
        "own.after-pass",
        _firsts_if(after_pass="any"),
    ),
    Belief(
        "pair-after-a-pass",
        "After a pass, it takes two cards to start a stack.",
        "own.after-pass",
        _firsts_if(after_pass="pair"),
    ),
)


def _may_pass(game: Game) -> bool:
    return game.why_not("pass") is None


_PASSING = (
    Belief("free-pass", "You may pass whenever you like.", "own.pass", lambda game: True),
    Belief("must-play", "If you can play, you must.", "own.pass", lambda game: not _firsts(game)),
)


# Who takes the stack?


def _taken(game: Game) -> StackTaken:
    assert game._table.just_taken
    return game._table.just_taken


def _giver_takes(rule_id: str) -> Callable[[Game], int]:
    def answer(game: Game) -> int:
        taken = _taken(game)
        return game.names.index(taken.giver) if taken.rule.id == rule_id else taken.seat

    return answer


def _who_played(game: Game, card: Card) -> int:
    return next(e.seat for e in game.events if isinstance(e, CardsPlayed) and card in e.cards)


def _highest_takes(game: Game) -> int:
    return _who_played(game, max(reversed(_taken(game).cards), key=lambda card: card.number))


_TAKING = (
    Belief(
        "passer-takes", "The stack goes to whoever passes.", "own.pass", _giver_takes("own.pass")
    ),
    Belief(
        "starter-takes",
        "Whoever starts a new stack takes the old one.",
        "own.take",
        _giver_takes("own.take"),
    ),
    Belief(
        "leader-takes",
        "A stack goes to whoever played its first card.",
        "own.take",
        lambda game: _who_played(game, _taken(game).cards[0]),
    ),
    Belief("highest-takes", "The highest card in a stack takes it.", "own.take", _highest_takes),
)


# Whose turn is it?


def _skips_empty_hands(game: Game) -> int | None:
    if game.to_act is None:
        return None
    seats = [(game.to_act + step) % len(game.names) for step in range(len(game.names))]
    return next((seat for seat in seats if game.cards_held[seat]), None)


_TURNS = (
    Belief(
        "taker-goes-next",
        "After a pass, whoever took the stack goes next.",
        "own.after-pass",
        lambda game: (
            _taken(game).seat if game._table.just_taken and not game.stack else game.to_act
        ),
    ),
    Belief(
        "going-out-ends-it",
        "The round ends as soon as someone has no cards.",
        "own.round-end",
        lambda game: None if 0 in game.cards_held else game.to_act,
    ),
    Belief(
        "empty-hand-is-out",
        "A player with no cards gets no more turns.",
        "own.empty-hand",
        _skips_empty_hands,
    ),
)

_SCORING = (
    Belief(
        "left-cards-are-free",
        "Cards left in your hand cost nothing.",
        "own.score",
        lambda game: game.cards_taken[0],
    ),
    Belief(
        "never-below-zero",
        "A round cannot score less than 0.",
        "own.score",
        lambda game: max(game.scores[0], 0),
    ),
)


def _hidden(game: Game) -> tuple[str, ...]:
    """While there is a stack, the led colour is to be read from its cards."""
    return ("Last led",) if game.stack else ()


PART = Beliefs(
    (
        Topic(
            Form.CARDS,
            "Tap every card that could start your move, alone or as the first of two. "
            "There may be none. Then press Check.",
            quiz_deals.card_to_play,
            lambda game: frozenset(
                card for move in game.legal_moves() for card in getattr(move, "cards", ())[:1]
            ),
            _PLAYING,
            hide=_hidden,
        ),
        Topic(Form.PASS, "May you pass?", quiz_deals.card_to_play, _may_pass, _PASSING),
        Topic(
            Form.TAKER,
            "Who takes the stack?",
            quiz_deals.stack_just_taken,
            lambda game: _taken(game).seat,
            _TAKING,
        ),
        Topic(Form.NEXT, "Whose turn is it?", quiz_deals.between_turns, lambda g: g.to_act, _TURNS),
        Topic(Form.SCORE, "", quiz_deals.scored_round, lambda game: game.scores[0], _SCORING),
    )
)
