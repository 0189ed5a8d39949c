"""Own Trumps' check-up: the wrong beliefs that people hold, and fresh positions that test them.

The positions are moments picked from short rounds, played at random.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from cardkit.core.cards import Card, Cards, without
from cardkit.core.chance import Chance
from cardkit.learn.check_up.contract import Belief, Beliefs, Form, Topic, rules_with
from cardkit.own_trumps.engine.cards import COLOURS, DECK
from cardkit.own_trumps.engine.events import CardsPlayed, StackTaken
from cardkit.own_trumps.engine.game import Game
from cardkit.own_trumps.engine.legality import actions
from cardkit.own_trumps.engine.rules import Rules
from cardkit.own_trumps.engine.start import position
from cardkit.own_trumps.engine.tabletop import Tabletop
from cardkit.own_trumps.engine.view import View

_TALLEST_STACK = 7


def _moment(
    rules: Rules, chance: Chance, suits: Callable[[Game], object], sizes: Sequence[int] = (6, 6, 6)
) -> Game | None:
    cards = iter(chance.shuffled(DECK.cards))
    hands = [list(islice(cards, size)) for size in sizes]
    game = position(hands, chance.shuffled(COLOURS)[: len(sizes)], chance.below(len(sizes)), rules)
    found = []
    while not game.is_over:
        game = game.play(chance.choice(game.legal_moves()))
        if len(game.stack) <= _TALLEST_STACK and suits(game):
            found.append(game)
    return chance.choice(found) if found else None


def _held(game: Game) -> int:
    return 0 if game.to_act is None else game.cards_held[game.to_act]


def _last_trump(rules: Rules, chance: Chance) -> Game:
    trumps = chance.shuffled(COLOURS)[:2]
    last = chance.choice([card for card in DECK.cards if card.colour is trumps[1]])
    hand = chance.shuffled(without(DECK.cards, last))[:3]
    return position([hand, [last]], trumps, rules=rules).play(hand[0])


def _card_to_play(rules: Rules, chance: Chance) -> Game | None:
    match chance.below(7):
        case 0:
            return _last_trump(rules, chance)
        case 1 | 2:
            # A short hand soon has to pass, and leaves an empty table to a long one.
            return _moment(rules, chance, lambda g: not g.stack and _held(g) >= 3, (4, 2, 7))
    return _moment(rules, chance, lambda game: _held(game) >= 4)


def _stack_just_taken(rules: Rules, chance: Chance) -> Game | None:
    def suits(game: Game) -> bool:
        taken = game._table.just_taken
        return taken is not None and 3 <= len(taken.cards) <= _TALLEST_STACK

    return _moment(rules, chance, suits)


def _between_turns(rules: Rules, chance: Chance) -> Game | None:
    return _moment(rules, chance, lambda game: game._table.passes or 0 in game.cards_held)


def _scored_round(rules: Rules, chance: Chance) -> Game | None:
    return _moment(rules, chance, lambda game: game.is_over)


Playable = frozenset[Card]


# Which cards can start your move?


def _hand(game: Game) -> Cards:
    return game.hands[game.actor]


def _firsts(
    game: Game, table: Tabletop | None = None, rule: str | tuple[str, ...] = ""
) -> Playable:
    """The first cards of the moves on this table; with ``rule``, of those that it allows."""
    ways = actions(table or game._table, _hand(game))
    return frozenset(cards[0] for cards, rule_id in ways if rule_id.startswith(rule))


def _firsts_if(**options: Any) -> Callable[[Game], Playable]:
    def answer(game: Game) -> Playable:
        setting = replace(game._table.setting, rules=rules_with(game.rules, **options))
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
    table, trump = game._table, game.trumps[game.actor]
    # The trump colour is barred anyway, so calling it the led colour frees the real one.
    return _firsts(game, table._replace(led=trump))


_PLAYING: tuple[Belief[Game], ...] = (
    Belief(
        "any-higher-card",
        "Any higher number beats the top card, whatever its colour.",
        "A higher number is not enough. It has to be the top card's colour too.",
        "own.beat",
        lambda game: _firsts(game) | _higher(game),
    ),
    Belief(
        "must-beat",
        "If you can beat the top card, you must.",
        "You do not have to beat the top card. You may trump or start a new stack instead.",
        "own.trump",
        lambda game: _firsts(game, rule="own.beat") or _firsts(game),
    ),
    Belief(
        "trump-must-be-higher",
        "Your trump needs a higher number than the top card, whatever its colour.",
        "Your trump does not need a higher number. Even your lowest will do.",
        "own.trump-any-rank",
        _trump_must_be_higher,
    ),
    Belief(
        "anyones-trump",
        "You may trump with anyone's colour.",
        "You may not trump with another player's colour, only with your own.",
        "own.trump",
        _anyones_trump,
    ),
    Belief(
        "lone-trump",
        "You may trump with your very last card.",
        "In your rules you may not trump with your last card. Trumping takes two.",
        "own.trump-needs-two",
        _firsts_if(lone_trump=True),
    ),
    Belief(
        "new-stack-last-resort",
        "You may start a new stack only if you cannot beat or trump.",
        "A new stack is not a last resort. You may start one even if you could beat or trump.",
        "own.new-stack",
        lambda game: _firsts(game, rule=("own.beat", "own.trump")) or _firsts(game),
    ),
    Belief(
        "new-stack-in-led-colour",
        "A new stack may start in the colour last led.",
        "A new stack may not start in the colour last led.",
        "own.new-stack",
        _new_stack_in_led_colour,
    ),
    Belief(
        "top-card-leads",
        "The colour last led is the top card's.",
        "In your rules the colour last led is the bottom card's, not the top card's.",
        "own.led-colour",
        _led_by(-1),
    ),
    Belief(
        "bottom-card-leads",
        "The colour last led is the bottom card's.",
        "In your rules the colour last led is the top card's, not the bottom card's.",
        "own.led-colour",
        _led_by(0),
    ),
    Belief(
        "one-card-after-a-pass",
        "After a pass, any one card starts a stack.",
        "In your rules one card is not enough after a pass. It takes two of a colour.",
        "own.after-pass",
        _firsts_if(after_pass="any"),
    ),
    Belief(
        "pair-after-a-pass",
        "After a pass, it takes two cards to start a stack.",
        "In your rules it does not take two cards after a pass. Any one will do.",
        "own.after-pass",
        _firsts_if(after_pass="pair"),
    ),
)


def _may_pass(game: Game) -> bool:
    return game.why_not("pass") is None


_PASSING: tuple[Belief[Game], ...] = (
    Belief(
        "free-pass",
        "You may pass whenever you like.",
        "In your rules you may not pass while you can play.",
        "own.pass",
        lambda game: True,
    ),
    Belief(
        "must-play",
        "If you can play, you must.",
        "In your rules you do not have to play. You may pass whenever you like.",
        "own.pass",
        lambda game: not _firsts(game),
    ),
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


_TAKING: tuple[Belief[Game], ...] = (
    Belief(
        "passer-takes",
        "The stack goes to whoever passes.",
        "Whoever passes does not get the stack. It goes to the player before them.",
        "own.pass",
        _giver_takes("own.pass"),
    ),
    Belief(
        "starter-takes",
        "Whoever starts a new stack takes the old one.",
        "Whoever starts a new stack does not get the old one. It goes to the player before them.",
        "own.take",
        _giver_takes("own.take"),
    ),
    Belief(
        "leader-takes",
        "A stack goes to whoever played its first card.",
        "The first card does not take a stack. The one on top does.",
        "own.take",
        lambda game: _who_played(game, _taken(game).cards[0]),
    ),
    Belief(
        "highest-takes",
        "The highest card in a stack takes it.",
        "The highest card does not take a stack. The one on top does.",
        "own.take",
        _highest_takes,
    ),
)


# Whose turn is it?


def _skips_empty_hands(game: Game) -> int | None:
    if game.to_act is None:
        return None
    seats = [(game.to_act + step) % len(game.names) for step in range(len(game.names))]
    return next((seat for seat in seats if game.cards_held[seat]), None)


_TURNS: tuple[Belief[Game], ...] = (
    Belief(
        "taker-goes-next",
        "After a pass, whoever took the stack goes next.",
        "Taking a stack does not give you the turn. Play goes on to the left.",
        "own.after-pass",
        lambda game: (
            _taken(game).seat if game._table.just_taken and not game.stack else game.to_act
        ),
    ),
    Belief(
        "going-out-ends-it",
        "The round ends as soon as someone has no cards.",
        "An empty hand does not end the round. It ends when everyone has passed in a row.",
        "own.round-end",
        lambda game: None if 0 in game.cards_held else game.to_act,
    ),
    Belief(
        "empty-hand-is-out",
        "A player with no cards gets no more turns.",
        "A player with no cards is not skipped. They still have a turn, and pass.",
        "own.empty-hand",
        _skips_empty_hands,
    ),
)

_SCORING: tuple[Belief[Game], ...] = (
    Belief(
        "left-cards-are-free",
        "Cards left in your hand cost nothing.",
        "Cards left in your hand are not free. Each one costs a point.",
        "own.score",
        lambda game: game.scores[0] if game.rules.scoring else game.cards_taken[0],
    ),
    Belief(
        "never-below-zero",
        "A round cannot score less than 0.",
        "A score does not stop at 0. It can go below.",
        "own.score",
        lambda game: game.scores[0] if game.rules.scoring else max(game.scores[0], 0),
    ),
)


def _hidden(game: Game) -> tuple[str, ...]:
    """While there is a stack, the led colour is to be read from its cards."""
    return ("Last led",) if game.stack else ()


class OwnTrumpsBeliefs(Beliefs[Rules, Game, View]):
    topics: tuple[Topic[Rules, Game], ...] = (
        Topic(
            Form.CARDS,
            "Pick every card that could start your move, alone or as the first of two. "
            "There may be none. Then press Check.",
            _card_to_play,
            lambda game: frozenset(
                card for move in game.legal_moves() for card in getattr(move, "cards", ())[:1]
            ),
            _PLAYING,
            hide=_hidden,
        ),
        Topic(Form.PASS, "May you pass?", _card_to_play, _may_pass, _PASSING),
        Topic(
            Form.TAKER,
            "Who takes the stack?",
            _stack_just_taken,
            lambda game: _taken(game).seat,
            _TAKING,
        ),
        Topic(Form.NEXT, "Whose turn is it?", _between_turns, lambda g: g.to_act, _TURNS),
        Topic(Form.SCORE, "", _scored_round, lambda game: game.scores[0], _SCORING),
    )
