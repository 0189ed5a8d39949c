"""Fresh positions for the check-up: moments picked from short rounds, played at random."""

from collections.abc import Callable, Sequence
from itertools import islice

from cardkit.core.cards import without
from cardkit.core.chance import Chance
from cardkit.own_trumps._cards import COLOURS, DECK
from cardkit.own_trumps._game import Game
from cardkit.own_trumps._rules import Rules
from cardkit.own_trumps._setup import position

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


def card_to_play(rules: Rules, chance: Chance) -> Game | None:
    match chance.below(7):
        case 0:
            return _last_trump(rules, chance)
        case 1 | 2:
            # A short hand soon has to pass, and leaves an empty table to a long one.
            return _moment(rules, chance, lambda g: not g.stack and _held(g) >= 3, (4, 2, 7))
    return _moment(rules, chance, lambda game: _held(game) >= 4)


def stack_just_taken(rules: Rules, chance: Chance) -> Game | None:
    def suits(game: Game) -> bool:
        taken = game._table.just_taken
        return taken is not None and 3 <= len(taken.cards) <= _TALLEST_STACK

    return _moment(rules, chance, suits)


def between_turns(rules: Rules, chance: Chance) -> Game | None:
    return _moment(rules, chance, lambda game: game._table.passes or 0 in game.cards_held)


def scored_round(rules: Rules, chance: Chance) -> Game | None:
    return _moment(rules, chance, lambda game: game.is_over)
