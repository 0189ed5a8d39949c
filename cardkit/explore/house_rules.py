"""The house-rule lab: two rule sets side by side, and a position on which they disagree."""

from __future__ import annotations

from collections.abc import Callable
from types import ModuleType

import ipywidgets

from cardkit.core.descriptor import describe, open_scene
from cardkit.core.errors import unknown, whole_number
from cardkit.core.estimate import Estimate
from cardkit.core.options import RuleSet
from cardkit.draw.templating import render
from cardkit.explore.panel import Findings, GuessPrompt, LabPanel
from cardkit.explore.seats_and_trumps import BOTS, read_games
from cardkit.files.rule_sets import LARGEST, parse_rules, rules_text
from cardkit.lab.arguments import read_pair
from cardkit.lab.comparison import changes_in_words, compare, shared_tables, usual_table
from cardkit.lab.disagreements import Disagreement, disagreement
from cardkit.lab.reports import Report
from cardkit.play.table.widget import Table
from cardkit.plots.estimates import intervals
from cardkit.plots.scores import spread
from cardkit.ui.rules_form import RulesForm, fields
from cardkit.ui.surface import Surface

_SIDES = ("original", "changed")


class DisagreementPanel(ipywidgets.VBox):  # type: ignore[misc]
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
        page = render("explore/difference.html", found=None, news=news)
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
            above=render("explore/difference.html", found=self._found, games=games, side=side),
            below=render(
                "explore/verdicts.html", found=self._found, games=games, verdicts=verdicts
            ),
            on_action=self._act,
            announce=" ".join(f"Under the {side} rules: {said}" for side, said in verdicts.items()),
        )

    def _put_table_away(self) -> None:
        tables, self.children = self.children[1:], (self._surface,)
        for table in tables:
            table.close()


_GUESSES = (0, 5, 15, 30, 50, 75)
_NUDGE = "Change an option to see its effect."


class HouseRules(LabPanel):
    """Change any option, and compare with the original on the same deals.

    ``original`` is a rule set, or a game for its classic rules; ``changed`` starts out the same
    unless it is given. The panel also finds a position on which they disagree, and saves and loads
    the changed rules as TOML. ``panel.rules`` is the changed rule set as it stands.

    >>> from cardkit import rage
    >>> HouseRules(rage, rage.Rules(miss_points=0)).rules
    Rules(miss_points=0)
    """

    def __init__(
        self,
        original: RuleSet | ModuleType,
        changed: RuleSet | str | None = None,
        players: int | None = None,
        games: int = 2000,
        *,
        bots: str = "steady",
        guess: bool = True,
    ) -> None:
        pair = read_pair(original, original if changed is None else changed)
        if bots not in BOTS:
            raise unknown("bot for this panel", bots, BOTS)
        tables = shared_tables(*pair)
        if players is None:
            players = usual_table(*pair)
        players = whole_number("The number of players", players, tables[0], tables[-1])
        self._game, on_change = describe(pair[0]), self._guarded(self._changed)
        self._house = RulesForm(pair[1], on_change, label="Changed rules")
        self._original = RulesForm(
            pair[0], on_change, label="Original rules", button="Change the original"
        )
        self._players = self._dropdown("Players", tables, players)
        self._bots = self._dropdown("Bots", BOTS, bots)
        self._games = self._dropdown("Games", read_games(games), games)
        self._files = Surface(on_file=self._load)
        self._show_files()
        self._difference = DisagreementPanel(lambda: (self._original.rules, self._house.rules))
        question = GuessPrompt(
            f"{changes_in_words(*pair)} A table of {players} {bots} bots plays the same deals "
            "both ways. Out of 100 games, how many get a different winner?",
            {f"About {count}" if count else "None": count / 100 for count in _GUESSES},
        )
        super().__init__(
            f"What does a house rule change in {self._game.title}?",
            question if guess and pair[0] != pair[1] else None,
            [self._original, self._house, fields(self._players, self._bots, self._games)],
            [self._difference, self._files],
            simulates=pair[0],
        )

    @property
    def rules(self) -> RuleSet:
        """The changed rules, as the controls now have them."""
        return self._house.rules

    def _changed(self) -> None:
        self._difference.clear()
        self._show_files()
        super()._changed()

    def _find(self) -> Findings:
        pair = self._original.rules, self._house.rules
        _offer(self._players, shared_tables(*pair))
        players = self._players.value
        found = compare(*pair, [self._bots.value] * players, self._games.value, progress=False)
        report, fair = found._report(), ("fair share", 1 / players)
        last = _seat_advantage(found.seats) if pair[0] != pair[1] else _NUDGE
        plots = [
            spread(found.scores),
            intervals(found.seats, "Who wins, by seat", "Games won", reference=fair),
        ]
        return Findings(
            Report(report.title, report.rows, [*report.sentences, last]),
            plots,
            [found.winner_changes.value],
        )

    def _show_files(self, news: str = "") -> None:
        page = render("explore/files.html", limit=LARGEST + 1, news=news)
        self._files.show(page, self._save, announce=news)

    def _save(self, _act: str) -> None:
        name = f"{self._game.name}_house_rules.toml"
        self._files.download(name, rules_text(self.rules), "application/toml")
        self._show_files(f"Your browser has been given {name}.")

    def _load(self, name: str, data: bytes) -> None:
        self._house.rules = parse_rules(data, self._game, source=name)
        self._changed()
        self._show_files(f"{name} is now the changed rule set.")


def _offer(control: ipywidgets.Dropdown, counts: list[int]) -> None:
    """Offer other numbers of players, and keep the nearest to the one chosen."""
    if list(control.options) != counts:
        nearest = min(counts, key=lambda count: abs(count - control.value))
        with control.hold_trait_notifications():
            control.options = counts
            control.value = nearest


def _seat_advantage(seats: dict[str, dict[str, Estimate]]) -> str:
    """An edge that the original rules give too must not read as the house rule's doing."""
    before, wins = seats["original"], seats["changed"]
    seat = max(wins, key=lambda each: wins[each].value)
    if wins[seat].low <= 1 / len(wins):
        return "Under the changed rules no seat clearly wins more than its share."
    return (
        f"Under the changed rules the {seat} seat wins most: {wins[seat]} of the games, "
        f"against {before[seat]} under the original."
    )
