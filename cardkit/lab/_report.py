"""Results as a table and some sentences, in text and in a notebook alike."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardkit.draw.templating import render


@dataclass(frozen=True)
class Report:
    """The first of ``rows`` holds the headings. An ``exact`` report has no intervals to explain."""

    title: str
    rows: Sequence[Sequence[object]] = ()
    sentences: Sequence[str] = ()
    exact: bool = False

    def __str__(self) -> str:
        cells = [[str(cell) for cell in row] for row in self.rows]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)
        return "\n".join([self.title, *lines, *self.sentences])


class Reported:
    """A result that prints as its report."""

    def _report(self) -> Report:
        raise NotImplementedError

    def __repr__(self) -> str:
        return str(self._report())

    def _repr_html_(self) -> str:
        return str(render("labs/report.html", report=self._report()))
