"""``HouseRuleTest``: the house-rule lab as a lesson, which follows a class link and keeps work."""

from fractions import Fraction

import ipywidgets
from markupsafe import Markup

from cardkit.classroom.house_rule.trial import GAMES, fairness, scoring_levers
from cardkit.classroom.links import Link
from cardkit.classroom.panels import KeptPanel
from cardkit.core.descriptor import describe
from cardkit.core.errors import whole_number
from cardkit.core.options import RuleSet, differences
from cardkit.draw.stills import text_still
from cardkit.explore.house_rules.bench import LogKey, RuleBench, TrialPlan
from cardkit.explore.house_rules.trials import cast_of
from cardkit.files.store import Record

_FIRST_SKILLED_BOT = "steady"
"""It played the tests that were kept with no ``bot``."""

_MOST_SETS = 1_000_000


class _LessonBench(RuleBench):
    """A bench whose work can be put away and taken up again."""

    def resume(self, rules: RuleSet) -> None:
        """Take up these rules, and show their test again if it was finished."""
        self._form.rules = self._last_sound = rules
        if LogKey(rules, self.deals, self._setting.games) in self.tests:
            self._tested = rules
            self._restart()
        self._draw()

    @property
    def sound_rules(self) -> RuleSet:
        """The rules as they last were while the controls held nothing impossible."""
        return self._last_sound


class HouseRuleTest(KeptPanel):
    """Change the points or write a formula, guess who will win most, and see four characters play
    the same deals under the link's rules and under yours.

    >>> from cardkit import rage
    >>> HouseRuleTest(rage)
    Test a house rule against Rules(): 200 games of Careful, Zero, Greedy, Lucky
    """

    _activity = _kept_as = "house_rule"

    def _begin(self, link: Link) -> tuple[ipywidgets.Widget, ...]:
        self._usual = rules = link.rules
        short = fairness(rules).short
        self._cast, self._levers = cast_of(rules), scoring_levers(rules)
        # Rules that cannot seat the characters are refused now, and not at the first click.
        describe(rules).new_game(len(self._cast), link.code, rules.replace(**short))
        setting = TrialPlan(rules, len(self._cast), GAMES, seed=link.code, short=short)
        self._bench = _LessonBench(setting, rules, levers=self._levers, on_work=self._keep)
        return (self._bench,)

    def _restore(self, link: Link, work: Record | None) -> tuple[ipywidgets.Widget, ...]:
        self._body = super()._restore(link, work)
        return self._body

    def _keep(self) -> None:
        bench = self._bench
        super()._keep()
        if self._bench is not bench:  # Another tab's work has been merged in.
            self._arrange()

    def _record(self) -> Record:
        bench = self._bench
        tests = [
            {
                "points": self._points(line.rules),
                "set": line.deals,
                "wins": {name: each.as_integer_ratio() for name, each in wins.items()},
                **({} if line.bot == _FIRST_SKILLED_BOT else {"bot": line.bot}),
            }
            for line, wins in bench.tests.items()
        ]
        mine = self._points(bench.sound_rules)
        return {"points": mine, "set": bench.deals, "guess": bench.guess, "tests": tests}

    def _resume(self, work: Record) -> None:
        bench = self._bench
        bench.deals, bench.guess = _deal_set(work), str(work["guess"])
        for test in work["tests"]:
            rules, bot = self._usual.replace(**test["points"]), test.get("bot", _FIRST_SKILLED_BOT)
            wins = {name: Fraction(*each) for name, each in test["wins"].items()}
            bench.tests[LogKey(rules, _deal_set(test), GAMES, bot)] = wins
        bench.resume(self._usual.replace(**work["points"]))

    def _points(self, rules: RuleSet) -> Record:
        levers = {lever.name: getattr(rules, lever.name) for lever in self._levers}
        return levers | differences(rules, self._usual)

    def _about(self) -> str:
        names = ", ".join(each.name for each in self._cast)
        return f"Test a house rule against {self._usual!r}: {GAMES} games of {names}"

    def _picture(self) -> Markup:
        lines = [f"{each.name} {each.habit}." for each in self._cast]
        levers = [f"{each.label}: {getattr(self._usual, each.name)}" for each in self._levers]
        return text_still("Change the points. Who wins most?", lines, buttons=levers)


def _deal_set(record: Record) -> int:
    return whole_number("A set of deals", record["set"], 0, _MOST_SETS)
