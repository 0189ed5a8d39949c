"""Which moves are legal, and why the others are not. Only the table and one hand are needed."""

from collections.abc import Iterator

from cardkit.core.cards import Card, Cards, Colour, named
from cardkit.core.game import DEAL, Deal
from cardkit.core.rule import Refusal
from cardkit.core.words import capital
from cardkit.own_trumps.engine.moves import PASS, OwnMove, Play
from cardkit.own_trumps.engine.tabletop import Tabletop


def actions(table: Tabletop, hand: Cards) -> Iterator[tuple[Cards, str]]:
    """Each way to play for the seat to act, with the id of the rule that allows it.

    Every other answer about legality starts here. They come in the order of the hand, by first
    card and then by second, a card alone before its pairs.
    """
    rules, top, trump = table.setting.rules, table.top, _trump(table)
    for first in hand:
        if table.opens_with_one:
            yield (first,), "own.after-pass" if table.led else "own.lead"
            continue
        is_higher = top is not None and beats(first, top)
        if is_higher:
            yield (first,), "own.beat"
        if first.colour is not trump:
            if first.colour is not table.led:
                yield from (((first, card), "own.new-stack") for card in hand if beats(card, first))
        elif top is not None:
            under = top.colour is trump and not is_higher
            if under and rules.trump_must_beat_own_colour:
                continue
            rule_id = "own.trump-any-rank" if under else "own.trump"
            yield from (((first, card), rule_id) for card in hand if card != first)
            if len(hand) == 1 and rules.lone_trump and not is_higher:
                yield (first,), "own.trump-needs-two"


def rule_allowing(table: Tabletop, hand: Cards, play: Play) -> str | None:
    return next((rule_id for cards, rule_id in actions(table, hand) if cards == play.cards), None)


def legal_plays(table: Tabletop, hand: Cards) -> tuple[Play, ...]:
    plays = tuple([Play(cards) for cards, _ in actions(table, hand)])
    return (*plays, PASS) if table.setting.rules.free_pass or not plays else plays


def legal_moves(table: Tabletop, hand: Cards) -> tuple[OwnMove, ...]:
    """The moves of the seat that is to act, which holds ``hand``."""
    return (DEAL,) if table.scored else legal_plays(table, hand)


def refusal(table: Tabletop, hand: Cards, move: OwnMove) -> Refusal | None:
    """Why ``move`` may not be made, where ``hand`` is that of the seat to act."""
    if found := _objection(table, hand, move):
        return Refusal(table.setting.book[found[0]], found[1])
    return None


def _trump(table: Tabletop) -> Colour:
    return table.trumps[table.to_act or 0]


def beats(card: Card, other: Card) -> bool:
    return card.colour is other.colour and card.number > other.number


def _objection(table: Tabletop, hand: Cards, move: OwnMove) -> tuple[str, str] | None:
    if table.to_act is None:
        return "own.winner", "The last round has been scored, so the game is over."
    if isinstance(move, Deal):
        why = f"Round {table.round} goes on until everyone has passed in a row."
        return None if table.scored else ("own.round-end", why)
    if table.scored:
        name = table.setting.names[table.to_act]
        return "own.rounds", f"Round {table.round} is over. {name} deals the next one first."
    if not move.cards:
        plays = legal_plays(table, hand)
        why = f"You may pass only when you cannot play, and you can {plays[0].label}."
        return None if PASS in plays else ("own.pass", why)
    if rule_allowing(table, hand, move):
        return None
    if not hand:
        return "own.empty-hand", "You have no cards left, so you pass."
    if missing := [card for card in dict.fromkeys(move.cards) if card not in hand]:
        return "own.deal", f"You do not hold {named(missing, 'or')}. You hold {named(hand)}."
    if len(set(move.cards)) < len(move.cards):
        return "own.deck", f"There is only one {move.cards[0].name}, so you cannot play it twice."
    if len(move.cards) == 1:
        return _against_one(table, hand, *move.cards)
    return _against_two(table, *move.cards)


def _against_one(table: Tabletop, hand: Cards, card: Card) -> tuple[str, str]:
    top, name = table.top, capital(card.name)
    if top is None:
        return "own.after-pass", (
            f"{name} cannot start a stack alone. After a pass you need two cards of one colour, "
            f"and not {_barred_colours(table)}."
        )
    too_low = f"{name} is lower than {top.name}, so it does not beat it."
    if card.colour is not _trump(table):
        wrong_colour = f"{name} cannot beat {top.name}: only a higher {top.colour} card can."
        return "own.beat", too_low if card.colour is top.colour else wrong_colour
    if card.colour is top.colour and table.setting.rules.trump_must_beat_own_colour:
        return _low_trump(card, top)
    if len(hand) == 1:
        why = f"{name} is your trump, but trumping takes two cards and it is your last."
        return "own.trump-needs-two", why
    if card.colour is top.colour:
        return "own.beat", f"{too_low} To trump with it, put a second card on top."
    return "own.trump", f"{name} is your trump. To trump with it, put a second card on top."


def _against_two(table: Tabletop, first: Card, second: Card) -> tuple[str, str]:
    name, both = capital(first.name), named([first, second], "or")
    if table.opens_with_one:
        rule_id = "own.after-pass" if table.led else "own.lead"
        return rule_id, f"This stack starts with just one card, so play {both} alone."
    if first.colour is _trump(table):
        if table.top:
            return _low_trump(first, table.top)
        return "own.after-pass", (
            f"{name} is your trump, but there is no stack to trump, "
            "and a new stack may not start in your trump colour."
        )
    if first.colour is table.led:
        return "own.new-stack" if table.stack else "own.led-colour", (
            f"{capital(table.led or '')} is the colour last led, "
            f"so a new stack may not start with {first.name}."
        )
    if second.colour is first.colour:
        return "own.new-stack", f"The lower card goes first: {second.name}, then {first.name}."
    return "own.new-stack", (
        f"{name} is not your trump, so it would start a new stack. "
        f"That needs a higher {first.colour} card on top, not {second.name}."
    )


def _low_trump(card: Card, top: Card) -> tuple[str, str]:
    return "own.trump-any-rank", (
        f"In this game a trump must beat its own colour, and {card.name} is lower than {top.name}."
    )


def _barred_colours(table: Tabletop) -> str:
    if table.led is _trump(table):
        return f"{table.led} (your trump)"
    return f"{_trump(table)} (your trump) or {table.led} (last led)"
