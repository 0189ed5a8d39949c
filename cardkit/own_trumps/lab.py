"""Own Trumps in the lab: corner cases, dials, an exercise, endgames and ways of playing.

The dials for what a card is worth are only a "what if". A table plays by a scoring formula.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType

from cardkit.core.chance import Chance
from cardkit.core.options import in_round
from cardkit.core.tally import Tally
from cardkit.core.words import counted
from cardkit.lab.contracts import (
    Contest,
    CornerCases,
    Dial,
    Dials,
    Endgame,
    Exercises,
    Measures,
    Settings,
    Start,
    lowest_sums,
)
from cardkit.own_trumps.engine import scoring
from cardkit.own_trumps.engine.cards import COLOURS, DECK, FEWEST_PLAYERS, MOST_PLAYERS
from cardkit.own_trumps.engine.formulas import LANGUAGE
from cardkit.own_trumps.engine.game import Game
from cardkit.own_trumps.engine.rules import Rules
from cardkit.own_trumps.engine.start import position
from cardkit.own_trumps.engine.view import View

_CARDS = tuple(card for card in DECK.cards if card.colour in COLOURS[:3])
_LARGEST_HAND = len(DECK.cards) // FEWEST_PLAYERS + 1  # With a six handed over.


class OwnTrumpsCornerCases(CornerCases[Rules, Game, View]):
    def deal(
        self, pair: tuple[Rules, Rules], option: str, size: int, chance: Chance
    ) -> Start[Rules, Game] | None:
        if option == "rounds":
            return None
        cards, each = chance.shuffled(_CARDS), size + 2
        return Start(lambda rules: position([cards[:each], cards[each : 2 * each]], rules=rules))


class OwnTrumpsDials(Dials[Rules, Game, View]):
    def counts(self, rules: Rules, settings: Settings) -> tuple[Dial, ...]:
        players = Dial("players", "Players", 3, FEWEST_PLAYERS, MOST_PLAYERS, "{} players".format)
        number = Dial("round", "Round", 1, 1, rules.rounds, "round number {}".format)
        return (
            Dial(
                "taken",
                "Cards taken",
                9,
                0,
                len(DECK.cards),
                lambda n: f"{counted(n, 'card')} taken",
            ),
            Dial("left", "Cards left in hand", 4, 0, _LARGEST_HAND, "{} left in hand".format),
            *(dial for dial in (players, number) if dial.name in LANGUAGE.uses(rules.scoring)),
        )

    def values(self, rules: Rules) -> tuple[Dial, ...]:
        if rules.scoring:
            return ()
        return (
            Dial("taken_points", "Points for a card taken", 1, 0, 5),
            Dial("left_points", "Points for a card left", -1, -5, 0),
        )

    def itemise(self, rules: Rules, settings: Settings) -> Tally:
        tally = scoring.itemise(
            taken=settings["taken"],
            left=settings["left"],
            players=settings.get("players"),
            round=settings.get("round"),
            rules=rules,
        )
        if rules.scoring:
            return tally
        weights = settings["taken_points"], -settings["left_points"]
        pairs = zip(tally.items, weights, strict=True)
        return replace(tally, items=tuple(replace(i, points=i.points * by) for i, by in pairs))


class OwnTrumpsExercises(Exercises[Rules, Game, View]):
    by_name = MappingProxyType({"beat_random": Contest(rival="random", margin=20, deals=30)})


class OwnTrumpsMeasures(Measures[Rules, Game, View]):
    name, label, column = "cards_left", "Cards left in a hand", "left"

    def choices(self, rules: Rules, players: int) -> list[list[str]]:
        habits = [
            "play your lowest cards",
            "put your highest card on top",
            "play two cards if you can",
            "trump if you can",
            "start a new stack if you can",
        ]
        return [[*habits, "pass"] if rules.free_pass else habits] * rules.rounds


class OwnTrumpsEndgame(Endgame[Rules, Game, View]):
    def rounds(self, rules: Rules) -> int:
        return rules.rounds

    def only_round(self, rules: Rules, number: int) -> Rules:
        return in_round(rules, number + 1, rules.rounds).replace(rounds=1)

    def swing(self, rules: Rules, players: int, number: int, own: int = 1, rivals: int = 1) -> int:
        cards, rules = len(DECK.cards), in_round(rules, number + 1, rules.rounds)
        most_left = cards // players + 1  # With a six handed over.
        # By how many of the deck's cards a player ends with, taken or left.
        scores = [
            [
                scoring.score(taken=has - left, left=left, players=players, rules=rules)
                for left in range(min(has, most_left) + 1)
            ]
            for has in range(cards + 1)
        ]
        spare = cards if rivals < players - bool(own) else 0
        return max(
            own * max(scores[has]) - least
            for theirs, least in lowest_sums([min(each) for each in scores], rivals).items()
            for has in range(cards + 1 if own else 1)
            if 0 <= cards - has - theirs <= spare
        )

    def tell(self, rounds: Sequence[Mapping[str, int]]) -> str:
        taken, left = (sum(each[name] for each in rounds) for name in ("taken", "left"))
        return f"takes {counted(taken, 'card')} and is left with {left or 'none'}"
