"""The house-rule lab's search for a position on which the two rule sets disagree."""

import time
from collections.abc import Callable, Iterator
from functools import partial

from cardkit.core.descriptor import open_scene
from cardkit.core.game import Game
from cardkit.core.options import RuleSet
from cardkit.draw.controls import Button
from cardkit.draw.pages import Group, Message, Page, Text, row, stack
from cardkit.draw.scenes import Felt
from cardkit.explore.panel import Lead
from cardkit.lab.disagreements import Disagreement, search
from cardkit.play.table.widget import Table
from cardkit.ui.panel import Work

_SECONDS_A_STEP = 0.3
_SIDES = ("usual", "changed")
_LOOKING = "Still looking…"
_NOT_FOUND = (
    "No position was found on which these rules disagree, from tiny deals up to "
    "thousands of whole games. The option may never come into play under them."
)


class DisagreementSearch:
    """Part of the lab's page. ``pair`` gives the two rule sets as they stand, and ``on_play`` is
    given a table to open."""

    def __init__(
        self,
        pair: Callable[[], tuple[RuleSet, RuleSet]],
        on_play: Callable[[Table], object],
        say: Callable[[str], object],
    ) -> None:
        self._pair, self._on_play, self._say = pair, on_play, say
        self.clear()

    def clear(self) -> None:
        self._work: Work[Disagreement | str] = Work(())
        self._searches = 0
        self._side = ""

    @property
    def timer(self) -> Page | None:
        return self._work.timer if self._work.latest == _LOOKING else None

    def page(self) -> Page:
        found = self._work.latest
        if not isinstance(found, Disagreement):
            find = Button("Find a position where they disagree", self._find, "primary")
            return stack(row(find), Message(found or ""))
        games = dict(zip(_SIDES, found.games, strict=True))
        names = {"": "As dealt"} | {side: f"Under the {side} rules" for side in _SIDES}
        sides = [
            Button(name, partial(self._show, side), pressed=side == self._side)
            for side, name in names.items()
            if all(found.games)
        ]
        shown = games.get(self._side) or next(filter(None, found.games)).restart()
        verdicts = list(map(self._verdict, _SIDES, found.verdicts, found.games))
        return stack(
            row(Button("Find another position", self._find), *sides),
            Felt(open_scene(shown)),
            Text(found.story),
            Group(verdicts, "ck-lab-columns"),
        )

    def _verdict(self, side: str, verdict: str, game: Game | None) -> Page:
        label = f"Play it under the {side} rules"
        play = row(Button(label, partial(self._play, game), "quiet")) if game else None
        return stack(Lead(f"Under the {side} rules"), Text(verdict), play, css="ck-box")

    def _find(self) -> None:
        self._work, self._side = Work(self._steps(self._pair(), self._searches)), ""
        self._searches += 1
        self._work.step()

    def _steps(self, pair: tuple[RuleSet, RuleSet], seed: int) -> Iterator[Disagreement | str]:
        """News of the search, until it gives what it found."""
        if pair[0] == pair[1]:
            yield "The two rule sets are the same, so they never disagree."
            return
        started = time.monotonic()
        for found in search(pair, seed):
            if found:
                usual, changed = found.verdicts
                self._say(f"Under the usual rules: {usual} Under the changed rules: {changed}")
                yield found
                return
            if time.monotonic() - started > _SECONDS_A_STEP:
                yield _LOOKING
                started = time.monotonic()
        yield _NOT_FOUND

    def _show(self, side: str) -> None:
        self._side = side

    def _play(self, game: Game) -> None:
        seats = list(range(len(game.names)))
        self._on_play(Table(game.restart(), humans=seats, open_hands=True, autosave=False))
