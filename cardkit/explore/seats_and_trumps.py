"""What many games show about the first seat, and about trumps."""

from __future__ import annotations

from types import ModuleType

from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError, whole_number
from cardkit.core.estimate import Estimate
from cardkit.core.options import RuleSet
from cardkit.core.words import counted
from cardkit.explore.panel import Findings, GuessPrompt, LabPanel
from cardkit.lab.arguments import rules_of
from cardkit.lab.patterns import edge_by_turn, points_by_count, wins_by_seat, worth_of_one
from cardkit.lab.reports import Report
from cardkit.lab.simulation import Simulation, simulate
from cardkit.plots.estimates import bars, intervals
from cardkit.ui.rules_form import RulesForm, fields

GAMES = (500, 2000, 10_000)
BOTS = ("steady", "random")


def read_games(games: object) -> list[tuple[str, int]]:
    """The choices for a number of games, with this one among them."""
    chosen = whole_number("games", games, 100, 200_000)
    return [(f"{each:,}", each) for each in sorted({*GAMES, chosen})]


class _Study(LabPanel):
    """One simulation, with controls for its rules, its table and its size."""

    def __init__(
        self,
        title: str,
        question: GuessPrompt | None,
        rules: RuleSet | ModuleType,
        players: int,
        games: int,
    ) -> None:
        rule_set = rules_of(rules)
        counts = describe(rule_set).player_counts(rule_set)
        players = whole_number("The number of players", players, counts[0], counts[-1])
        self._form = RulesForm(rule_set, self._guarded(self._changed))
        self._players = self._dropdown("Players", counts, players)
        self._bots = self._dropdown("Bots", BOTS, BOTS[0])
        self._games = self._dropdown("Games", read_games(games), games)
        controls = [fields(self._players, self._bots, self._games), self._form]
        super().__init__(title, question, controls, simulates=rule_set)

    def _simulate(self) -> tuple[Simulation, str]:
        players, bot, games = self._players.value, self._bots.value, self._games.value
        played = simulate(self._form.rules, [bot] * players, games, details=True, progress=False)
        return played, f"{games:,} simulated games between {players} {bot} bots"


class FirstSeat(_Study):
    """Does the seat that starts the game win more than its share?

    >>> from cardkit import own_trumps
    >>> FirstSeat(own_trumps, players=2)
    <FirstSeat: Does the first seat have an edge?>
    """

    def __init__(
        self,
        rules: RuleSet | ModuleType,
        players: int = 4,
        games: int = 10_000,
        *,
        guess: bool = True,
    ) -> None:
        question = GuessPrompt(
            f"{players} equally good players play {describe(rules_of(rules)).title}. "
            "How often does the one who starts the first round win the game?",
            {"Less than a fair share": -1, "A fair share": 0, "More than a fair share": 1},
        )
        title = "Does the first seat have an edge?"
        super().__init__(title, question if guess else None, rules, players, games)

    def _find(self) -> Findings:
        played, title = self._simulate()
        _, rounds, players = played.rounds["points"].shape
        wins, turns, fair = wins_by_seat(played), edge_by_turn(played), 1 / players
        first, leading = wins["1st"], turns["1st"]
        edge = _side(first, fair)
        verdict = ("no clear edge", "an edge", "a handicap")[edge]
        said = [
            f"The first seat wins {first} of the games. A fair share is {fair:.1%}, "
            f"so it has {verdict}.",
            (
                f"Starting a round makes no clear difference: {leading} points.",
                f"Whoever starts a round scores {leading} points more in it than the average.",
                f"Whoever starts a round scores {-leading} points less in it than the average.",
            )[_side(leading, 0)],
            f"Every seat starts {counted(rounds // players, 'round')}."
            if rounds % players == 0
            else f"The first seat starts {-(-rounds // players)} of the "
            f"{counted(rounds, 'round')}, and the last seat {rounds // players or 'none'}.",
        ]
        plots = [
            intervals(wins, "Who wins, by seat", "Games won", reference=("a fair share", fair)),
            intervals(
                turns,
                "One round, by order of play",
                "Points above the average",
                reference=("the table's average", 0),
            ),
        ]
        return Findings(Report(title, (), said), plots, [edge])


class TrumpWorth(_Study):
    """How many more points does a hand score for each trump that it starts with?

    >>> from cardkit import own_trumps
    >>> TrumpWorth(own_trumps, players=3)
    <TrumpWorth: What is a trump worth?>
    """

    def __init__(
        self,
        rules: RuleSet | ModuleType,
        players: int = 3,
        games: int = 10_000,
        *,
        guess: bool = True,
    ) -> None:
        question = GuessPrompt(
            f"{players} play {describe(rules_of(rules)).title}. Your hand has one more trump "
            "than usual. About how many more points will you score in that round?",
            {counted(points, "point"): points for points in (0, 1, 2, 3, 5, 8)},
        )
        super().__init__(
            "What is a trump worth?", question if guess else None, rules, players, games
        )

    def _find(self) -> Findings:
        played, title = self._simulate()
        if "trumps" not in played.rounds:
            raise InputError(f"{describe(played.rules).title} does not count trumps.")
        by_count, worth = points_by_count(played, "trumps"), worth_of_one(played, "trumps")
        fewest = min(by_count)
        enough = max(count for count in by_count if _is_above_all_fewer(count, by_count))
        said = [f"On average, one more trump goes with {worth} more points in that round."]
        if enough > fewest:
            said.append(
                f"A hand with {counted(fewest, 'trump')} scores {by_count[fewest]}, "
                f"and one with {enough} scores {by_count[enough]}."
            )
        if enough < max(by_count):
            said.append(f"Beyond {counted(enough, 'trump')}, more bring no clear gain.")
        title += ", leaving out the rarest hands"
        plot = bars(by_count, "Points by trumps held", "Points in the round", across="Trumps held")
        return Findings(Report(title, (), said), [plot], [worth.value])


def _is_above_all_fewer(count: int, by_count: dict[int, Estimate]) -> bool:
    return all(by_count[count].low > each.high for n, each in by_count.items() if n < count)


def _side(found: Estimate, mark: float) -> int:
    """1 if it is clearly above the mark, -1 if clearly below, and otherwise 0."""
    return (found.low > mark) - (found.high < mark)
