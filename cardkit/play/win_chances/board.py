"""The page of win chances, which the table, the score pad and ``WinChances`` all show."""

from collections.abc import Callable
from math import ceil, floor

from cardkit.core.estimate import Estimate
from cardkit.core.words import counted
from cardkit.draw.chart import Chart, line_chart
from cardkit.draw.templating import render
from cardkit.lab.endings import Endings
from cardkit.lab.standings import Standings
from cardkit.ui.old_surface import Surface


class ChancesBoard(Surface):
    """It answers at once from a few endings, and plays more between clicks.

    With ``on_close`` it has a Back button.
    """

    def __init__(
        self, standings: Standings, on_close: Callable[[], object] | None = None, seed: int = 0
    ) -> None:
        super().__init__()
        self._on_close = on_close
        self.look_at(standings, seed)

    def look_at(self, standings: Standings, seed: int) -> None:
        self._endings = Endings(standings, seed)
        self._batches = self._endings.play()
        self._work()

    def _work(self) -> None:
        next(self._batches)
        endings, now = self._endings, self._endings.standings
        chances = endings.chances()
        players = [
            {
                "name": now.names[seat],
                "total": now.totals[seat],
                "chance": chances[seat],
                "figure": _percent(chances[seat]),
                "verdict": endings.verdict(seat),
                "explanation": endings.explanation(seat),
            }
            for seat in sorted(range(len(chances)), key=lambda seat: -now.totals[seat])
        ]
        is_working, chart = endings.done < endings.wanted, self._chart()
        page = render(
            "play/win_chances/board.html",
            when=when(now),
            players=players,
            endings=endings,
            margin=max(each.margin for each in chances),
            chart=chart.html() if chart else "",
            can_close=bool(self._on_close),
        )
        said = " ".join(f"{each['name']} {each['verdict']}: {each['figure']}." for each in players)
        self.show(page, self._close, announce="" if is_working else said)
        if is_working:
            self.after(0, self._work)

    def _chart(self) -> Chart | None:
        moments, names = self._endings.over_time(), self._endings.standings.names
        if len(moments) == 1:
            return None
        lines = dict(zip(names, zip(*moments.values(), strict=True), strict=True))
        title = "The chance of winning, round by round"
        return line_chart(title, lines, across="After round", first=min(moments), percent=True)

    def _close(self, _act: str) -> None:
        if self._on_close:
            self._on_close()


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
