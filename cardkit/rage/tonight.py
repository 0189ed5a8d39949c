"""The least that a family needs to play Rage tonight."""

from types import MappingProxyType

from cardkit.core.words import counted
from cardkit.game_night.tonight.contract import Chore, Drill, QuickStart
from cardkit.rage.engine.cards import ACTION_CARDS, EVERY_KIND, hand_sizes
from cardkit.rage.engine.game import Game
from cardkit.rage.engine.rulebook import book
from cardkit.rage.engine.rules import Rules
from cardkit.rage.engine.start import position
from cardkit.rage.engine.view import View
from cardkit.rage.handbook import roomy


def _texts(rules: Rules, names: str) -> tuple[str, ...]:
    return tuple(book(rules)[f"rage.{name}"].text for name in names.split())


class RageQuickStart(QuickStart[Rules, Game, View]):
    round_advice = (
        "Look at everyone's cards, bid the tricks that you can take, and take just those."
    )
    counts = MappingProxyType({card: f"{card.action}_cards" for card in ACTION_CARDS})

    def chores(self, rules: Rules) -> tuple[Chore, ...]:
        first, most = rules.hand_sizes[0], rules.max_players
        crowded = hand_sizes(rules, most)[0]
        fewer = f" ({crowded} if there are {most} of you)" if crowded < first else ""
        (players,), (rounds,) = _texts(rules, "players"), _texts(rules, "rounds")
        return (
            Chore(f"Sit round the table and pick a dealer. {players}"),
            Chore(f"Shuffle everything together, and deal {counted(first, 'card')} each{fewer}."),
            Chore(
                "Put the rest face down, and turn cards over until one has a number. Its colour is "
                "trump: the strongest colour this round. Any action card goes to the bottom.",
                (
                    (EVERY_KIND.read("mad"), "to the bottom"),
                    (EVERY_KIND.read("G5"), "green is trump"),
                ),
            ),
            Chore(f"When the cards run out, score, and the player on the left deals. {rounds}"),
        )

    def drills(self, rules: Rules) -> tuple[Drill, ...]:
        def after(
            moves: str, *hands: str, bids: tuple[int, ...] = (0, 0, 0), leader: int = 0
        ) -> Game:
            game = position(hands, "G5", bids=bids, leader=leader, rules=roomy(rules))
            return game.play(*moves.split())

        return (
            Drill(
                "A trick",
                (
                    "Everyone plays one card, in turn. That is a trick, and the first card's "
                    "colour is the led colour. The highest card of that colour takes the trick, "
                    "and its player leads the next.",
                ),
                after("R7 R12 B15", "R7", "R12", "B15"),
                "You are Ada, and you led red. Who takes the trick?",
                "who_takes_it",
                "rage.win-led",
            ),
            Drill(
                "Follow the colour",
                _texts(rules, "follow action-follow"),
                after("B9 B11", "B4 G15 R9 bonus", "B9 Y2 Y3 O1", "B11 R1 O8 P4", leader=1),
                "Blue was led. Play a card that is allowed.",
                "play_legally",
                "rage.follow",
            ),
            Drill(
                "Trump",
                _texts(rules, "void win-trump"),
                after("Y14 Y9", "G0 B15 P12", "Y14 B2 O3", "Y9 R1 O8", leader=1),
                "You have no yellow, and green is trump. Take this trick.",
                "take_it",
                "rage.win-trump",
            ),
            Drill(
                "Wild",
                _texts(rules, "wild"),
                after("O6 G15", "wild G14", "O6 B2", "G15 R1", leader=1),
                "Cleo trumped with green 15. Take the trick anyway.",
                "take_it",
                "rage.wild",
            ),
            Drill(
                "Change and Out",
                (
                    "Change turns up a new trump.",
                    *_texts(rules, "out"),
                    "Both work at once, even in the middle of a trick, and neither has a colour.",
                ),
                after("R7 G9 out", "R7", "G9", "out"),
                "Ben trumped, and then Cleo played an Out. Who takes the trick?",
                "who_takes_it",
                "rage.trump-now",
            ),
            Drill(
                "Bid and score",
                (
                    "Before the first trick, each player bids how many tricks they will take.",
                    *_texts(rules, "score-exact score-miss"),
                    " ".join(_texts(rules, "bonus mad")),
                ),
                after("R15 R2 bonus B14 B3 B8", "R15 B14", "R2 B3", "bonus B8", bids=(1, 0, 0)),
                "You took one trick too many, and a Bonus with it. Add it up.",
                "what_does_it_score",
                "rage.score-miss",
            ),
        )

    def short_round(self, rules: Rules) -> Game:
        return position(["G13 B12 R2", "B5 R11 Y8", "G3 B9 bonus"], "G5", rules=roomy(rules))
