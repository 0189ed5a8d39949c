"""The house-rule lab for a class: buttons for the points, a guess, the characters and a log."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from cardkit.classroom.contracts import Character
from cardkit.classroom.house_rule.trial import (
    CharacterContest,
    cast_of,
    scoring_levers,
    winners_chart,
)
from cardkit.core.descriptor import describe
from cardkit.core.options import Option, RuleSet
from cardkit.draw.chart import Chart
from cardkit.draw.controls import Button
from cardkit.draw.pages import Page, Text, row, stack
from cardkit.explore.house_rules.answers import SERIES
from cardkit.explore.house_rules.bench import RuleBench, TrialPlan
from cardkit.explore.kept_rules import changed_options
from cardkit.explore.panel import Findings
from cardkit.lab.sampling import SKILLED
from cardkit.ui.panel import Shown


@dataclass(frozen=True)
class LogKey:
    """A line of the log: a rule set on one set of deals, when the skilled player was ``bot``."""

    rules: RuleSet
    deals: int
    games: int
    bot: str = SKILLED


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
    tests: Mapping[LogKey, Mapping[str, Fraction]]
    bot: str = SKILLED

    def changes(self, rules: RuleSet) -> dict[str, object]:
        return changed_options(rules, self.usual)


class _Winners(Page, template="classroom/house_rule/winners.html"):
    chart: Chart


class LessonBench(RuleBench):
    """A test waits for a ``guess`` at the winner. ``on_work`` is called whenever there is more to
    keep: the ``rules``, the ``guess``, the set of ``deals`` or the finished ``tests``, which have
    each character's wins."""

    def __init__(self, plan: TrialPlan, rules: RuleSet, on_work: Callable[[], object]) -> None:
        self._cast, self._on_work = cast_of(rules), on_work
        self.guess = ""
        self.tests: dict[LogKey, dict[str, Fraction]] = {}
        self._winners: _Winners | None = None
        super().__init__(plan, rules, tested=None)

    def resume(self, guess: str, deals: int, tests: dict[LogKey, dict[str, Fraction]]) -> None:
        """Take up kept work, and show the test of the present rules again if it was finished."""
        with self._window.changing():
            self.guess, self.deals, self.tests = guess, deals, tests
            if LogKey(self.rules, deals, self._plan.games) in tests:
                self._tested = self.rules
                self._start()

    def _on_new_rules(self) -> None:
        super()._on_new_rules()
        self._on_work()

    def _move_lever(self, name: str, step: int) -> None:
        self.rules = self.rules.replace(**{name: getattr(self.rules, name) + step})

    def _guess_winner(self, name: str) -> None:
        self.guess = name
        self._on_work()

    def _test(self, new_deals: bool) -> None:
        super()._test(new_deals)
        self._on_work()

    def _body(self) -> Shown:
        levers = () if getattr(self.rules, "scoring", "") else scoring_levers(self.rules)
        guesses = (
            Button(
                each.name, partial(self._guess_winner, each.name), pressed=each.name == self.guess
            )
            for each in self._cast
        )
        workbench = stack(
            self._game_offer(),
            Text("Guess first: who will win most often?"),
            row(*guesses),
            self._test_button(enabled=bool(self.guess)),
            self._answers(self._winners),
            _Log(self._cast, self._plan.usual, self.tests),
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
                    self.tests[LogKey(rules, self.deals, self._plan.games)] = contest.wins
                self._on_work()
            yield found
