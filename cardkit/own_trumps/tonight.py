"""The least that a family needs to play Own Trumps tonight."""

from cardkit.core.cards import Card, Colour
from cardkit.game_night.tonight.contract import Chore, QuickStart
from cardkit.own_trumps.engine.cards import COLOURS, LOWEST
from cardkit.own_trumps.engine.game import Game
from cardkit.own_trumps.engine.rulebook import book
from cardkit.own_trumps.engine.rules import Rules
from cardkit.own_trumps.engine.view import View

_SUITS = ("♥\nhearts", "♣\nclubs", "♠\nspades", "♦\ndiamonds")
_COURT = {11: "jack", 12: "queen", 13: "king", 14: "ace"}


def _texts(rules: Rules, names: str) -> tuple[str, ...]:
    return tuple(book(rules)[f"own.{name}"].text for name in names.split())


class OwnTrumpsQuickStart(QuickStart[Rules, Game, View]):
    steps = (
        "Take a stack",
        "A trump and one more",
        "Two of one colour",
        "Two colours you cannot use",
        "Who takes the old stack",
        "After a pass",
        "Count your cards",
    )
    round = "Choose any of the three"

    def chores(self, rules: Rules) -> tuple[Chore, ...]:
        return (
            Chore(
                "Any ordinary deck will do. Put away the jokers and every 2, 3, 4 and 5. That "
                "leaves 36 cards, from 6 up to ace. Each suit stands for one of our colours.",
                tuple((Card(c, LOWEST), suit) for c, suit in zip(COLOURS, _SUITS, strict=True)),
            ),
            Chore(
                "The picture cards carry on from 10, and the ace is highest.",
                tuple((Card(Colour.RED, number), name) for number, name in _COURT.items()),
            ),
            *(
                Chore(" ".join(_texts(rules, names)))
                for names in ("trumps", "deal sixes", "lead", "round-end rounds")
            ),
        )
