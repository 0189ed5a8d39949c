"""Play tonight: from an open box to a first game, in five minutes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from cardkit.core.descriptor import describe
from cardkit.core.options import RuleSet, edition_name, preset_name, presets
from cardkit.draw.stills import text_still
from cardkit.draw.templating import render
from cardkit.files.box import box_problem, choose_rules, my_rules
from cardkit.files.kept import Kept, OldFiles
from cardkit.files.plain_json import Record
from cardkit.files.shelf import from_data
from cardkit.game_night.tonight import which_box as boxes
from cardkit.game_night.tonight.contract import QuickStart
from cardkit.learn.course.index import Step, lessons
from cardkit.learn.course.progress import read_progress, tell_watchers
from cardkit.learn.puzzles.widget import Puzzle
from cardkit.learn.rulebook.contract import Handbook
from cardkit.learn.rulebook.widget import Rulebook
from cardkit.ui.old_panel import Panel
from cardkit.ui.old_surface import Surface

_STAGES = {
    "box": "Your box",
    "step": "Puzzles",
    "round": "A round",
    "set_up": "Set up",
    "table": "Play!",
}


class _Page(NamedTuple):
    stage: str
    step: Step | None = None

    @property
    def name(self) -> str:
        """How it is stored."""
        return self.step.key if self.step else self.stage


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

    def __init__(self, game: object) -> None:
        self._game = describe(game)
        self._quick_start = self._game.feature(QuickStart)
        self._rules = my_rules(self._game)
        own = (lesson for lesson in lessons() if lesson.game == self._game.name)
        titled = {step.title: step for lesson in own for step in lesson.steps}
        self._pages = [_Page("box")] if len(presets(self._rules)) > 1 else []
        self._pages += [_Page("step", titled[title]) for title in self._quick_start.steps]
        self._pages += [_Page("round", titled[self._quick_start.round])]
        self._pages += [_Page("set_up"), _Page("table")]
        self._box_chosen = self._counting = False
        self._problem = box_problem()
        self._inner: Panel | None = None
        self._head, self._foot = Surface(), Surface()
        super().__init__(self._head, self._foot)
        self._kept = Kept(
            Reached,
            "tonight",
            title=lambda reached: f"Play {reached.title} tonight: the page reached",
            merge=lambda later, _: later,
            old=[OldFiles("tonight", _split)],
        )
        reached, names = self._kept.get(self._game.name), [page.name for page in self._pages]
        self._open(names.index(reached.page) if reached and reached.page in names else 0)

    def _summary(self) -> str:
        stages = ", ".join(dict.fromkeys(_STAGES[page.stage] for page in self._pages))
        titles = ", ".join(self._quick_start.steps)
        return f"Play {self._game.title} tonight: {stages}\nPuzzles: {titles}"

    def _still(self) -> Markup:
        rules, (title, *lines) = self._game.rules(), self._summary().splitlines()
        rows = [
            (chore.text, [self._game.face(card, rules) for card, _ in chore.cards])
            for chore in self._quick_start.chores(rules)
        ]
        if counted := [self._game.face(card, rules) for card in self._quick_start.counts]:
            totals = ", ".join(f"{n} is {name.title()}" for name, n in boxes.boxes(rules).items())
            rows.insert(0, (f"Count your action cards to tell your box: {totals}.", counted))
        return text_still(title, lines, rows)

    def close(self) -> None:
        if inner := getattr(self, "_inner", None):
            inner.close()
        super().close()

    def _act(self, act: str) -> None:
        kind, _, value = act.partition(":")
        match kind:
            case "go":
                self._go(int(value))
                return
            case "box":
                self._counting = False
                self._choose(self._rules.preset(value))
            case "other":
                self._counting = True
            case "edition":
                self._choose(boxes.with_cards_of(self._rules.preset(value), self._rules))
            case "more" | "fewer":
                copies = getattr(self._rules, value) + (1 if kind == "more" else -1)
                self._choose(self._rules.replace(**{value: copies}))
        self._show()

    def _choose(self, rules: RuleSet) -> None:
        self._rules, self._problem, self._box_chosen = rules, choose_rules(rules), True
        tell_watchers()

    def _go(self, place: int) -> None:
        reached = Reached(self._game.title, self._pages[place].name)
        self._kept.update(lambda _: reached, self._game.name, default=reached)
        self._open(place)
        # On a phone, Next is a screen below the top of the page that it opens.
        self._head.focus()

    def _open(self, place: int) -> None:
        old, (stage, step) = self._inner, self._pages[place]
        self._at, self._rules, self._inner = place, my_rules(self._game), None
        if step:
            self._inner = step.run(Puzzle=partial(Puzzle, on_solve=lambda _: self._show()))
        elif stage == "table":
            self._inner = Rulebook(self._game, page="summary")
        self._lay_out(self._head, *filter(None, [self._inner]), self._foot)
        self._show()
        if old:
            old.close()

    def _show(self) -> None:
        (stage, step), rules = self._pages[self._at], self._rules
        stages = [page.stage for page in self._pages]
        head = render(
            "game_night/tonight/tonight.html",
            game=self._game,
            quick_start=self._quick_start,
            aim=self._game.feature(Handbook).aim,
            rules=rules,
            edition=edition_name(rules),
            preset=preset_name(rules),
            boxes=boxes,
            # What a card does would be a word before its meaning.
            plain_face=lambda card: replace(self._game.face(card, rules), does=""),
            stages={name: (_STAGES[name], stages.index(name)) for name in stages},
            stage=stage,
            step=step,
            number=self._at - stages.index("step") + 1,
            chosen=self._box_chosen or rules != self._game.rules(),
            counting=self._counting,
            problem=self._problem,
            kept_problem=self._kept.problem,
        )
        ready = step.key in read_progress().keys if step else stage != "box" or self._box_chosen
        foot = render(
            "game_night/tonight/foot.html",
            at=self._at,
            last=len(self._pages) - 1,
            ready=ready,
            skips=bool(step),
        )
        said = edition_name(rules) if stage == "box" else step.title if step else _STAGES[stage]
        self._head.show(head, self._act, announce=f"{said}.")
        self._foot.show(foot, self._act)
