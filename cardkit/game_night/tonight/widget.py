"""Play tonight: from an open box to a first game, in five minutes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from cardkit.core.descriptor import Descriptor, describe
from cardkit.core.options import RuleSet, presets
from cardkit.draw.controls import Button
from cardkit.draw.pages import Group, Message, Page, Parts, row, stack
from cardkit.draw.stills import text_still
from cardkit.files.box import my_rules
from cardkit.files.kept import Kept, OldFiles
from cardkit.files.plain_json import Record
from cardkit.files.shelf import from_data
from cardkit.game_night.tonight.contract import Chore, QuickStart
from cardkit.game_night.tonight.which_box import WhichBox, boxes
from cardkit.learn.course.index import Step, lessons
from cardkit.learn.course.progress import read_progress
from cardkit.learn.puzzles.widget import Puzzle
from cardkit.learn.rulebook.contract import Handbook
from cardkit.learn.rulebook.widget import Rulebook
from cardkit.ui.panel import Layout, Panel, Shown

_STAGES = {
    "box": "Your box",
    "step": "Puzzles",
    "round": "A round",
    "set_up": "Set up",
    "table": "Play!",
}


class _Stop(NamedTuple):
    stage: str
    step: Step | None = None

    @property
    def name(self) -> str:
        """How it is stored."""
        return self.step.key if self.step else self.stage


class _StepPage(Page, template="game_night/tonight/step.html"):
    step: Step
    count: str


class _SetUpPage(Page, template="game_night/tonight/set_up.html"):
    game: Descriptor
    rules: RuleSet
    aim: str
    chores: Sequence[Chore]


class _Doors(Page, template="game_night/tonight/doors.html"):
    game: Descriptor


@dataclass(frozen=True)
class Reached:
    """The name of the page that Play tonight opens at, for the game with this ``title``."""

    title: str
    page: str


def _split(data: Record, _name: str) -> Iterator[tuple[str, Reached]]:
    for game, page in from_data(data, dict[str, str]).items():
        yield game, Reached(game.replace("_", " ").title(), page)


class Tonight(Panel):
    """Find your box, solve a few of the course's puzzles, play a round and set up the real cards.

    The box that is chosen here is remembered, and the lessons, the rulebook, the referee and the
    table follow it. So is the page that you have reached.

    >>> from cardkit import own_trumps
    >>> print(repr(Tonight(own_trumps)).splitlines()[0])
    Play Own Trumps tonight: Puzzles, A round, Set up, Play!
    """

    def __init__(self, game: object, *, layout: Layout = None) -> None:
        self._game = describe(game)
        self._quick_start = self._game.feature(QuickStart)
        self._box = WhichBox(self._game)
        own = (lesson for lesson in lessons() if lesson.game == self._game.name)
        titled = {step.title: step for lesson in own for step in lesson.steps}
        self._stops = [_Stop("box")] if len(presets(self._box.rules)) > 1 else []
        self._stops += [_Stop("step", titled[title]) for title in self._quick_start.steps]
        self._stops += [_Stop("round", titled[self._quick_start.round])]
        self._stops += [_Stop("set_up"), _Stop("table")]
        self._inner: Panel | None = None
        self._kept = Kept(
            Reached,
            "tonight",
            title=lambda reached: f"Play {reached.title} tonight: the page reached",
            merge=lambda later, _: later,
            old=[OldFiles("tonight", _split)],
        )
        reached, names = self._kept.get(self._game.name), [page.name for page in self._stops]
        self._open(names.index(reached.page) if reached and reached.page in names else 0)
        super().__init__(layout)

    def _summary(self) -> str:
        stages = ", ".join(dict.fromkeys(_STAGES[page.stage] for page in self._stops))
        titles = ", ".join(self._quick_start.steps)
        return f"Play {self._game.title} tonight: {stages}\nPuzzles: {titles}"

    def _still(self) -> Markup:
        rules, (title, *lines) = self._game.rules(), self._summary().splitlines()
        rows = [
            (chore.text, [self._game.face(card, rules) for card, _ in chore.cards if card])
            for chore in self._quick_start.chores(rules)
        ]
        if counted := [self._game.face(card, rules) for card in self._quick_start.counts]:
            totals = ", ".join(f"{n} is {name.title()}" for name, n in boxes(rules).items())
            rows.insert(0, (f"Count your action cards to tell your box: {totals}.", counted))
        return text_still(title, lines, rows)

    def close(self) -> None:
        if inner := getattr(self, "_inner", None):
            inner.close()
        super().close()

    def _page(self) -> Shown:
        stage, stages = self._stops[self._at].stage, [stop.stage for stop in self._stops]
        tabs = [
            Button(
                _STAGES[name],
                partial(self._go, stages.index(name)),
                "quiet",
                pressed=name == stage,
                focus=name == stage,
            )
            for name in dict.fromkeys(stages)
        ]
        head = stack(
            Group(tabs, "ck-stages", label="Stages", in_view=f"stop {self._at}"),
            Message(self._kept.problem, "bad"),
            *self._body(),
            css="ck-tonight",
        )
        return [head, self._inner, self._foot()]

    def _body(self) -> Parts:
        game, rules, titles = self._game, self._box.rules, self._quick_start.steps
        stage, step = self._stops[self._at]
        if step:
            count = f"{titles.index(step.title) + 1} of {len(titles)}" if stage == "step" else ""
            return [_StepPage(step, count)]
        if stage == "set_up":
            aim = game.feature(Handbook).aim
            return [_SetUpPage(game, rules, aim, self._quick_start.chores(rules))]
        return self._box.page() if stage == "box" else [_Doors(game)]

    def _foot(self) -> Page:
        at, (stage, step) = self._at, self._stops[self._at]
        ready = step.key in read_progress().keys if step else stage != "box" or self._box.was_chosen
        back = Button("Back", partial(self._go, at - 1), "quiet")
        onward = Button(
            "Skip" if step and not ready else "Next",
            partial(self._go, at + 1),
            "primary onward" if ready else "onward",
            focus=True,
        )
        is_last = at == len(self._stops) - 1
        return row(back if at else None, None if is_last else onward, css="ck-tonight-foot")

    def _go(self, place: int) -> None:
        stop = self._stops[place]
        reached = Reached(self._game.title, stop.name)
        self._kept.update(lambda _: reached, self._game.name, default=reached)
        if self._inner:
            self._window.later(self._inner.close)
        self._open(place)
        self._window.say(f"{stop.step.title if stop.step else _STAGES[stop.stage]}.")
        # On a phone, Next is a screen below the top of the page that it opens.
        self._window.focus()

    def _open(self, place: int) -> None:
        stage, step = self._stops[place]
        self._at, self._box.rules, self._inner = place, my_rules(self._game), None
        if step:
            self._inner = step.run(Puzzle=partial(Puzzle, on_solve=lambda _: self._window.draw()))
        elif stage == "table":
            self._inner = Rulebook(self._game, page="summary")
