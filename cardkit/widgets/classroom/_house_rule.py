"""Design a scoring rule, and test it on simulated games."""

import ipywidgets
from markupsafe import Markup

from cardkit.core.chance import key
from cardkit.core.options import RuleSet
from cardkit.draw.stills import text_still
from cardkit.draw.templating import render
from cardkit.files.links import Link
from cardkit.learn.classroom.trial import GAMES, Trial, fairness, scoring_levers, winners_chart
from cardkit.widgets.classroom._linked import LinkedPanel

# Small enough that a slow phone still answers a click between two slices.
_SLICE = 20


class HouseRuleTest(LinkedPanel):
    """Change the points, guess who will win most, and see four characters play the same deals
    under the link's rules and under yours.

    >>> from cardkit import rage
    >>> HouseRuleTest(rage)
    Test a house rule against Rules(): 200 games of Careful, Zero, Greedy, Lucky
    """

    def __init__(self, game: object, *, link: str | None = None) -> None:
        super().__init__(game, link)

    def _begin(self, link: Link) -> tuple[ipywidgets.Widget, ...]:
        self._part, self._levers = fairness(link.rules), scoring_levers(link.rules)
        self._usual = self._mine = link.rules
        self._code, self._batch = link.code, 0
        self._trials: dict[tuple[RuleSet, int], Trial] = {}
        self._log: list[tuple[int, Trial]] = []
        self._shown: list[Trial] = []
        self._guess = ""
        # Rules that cannot seat the characters are refused now, and not at the first click.
        self._trial(self._usual).play(1)
        self._draw()
        return (self._surface,)

    def _trial(self, rules: RuleSet) -> Trial:
        code = key(self._code, self._batch) if self._batch else self._code
        return self._trials.setdefault((rules, self._batch), Trial(rules, code))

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
                self._shown = [self._trial(r) for r in dict.fromkeys([self._usual, self._mine])]
                self._work(games=0)
                return
        self._draw()

    def _work(self, games: int = _SLICE) -> None:
        if waiting := [trial for trial in self._shown if not trial.is_done]:
            waiting[0].play(games)
        if all(trial.is_done for trial in self._shown):
            entries = [(self._batch + 1, trial) for trial in self._shown]
            self._log += [entry for entry in entries if entry not in self._log]
        self._draw()

    def _draw(self) -> None:
        played = sum(len(trial.winners) for trial in self._shown)
        is_working = played < GAMES * len(self._shown)
        chart = None
        if self._shown and not is_working:
            chart = winners_chart(self._shown, ["usual rules", "your rule"][: len(self._shown)])
        page = render(
            "classroom/house_rule.html",
            characters=self._part.characters,
            levers=self._levers,
            usual=self._usual,
            mine=self._mine,
            guess=self._guess,
            played=played,
            games=GAMES,
            shown=self._shown,
            is_working=is_working,
            chart=chart.html() if chart else "",
            log=self._log,
        )
        self._surface.show(page, self._act, announce=chart.alt if chart else "")
        if is_working:
            self._surface.after(0, self._work)

    def _about(self) -> str:
        names = ", ".join(character.name for character in self._part.characters)
        return f"Test a house rule against {self._usual!r}: {GAMES} games of {names}"

    def _picture(self) -> Markup:
        lines = [f"{each.name} {each.habit}." for each in self._part.characters]
        levers = [f"{each.label}: {getattr(self._usual, each.name)}" for each in self._levers]
        return text_still("Change the points. Who wins most?", lines, buttons=levers)
