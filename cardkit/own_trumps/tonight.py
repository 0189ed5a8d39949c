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


def _texts(rules: Rules, names: str) -> str:
    return " ".join(book(rules)[f"own.{name}"].text for name in names.split())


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
                "Take any deck, from 6 up to ace.",
                "Put away the jokers and every 2, 3, 4 and 5. That leaves 36 cards. The picture "
                "cards carry on from 10, and the ace is highest.",
                tuple((Card(Colour.RED, number), name) for number, name in _COURT.items()),
            ),
            Chore(
                "Each pick a suit as trump.",
                f"Each suit stands for one of our colours. {_texts(rules, 'trumps')}",
                tuple((Card(c, LOWEST), suit) for c, suit in zip(COLOURS, _SUITS, strict=True)),
            ),
            Chore("Deal out all the cards.", _texts(rules, "deal"), ((None, ""),) * 3),
            Chore("Give each player the 6 of their trump.", _texts(rules, "sixes")),
            Chore("Left of the dealer, start with one card.", _texts(rules, "lead")),
            Chore(
                "When everyone passes, count your cards.", _texts(rules, "round-end score rounds")
            ),
        )
