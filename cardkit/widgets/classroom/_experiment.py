"""A pupil's part of the chance experiment."""

import ipywidgets
from markupsafe import Markup

from cardkit.draw.stills import text_still
from cardkit.draw.templating import render
from cardkit.files.links import Link
from cardkit.files.store import Record
from cardkit.learn.classroom.experiment import DEALS, MOST_PUPILS, Experiment, Result
from cardkit.widgets._rules_form import field, fields
from cardkit.widgets.classroom._kept import KeptPanel


class ChanceExperiment(KeptPanel):
    """Guess, then play the same card against twenty hidden deals.

    The hidden cards come from the deal code and the pupil's number, so no two pupils share them.

    >>> from cardkit import rage
    >>> ChanceExperiment(rage, link="card=B3&players=3")
    Chance experiment: 3 players, one card each. You hold blue 3 and play first. Green is trump.
    """

    _kept_as = "chance"

    def __init__(self, game: object, *, link: str | None = None) -> None:
        self._number = field(ipywidgets.Text(description="Your number, from your teacher"))
        super().__init__(game, link=link)
        self._number.observe(self._guarded(self._renumber), "value")

    def _begin(self, link: Link) -> tuple[ipywidgets.Widget, ...]:
        self._experiment = Experiment(link)
        self._guess: int | None = None
        self._results: list[Result] = []
        self._number.value = ""
        self._draw()
        return fields(self._number), self._surface

    def _record(self) -> Record:
        return {"pupil": self._pupil(), "guess": self._guess, "deals": len(self._results)}

    def _resume(self, work: Record) -> None:
        self._number.value = str(work["pupil"] or "")
        self._guess = None if work["guess"] is None else int(work["guess"])
        self._deal(work["deals"])
        self._draw()

    def _renumber(self, _change: object) -> None:
        self._results = []
        self._draw()
        self._keep()

    def _deal(self, many: int) -> None:
        if pupil := self._pupil():
            deals = range(len(self._results), DEALS)[:many]
            self._results += [self._experiment.result(pupil, deal) for deal in deals]

    def _pupil(self) -> int | None:
        numbers = {str(number): number for number in range(1, MOST_PUPILS + 1)}
        return numbers.get(self._number.value.strip().lstrip("0"))

    def _act(self, act: str) -> None:
        match act.split(":"):
            case ["guess", wins]:
                self._guess = int(wins)
            case ["deal", many]:
                self._deal(int(many))
        self._draw()
        self._keep()

    def _draw(self) -> None:
        page = render(
            "classroom/experiment.html",
            experiment=self._experiment,
            pupil=self._pupil(),
            typed=self._number.value.strip(),
            most=MOST_PUPILS,
            guess=self._guess,
            results=self._results,
            deals=DEALS,
        )
        self._surface.show(page, self._act, announce=self._results[-1].why if self._results else "")

    def _about(self) -> str:
        return f"Chance experiment: {self._experiment.situation}"

    def _picture(self) -> Markup:
        return hand_still(self._experiment, f"How many of {DEALS} deals will you win?")


def hand_still(experiment: Experiment, title: str) -> Markup:
    faces = [experiment.face(experiment.card), experiment.face(experiment.trump)]
    return text_still(title, [experiment.situation], [("Your card, and the trump card", faces)])
