"""Every rule of Own Trumps, worded to be true under a given rule set."""

from collections.abc import Mapping
from functools import lru_cache

from cardkit.core.options import basis_under, read_rules
from cardkit.core.rule import Basis, Rule
from cardkit.core.words import counted
from cardkit.draw.pictures import Book
from cardkit.own_trumps.engine.formulas import LANGUAGE
from cardkit.own_trumps.engine.rules import CLASSIC, Rules

STATED, INFERRED, HOUSE = Basis

_Texts = dict[tuple[str, Basis, str], str]
"""Each rule's sentence, by its name, basis and title."""


def rulebook(rules: Rules | str | None = None) -> tuple[Rule, ...]:
    """Every rule, each with an ``id``, a ``title``, a ``text`` and a ``basis``."""
    return Book(book(read_rules(rules, CLASSIC)).values())


@lru_cache(maxsize=64)
def book(rules: Rules) -> Mapping[str, Rule]:
    return {
        f"own.{name}": Rule(f"own.{name}", title, text, basis_under(rules, f"own.{name}", basis))
        for (name, basis, title), text in (_dealing() | _actions(rules) | _ending(rules)).items()
    }


def _dealing() -> _Texts:
    return {
        ("deck", STATED, "The deck"): (
            "There are 36 cards: 6 (low) to 14 (high) in red, green, blue and orange."
        ),
        ("trumps", STATED, "Your own trump"): (
            "Before the game, each player picks a different colour. It is their trump for the "
            "whole game. So 2 to 4 people can play."
        ),
        ("deal", STATED, "The deal"): (
            "Deal out all the cards, one at a time, starting left of the dealer."
        ),
        ("sixes", STATED, "Handing over sixes"): (
            "If you are dealt the 6 of another player's trump colour, give it to them. Some "
            "players may then hold more cards than others."
        ),
        ("spare-sixes", INFERRED, "Spare sixes"): "If nobody picked a colour, its 6 stays put.",
    }


def _actions(rules: Rules) -> _Texts:
    card = (
        "card that started the latest stack" if rules.led_colour == "bottom" else "last card played"
    )
    return {
        ("lead", STATED, "The first card"): (
            "The player left of the dealer starts the first stack with any one card. Turns go to "
            "the left."
        ),
        ("beat", STATED, "Beat"): (
            "You may play one card that has the top card's colour and a higher number. That works "
            "in your own trump colour too."
        ),
        ("trump", STATED, "Trump"): (
            "You may play one of your trumps on the stack, and then any other card on top of it."
        ),
        ("trump-any-rank", INFERRED, "How high a trump"): (
            "Any of your trumps will do, unless the top card is your trump colour: then yours "
            "must be higher."
            if rules.trump_must_beat_own_colour
            else "Any of your trumps will do, even on a higher card of the same colour."
        ),
        ("trump-needs-two", INFERRED, "A last trump"): (
            "If your very last card is a trump, you may trump a stack with it alone."
            if rules.lone_trump
            else "Trumping takes two cards, so you cannot trump with your very last card."
        ),
        ("new-stack", STATED, "Start a new stack"): (
            "You may start a new stack with two cards of one colour, the lower one first. They "
            "may not be your trump colour, or the colour last led."
        ),
        ("led-colour", HOUSE, "The colour last led"): (
            f"The colour last led is the colour of the {card}, even after that stack has been "
            "taken."
        ),
        ("take", STATED, "Who takes the stack"): (
            "When you start a new stack, the old one goes face down to the player before you, who "
            "played its top card."
        ),
        ("pass", STATED, "Passing"): (
            "If you cannot play, you pass, and the stack goes to the player before you. "
            + ("You may also pass by choice." if rules.free_pass else "If you can play, you must.")
        ),
        ("empty-hand", INFERRED, "No cards left"): (
            "If you run out of cards, you stay in the round and pass on each turn."
        ),
        ("after-pass", HOUSE, "After a pass"): (
            "A pass leaves the table empty. Then the only way to play is to start a new stack "
            "with two cards. One card alone starts a stack only at the opening of a round."
            if rules.after_pass == "pair"
            else "A pass leaves the table empty. The next player starts a stack with any one card."
        ),
    }


def _ending(rules: Rules) -> _Texts:
    return {
        ("round-end", INFERRED, "The end of a round"): (
            "The round ends when every player has passed, one after another."
        ),
        ("score", STATED, "Scoring"): (
            LANGUAGE.explain(rules.scoring)
            if rules.scoring
            else "Score 1 point for each card you took, and lose 1 for each card still in your "
            "hand."
        ),
        ("rounds", STATED, "Rounds"): (
            f"A game has {counted(rules.rounds, 'round')}. Add up your scores as you go."
        ),
        ("dealer", HOUSE, "The dealer"): (
            "The last player deals first, so the first player starts. After each round the deal "
            "moves one place to the left."
        ),
        ("winner", STATED, "Winning"): (
            "The highest total wins. That is not always the player who took the most cards."
        ),
        ("tie", HOUSE, "A tie"): "Players with the same highest total share the win.",
    }
