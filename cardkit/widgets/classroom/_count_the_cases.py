"""Find an exact chance by sorting the cards that the other player may hold."""

import ipywidgets
from markupsafe import Markup

from cardkit.draw.templating import render
from cardkit.files.links import Link
from cardkit.files.store import Record
from cardkit.learn.classroom.experiment import Experiment
from cardkit.widgets.classroom._experiment import hand_still
from cardkit.widgets.classroom._kept import KeptPanel


class CountTheCases(KeptPanel):
    """The chance experiment's hand, counted for two players.

    >>> from cardkit import rage
    >>> CountTheCases(rage)
    Count the cases: 2 players, one card each. You hold red 9 and play first. Green is trump.
    """

    _kept_as = "count"

    def _begin(self, link: Link) -> tuple[ipywidgets.Widget, ...]:
        self._experiment = Experiment(link).for_two()
        self._sorted, self._said = 0, ""
        self._draw("info")
        return (self._surface,)

    def _record(self) -> Record:
        return {"sorted": self._sorted}

    def _resume(self, work: Record) -> None:
        self._sorted = range(len(self._experiment.cases) + 1).index(work["sorted"])
        self._draw("info")

    def _act(self, answer: str) -> None:
        case = self._experiment.cases[self._sorted]
        is_right = answer == case.verdict
        self._said = f"{'Yes.' if is_right else 'Look again.'} {self._experiment.explain(case)}"
        self._sorted += is_right
        self._draw("good" if is_right else "bad")
        self._keep()

    def _draw(self, tone: str) -> None:
        page = render(
            "classroom/count.html",
            experiment=self._experiment,
            done=self._sorted,
            said=self._said,
            tone=tone,
        )
        self._surface.show(page, self._act, announce=self._said)

    def _about(self) -> str:
        return f"Count the cases: {self._experiment.situation}"

    def _picture(self) -> Markup:
        return hand_still(self._experiment, "Which of the other player's cards do you beat?")
