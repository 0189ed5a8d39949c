"""The house-rule lab itself: change a rule, test it, and then play it or keep it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from cardkit.core.chance import key
from cardkit.core.errors import InputError
from cardkit.core.options import RuleSet
from cardkit.draw.controls import Button
from cardkit.draw.pages import Message, Page, row, stack
from cardkit.explore.house_rules import answers
from cardkit.explore.house_rules.rule_tools import RuleTools
from cardkit.explore.panel import Findings, GuessPrompt, LabPanel, simulated
from cardkit.lab.measures import Setting, Trial, in_steps
from cardkit.lab.sampling import SKILLED
from cardkit.play.match.kept_games import KeptGames
from cardkit.play.table.widget import Table, resumed_table
from cardkit.ui.panel import Layout, Shown

_STALE = "You have changed your rule since the last test. Test it again."


@dataclass(frozen=True)
class TrialPlan:
    """How a rule is tested against the ``usual`` rules. ``short`` options are laid over both."""

    usual: RuleSet
    players: int
    games: int
    bot: str = SKILLED
    seed: int = 0
    short: Mapping[str, object] = field(default_factory=dict)


class RuleBench(LabPanel):
    """A rule is tested when its button is pressed. The ``tested`` one is tested at once.

    A subclass writes ``_body`` from ``_test_button``, ``_answers`` and ``_uses``.
    """

    _rules_label = "Your rules"

    def __init__(
        self,
        plan: TrialPlan,
        rules: RuleSet,
        *,
        tested: RuleSet | None,
        title: str = "",
        question: GuessPrompt | None = None,
        layout: Layout = None,
    ) -> None:
        self._begin_with(plan.usual)
        self.rules, self._plan, self._tested = rules, plan, tested
        self.deals = self._tests_asked_for = 0
        self._tools = RuleTools(self._window, rules, self._use, self._take)
        self._has_game: dict[RuleSet, bool] = {}
        self._form.observe(lambda _: self._window.draw(), "formula_problem")
        super().__init__(title, question, layout)

    def _settle(self) -> None:
        """Called when the rule is put to use, and before another takes its place."""

    def _use(self) -> RuleSet:
        """Raises InputError while the form holds a half-typed formula."""
        self._settle()
        return self._form.rules

    def _take(self, rules: RuleSet) -> None:
        self._settle()
        super()._take(rules)

    def _on_new_rules(self) -> None:
        if self._is_asking:
            self._tested = self.rules
            self._changed()
        self._tools.tell("")

    def _test(self, new_deals: bool) -> None:
        self._tested = self._use()
        self.deals += new_deals
        self._tests_asked_for += 1
        self._changed()

    @property
    def _is_faulty(self) -> bool:
        return bool(self._form.problem or self._form.formula_problem)

    def _test_button(self, *, enabled: bool = True) -> Page:
        """Or what is wrong with an option. A faulty formula has its message under its own box."""
        if self._is_faulty:
            return Message(self._form.problem, "bad")
        kind = "" if self._tested == self.rules else "primary"
        test = Button("Test it", partial(self._test, new_deals=False), kind, enabled=enabled)
        is_stale = self._tested not in (None, self.rules)
        return stack(row(test), Message(_STALE if is_stale else ""))

    def _answers(self, above: Page | None = None) -> Page:
        if not (found := self._work.latest):
            return Message(self._problem, "bad")
        verdicts = answers.Verdicts(found.result)
        figures = Button("All the figures", self._open_figures, focus=True)
        again = Button("Test it on new deals", partial(self._test, new_deals=True), "quiet")
        in_view = f"test {self._tests_asked_for}" if self._tests_asked_for else ""
        return stack(
            stack(above or verdicts, in_view=in_view),
            verdicts if above else None,
            self._progress(found),
            row(figures, None if self._is_faulty else again),
        )

    def _open_figures(self) -> None:
        self._window.open(self._figures, "Back to the verdicts")

    def _figures(self) -> Shown:
        return self._board()

    def _game_offer(self) -> Page | None:
        return row(Button("Go on with your game", self._resume_game)) if self._begun() else None

    def _uses(self) -> Page:
        usual = self._plan.usual
        back = Button("Back to the usual rules", partial(self._take, usual), "quiet")
        play = Button("Play a game with it", self._play, "primary")
        tools = None if self._is_faulty else self._tools.page(play)
        return stack(tools, row(back) if self.rules != usual else None)

    @property
    def _compared(self) -> list[RuleSet]:
        """The usual rules, and then the tested ones if they differ. Empty before the first test."""
        return list(dict.fromkeys([self._plan.usual, self._tested])) if self._tested else []

    @property
    def _seed(self) -> int:
        return key(self._plan.seed, self.deals) if self.deals else self._plan.seed

    def _basis(self, games: int) -> str:
        return f"{games:,} games between {self._plan.players} {self._plan.bot} bots"

    def _find(self) -> Iterator[Findings]:
        if not (both := self._compared):
            return
        plan = self._plan
        table = plan.players, plan.games, self._seed, plan.bot
        trials = [Trial(Setting(each.replace(**plan.short), *table)) for each in both]
        usual, mine = trials[0], trials[-1]
        for done in in_steps(trials):
            measures, changes = usual.changes(mine), usual.winner_changes(mine)
            found = mine.result()
            result = answers.TrialResult(
                both[0], both[-1], mine.games, measures, changes, found.verdicts, found.dull_plan
            )
            sections = [
                answers.about_play(trials, measures),
                answers.figures(measures, has_rule=len(both) > 1),
                answers.reasons(found.verdicts),
            ]
            what = f"{self._basis(mine.games)}, and as many for skill and for a dull plan"
            yield Findings(result, sections, simulated(what, plan.bot), [changes.value], done)

    def _play(self) -> None:
        rules = self._use().replace(**self._plan.short)
        players = self._game.nearest_player_count(rules, self._plan.players)
        self._sit_at(Table(self._game.new_game(players, None, rules), bots=SKILLED))

    def _on_offer(self) -> list[RuleSet]:
        """The rules whose unfinished game the page offers."""
        return [self.rules]

    def _begun(self) -> RuleSet | None:
        """The first of the rules on offer by which a game was begun, and is not over."""
        for rules in self._on_offer():
            if rules not in self._has_game:  # This is asked at every step of a test.
                self._has_game[rules] = False
                with suppress(InputError):  # A short game may not fit these rules.
                    played = rules.replace(**self._plan.short)
                    self._has_game[rules] = bool(KeptGames(rules).unfinished(rules=played))
            if self._has_game[rules]:
                return rules
        return None

    def _resume_game(self) -> None:
        self._has_game.clear()
        rules = self._begun()
        if rules and (table := resumed_table(rules.replace(**self._plan.short))):
            self._sit_at(table)

    def _sit_at(self, table: Table) -> None:
        self._window.open(table, "Back to the lab", on_back=self._has_game.clear)
