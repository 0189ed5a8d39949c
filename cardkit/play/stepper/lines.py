"""Two lines of play from one position, and what each scored."""

from functools import lru_cache
from typing import NamedTuple

from cardkit.core.game import Game, Move
from cardkit.core.tally import Tally
from cardkit.play.stepper.playback import Line, Playback, played_out


class LineResult(NamedTuple):
    """How the round ended after the ``move`` that sets a line apart. ``tallies`` are by seat."""

    move: Move
    tallies: tuple[Tally, ...]
    totals: tuple[int, ...]
    finished_by_bots: bool


class TwoLines(NamedTuple):
    """The line on show and the other one. They part at a move by ``seat``."""

    names: tuple[str, ...]
    seat: int
    shown: LineResult
    other: LineResult


def two_lines(playback: Playback) -> TwoLines | None:
    """Where a line stops short, the playback's bot finishes the round.

    >>> from cardkit import rage
    >>> game = rage.position(["R8 R12", "R9 B1"], "G5", bids=[0, 1], leader=1).play("R9", "R12")
    >>> playback = Playback(Playback.of(game).states, step=1, bot="steady").play("R8")
    >>> lines = two_lines(playback)
    >>> [(line.move, line.totals[0]) for line in (lines.shown, lines.other)]
    [(R8, 10), (R12, -3)]
    """
    if not playback.other:
        return None
    fork = playback.fork
    before = playback.states[fork]

    def result(line: Line) -> LineResult:
        last = [state for state in line if state.round == line[fork + 1].round][-1]
        end = _round_end(last, playback.bot)
        move = line[fork + 1].moves[-1]
        return LineResult(move, end.score_sheet[-1], end.scores, not last.round_is_over)

    return TwoLines(
        before.names, before.to_act or 0, *map(result, (playback.states, playback.other))
    )


@lru_cache(maxsize=8)
def _round_end(game: Game, bot: str) -> Game:
    return played_out((game,), bot)[-1]
