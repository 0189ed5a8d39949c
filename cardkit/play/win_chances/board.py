"""The page of win chances, which the table, the score pad and ``WinChances`` all show."""

from collections.abc import Sequence
from math import ceil, floor
from typing import NamedTuple

from markupsafe import Markup

from cardkit.core.estimate import Estimate
from cardkit.core.words import counted, listed
from cardkit.draw.chart import line_chart
from cardkit.draw.pages import Page
from cardkit.lab.endings import Endings
from cardkit.lab.standings import Standings
from cardkit.ui.panel import Layout, Panel, Shown, Work


class ChancesBoard(Panel):
    """It answers at once from a few endings, and plays more between clicks."""

    def __init__(self, standings: Standings, seed: int = 0, *, layout: Layout = None) -> None:
        self._first, self._seed = standings, seed
        self._look_at(standings)
        super().__init__(layout)

    def _look_at(self, standings: Standings) -> None:
        self._endings = Endings(standings, self._seed)
        self._work = Work(self._endings.play())
        self._work.step()

    def _page(self) -> Shown:
        endings, now, chances = self._endings, self._endings.standings, self._endings.chances()
        seats = sorted(range(len(chances)), key=lambda seat: -now.totals[seat])
        lines = [_Line(seat, chances[seat], _percent(chances[seat])) for seat in seats]
        board = _Board(endings, when(now), lines)
        return [board, self._work.timer if board.is_working else None]

    def _totals_in_words(self) -> list[str]:
        return [f"{n} {t}" for n, t in zip(self._first.names, self._first.totals, strict=True)]

    def _summary(self) -> str:
        return f"<WinChances: {', '.join(self._totals_in_words())}. {when(self._first)}>"


class _Line(NamedTuple):
    seat: int
    chance: Estimate
    figure: str


class _Board(Page, template="play/win_chances/board.html"):
    endings: Endings
    when: str
    lines: Sequence[_Line]

    @property
    def is_working(self) -> bool:
        return self.endings.done < self.endings.wanted

    @property
    def headline(self) -> str:
        names, lines = self.endings.standings.names, self.lines
        best = max(lines, key=lambda line: line.chance.value)
        left = [names[line.seat] for line in lines if line.chance.high]
        if len(left) == 1:
            return f"{left[0]} {self.endings.verdict(best.seat)}."
        if not self.endings.standings.rounds_left:
            return f"{listed(left)} share the win."
        if all(best.chance.low > line.chance.high for line in lines if line is not best):
            return f"{names[best.seat]} is the favourite, but it is not over."
        return "It is too close to call."

    @property
    def spoken(self) -> str:
        if self.is_working:
            return ""
        names, verdict = self.endings.standings.names, self.endings.verdict
        return " ".join(f"{names[it.seat]} {verdict(it.seat)}: {it.figure}." for it in self.lines)

    @property
    def chart(self) -> Markup | None:
        moments, names = self.endings.over_time(), self.endings.standings.names
        if len(moments) == 1:
            return None
        lines = dict(zip(names, zip(*moments.values(), strict=True), strict=True))
        title = "The chance of winning, round by round"
        chart = line_chart(title, lines, across="After round", first=min(moments), percent=True)
        return chart.html()


def when(standings: Standings) -> str:
    """
    >>> from cardkit import rage
    >>> when(Standings.read(rage, [57, 80], rounds_left=3))
    'After round 7, with 3 rounds to go'
    """
    if not standings.rounds_left:
        return "The game is over"
    start = f"After round {standings.played}" if standings.played else "At the start"
    return f"{start}, with {counted(standings.rounds_left, 'round')} to go"


def _percent(chance: Estimate) -> str:
    """Only what is settled is called 0% or 100%."""
    if chance.margin and not 0.005 < chance.value < 0.995:
        if chance.value < 0.5:
            return f"under {ceil(100 * chance.high)}%"
        return f"over {floor(100 * chance.low)}%"
    return f"{chance.value:.0%}"
