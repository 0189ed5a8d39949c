"""``HouseRuleTest``: the house-rule lab as a lesson, which follows a class link and keeps work."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Self
from urllib.parse import parse_qs

from markupsafe import Markup

from cardkit.classroom.classwork import ClassActivity, Classwork
from cardkit.classroom.house_rule.bench import LessonBench, LogKey
from cardkit.classroom.house_rule.trial import GAMES, cast_of, fairness, scoring_levers
from cardkit.classroom.links import Link, plain_link, read_link
from cardkit.core.descriptor import describe
from cardkit.core.errors import whole_number
from cardkit.core.options import RuleSet
from cardkit.core.words import counted
from cardkit.draw.stills import text_still
from cardkit.explore.house_rules.bench import TrialPlan
from cardkit.files.plain_json import Record
from cardkit.files.shelf import to_data
from cardkit.ui.panel import Shown

_MOST_SETS = 1_000_000


@dataclass(frozen=True)
class FinishedTest:
    """Each character's ``wins`` are a fraction, as a tie shares a win. ``bot`` played Careful."""

    rules: RuleSet
    deal_set: int
    bot: str
    wins: dict[str, tuple[int, int]]

    def __post_init__(self) -> None:
        whole_number("A set of deals", self.deal_set, 0, _MOST_SETS)
        for wins, parts in self.wins.values():
            whole_number("The parts of a win", parts, 1, 1000)
            whole_number("The wins", wins, 0, GAMES * parts)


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
        self._usual = rules = link.rules
        short = fairness(rules).short
        self._cast, self._levers = cast_of(rules), scoring_levers(rules)
        # Rules that cannot seat the characters are refused now, and not at the first click.
        describe(rules).new_game(len(self._cast), link.code, rules.replace(**short))
        self._plan = TrialPlan(rules, len(self._cast), GAMES, seed=link.code, short=short)

    def _body(self) -> Shown:
        return self._bench

    def _keep(self) -> None:
        bench = self._bench
        tests = tuple(
            FinishedTest(
                line.rules,
                line.deals,
                line.bot,
                {name: each.as_integer_ratio() for name, each in wins.items()},
            )
            for line, wins in bench.tests.items()
        )
        rules = None if bench.rules == self._usual else bench.rules
        with self._window.changing():
            self._save(Tested(rules, bench.deals, bench.guess, tests))

    def _resume(self) -> None:
        work, tests = self._work, {}
        for test in work.tests:
            wins = {name: Fraction(*each) for name, each in test.wins.items()}
            tests[LogKey(test.rules, test.deal_set, GAMES, test.bot)] = wins
        rules = work.rules or self._usual
        self._bench = LessonBench(self._plan, rules, self._keep)
        self._bench.resume(work.guess, work.deal_set, tests)

    def _about(self) -> str:
        names = ", ".join(each.name for each in self._cast)
        return f"Test a house rule against {self._usual!r}: {GAMES} games of {names}"

    def _picture(self) -> Markup:
        lines = [f"{each.name} {each.habit}." for each in self._cast]
        levers = [f"{each.label}: {getattr(self._usual, each.name)}" for each in self._levers]
        return text_still("Change the points. Who wins most?", lines, buttons=levers)
