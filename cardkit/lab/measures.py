"""What the lab measures of a rule set, for ``sweep``, ``compare``, the panel and the classroom.

Three tables play the same deals: equal players; one ``shrewd`` among ``shrewd``s who slip; and the
best dull plan among ``shrewd``s. The odd one out changes seats each game. Nothing here needs NumPy.
"""

from __future__ import annotations

import math
import sys
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from operator import mul, sub, truediv

from cardkit.bots.kernel import Kernel, deal_code, run
from cardkit.core.descriptor import describe
from cardkit.core.estimate import Change, Estimate, around, mean_of, proportion, share_of
from cardkit.core.options import RuleSet
from cardkit.lab import figures
from cardkit.lab.contracts import Measures
from cardkit.lab.dull_plans import PlanSearch
from cardkit.lab.reports import ByName, Report, Reported, ordinal
from cardkit.lab.sampling import SKILLED, first_batch, in_batches
from cardkit.lab.verdicts import Verdict, judge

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


def labels(rules: RuleSet) -> dict[str, str]:
    """The words for each measure's name."""
    own = describe(rules).feature(Measures)
    return _LABELS | {own.name: own.label}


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
    _how: str = ""

    @property
    def is_gamed(self) -> bool:
        """Whether a dull plan does about as well as looking at the cards."""
        return self.verdicts["dull_plan"].is_yes

    def _report(self) -> Report:
        words = labels(self.rules)
        rows = [(words[name], name, each) for name, each in self.measures.items()]
        title = f"{self.name}: {self.games:,} simulated games between {self.players} players"
        said = [f"{each.question} {each}" for each in self.verdicts.values()]
        return Report(title + self._how, [("Measure", "Name", "Found"), *rows], said)


class Trial:
    """One rule set being measured. How its games are split up never changes the final result.

    A worker plays a ``part`` of the games, after it has finished the search for a dull plan.

    >>> from cardkit import rage
    >>> trial = Trial(Setting(rage.Rules(scoring="tricks - bid", hand_sizes=[3, 2]), 4, games=100))
    >>> trial.finish().result().dull_plan
    'always bid 0'
    """

    def __init__(self, setting: Setting, part: range | None = None) -> None:
        self.setting, self._numbers = setting, part or range(setting.games)
        self._search = _finished_search(setting) if part else _search_for(setting)
        game = describe(setting.rules)
        self._kernel, self._own = game.feature(Kernel), game.feature(Measures)
        self._hands = setting.players * self._kernel.rounds(setting.rules)
        # Game by game: the figures at the table of equals, and the odd one out's part of the win.
        self._figures, self._skill, self._dull = array("q"), array("d"), array("d")

    @property
    def games(self) -> int:
        """How many games the table of equals has played."""
        return len(self._figures) // figures.FIGURES

    @property
    def done(self) -> float:
        """How much of the work is done, from 0 to 1."""
        settled = len(self._dull) * self._search.is_done
        return (self.games + settled) / (2 * self.setting.games)

    def play(self, games: int, equals: Sequence[int] = ()) -> Trial:
        """Play up to so many more games at each table. ``equals`` are those of the table of
        equals, if it has played them already."""
        setting, search, plan = self.setting, self._search, self._search.plan
        if numbers := self._numbers[self.games :][:games]:
            bots, codes = [setting.bot] * setting.players, _codes(setting.seed, numbers)
            self._note(equals or self._kernel.play(setting.rules, bots, codes, details=True))
            self._skill.extend(self._lone_wins(SKILLED, "slipping", numbers))
        search.play(_SEARCH_PACE * games)
        if search.plan != plan:
            self._dull = array("d")
        numbers = self._numbers[len(self._dull) :][:games]
        self._dull.extend(self._lone_wins("dull", SKILLED, numbers))
        return self

    def finish(self) -> Trial:
        while self.done < 1:
            self.play(self.setting.games)
        return self

    def joined(self, part: Trial) -> Trial:
        """Take in the next part."""
        self._figures += part._figures
        self._skill += part._skill
        self._dull += part._dull
        return self

    def result(self, name: str = "") -> Measured:
        """The measures so far. A verdict says whether it is sure yet."""
        setting, search = self.setting, self._search
        found = ByName({key: _estimate(key, each) for key, each in self._series().items()})
        plan, is_final = search.in_words(), self.done == 1
        verdicts = judge(found, setting.players, plan, is_final, may_improve=not search.is_done)
        name = name or repr(setting.rules)
        return Measured(name, setting.rules, setting.players, self.games, found, plan, verdicts)

    @property
    def bids(self) -> dict[str, Estimate]:
        """The share of the bids that were 0, 1, 2, 3 and more. Empty in a game without bids."""
        groups = enumerate(figures.BID_GROUPS if "bid" in self._kernel.columns else ())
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
        theirs, words, found = changed._series(), labels(self.setting.rules), ByName[Change]({})
        for name, ours in self._series().items():
            gap = replace(mean_of(list(map(sub, theirs[name], ours))), is_share=name in _SHARES)
            found[words[name]] = Change(_estimate(name, ours), _estimate(name, theirs[name]), gap)
        return found

    def winner_changes(self, changed: Trial) -> Estimate:
        """The share of deals that end with a different winner, or a different tie."""
        pairs = zip(self._column(figures.WINNERS), changed._column(figures.WINNERS), strict=True)
        return proportion(sum(ours != theirs for ours, theirs in pairs) / self.games, self.games)

    def _note(self, games: Sequence[int]) -> None:
        """Keep the figures of some games at the table of equals."""
        rules, players, columns = self.setting.rules, self.setting.players, self._kernel.columns
        wanted = self._own.column, "bid", "tricks"
        places = [columns.index(name) if name in columns else 0 for name in wanted]
        shape = self._kernel.rounds(rules), len(columns), *places, [0] * players
        count = len(games) // self._kernel.width(rules, players, details=True)
        self._figures.extend(run(figures.work_out, games, *shape, results=count * figures.FIGURES))

    def _lone_wins(self, one: str, rest: str, numbers: range) -> Iterator[float]:
        """The odd ``one``'s part of the win in each of these games."""
        rules, players = self.setting.rules, self.setting.players
        bots, codes = [one] + [rest] * (players - 1), _codes(self.setting.seed, numbers)
        games = self._kernel.play(rules, bots, codes, plan=self._search.plan, turned=numbers.start)
        won = [games[players + seat :: 2 * players] for seat in range(players)]
        own = [won[-number % players][game] for game, number in enumerate(numbers)]
        return map(truediv, own, map(sum, zip(*won, strict=True)))

    def _series(self) -> dict[str, Sequence[float]]:
        """For each measure, a number for each game. The measure is their average."""
        players = self.setting.players
        seats = [self._wins(seat) for seat in range(players)]
        usual = [seats[-game % players][game] for game in range(self.games)]
        found = {
            "skill": _steadied(self._skill, usual, players),
            "dull_plan": _steadied(self._dull, usual, players),
            "comebacks": self._column(figures.COMEBACK),
            "lead_changes": self._column(figures.LEAD_CHANGES),
            "first_seat": seats[0],
        }
        if "bid" in self._kernel.columns:
            found["bids_made"] = self._each(figures.MADE, self._hands)
            found["bid_variety"] = self._each(figures.UNLIKE, self._hands * (players - 1) // 2)
        found[self._own.name] = self._each(figures.OWN, self._hands)
        found["final_score"] = self._each(figures.POINTS, players)
        found["gap"] = self._column(figures.GAP)
        return found

    def _column(self, figure: int) -> Sequence[int]:
        return self._figures[figure :: figures.FIGURES]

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


def _search_for(setting: Setting) -> PlanSearch:
    return PlanSearch(setting.rules, setting.players, setting.games, setting.seed)


@lru_cache(maxsize=8)
def _finished_search(setting: Setting) -> PlanSearch:
    search = _search_for(setting)
    search.play(sys.maxsize)
    return search


@lru_cache(maxsize=4)
def _codes(seed: int, numbers: range) -> list[int]:
    return [deal_code(seed, number) for number in numbers]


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
