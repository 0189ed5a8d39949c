"""What the lab measures of a rule set, for ``sweep``, ``compare``, the panel and the classroom.

Three tables play the same deals: equal players; one ``shrewd`` among ``shrewd``s who slip; and the
best dull plan among ``shrewd``s. The odd one out changes seats each game. Nothing here needs NumPy.
"""

from __future__ import annotations

import math
import sys
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from operator import mul, sub, truediv
from typing import NoReturn, TypeVar

from cardkit.bots.kernel import Kernel, deal_code, run
from cardkit.core.descriptor import describe
from cardkit.core.errors import unknown
from cardkit.core.estimate import Change, Estimate, around, mean_of, proportion, share_of
from cardkit.core.options import RuleSet
from cardkit.lab import figures
from cardkit.lab.contracts import DullPlans, Measure
from cardkit.lab.dull_plans import Plan, PlanSearch
from cardkit.lab.reports import Report, Reported, ordinal
from cardkit.lab.sampling import SKILLED, columns_of, first_batch, in_batches, play_flat, rounds_of
from cardkit.lab.verdicts import Verdict, judge

T = TypeVar("T")

MOST_GAMES = 1_000_000

_LABELS = {
    "skill": "Wins for skill",
    "dull_plan": "Wins for a dull plan",
    "comebacks": "Won from behind",
    "lead_changes": "Lead changes",
    "first_seat": "Wins for the first seat",
    "bids_made": "Bids made",
    "bid_variety": "Variety of bids",
    "final_score": "Final score",
    "gap": "Gap from first to last",
}
_LONE = ("skill", "dull_plan")
_SHARES = (*_LONE, "comebacks", "first_seat", "bids_made", "bid_variety")
_FIRST_GAMES, _FIRST_SEATS = 8, 36
"""The most games in a first step, and the most seats in all of them."""
_SEARCH_PACE = 2
"""Games of the search for each game that is measured."""


class ByName(dict[str, T]):
    def __missing__(self, name: str) -> NoReturn:
        raise KeyError(str(unknown("measure", name, self)))


def labels(rules: RuleSet) -> dict[str, str]:
    """The words for each measure's name."""
    if not (game := describe(rules)).has(Measure):
        return _LABELS
    return _LABELS | {game.feature(Measure).name: game.feature(Measure).label}


@dataclass(frozen=True)
class Setting:
    """What is to be measured. ``bot`` sits in every seat of the table of equals."""

    rules: RuleSet
    players: int
    games: int
    seed: int = 0
    bot: str = SKILLED


@dataclass(frozen=True, eq=False, repr=False)
class Measured(Reported):
    """One rule set's ``measures``, by name. ``dull_plan`` has the best such plan in words, and
    ``verdicts`` are on ``"skill"``, ``"dull_plan"`` and ``"comebacks"``."""

    name: str
    rules: RuleSet
    players: int
    games: int
    measures: dict[str, Estimate]
    dull_plan: str
    verdicts: dict[str, Verdict]

    @property
    def is_gamed(self) -> bool:
        """Whether a dull plan does about as well as looking at the cards."""
        return "dull_plan" in self.verdicts and self.verdicts["dull_plan"].is_yes

    def _report(self) -> Report:
        words = labels(self.rules)
        rows = [(words[name], name, each) for name, each in self.measures.items()]
        title = f"{self.name}: {self.games:,} simulated games between {self.players} players"
        said = [f"{each.question} {each}" for each in self.verdicts.values()]
        return Report(title, [("Measure", "Name", "Found"), *rows], said)


@dataclass
class Played:
    """Game by game: the ``figures`` of the table of equals, and the odd one out's part of the win
    at each of the other two."""

    figures: array[int] = field(default_factory=lambda: array("q"))
    skill: array[float] = field(default_factory=lambda: array("d"))
    dull_plan: array[float] = field(default_factory=lambda: array("d"))


class Trial:
    """One rule set being measured. How its games are split up never changes the final result.

    >>> from cardkit import rage
    >>> trial = Trial(Setting(rage.Rules(scoring="tricks - bid", hand_sizes=[3, 2]), 4, games=100))
    >>> trial.finish().result().dull_plan
    'always bid 0'
    """

    def __init__(self, setting: Setting) -> None:
        self.setting, self._played = setting, Played()
        self._search = _search_for(setting)
        self._plan: Plan = ()

    @property
    def games(self) -> int:
        """How many games the table of equals has played."""
        return len(self._played.figures) // figures.FIGURES

    @property
    def done(self) -> float:
        """How much of the work is done, from 0 to 1."""
        if not self._search:
            return self.games / self.setting.games
        settled = len(self._played.dull_plan) * self._search.is_done
        return (self.games + settled) / (2 * self.setting.games)

    def play(self, games: int) -> None:
        """Play up to so many more games at each table."""
        setting, played = self.setting, self._played

        def after(done: int) -> range:
            return range(done, min(done + games, setting.games))

        played.figures += _equals(setting, after(self.games))
        if search := self._search:
            search.play(_SEARCH_PACE * games)
            if search.plan != self._plan:
                self._plan, played.dull_plan = search.plan, array("d")
            played.skill += _skill(setting, after(len(played.skill)))
            played.dull_plan += _dull(setting, self._plan, after(len(played.dull_plan)))

    def finish(self) -> Trial:
        while self.done < 1:
            self.play(self.setting.games)
        return self

    def add(self, part: Part) -> None:
        """Take in the next games, which were played elsewhere."""
        self._search = part.search
        self._plan = part.search.plan if part.search else ()
        for name, numbers in vars(part.played).items():
            getattr(self._played, name).extend(numbers)

    def result(self, name: str = "") -> Measured:
        """The measures so far. A verdict says whether it is sure yet."""
        setting, search = self.setting, self._search
        found = ByName({key: _estimate(key, each) for key, each in self._series().items()})
        plan = search.in_words(self._plan) if search else ""
        is_searched = not search or search.is_done
        verdicts = judge(
            found, setting.players, plan, is_searched=is_searched, is_final=self.done == 1
        )
        name = name or repr(setting.rules)
        return Measured(name, setting.rules, setting.players, self.games, found, plan, verdicts)

    @property
    def bids(self) -> dict[str, Estimate]:
        """The share of the bids that were 0, 1, 2, 3 and more. Empty in a game without bids."""
        groups = enumerate(figures.BID_GROUPS if "bid" in columns_of(self.setting.rules) else ())
        return {
            group: share_of(self._each(figures.BIDS + place, self._hands))
            for place, group in groups
        }

    @property
    def seats(self) -> dict[str, Estimate]:
        """Each seat's share of the wins, by "1st", "2nd" and so on."""
        seats = range(self.setting.players)
        return {ordinal(seat + 1): share_of(self._wins(seat)) for seat in seats}

    def changes(self, changed: Trial) -> dict[str, Change]:
        """Each measure here and under other rules on the same deals, by its label."""
        theirs, words, found = changed._series(), labels(self.setting.rules), ByName[Change]()
        for name, ours in self._series().items():
            gap = replace(mean_of(list(map(sub, theirs[name], ours))), is_share=name in _SHARES)
            found[words[name]] = Change(_estimate(name, ours), _estimate(name, theirs[name]), gap)
        return found

    def winner_changes(self, changed: Trial) -> Estimate:
        """The share of deals that end with a different winner, or a different tie."""
        pairs = zip(self._column(figures.WINNERS), changed._column(figures.WINNERS), strict=True)
        return proportion(sum(ours != theirs for ours, theirs in pairs) / self.games, self.games)

    def _series(self) -> dict[str, Sequence[float]]:
        """For each measure, a number for each game. The measure is their average."""
        rules, players = self.setting.rules, self.setting.players
        found: dict[str, Sequence[float]] = {}
        if self._search:
            seats = [self._wins(seat) for seat in range(players)]
            usual = [seats[-game % players][game] for game in range(self.games)]
            found = {name: _steadied(getattr(self._played, name), usual, players) for name in _LONE}
        found["comebacks"] = self._column(figures.COMEBACK)
        found["lead_changes"] = self._column(figures.LEAD_CHANGES)
        found["first_seat"] = self._wins(0)
        if "bid" in columns_of(rules):
            found["bids_made"] = self._each(figures.MADE, self._hands)
            found["bid_variety"] = self._each(figures.UNLIKE, self._hands * (players - 1) // 2)
        if (game := describe(rules)).has(Measure):
            found[game.feature(Measure).name] = self._each(figures.OWN, self._hands)
        found["final_score"] = self._each(figures.POINTS, players)
        found["gap"] = self._column(figures.GAP)
        return found

    @property
    def _hands(self) -> int:
        return self.setting.players * rounds_of(self.setting.rules)

    def _column(self, figure: int) -> Sequence[int]:
        return self._played.figures[figure :: figures.FIGURES]

    def _each(self, figure: int, among: int) -> list[float]:
        return [count / among for count in self._column(figure)]

    def _wins(self, seat: int) -> list[float]:
        winners = self._column(figures.WINNERS)
        parts = {each: (each >> seat & 1) / each.bit_count() for each in set(winners)}
        return list(map(parts.__getitem__, winners))


def in_steps(trials: Sequence[Trial]) -> Iterator[float]:
    """Play trials side by side for a page, and after each short step yield how much is done."""

    def play(batch: range) -> None:
        for trial in trials:
            trial.play(len(batch))

    games = min(_FIRST_GAMES, _FIRST_SEATS // trials[0].setting.players)
    first = min(first_batch(trial.setting.rules, games) for trial in trials)
    for _ in in_batches(play, sys.maxsize, first):
        yield (done := min(trial.done for trial in trials))
        if done == 1:
            return


@dataclass(frozen=True)
class Part:
    """Some of a trial's games, from a worker, and the finished search that they rest on."""

    search: PlanSearch | None
    played: Played


def play_part(setting: Setting, numbers: range, games: Sequence[int] = ()) -> Part:
    """``games`` are those of the table of equals, if it has played already."""
    played = Played(_figures(setting, games, len(numbers)) if games else _equals(setting, numbers))
    if search := _finished_search(setting):
        played.skill = _skill(setting, numbers)
        played.dull_plan = _dull(setting, search.plan, numbers)
    return Part(search, played)


def _search_for(setting: Setting) -> PlanSearch | None:
    if not describe(setting.rules).has(DullPlans):
        return None
    return PlanSearch(setting.rules, setting.players, setting.games, setting.seed)


@lru_cache(maxsize=8)
def _finished_search(setting: Setting) -> PlanSearch | None:
    if search := _search_for(setting):
        search.play(sys.maxsize)
    return search


@lru_cache(maxsize=4)
def _codes(seed: int, numbers: range) -> list[int]:
    return [deal_code(seed, number) for number in numbers]


def _equals(setting: Setting, numbers: range) -> array[int]:
    if not numbers:
        return array("q")
    bots, codes = [setting.bot] * setting.players, _codes(setting.seed, numbers)
    return _figures(setting, play_flat(setting.rules, bots, codes), len(numbers))


def _figures(setting: Setting, games: Sequence[int], count: int) -> array[int]:
    game, columns, players = describe(setting.rules), columns_of(setting.rules), setting.players
    own = game.feature(Measure).column if game.has(Measure) else ""
    places = [columns.index(name) if name in columns else 0 for name in (own, "bid", "tricks")]
    shape = (len(games) // count // players - 2) // len(columns), len(columns)
    results = count * figures.FIGURES
    return array("q", run(figures.work_out, games, *shape, *places, [0] * players, results=results))


def _skill(setting: Setting, numbers: range) -> array[float]:
    return _lone_wins(setting, SKILLED, "slipping", (), numbers)


def _dull(setting: Setting, plan: Plan, numbers: range) -> array[float]:
    return _lone_wins(setting, "dull", SKILLED, plan, numbers)


def _lone_wins(setting: Setting, one: str, rest: str, plan: Plan, numbers: range) -> array[float]:
    players, kernel = setting.players, describe(setting.rules).feature(Kernel)
    bots, codes = [one] + [rest] * (players - 1), _codes(setting.seed, numbers)
    games = kernel.play(setting.rules, bots, codes, plan=plan, turned=numbers.start)
    won = [games[players + seat :: 2 * players] for seat in range(players)]
    own = [won[-number % players][game] for game, number in enumerate(numbers)]
    return array("d", map(truediv, own, map(sum, zip(*won, strict=True))))


def _steadied(wins: Sequence[float], usual: Sequence[float], players: int) -> list[float]:
    """The same wins with the luck of the deal taken out, as far as it is known.

    ``usual`` is what that seat won with those cards at the table of equals, and in the long run it
    is exactly a fair share. So a plan that ``shrewd`` follows anyway gets exactly a fair share.
    """
    count, usual = len(wins), usual[: len(wins)]
    mean = sum(usual) / count
    spread = sum(map(mul, usual, usual)) - mean * sum(usual)
    together = sum(map(mul, usual, wins)) - mean * sum(wins)
    slope = min(max(together / spread, 0), 1) if spread > 1e-9 else 0
    return [won - slope * (luck - 1 / players) for won, luck in zip(wins, usual, strict=True)]


def _estimate(name: str, values: Sequence[float]) -> Estimate:
    if name not in _LONE:
        return share_of(values) if name in _SHARES else mean_of(values)
    # What has not happened in n games may still happen in 3 of n, so the interval is never empty.
    mean = mean_of(values)
    found = around(mean.value, math.hypot(mean.error, 1.5 / len(values)))
    value, low, high = (min(max(each, 0), 1) for each in (found.value, found.low, found.high))
    return Estimate(value, low, high, is_share=True)
