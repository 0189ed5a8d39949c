"""The least that a family needs to play Rage tonight."""

from types import MappingProxyType

from cardkit.core.cards import Card
from cardkit.core.words import counted, signed
from cardkit.game_night.tonight.contract import Chore, QuickStart
from cardkit.rage.engine.cards import ACTION_CARDS, EVERY_KIND, hand_sizes
from cardkit.rage.engine.game import Game
from cardkit.rage.engine.rulebook import book
from cardkit.rage.engine.rules import Rules
from cardkit.rage.engine.view import View


def _texts(rules: Rules, names: str) -> str:
    return " ".join(book(rules)[f"rage.{name}"].text for name in names.split())


def _pictured(**captions: str) -> tuple[tuple[Card, str], ...]:
    return tuple((EVERY_KIND.read(card), caption) for card, caption in captions.items())


class RageQuickStart(QuickStart[Rules, Game, View]):
    steps = (
        "The highest card takes it",
        "Play a tiny round",
        "Follow the colour",
        "Trump beats everything else",
        "Making your bid",
        "Missing your bid",
        "Change",
        "Name your card",
    )
    round = "A round with hidden hands"
    counts = MappingProxyType({card: f"{card.action}_cards" for card in ACTION_CARDS})

    def chores(self, rules: Rules) -> tuple[Chore, ...]:
        first, most = rules.hand_sizes[0], rules.max_players
        crowded = hand_sizes(rules, most)[0]
        fewer = f"Deal {crowded} if there are {most} of you. " if crowded < first else ""
        return (
            Chore("Sit round the table, and pick a dealer.", _texts(rules, "players")),
            Chore(
                f"Shuffle everything, and deal {counted(first, 'card')} each.",
                fewer + _texts(rules, "rounds"),
                ((None, ""),) * min(first, 3),
            ),
            Chore(
                "Turn cards over until one has a colour.",
                _texts(rules, "trump"),
                _pictured(mad="again", G5="trump"),
            ),
            Chore("Bid in turn, and write the bids down.", _texts(rules, "bid lead")),
            Chore(
                "Play, and watch for these.",
                _texts(rules, "bonus mad out action-follow"),
                _pictured(
                    bonus=signed(rules.bonus_points), mad=signed(rules.mad_points), out="no trump"
                ),
            ),
            Chore("Score, and pass the deal to the left.", _texts(rules, "winner")),
        )
