"""What many games show about the first seat, and about trumps."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from operator import sub
from types import ModuleType

from cardkit.bots.kernel import QUICK_BOTS
from cardkit.core.descriptor import describe, rules_of
from cardkit.core.errors import InputError
from cardkit.core.estimate import Estimate, mean_of, ratio_of, ratio_samples, share_of
from cardkit.core.options import RuleSet
from cardkit.core.words import counted
from cardkit.draw.chart import Bar, bar_chart
from cardkit.draw.pages import stack
from cardkit.explore.panel import Findings, GuessPrompt, LabPanel, Section, simulated
from cardkit.lab.reports import ordinal
from cardkit.lab.sampling import SKILLED, Outcome, first_batch, in_batches, sample
from cardkit.ui.panel import Layout, Shown
from cardkit.ui.rules_form import fields

_FIRST_GAMES = 20
_FEWEST_HANDS = 3
_RARE = 0.01
"""Numbers of trumps that a smaller share of the hands hold are left out."""


@dataclass(frozen=True)
class SeatResult:
    """``wins`` is each seat's share of the ``games``. ``edges`` are the points a round above the
    table's average, by place in the round's order of play."""

    games: int
    wins: tuple[Estimate, ...]
    edges: tuple[Estimate, ...]


@dataclass(frozen=True)
class TrumpResult:
    """A round's ``points`` by the number of trumps held. A trump's ``worth`` is the average step
    from one number to the next."""

    games: int
    worth: Estimate
    points: dict[int, Estimate]


class _Study(LabPanel):
    """One simulation, with controls for its rules, its table and its size."""

    def __init__(
        self,
        title: str,
        question: GuessPrompt | None,
        rules: RuleSet | ModuleType,
        players: int,
        games: int,
        layout: Layout,
    ) -> None:
        self._begin_with(rules)
        self._players = self._players_dropdown(players)
        self._bots = self._dropdown("Bots", lambda: QUICK_BOTS, SKILLED)
        self._games = self._games_dropdown(games)
        self._fields = fields(self._players, self._bots, self._games)
        super().__init__(title, question, layout)

    def _body(self) -> Shown:
        return [stack(self._heading, self._findings()), self._fields, self._form]

    def _simulate(self, note: Callable[[Outcome], object]) -> Iterator[tuple[int, str, float]]:
        """Give ``note`` each game. After each batch, yield the games played so far as a number, in
        words, and as a part of all."""
        rules, games = self.rules, self._games.value
        players, bot = self._players.value, self._bots.value

        def play(batch: range) -> None:
            for game in sample(rules, [bot] * players, 0, batch):
                note(game)

        for done in in_batches(play, games, first_batch(rules, _FIRST_GAMES)):
            basis = simulated(f"{done:,} games between {players} {bot} bots", bot)
            yield done, basis, done / games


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
        layout: Layout = None,
    ) -> None:
        question = GuessPrompt(
            f"{players} equally good players play {describe(rules_of(rules)).title}. "
            "How often does the one who starts the first round win the game?",
            {"Less than a fair share": -1, "A fair share": 0, "More than a fair share": 1},
        )
        title = "Does the first seat have an edge?"
        super().__init__(title, question if guess else None, rules, players, games, layout)

    def _find(self) -> Iterator[Findings]:
        tally = SeatTally(self._players.value)
        for games, basis, done in self._simulate(tally.note):
            seats, turns = tuple(map(share_of, tally.wins)), tuple(map(mean_of, tally.edges))
            sections = [_whole_games(seats, tally.rounds), _single_rounds(turns)]
            result = SeatResult(games, seats, turns)
            yield Findings(result, sections, basis, [_side(seats[0], 1 / len(seats))], done)


class SeatTally:
    """For each game: ``wins`` by seat, and ``edges`` by place in a round's order of play.

    An edge is the points a round above the table's average.
    """

    def __init__(self, players: int) -> None:
        self.wins: list[list[float]] = [[] for _ in range(players)]
        self.edges: list[list[float]] = [[] for _ in range(players)]
        self.rounds = 0

    def note(self, game: Outcome) -> None:
        points, players = game.by_round("points"), len(self.wins)
        self.rounds, average = len(points), sum(game.scores) / players
        for place in range(players):
            self.wins[place].append(game.win(place))
            in_turn = sum(each[(number + place) % players] for number, each in enumerate(points))
            self.edges[place].append((in_turn - average) / self.rounds)


def _whole_games(seats: Sequence[Estimate], rounds: int) -> Section:
    players, fair = len(seats), 1 / len(seats)
    verdict = ("no clear edge", "an edge", "a handicap")[_side(seats[0], fair)]
    said = [
        f"The first seat wins {seats[0]} of the games. A fair share is {fair:.1%}, "
        f"so it has {verdict}.",
        f"Every seat starts {counted(rounds // players, 'round')}."
        if rounds % players == 0
        else f"The first seat starts {-(-rounds // players)} of the "
        f"{counted(rounds, 'round')}, and the last seat {rounds // players or 'none'}.",
    ]
    bars = {ordinal(n): Bar.of(each, text=f"{each.value:.1%}") for n, each in enumerate(seats, 1)}
    unit = "Games won, against a fair share"
    return Section(said, bar_chart("Who wins, by seat", bars, unit=unit, percent=True, base=fair))


def _single_rounds(turns: Sequence[Estimate]) -> Section:
    leading = turns[0]
    said = (
        f"Starting a round makes no clear difference: {leading} points.",
        f"Whoever starts a round scores {leading} points more in it than the average.",
        f"Whoever starts a round scores {-leading} points less in it than the average.",
    )[_side(leading, 0)]
    bars = {ordinal(n): Bar.of(each) for n, each in enumerate(turns, 1)}
    chart = bar_chart("One round, by order of play", bars, unit="Points above the table's average")
    return Section([said], chart)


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
        layout: Layout = None,
    ) -> None:
        question = GuessPrompt(
            f"{players} play {describe(rules_of(rules)).title}. About how many more points "
            "does a hand score in a round, for each extra trump that it starts with?",
            {counted(points, "point"): points for points in (0, 1, 2, 3, 5, 8)},
        )
        super().__init__(
            "What is a trump worth?", question if guess else None, rules, players, games, layout
        )

    def _find(self) -> Iterator[Findings]:
        tally = TrumpTally()
        for games, basis, done in self._simulate(tally.note):
            by_count = tally.points_by_count()
            worth = tally.worth_of_one(fewest := min(by_count), most := max(by_count))
            said = [
                f"A hand with {counted(fewest, 'trump')} scores {by_count[fewest].value:.1f}, and "
                f"one with {most} scores {by_count[most].value:.1f}.",
                f"So on average, one more trump goes with {worth} more points in that round.",
            ]
            bars = {str(count): Bar.of(each) for count, each in by_count.items()}
            chart = bar_chart("Points by trumps held", bars, unit="Points in the round")
            section = Section([*said, *_more_trumps(by_count)], chart)
            basis_and_caution = f"{basis} The rarest hands are left out."
            result = TrumpResult(games, worth, by_count)
            yield Findings(
                result, [section], basis_and_caution, [worth.value, worth.low, worth.high], done
            )


class TrumpTally:
    """Points against trumps. A game's rounds are not independent, so each game is one sample."""

    def __init__(self) -> None:
        self._points: list[Counter[int]] = []
        self._hands: list[Counter[int]] = []
        self._all_hands = Counter[int]()

    def note(self, game: Outcome) -> None:
        if "trumps" not in game.counts:
            raise InputError("This game does not count trumps.")
        points = Counter[int]()
        for trumps, scored in zip(game.counts["trumps"], game.counts["points"], strict=True):
            points[trumps] += scored
        self._points.append(points)
        self._hands.append(Counter(game.counts["trumps"]))
        self._all_hands.update(self._hands[-1])

    def points_by_count(self) -> dict[int, Estimate]:
        enough = max(_RARE * self._all_hands.total(), _FEWEST_HANDS)
        return {
            count: ratio_of(*self._by_game(count))
            for count, hands in sorted(self._all_hands.items())
            if hands >= enough
        }

    def worth_of_one(self, fewest: int, most: int) -> Estimate:
        """The average step in points between these two numbers of trumps."""
        if fewest == most:
            raise InputError("Under these rules hardly any hand has more trumps than another.")
        lows, highs = (ratio_samples(*self._by_game(count)) for count in (fewest, most))
        return mean_of([gap / (most - fewest) for gap in map(sub, highs, lows)])

    def _by_game(self, count: int) -> tuple[list[int], list[int]]:
        return [each[count] for each in self._points], [each[count] for each in self._hands]


def _more_trumps(by_count: dict[int, Estimate]) -> Iterator[str]:
    enough = max(count for count in by_count if _is_above_all_fewer(count, by_count))
    if enough < max(by_count):
        yield f"Beyond {counted(enough, 'trump')}, more bring no clear gain."


def _is_above_all_fewer(count: int, by_count: dict[int, Estimate]) -> bool:
    return all(by_count[count].low > each.high for n, each in by_count.items() if n < count)


def _side(found: Estimate, mark: float) -> int:
    """1 if it is clearly above the mark, -1 if clearly below, and otherwise 0."""
    return (found.low > mark) - (found.high < mark)
