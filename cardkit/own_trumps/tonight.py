"""The least that a family needs to play Own Trumps tonight."""

from cardkit.core.cards import Card, Colour
from cardkit.game_night.tonight.contract import Chore, Drill, QuickStart
from cardkit.own_trumps.engine.cards import COLOURS, LOWEST
from cardkit.own_trumps.engine.game import Game
from cardkit.own_trumps.engine.rulebook import book
from cardkit.own_trumps.engine.rules import Rules
from cardkit.own_trumps.engine.start import position
from cardkit.own_trumps.engine.view import View

_SUITS = ("♥\nhearts", "♣\nclubs", "♠\nspades", "♦\ndiamonds")
_COURT = {11: "jack", 12: "queen", 13: "king", 14: "ace"}


def _texts(rules: Rules, names: str) -> tuple[str, ...]:
    return tuple(book(rules)[f"own.{name}"].text for name in names.split())


class OwnTrumpsQuickStart(QuickStart[Rules, Game, View]):
    round_advice = "Your trump is red. Try to play what the next player cannot top."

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
            *(Chore(" ".join(_texts(rules, names))) for names in ("trumps", "deal sixes", "lead")),
        )

    def drills(self, rules: Rules) -> tuple[Drill, ...]:
        def after(moves: str, *hands: str, leader: int = 0) -> Game:
            return position(hands, leader=leader, rules=rules).play(*moves.split())

        return (
            Drill(
                "Beat it",
                (
                    "On your turn there are three ways to play. This is the first.",
                    *_texts(rules, "beat"),
                ),
                after("B9", "B7 B12 O13", "B9 R7 O6", leader=1),
                "Blue 9 is on top. Beat it.",
                "play_legally",
                "own.beat",
            ),
            Drill(
                "Or trump it",
                _texts(rules, "trump trump-any-rank"),
                after("B14", "R6 O8 G11", "B14 G7 O6", leader=1),
                "Nothing beats blue 14, but red is your trump. Trump it.",
                "play_legally",
                "own.trump",
            ),
            Drill(
                "Or start a new stack",
                _texts(rules, "new-stack led-colour"),
                after("B14", "B7 B9 O10 O13", "B14 R7 G8 O6", leader=1),
                "You cannot beat it, and you have no trump. Start a new stack.",
                "play_legally",
                "own.new-stack",
            ),
            Drill(
                "Who takes the stack",
                _texts(rules, "take pass"),
                after("O7 O12 pass", "O7 B8", "O12 R9", "O9 R13"),
                "Cleo cannot play, and passes. Who takes the stack?",
                "who_takes_it",
                "own.pass",
            ),
            Drill(
                "After a pass",
                _texts(rules, "after-pass"),
                after("B14 pass", "B14 G7 G11 O12 R8", "B6 O7 R9"),
                "Ben passed, and the table is empty. Start a stack.",
                "play_legally",
                "own.after-pass",
            ),
            Drill(
                "The end, and the score",
                _texts(rules, "round-end score rounds"),
                after("B7 B9 R6+O14 pass", "B7 R6 O14 G9", "B9 O8 R10"),
                "The round is over. Add up your score.",
                "what_does_it_score",
                "own.score",
            ),
        )

    def short_round(self, rules: Rules) -> Game:
        return position(["B7 R8 O14", "B9 O7 O10", "B11 O12 G8"], rules=rules)
