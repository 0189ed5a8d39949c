"""The house-rule lab's search for a position on which the two rule sets disagree."""

import time
from collections.abc import Callable

import ipywidgets

from cardkit.core.descriptor import open_scene
from cardkit.core.options import RuleSet
from cardkit.draw.templating import render
from cardkit.lab.disagreements import Disagreement, search
from cardkit.play.table.widget import Table
from cardkit.ui.old_surface import Surface

_SECONDS_A_TURN = 0.3
_SIDES = ("usual", "changed")


class DisagreementPanel(ipywidgets.VBox):  # type: ignore[misc]
    """``pair`` gives the two rule sets as they stand."""

    def __init__(self, pair: Callable[[], tuple[RuleSet, RuleSet]]) -> None:
        super().__init__()
        self.children: tuple[ipywidgets.Widget, ...] = ()
        self._pair = pair
        self._surface = Surface()
        self._found: Disagreement | None = None
        self._searches = 0
        self.clear()

    def clear(self, news: str = "") -> None:
        self._found, self._searches = None, 0
        self._put_table_away()
        self._say(news)

    def _say(self, news: str) -> None:
        page = render("explore/house_rules/difference.html", found=None, news=news)
        self._surface.show(page, self._act, announce=news)

    def _act(self, act: str) -> None:
        self._put_table_away()
        verb, _, side = act.partition(":")
        if verb == "find":
            self._search()
        elif verb == "show":
            self._show(side)
        elif self._found and (game := self._found.games[_SIDES.index(side)]):
            seats = list(range(len(game.names)))
            table = Table(game.restart(), humans=seats, open_hands=True, autosave=False)
            self.children = (self._surface, table)

    def _search(self) -> None:
        original, changed = self._pair()
        if original == changed:
            self.clear("The two rule sets are the same, so they never disagree.")
            return
        self._tries = search((original, changed), seed=self._searches)
        self._searches += 1
        self._go_on()

    def _go_on(self) -> None:
        due = time.monotonic() + _SECONDS_A_TURN
        for found in self._tries:
            if found:
                self._found = found
                self._show("dealt")
                return
            if time.monotonic() > due:
                self._say("Still looking…")
                self._surface.after(0, self._go_on)
                return
        self.clear(
            "No position was found on which these rules disagree, from tiny deals up to "
            "thousands of whole games. The option may never come into play under them."
        )

    def _show(self, side: str) -> None:
        assert self._found
        games = dict(zip(_SIDES, self._found.games, strict=True))
        shown = games.get(side) or self._found._game.restart()
        verdicts = dict(zip(_SIDES, self._found.verdicts, strict=True))
        self._surface.show_scene(
            open_scene(shown),
            above=render(
                "explore/house_rules/difference.html", found=self._found, games=games, side=side
            ),
            below=render(
                "explore/house_rules/verdicts.html",
                found=self._found,
                games=games,
                verdicts=verdicts,
            ),
            on_action=self._act,
            announce=" ".join(f"Under the {side} rules: {said}" for side, said in verdicts.items()),
        )

    def _put_table_away(self) -> None:
        tables, self.children = self.children[1:], (self._surface,)
        for table in tables:
            table.close()
