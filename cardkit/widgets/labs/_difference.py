"""A position on which two rule sets disagree, shown on the table."""

from collections.abc import Callable

import ipywidgets

from cardkit.core.descriptor import open_scene
from cardkit.core.options import RuleSet
from cardkit.draw.templating import render
from cardkit.lab._disagreement import Disagreement, disagreement
from cardkit.widgets._surface import Surface
from cardkit.widgets._table import Table

_SIDES = ("original", "changed")


class Difference(ipywidgets.VBox):  # type: ignore[misc]
    """A part of ``HouseRules``. ``pair`` gives the two rule sets as they stand."""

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
        page = render("labs/difference.html", found=None, news=news)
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
        self._found = disagreement(original, changed, seed=self._searches)
        self._searches += 1
        if self._found:
            self._show("dealt")
        elif original == changed:
            self.clear("The two rule sets are the same, so they never disagree.")
        else:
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
            above=render("labs/difference.html", found=self._found, games=games, side=side),
            below=render("labs/verdicts.html", found=self._found, games=games, verdicts=verdicts),
            on_action=self._act,
            announce=" ".join(f"Under the {side} rules: {said}" for side, said in verdicts.items()),
        )

    def _put_table_away(self) -> None:
        tables, self.children = self.children[1:], (self._surface,)
        for table in tables:
            table.close()
