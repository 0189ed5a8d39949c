"""The pages that steer a playback. A click calls their ``go`` with the playback that follows."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from cardkit.core.events import GameWon, Scored
from cardkit.core.game import Game, Move
from cardkit.core.scene import Scene
from cardkit.core.tally import Tally
from cardkit.core.words import capital
from cardkit.draw.controls import Button, Slider
from cardkit.draw.pages import Group, Message, Page, Text, row
from cardkit.draw.scenes import Felt
from cardkit.play.match.parts import Result, cleared_for_result
from cardkit.play.stepper.playback import Line, Playback, played_out

ABREAST = 3
"""More lines of play than this would not fit side by side on a phone."""


def as_option(move: Move) -> str:
    """A move as one of several to choose from: "Red 8", or "Bid 2"."""
    return capital(move.label.removeprefix("play "))


class Steps(Page, template="play/stepper/steps.html"):
    """Back, Next, the jumps and a slider. Put it above the table, so that the buttons stay under
    the pointer while the table changes height."""

    playback: Playback
    go: Callable[[Playback], object]

    @property
    def steps(self) -> Group:
        now = self.playback
        return row(
            self._button("Back", Playback.back, "", "ArrowLeft", now.step > 0, not now.can_go_on),
            self._button("Next", Playback.next, "primary", "ArrowRight", now.can_go_on, True),
            Text(f"Move {now.step} of {now.last_step}", "soft"),
        )

    @property
    def jumps(self) -> list[Button]:
        now, has_more = self.playback, self.playback.step < self.playback.last_step
        rounds = [
            self._button("Round back", Playback.round_back, "quiet", "PageUp", now.step > 0),
            self._button("Round on", Playback.round_on, "quiet", "PageDown", has_more),
        ]
        end = "Play it out" if now.bot else "End"
        return [
            self._button("Start", Playback.start, "quiet", "Home", not now.is_at_start),
            *(rounds if now.states[-1].round > now.states[0].round else ()),
            self._button(end, Playback.end, "quiet", "End", now.can_go_on),
        ]

    @property
    def slider(self) -> Slider:
        return Slider("Move", self._slide, self.playback.step, 0, self.playback.last_step)

    def _button(
        self,
        label: str,
        step: Callable[[Playback], Playback],
        kind: str,
        key: str,
        enabled: bool,
        focus: bool = False,
    ) -> Button:
        handler = partial(self._take, step)
        return Button(label, handler, kind, enabled=enabled, focus=focus, repeat=True, hotkey=key)

    def _take(self, step: Callable[[Playback], Playback]) -> None:
        self.go(step(self.playback))

    def _slide(self, step: int) -> None:
        self.go(self.playback.at(step))


class LineResult(NamedTuple):
    """How the round ended after the move that sets a line apart. ``tallies`` are by seat."""

    label: str
    tallies: tuple[Tally, ...]
    totals: tuple[int, ...]
    finished_by_bots: bool
    is_on_show: bool


class SideBySide(Page, template="play/stepper/side_by_side.html"):
    """A few of the lines that part at the playback's fork, with the one on show. Where a line
    stops short, the playback's bot finishes the round. With no fork it is nothing.

    >>> from cardkit import rage
    >>> game = rage.position(["R8 R12", "R9 B1"], "G5", bids=[0, 1], leader=1).play("R9", "R12")
    >>> playback = Playback(Playback.of(game).states, step=1, bot="steady").play("R8")
    >>> [(line.label, line.totals[0]) for line in SideBySide(playback, print).results]
    [('Red 12', -3), ('Red 8', 10)]
    """

    playback: Playback
    go: Callable[[Playback], object]

    @property
    def seat(self) -> int:
        """Whose move sets the lines apart."""
        return self.playback.states[self.playback.fork].actor

    @cached_property
    def results(self) -> list[LineResult]:
        lines = self.playback.lines
        shown = lines[: max(lines.index(self.playback.states) + 1, ABREAST)][-ABREAST:]
        return [self._result(line) for line in shown]

    @property
    def best(self) -> int | None:
        """The most that the seat scores in any line, unless they all come to the same."""
        totals = {result.tallies[self.seat].total for result in self.results}
        return max(totals) if len(totals) > 1 else None

    @property
    def switch(self) -> Button:
        label = "Show the other line" if len(self.results) == 2 else "Show the next line"
        return Button(label, self._other_line, repeat=True, hotkey="o O")

    def _other_line(self) -> None:
        self.go(self.playback.other_line())

    def _result(self, line: Line) -> LineResult:
        first = line[self.playback.fork + 1]
        last = [state for state in line if state.round == first.round][-1]
        end = _round_end(last, self.playback.bot)
        by_bots, on_show = not last.round_is_over, line is self.playback.states
        label = as_option(first.moves[-1])
        return LineResult(label, end.score_sheet[-1], end.scores, by_bots, on_show)


def felt_of(
    playback: Playback,
    go: Callable[[Playback], object],
    scene: Scene,
    remark: Message | None = None,
    buttons: Sequence[Button] = (),
) -> Felt:
    """The table, to play on. A ``remark`` takes the place of the news. At the round's end, its
    result or the lines side by side take the place of the hands and of the news of points."""
    game, inset = playback.game, None
    you = "" if playback.seat is None else game.names[playback.seat]
    news = list(playback.news if playback.step else ())
    if game.round_is_over:
        scene, result = cleared_for_result(scene), Result(game.view(0), (), (), "", False)
        inset = SideBySide(playback, go) if playback.branches else result
        news = [event for event in news if not isinstance(event, Scored | GameWon)]
    message = remark or Message(" ".join(event.told_to(you) for event in news))
    if playback.refusal:
        message = Message(playback.refusal, "bad", playback.rule)
    return Felt(scene, lambda it: go(playback.click(it)), message, buttons=buttons, inset=inset)


@lru_cache(maxsize=8)
def _round_end(game: Game, bot: str) -> Game:
    return played_out((game,), bot)[-1]
