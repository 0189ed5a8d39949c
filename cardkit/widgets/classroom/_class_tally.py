"""The teacher's part of the chance experiment: the class's tallies beside the exact chance."""

import ipywidgets
from markupsafe import Markup

from cardkit.core.errors import InputError
from cardkit.draw.chart import Chart, bar_chart
from cardkit.draw.templating import render
from cardkit.files.links import Link
from cardkit.files.store import Record
from cardkit.learn.classroom.experiment import DEALS, Experiment, read_tallies
from cardkit.learn.classroom.shares import Share
from cardkit.widgets._rules_form import field, fields
from cardkit.widgets.classroom._experiment import hand_still
from cardkit.widgets.classroom._kept import KeptPanel


class ClassTally(KeptPanel):
    """Type each pupil's number of wins. The tallies are kept, so a reload loses none.

    >>> from cardkit import rage
    >>> ClassTally(rage)
    The class's tallies: 2 players, one card each. You hold red 9 and play first. Green is trump.
    """

    _kept_as = "tallies"

    def __init__(self, game: object, *, link: str | None = None) -> None:
        self._typed = field(
            ipywidgets.Text(
                description=f"Each pupil's wins out of {DEALS}, with spaces between",
                placeholder="15 17 14",
            )
        )
        self._typed.add_class("ck-long-field")
        super().__init__(game, link=link)
        self._typed.observe(self._guarded(self._type), "value")

    def _begin(self, link: Link) -> tuple[ipywidgets.Widget, ...]:
        self._experiment, self._is_revealed = Experiment(link), False
        self._typed.value = ""
        self._draw()
        return fields(self._typed), self._surface

    def _record(self) -> Record:
        return {"tallies": self._typed.value}

    def _resume(self, work: Record) -> None:
        self._typed.value = str(work["tallies"])
        self._draw()

    def _type(self, _change: object) -> None:
        if self._draw():
            self._keep()

    def _reveal(self, _act: str) -> None:
        self._is_revealed = not self._is_revealed
        self._draw()

    def _draw(self) -> bool:
        """Returns whether the tallies could be read."""
        try:
            shares, problem = read_tallies(self._typed.value), ""
        except InputError as error:
            shares, problem = (), str(error)
        page = render(
            "classroom/tally.html",
            experiment=self._experiment,
            shares=shares,
            total=_together(shares),
            chart=self._chart(shares).html() if shares else "",
            revealed=self._is_revealed,
            problem=problem,
        )
        self._surface.show(page, self._reveal, announce=problem)
        return not problem

    def _chart(self, shares: tuple[Share, ...]) -> Chart:
        exact = self._experiment.exact if self._is_revealed else None
        groups = {"The whole class": _together(shares)}
        if len(shares) > 5:
            groups = {"The first five pupils": _together(shares[:5])} | groups
        if len(shares) > 1:
            groups = {"The first pupil": shares[0]} | groups
        return bar_chart(
            "Deals won",
            {
                f"{label}: {share.wins} of {share.tries}": share.bar(exact)
                for label, share in groups.items()
            },
            percent=True,
            interval="how far luck may have moved it (95%)",
            exact="exact chance",
        )

    def _about(self) -> str:
        return f"The class's tallies: {self._experiment.situation}"

    def _picture(self) -> Markup:
        return hand_still(self._experiment, "Type the tallies, then show the exact chance.")


def _together(shares: tuple[Share, ...]) -> Share:
    return Share(sum(share.wins for share in shares), sum(share.tries for share in shares))
