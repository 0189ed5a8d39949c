"""The lines of play from one position, and what each scored."""

from functools import lru_cache
from typing import NamedTuple

from cardkit.core.game import Game, Move
from cardkit.core.tally import Tally
from cardkit.core.words import capital
from cardkit.play.stepper.playback import Line, Playback, played_out

_ABREAST = 3
"""More would not fit side by side on a phone."""


def as_option(move: Move) -> str:
    """A move as one of several to choose from: "Red 8", or "Bid 2"."""
    return capital(move.label.removeprefix("play "))


class LineResult(NamedTuple):
    """How the round ended after the ``move`` that sets a line apart. ``tallies`` are by seat."""

    move: Move
    tallies: tuple[Tally, ...]
    totals: tuple[int, ...]
    finished_by_bots: bool
    is_on_show: bool

    @property
    def label(self) -> str:
        return as_option(self.move)


class SideBySide(NamedTuple):
    """A few of the ``tried`` lines that part at a move by ``seat``, with the one on show."""

    names: tuple[str, ...]
    seat: int
    results: tuple[LineResult, ...]
    tried: int

    @property
    def best(self) -> int | None:
        """The most that the seat scores in any line, unless they all come to the same."""
        totals = {result.tallies[self.seat].total for result in self.results}
        return max(totals) if len(totals) > 1 else None


def side_by_side(playback: Playback) -> SideBySide | None:
    """Where a line stops short, the playback's bot finishes the round.

    >>> from cardkit import rage
    >>> game = rage.position(["R8 R12", "R9 B1"], "G5", bids=[0, 1], leader=1).play("R9", "R12")
    >>> playback = Playback(Playback.of(game).states, step=1, bot="steady").play("R8")
    >>> [(line.move, line.totals[0]) for line in side_by_side(playback).results]
    [(R12, -3), (R8, 10)]
    """
    if not playback.branches:
        return None
    before = playback.states[playback.fork]

    def result(line: Line) -> LineResult:
        first = line[playback.fork + 1]
        last = [state for state in line if state.round == first.round][-1]
        end = _round_end(last, playback.bot)
        by_bots, on_show = not last.round_is_over, line is playback.states
        return LineResult(first.moves[-1], end.score_sheet[-1], end.scores, by_bots, on_show)

    lines = playback.lines
    shown = lines[: max(lines.index(playback.states) + 1, _ABREAST)][-_ABREAST:]
    return SideBySide(before.names, before.actor, tuple(map(result, shown)), len(lines))


@lru_cache(maxsize=8)
def _round_end(game: Game, bot: str) -> Game:
    return played_out((game,), bot)[-1]
