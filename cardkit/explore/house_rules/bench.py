"""The house-rule lab itself: change a rule, test it, and then play it or keep it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial

from cardkit.core.chance import key
from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError
from cardkit.core.estimate import Change, Estimate
from cardkit.core.options import Option, RuleSet, differences, options
from cardkit.draw.controls import Button
from cardkit.draw.pages import Message, Page, Text, row, stack
from cardkit.explore.house_rules import answers
from cardkit.explore.house_rules.rule_tools import RuleTools
from cardkit.explore.house_rules.trials import CharacterContest, cast_of
from cardkit.explore.panel import Findings, GuessPrompt, LabPanel, Lead, simulated
from cardkit.lab.arguments import changes_in_words
from cardkit.lab.contracts import Character, Characters
from cardkit.lab.measures import Setting, Trial, in_steps
from cardkit.lab.sampling import SKILLED
from cardkit.play.match.kept_games import KeptGames
from cardkit.play.table.widget import Table, resumed_table
from cardkit.ui.panel import Layout, Shown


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


@dataclass(frozen=True)
class TrialResult:
    """The latest test, of the ``changed`` rules against the ``original`` ones on the same deals.

    ``measures`` and ``winner_changes`` are as in ``lab.compare``. ``wins`` has each character's
    share of the games under the original rules, and then under the changed ones.
    """

    original: RuleSet
    changed: RuleSet
    games: int
    measures: dict[str, Change]
    winner_changes: Estimate
    wins: dict[str, tuple[Estimate, Estimate]]


class _Levers(Page, template="explore/house_rules/levers.html"):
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


class _Log(Page, template="explore/house_rules/log.html"):
    cast: Sequence[Character]
    usual: RuleSet
    tests: Mapping[LogKey, Mapping[str, Fraction]]
    bot: str = SKILLED

    def changes(self, rules: RuleSet) -> dict[str, object]:
        labels = {option.name: option.label for option in options(self.usual)}
        return {labels[name]: to for name, to in differences(rules, self.usual).items()}


class RuleBench(LabPanel):
    """A rule is tested when its button is pressed, so that there is time to guess.

    ``levers`` are options that get buttons of their own; with them, a test waits for a ``guess``
    at the winner. ``on_work`` is called whenever there is more to keep: the ``rules``, the
    ``guess``, the set of ``deals`` or the finished ``tests``, which have each character's wins.
    """

    _rules_label = "Your rules"

    def __init__(
        self,
        setting: TrialPlan,
        rules: RuleSet,
        *,
        title: str = "",
        question: GuessPrompt | None = None,
        levers: Sequence[Option] = (),
        on_work: Callable[[], object] = lambda: None,
        layout: Layout = None,
    ) -> None:
        self._begin_with(setting.usual)
        self.rules = rules
        self._setting, self._levers, self._on_work = setting, levers, on_work
        self._cast = cast_of(rules) if describe(rules).has(Characters) else ()
        self.guess, self.deals, self._tests_asked_for = "", 0, 0
        self.tests: dict[LogKey, dict[str, Fraction]] = {}
        self._tested = None if levers else rules
        self._tools = RuleTools(self._window, rules, self._use, self._take)
        self._has_game: dict[RuleSet, bool] = {}
        super().__init__(title, question, layout)

    def resume(self, guess: str, deals: int, tests: dict[LogKey, dict[str, Fraction]]) -> None:
        """Take up kept work, and show the test of the present rules again if it was finished."""
        with self._window.changing():
            self.guess, self.deals, self.tests = guess, deals, tests
            if LogKey(self.rules, deals, self._setting.games) in tests:
                self._tested = self.rules
                self._start()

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
        self._on_work()

    def _move_lever(self, name: str, step: int) -> None:
        self.rules = self.rules.replace(**{name: getattr(self.rules, name) + step})

    def _guess_winner(self, name: str) -> None:
        self.guess = name
        self._on_work()

    def _test(self, new_deals: bool) -> None:
        self._tested = self._use()
        self.deals += new_deals
        self._tests_asked_for += 1
        self._changed()
        self._on_work()

    def _body(self) -> Shown:
        levers = () if getattr(self.rules, "scoring", "") else self._levers
        top = _Levers(self._cast, levers, self.rules, self._setting.usual, self._move_lever)
        return [top, self._form, self._workbench()]

    def _workbench(self) -> Page:
        return stack(
            row(Button("Go on with your game", self._resume_game)) if self._begun() else None,
            self._test_buttons(),
            self._board(self._tests_asked_for),
            _Log(self._cast, self._setting.usual, self.tests),
            self._tools.page(Button("Play a game with it", self._play, "primary")),
        )

    def _test_buttons(self) -> Page:
        mine, usual, problem = self.rules, self._setting.usual, self._form.problem
        is_tested = self._tested is not None
        above: Page | None = None
        note = ""
        if self._levers:
            guesses = (
                Button(name, partial(self._guess_winner, name), pressed=name == self.guess)
                for name in (each.name for each in self._cast)
            )
            above = stack(Text("Guess first: who will win most often?"), row(*guesses))
        elif mine != usual:
            above = Lead("Your rule:", changes_in_words(usual, mine))
        else:
            note = "These are the usual rules. Change the scoring or an option, and test it."
        if is_tested and self._tested != mine:
            note = "You have changed your rule since this test. Test it again."
        kind = "" if self._tested == mine else "primary"
        can_test = not problem and bool(self.guess or not self._levers)
        again = partial(self._test, new_deals=True)
        back = Button("Back to the usual rules", partial(self._take, usual), "quiet")
        buttons = row(
            Button("Test it", partial(self._test, new_deals=False), kind, enabled=can_test),
            Button("Test it on new deals", again, "quiet", enabled=is_tested and not problem),
            back if mine != usual else None,
        )
        return stack(above, buttons, Message(problem, "bad") if problem else Message(note))

    def _find(self) -> Iterator[Findings]:
        if self._tested is None:
            return
        setting, deals = self._setting, self.deals
        both = list(dict.fromkeys([setting.usual, self._tested]))
        played = [rules.replace(**setting.short) for rules in both]
        seed = key(setting.seed, deals) if deals else setting.seed
        trials = [
            Trial(Setting(rules, setting.players, setting.games, seed, setting.bot))
            for rules in played
        ]
        seats_cast = all(len(self._cast) in describe(each).player_counts(each) for each in played)
        contests = [CharacterContest(rules, seed) for rules in played if seats_cast]
        for done in in_steps(trials):
            for contest in contests:
                contest.play(trials[0].games)
            if contests and done == 1:
                for rules, contest in zip(both, contests, strict=True):
                    self.tests[LogKey(rules, deals, setting.games)] = contest.wins
                self._on_work()
            yield self._worded(both, trials, contests, done)

    def _worded(
        self,
        both: Sequence[RuleSet],
        trials: Sequence[Trial],
        contests: Sequence[CharacterContest],
        done: float,
    ) -> Findings:
        setting, usual, mine, has_rule = self._setting, trials[0], trials[-1], len(both) > 1
        measures, changes = usual.changes(mine), usual.winner_changes(mine)
        sections = (
            [answers.about_characters(contests, introduce=not self._levers)] if contests else []
        )
        sections += answers.verdicts(mine.result(), measures, has_rule=has_rule)
        sections.append(answers.about_play(trials, measures))
        if not self._levers:
            sections.append(answers.figures(measures, has_rule=has_rule))
        names = contests[0].wins if contests else {}
        wins = {name: (contests[0].share(name), contests[-1].share(name)) for name in names}
        result = TrialResult(both[0], both[-1], mine.games, measures, changes, wins)
        what = f"{mine.games:,} games between {setting.players} {setting.bot} bots"
        basis = simulated(f"{what}, and as many at each other table", setting.bot)
        return Findings(result, sections, basis, [changes.value], done)

    def _play(self) -> None:
        rules = self._use().replace(**self._setting.short)
        game = describe(rules)
        players = game.nearest_player_count(rules, self._setting.players)
        self._sit_at(Table(game.new_game(players, None, rules), bots=SKILLED))

    def _on_offer(self) -> list[RuleSet]:
        """The rules whose unfinished game the page offers."""
        return [self.rules]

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

    def _resume_game(self) -> None:
        self._has_game.clear()
        rules = self._begun()
        if rules and (table := resumed_table(rules.replace(**self._setting.short))):
            self._sit_at(table)

    def _sit_at(self, table: Table) -> None:
        self._window.open(table, "Back to the lab", on_back=self._has_game.clear)
