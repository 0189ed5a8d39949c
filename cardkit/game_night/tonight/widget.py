"""Play tonight: from an open box to a first game, in five minutes."""

from markupsafe import Markup

from cardkit import learn
from cardkit.core.descriptor import describe
from cardkit.core.options import RuleSet, edition_name, preset_name, presets
from cardkit.draw.stills import text_still
from cardkit.draw.templating import render
from cardkit.files.box import choose_rules, my_rules
from cardkit.game_night.tonight import which_box as boxes
from cardkit.game_night.tonight.contract import QuickStart
from cardkit.learn.puzzles.widget import Puzzle
from cardkit.learn.rulebook.contract import Handbook
from cardkit.learn.rulebook.widget import Rulebook
from cardkit.play.table.widget import Table
from cardkit.ui.panel import Panel
from cardkit.ui.surface import Surface

_STAGES = {
    "box": "Your box",
    "set_up": "Set up",
    "drill": "Puzzles",
    "round": "A round",
    "table": "Play!",
}


class Tonight(Panel):
    """Find your box, set up, solve a few puzzles and play a three-card round.

    The box that is chosen here is remembered, and the lessons, the rulebook, the referee and the
    table follow it.

    >>> from cardkit import own_trumps
    >>> print(repr(Tonight(own_trumps)).splitlines()[0])
    Play Own Trumps tonight: Set up, Puzzles, A round, Play!
    """

    def __init__(self, game: object) -> None:
        self._game = describe(game)
        self._quick_start = self._game.feature(QuickStart)
        self._rules = my_rules(self._game)
        drills = self._quick_start.drills(self._game.rules())
        self._titles = [drill.title for drill in drills]
        self._pages = ["box"] if len(presets(self._rules)) > 1 else []
        self._pages += ["set_up", *["drill"] * len(drills), "round", "table"]
        self._at = 0
        self._done: set[int] = set()
        self._counting = False
        self._problem = ""
        self._inner: Panel | None = None
        self._head, self._foot = Surface(), Surface()
        super().__init__(self._head, self._foot)
        self._show()

    def _summary(self) -> str:
        stages = ", ".join(_STAGES[stage] for stage in dict.fromkeys(self._pages))
        return f"Play {self._game.title} tonight: {stages}\nPuzzles: {', '.join(self._titles)}"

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
        self._rules, self._problem, self._done = rules, choose_rules(rules), {self._at}

    def _go(self, page: int) -> None:
        old = self._inner
        self._at, self._rules = page, my_rules(self._game)
        self._inner = self._inner_widget()
        self._lay_out(self._head, *filter(None, [self._inner]), self._foot)
        self._show()
        if old:
            old.close()
        # On a phone, Next is a screen below the top of the page that it opens.
        self._head.focus()

    @property
    def _drill_number(self) -> int:
        return self._at - self._pages.index("drill")

    def _inner_widget(self) -> Panel | None:
        match self._pages[self._at]:
            case "drill":
                drill = self._quick_start.drills(self._rules)[self._drill_number]
                goal = getattr(learn, drill.goal)
                return Puzzle(drill.position, drill.ask, goal, drill.teaches, on_solve=self._finish)
            case "round":
                return Table(
                    self._quick_start.short_round(self._rules),
                    open_hands=True,
                    challenges=False,
                    on_finish=self._finish,
                )
            case "table":
                return Rulebook(self._game, page="summary")
        return None

    def _finish(self, _result: object) -> None:
        self._done.add(self._at)
        self._show()

    def _show(self) -> None:
        stage, rules = self._pages[self._at], self._rules
        head = render(
            "game_night/tonight/tonight.html",
            game=self._game,
            quick_start=self._quick_start,
            aim=self._game.feature(Handbook).aim,
            rules=rules,
            edition=edition_name(rules),
            preset=preset_name(rules),
            boxes=boxes,
            stages={name: (_STAGES[name], self._pages.index(name)) for name in self._pages},
            stage=stage,
            number=self._drill_number,
            chosen=self._at in self._done or rules != self._game.rules(),
            counting=self._counting,
            problem=self._problem,
        )
        foot = render(
            "game_night/tonight/foot.html",
            at=self._at,
            last=len(self._pages) - 1,
            ready=stage == "set_up" or self._at in self._done,
            skips=stage in ("drill", "round"),
        )
        said = f"{edition_name(rules)}." if stage == "box" else f"{_STAGES[stage]}."
        self._head.show(head, self._act, announce=said)
        self._foot.show(foot, self._act)
