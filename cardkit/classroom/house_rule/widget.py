"""``HouseRuleTest``: the house-rule lab as a lesson, which follows a class link and keeps work."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self
from urllib.parse import parse_qs

from markupsafe import Markup

from cardkit.classroom.classwork import ClassActivity, Classwork
from cardkit.classroom.contracts import Character
from cardkit.classroom.house_rule.trial import (
    GAMES,
    CharacterContest,
    cast_of,
    fairness,
    scoring_levers,
    winners_chart,
)
from cardkit.classroom.links import Link, plain_link, read_link
from cardkit.core.descriptor import describe
from cardkit.core.errors import whole_number
from cardkit.core.options import Option, RuleSet
from cardkit.core.words import counted
from cardkit.draw.chart import Chart
from cardkit.draw.controls import Button
from cardkit.draw.pages import Page, Text, row, stack
from cardkit.draw.stills import text_still
from cardkit.explore.house_rules.answers import SERIES
from cardkit.explore.house_rules.bench import RuleBench, TrialPlan
from cardkit.explore.panel import Findings
from cardkit.files.plain_json import Record
from cardkit.files.shelf import to_data
from cardkit.lab.arguments import changed_options
from cardkit.lab.sampling import SKILLED
from cardkit.ui.panel import Shown

_MOST_SETS = 1_000_000


@dataclass(frozen=True)
class FinishedTest:
    """A line of the log. Each character's ``wins`` are a fraction, as a tie shares a win. ``bot``
    played Careful."""

    rules: RuleSet
    deal_set: int
    bot: str
    wins: dict[str, tuple[int, int]]

    def __post_init__(self) -> None:
        whole_number("A set of deals", self.deal_set, 0, _MOST_SETS)
        for wins, parts in self.wins.values():
            whole_number("The parts of a win", parts, 1, 1000)
            whole_number("The wins", wins, 0, GAMES * parts)

    @property
    def setting(self) -> tuple[RuleSet, int, str]:
        return self.rules, self.deal_set, self.bot

    def percent(self, name: str) -> int:
        wins, parts = self.wins.get(name, (0, 1))
        return round(100 * wins / (parts * GAMES))


@dataclass(frozen=True)
class Tested(Classwork):
    """``rules`` is None while they are still the link's."""

    rules: RuleSet | None = None
    deal_set: int = 0
    guess: str = ""
    tests: tuple[FinishedTest, ...] = ()

    def __post_init__(self) -> None:
        whole_number("A set of deals", self.deal_set, 0, _MOST_SETS)

    @property
    def progress(self) -> str:
        if self.tests:
            return counted(len(self.tests), "test")
        return "not tested yet" if self.rules or self.guess else ""

    @classmethod
    def from_old(cls, data: Record, query: str) -> Self:
        usual = read_link(query, plain_link(parse_qs(query)["game"][0])).rules
        tests = [
            {
                "rules": to_data(usual.replace(**test["points"]), RuleSet),
                "deal_set": test["set"],
                "bot": test.get("bot", "steady"),  # The first release names no bot.
                "wins": test["wins"],
            }
            for test in data["tests"]
        ]
        mine = usual.replace(**data["points"])
        rules = None if mine == usual else to_data(mine, RuleSet)
        new = {"rules": rules, "deal_set": data["set"], "guess": data["guess"], "tests": tests}
        return super().from_old(new, query)


class _Levers(Page, template="classroom/house_rule/levers.html"):
    cast: Sequence[Character]
    levers: Sequence[Option]
    mine: RuleSet
    usual: RuleSet
    on_move: Callable[[str, int], object]

    def button(self, lever: Option, step: int) -> Button:
        sign, way = ("+", "higher") if step > 0 else ("\N{MINUS SIGN}", "lower")
        return Button(
            sign,
            partial(self.on_move, lever.name, step),
            enabled=lever.low <= getattr(self.mine, lever.name) + step <= lever.high,
            repeat=True,
            said=f"{lever.label}: {way}",
        )


class _Log(Page, template="classroom/house_rule/log.html"):
    cast: Sequence[Character]
    usual: RuleSet
    tests: Sequence[FinishedTest]
    bot: str = SKILLED

    def changes(self, rules: RuleSet) -> dict[str, object]:
        return changed_options(rules, self.usual)


class _Winners(Page, template="classroom/house_rule/winners.html"):
    chart: Chart


class _LessonBench(RuleBench):
    """The lab with buttons for the points, the characters' contest and a log. A test waits for a
    guess at the winner. It takes up ``work``, and gives it to ``keep`` after each change."""

    def __init__(self, plan: TrialPlan, work: Tested, keep: Callable[[Tested], object]) -> None:
        self._cast, self._keep, self._winner = cast_of(plan.usual), keep, work.guess
        self._tests = {each.setting: each for each in work.tests}
        self._winners: _Winners | None = None
        super().__init__(plan, work.rules or plan.usual, tested=None)
        self.deals = work.deal_set
        if (self.rules, self.deals, SKILLED) in self._tests:
            with self._window.changing():
                self._tested = self.rules
                self._start()

    def _keep_work(self) -> None:
        rules = None if self.rules == self._plan.usual else self.rules
        self._keep(Tested(rules, self.deals, self._winner, tuple(self._tests.values())))

    def _on_new_rules(self) -> None:
        super()._on_new_rules()
        self._keep_work()

    def _move_lever(self, name: str, step: int) -> None:
        self.rules = self.rules.replace(**{name: getattr(self.rules, name) + step})

    def _guess_winner(self, name: str) -> None:
        self._winner = name
        self._keep_work()

    def _test(self, new_deals: bool) -> None:
        super()._test(new_deals)
        self._keep_work()

    def _body(self) -> Shown:
        levers = () if getattr(self.rules, "scoring", "") else scoring_levers(self.rules)
        names = (each.name for each in self._cast)
        guesses = (
            Button(n, partial(self._guess_winner, n), pressed=n == self._winner) for n in names
        )
        workbench = stack(
            self._game_offer(),
            Text("Guess first: who will win most often?"),
            row(*guesses),
            self._test_button(enabled=bool(self._winner)),
            self._answers(self._winners),
            _Log(self._cast, self._plan.usual, list(self._tests.values())),
            self._uses(),
        )
        top = _Levers(self._cast, levers, self.rules, self._plan.usual, self._move_lever)
        return [top, self._form, workbench]

    def _basis(self, games: int) -> str:
        return f"{games:,} games between {self._plan.players} players like {self._cast[0].name}"

    def _find(self) -> Iterator[Findings]:
        self._winners = None
        short = {rules: rules.replace(**self._plan.short) for rules in self._compared}
        if any(len(self._cast) not in describe(r).player_counts(r) for r in short.values()):
            yield from super()._find()
            return
        contests = {rules: CharacterContest(each, self._seed) for rules, each in short.items()}
        for found in super()._find():
            played = [each.play(found.result.games) for each in contests.values()]
            self._winners = _Winners(winners_chart(played, SERIES[: len(played)]))
            if found.done == 1:
                for rules, contest in contests.items():
                    wins = {name: each.as_integer_ratio() for name, each in contest.wins.items()}
                    test = FinishedTest(rules, self.deals, SKILLED, wins)
                    self._tests[test.setting] = test
                self._keep_work()
            yield found


class HouseRuleTest(ClassActivity[Tested]):
    """Change the points or write a formula, guess who will win most, and see four characters play
    the same deals under the link's rules and under yours.

    >>> from cardkit import rage
    >>> HouseRuleTest(rage)
    Test a house rule against Rules(): 200 games of Careful, Zero, Greedy, Lucky
    """

    _activity = _kept_as = "house_rule"
    _record, _kept_title = Tested, "Make the scoring fair"

    def _begin(self, link: Link) -> None:
        rules, players = link.rules, len(cast_of(link.rules))
        short = fairness(rules).short
        # Rules that cannot seat the characters are refused now, and not at the first click.
        link.game.new_game(players, link.code, rules.replace(**short))
        self._plan = TrialPlan(rules, players, GAMES, seed=link.code, short=short)

    def _resume(self) -> None:
        self._bench = _LessonBench(self._plan, self._work, self._window.guarded(self._save))

    def _body(self) -> Shown:
        return self._bench

    def _about(self) -> str:
        names = ", ".join(each.name for each in cast_of(self._plan.usual))
        return f"Test a house rule against {self._plan.usual!r}: {GAMES} games of {names}"

    def _picture(self) -> Markup:
        usual = self._plan.usual
        lines = [f"{each.name} {each.habit}." for each in cast_of(usual)]
        levers = [f"{each.label}: {getattr(usual, each.name)}" for each in scoring_levers(usual)]
        return text_still("Change the points. Who wins most?", lines, buttons=levers)
