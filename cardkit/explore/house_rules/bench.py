"""The house-rule lab itself: change a rule, test it, and then play it or keep it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction

import ipywidgets
from markupsafe import Markup

from cardkit.core.chance import key
from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError
from cardkit.core.options import Option, RuleSet, differences, options
from cardkit.draw.templating import render
from cardkit.explore.house_rules import answers
from cardkit.explore.house_rules.rule_tools import RuleTools
from cardkit.explore.house_rules.trials import CharacterContest, EqualTable, cast_of
from cardkit.explore.panel import Findings, GuessPrompt, LabPanel, Section, simulated
from cardkit.lab.arguments import changes_in_words
from cardkit.lab.contracts import Character, Characters
from cardkit.lab.sampling import SKILLED, first_batch, in_batches
from cardkit.play.match.kept_games import KeptGames
from cardkit.play.table.widget import Table, resumed_table
from cardkit.ui.old_surface import Surface
from cardkit.ui.rules_form import RulesForm

_FIRST_GAMES = 8


@dataclass(frozen=True)
class TrialPlan:
    """How a rule is tested against the ``usual`` rules. ``short`` options are laid over both."""

    usual: RuleSet
    players: int
    games: int
    bot: str = SKILLED
    seed: int = 0
    short: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class LogKey:
    """A line of the log: a rule set on one set of deals, when the skilled player was ``bot``."""

    rules: RuleSet
    deals: int
    games: int
    bot: str = SKILLED


class RuleBench(LabPanel):
    """A rule is tested when its button is pressed, so that there is time to guess.

    ``levers`` are options that get buttons of their own; with them, a test waits for a ``guess``
    at the winner. ``on_work`` is called whenever there is more to keep: the ``rules``, the
    ``guess``, the set of ``deals`` or the finished ``tests``, which have each character's wins.
    """

    def __init__(
        self,
        setting: TrialPlan,
        rules: RuleSet,
        *,
        title: str = "",
        question: GuessPrompt | None = None,
        levers: Sequence[Option] = (),
        extras: Sequence[ipywidgets.Widget] = (),
        on_work: Callable[[], object] = lambda: None,
    ) -> None:
        self._setting, self._levers, self._on_work = setting, levers, on_work
        self.guess, self.deals = "", 0
        self.tests: dict[LogKey, dict[str, Fraction]] = {}
        self._tested = None if levers else rules
        self._last_sound = rules
        self._form = RulesForm(rules, self._guarded(self._edited), label="Your rules")
        self._top, self._log, self._fault = Surface(), Surface(), ""
        self._tools = RuleTools(lambda: self.rules, self._take, self._play, self._settle)
        self._table: Table | None = None
        self._has_game: dict[RuleSet, bool] = {}
        self._draw_levers()
        controls = [self._top, self._form] if levers else [self._form]
        super().__init__(title, question, controls, [self._log, self._tools, *extras])

    @property
    def rules(self) -> RuleSet:
        """The changed rules, as the controls now have them."""
        return self._form.rules

    def _settle(self) -> None:
        """Called when the rule is put to use, and before another takes its place."""

    def _take(self, rules: RuleSet) -> None:
        self._settle()
        self._form.rules = rules
        self._edited()

    def _edited(self) -> None:
        try:
            self._last_sound = self.rules
        except InputError as error:
            self._fault = str(error)
        else:
            self._fault = ""
        self._draw()
        self._tools.show_buttons()
        self._on_work()

    def _press(self, act: str) -> None:
        match act.split(":"):
            case ["pause" | "go on"]:
                super()._press(act)
                return
            case ["resume"]:
                self._resume()
                return
            case ["change", name, step]:
                rules = self._last_sound
                self._form.rules = rules.replace(**{name: getattr(rules, name) + int(step)})
            case ["usual"]:
                self._settle()
                self._form.rules = self._setting.usual
            case ["guess", name]:
                self.guess = name
            case ["test" | "fresh" as which]:
                self._settle()
                self._tested = self.rules
                self.deals += which == "fresh"
                self._in_view += 1
                self._changed()
        self._edited()

    def _cast(self) -> tuple[Character, ...]:
        usual = self._setting.usual
        return cast_of(usual) if describe(usual).has(Characters) else ()

    def _draw(self) -> None:
        self._draw_levers()
        self._show_findings()
        self._draw_log()

    def _draw_levers(self) -> None:
        mine, usual, cast = self._last_sound, self._setting.usual, self._cast()
        if self._levers:
            levers = () if getattr(mine, "scoring", "") else self._levers
            page = render(
                "explore/house_rules/levers.html", cast=cast, levers=levers, mine=mine, usual=usual
            )
            self._top.show(page, self._press)

    def _above_findings(self) -> Markup:
        mine, usual = self._last_sound, self._setting.usual
        return render(
            "explore/house_rules/go.html",
            cast=self._cast() if self._levers else (),
            guess=self.guess,
            has_game=bool(self._begun()),
            problem=self._fault,
            changes="" if mine == usual else changes_in_words(usual, mine),
            is_tested=self._tested is not None,
            is_stale=self._tested not in (None, mine),
        )

    def _draw_log(self) -> None:
        usual = self._setting.usual
        labels = {option.name: option.label for option in options(usual)}
        lines = [
            (line, {labels[name]: to for name, to in differences(line.rules, usual).items()}, wins)
            for line, wins in self.tests.items()
        ]
        page = render("explore/house_rules/log.html", cast=self._cast(), lines=lines, bot=SKILLED)
        self._log.show(page)

    def _find(self) -> Iterator[Findings]:
        if self._tested is None:
            return
        setting, deals = self._setting, self.deals
        both = list(dict.fromkeys([setting.usual, self._tested]))
        played = [rules.replace(**setting.short) for rules in both]
        seed = key(setting.seed, deals) if deals else setting.seed
        tables = [EqualTable(rules, [setting.bot] * setting.players, seed) for rules in played]
        cast = self._cast()
        seats_cast = all(len(cast) in describe(each).player_counts(each) for each in played)
        contests = [CharacterContest(rules, seed) for rules in played if seats_cast]

        def play(batch: range) -> None:
            for table in tables:
                table.play(batch)
            for contest in contests:
                contest.play(batch.stop)

        first = min(first_batch(rules, _FIRST_GAMES) for rules in played)
        for done in in_batches(play, setting.games, first):
            if contests and done == setting.games:
                for rules, contest in zip(both, contests, strict=True):
                    self.tests[LogKey(rules, deals, done)] = contest.wins
                self._draw_log()
                self._on_work()
            yield self._findings(tables, contests, done)

    def _findings(
        self, tables: Sequence[EqualTable], contests: Sequence[CharacterContest], done: int
    ) -> Findings:
        setting, cast = self._setting, self._cast()
        what = f"{done:,} games between {setting.players} {setting.bot} bots"
        if contests:
            sections = [
                answers.about_skill(contests, introduce=not self._levers),
                answers.about_dull_plans(contests),
            ]
            what += ", and as many between the players in the first chart"
        else:
            why = f"That takes a table of {len(cast)}, which these rules do not allow."
            sections = [Section([why], heading="Is skill rewarded?")] if cast else []
        sections += [answers.about_play(tables), answers.about_closeness(tables)]
        basis = simulated(what, setting.bot)
        if not self._levers:
            sections.append(answers.figures(tables))
        changes = answers.winner_changes(tables).value
        return Findings(sections, basis, [changes], done / setting.games)

    def _play(self) -> None:
        rules = self.rules.replace(**self._setting.short)
        counts = describe(rules).player_counts(rules)
        players = min(max(self._setting.players, counts[0]), counts[-1])
        self._sit_at(Table(describe(rules).new_game(players, None, rules), bots=SKILLED))

    def _on_offer(self) -> list[RuleSet]:
        """The rules whose unfinished game the page offers."""
        return [self._last_sound]

    def _begun(self) -> RuleSet | None:
        """The first of the rules on offer by which a game was begun, and is not over."""
        for rules in self._on_offer():
            if rules not in self._has_game:  # This is asked at every step of a test.
                self._has_game[rules] = False
                with suppress(InputError):  # A short game may not fit these rules.
                    played = rules.replace(**self._setting.short)
                    self._has_game[rules] = bool(KeptGames(rules).unfinished(rules=played))
            if self._has_game[rules]:
                return rules
        return None

    def _resume(self) -> None:
        self._has_game.clear()
        rules = self._begun()
        if rules and (table := resumed_table(rules.replace(**self._setting.short))):
            self._sit_at(table)
        else:
            self._show_findings()

    def _sit_at(self, table: Table) -> None:
        self._table = table
        self._head.focus()  # Before it is drawn, so that the table comes into view.
        self._head.show(render("explore/house_rules/back.html"), self._come_back)
        self._lay_out(self._head, self._table)

    def _come_back(self, _act: str) -> None:
        self._has_game.clear()
        self._show_findings()
        self._open()
        self._tools.focus()
        if self._table:
            self._table.close()
