"""Design a scoring rule, and test it on simulated games."""

from fractions import Fraction

import ipywidgets
from markupsafe import Markup

from cardkit.classroom.house_rule.trial import (
    GAMES,
    ScoringTrial,
    fairness,
    scoring_levers,
    winners_chart,
)
from cardkit.classroom.links import Link
from cardkit.classroom.panels import KeptPanel
from cardkit.core.chance import key
from cardkit.core.options import RuleSet
from cardkit.draw.stills import text_still
from cardkit.draw.templating import render
from cardkit.files.store import Record

# Small enough that a slow phone still answers a click between two slices.
_SLICE = 20


class HouseRuleTest(KeptPanel):
    """Change the points, guess who will win most, and see four characters play the same deals
    under the link's rules and under yours.

    >>> from cardkit import rage
    >>> HouseRuleTest(rage)
    Test a house rule against Rules(): 200 games of Careful, Zero, Greedy, Lucky
    """

    _kept_as = "house_rule"

    def _begin(self, link: Link) -> tuple[ipywidgets.Widget, ...]:
        self._lesson, self._levers = fairness(link.rules), scoring_levers(link.rules)
        self._usual = self._mine = link.rules
        self._code, self._batch = link.code, 0
        self._trials: dict[tuple[RuleSet, int], ScoringTrial] = {}
        self._shown: list[ScoringTrial] = []
        self._guess, self._tests_begun = "", 0
        # Rules that cannot seat the characters are refused now, and not at the first click.
        self._trial(self._usual, 0).play(1)
        self._draw()
        return (self._surface,)

    def _record(self) -> Record:
        tests = [
            {
                "points": self._points(trial.rules),
                "set": batch,
                "wins": {name: wins.as_integer_ratio() for name, wins in trial.wins.items()},
            }
            for batch, trial in self._finished()
        ]
        mine = self._points(self._mine)
        return {"points": mine, "set": self._batch, "guess": self._guess, "tests": tests}

    def _resume(self, work: Record) -> None:
        self._mine = self._usual.replace(**work["points"])
        self._batch, self._guess = int(work["set"]), str(work["guess"])
        for test in work["tests"]:
            trial = self._trial(self._usual.replace(**test["points"]), int(test["set"]))
            trial.wins = {name: Fraction(*wins) for name, wins in test["wins"].items()}
            trial.played = GAMES
        if all(trial.is_done for trial in self._compared()):
            self._shown = self._compared()
        self._draw()

    def _points(self, rules: RuleSet) -> dict[str, int]:
        return {lever.name: getattr(rules, lever.name) for lever in self._levers}

    def _trial(self, rules: RuleSet, batch: int) -> ScoringTrial:
        code = key(self._code, batch) if batch else self._code
        return self._trials.setdefault((rules, batch), ScoringTrial(rules, code))

    def _compared(self) -> list[ScoringTrial]:
        both = dict.fromkeys([self._usual, self._mine])
        return [self._trial(rules, self._batch) for rules in both]

    def _finished(self) -> list[tuple[int, ScoringTrial]]:
        return [(batch, trial) for (_, batch), trial in self._trials.items() if trial.is_done]

    def _act(self, act: str) -> None:
        match act.split(":"):
            case ["change", name, step]:
                self._mine = self._mine.replace(**{name: getattr(self._mine, name) + int(step)})
            case ["usual"]:
                self._mine = self._usual
            case ["guess", name]:
                self._guess = name
            case ["test" | "fresh" as which]:
                self._batch += which == "fresh"
                self._shown = self._compared()
                self._tests_begun += 1
        self._draw()
        self._keep()

    def _work(self) -> None:
        trial = next(trial for trial in self._shown if not trial.is_done).play(_SLICE)
        self._draw()
        if trial.is_done:
            self._keep()

    def _draw(self) -> None:
        played = sum(trial.played for trial in self._shown)
        is_working = played < GAMES * len(self._shown)
        chart = None
        if self._shown and not is_working:
            chart = winners_chart(self._shown, ["usual rules", "your rule"][: len(self._shown)])
        page = render(
            "classroom/house_rule/house_rule.html",
            characters=self._lesson.characters,
            levers=self._levers,
            usual=self._usual,
            mine=self._mine,
            guess=self._guess,
            played=played,
            games=GAMES,
            tests_begun=self._tests_begun,
            shown=self._shown,
            is_working=is_working,
            chart=chart.html() if chart else "",
            log=self._finished(),
        )
        self._surface.show(page, self._act, announce=chart.alt if chart else "")
        if is_working:
            self._surface.after(0, self._work)

    def _about(self) -> str:
        names = ", ".join(character.name for character in self._lesson.characters)
        return f"Test a house rule against {self._usual!r}: {GAMES} games of {names}"

    def _picture(self) -> Markup:
        lines = [f"{each.name} {each.habit}." for each in self._lesson.characters]
        levers = [f"{each.label}: {getattr(self._usual, each.name)}" for each in self._levers]
        return text_still("Change the points. Who wins most?", lines, buttons=levers)
