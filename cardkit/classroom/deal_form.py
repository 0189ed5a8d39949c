"""Stock controls for choosing a deal: the game, the players, the deal code and the rules."""

from collections.abc import Callable

import ipywidgets

from cardkit.classroom.activities import ACTIVITIES, Activity
from cardkit.classroom.links import Link, read_link
from cardkit.core.descriptor import Descriptor, shipped_games
from cardkit.ui.rules_form import RulesForm, field, fields


class DealForm(ipywidgets.VBox):  # type: ignore[misc]
    """The form for a deal. Reading ``link`` raises InputError while it is impossible.

    What the ``activity`` would not follow is hidden, and left out of the link, so that nobody gets
    a setting that they did not see. The players are those that it is made for, until someone sets
    a number of their own.
    """

    def __init__(
        self,
        link: Link,
        on_change: Callable[[], object] = lambda: None,
        *,
        activity: Activity = ACTIVITIES["play"],
        has_code: bool = True,
    ) -> None:
        super().__init__()
        self._on_change, self._activity = on_change, activity
        games = [(game.title, game) for game in dict.fromkeys([*shipped_games(), link.game])]
        self._game = field(ipywidgets.Dropdown(description="Game", options=games, value=link.game))
        self._suggested = self._usual_players()
        self._players = field(
            ipywidgets.IntText(link.players or self._suggested, description="Players")
        )
        self._code = field(ipywidgets.IntText(link.code, description="Deal code"))
        self._rules = RulesForm(link.rules, on_change)
        self._game.observe(self._choose_game, "value")
        for control in (self._players, self._code):
            control.observe(lambda _: on_change(), "value")
        choices = fields(self._game, self._players, *([self._code] if has_code else []))
        self.children = (choices, self._rules)

    @property
    def link(self) -> Link:
        players = f"&players={self._players.value}" if self._activity.follows_players else ""
        rules = self._rules.rules if self._activity.follows_rules else self.game.rules()
        return read_link(f"deal={self._code.value}{players}", Link(rules))

    @property
    def has_own_players(self) -> bool:
        return bool(self._players.value != self._suggested)

    @property
    def game(self) -> Descriptor:
        chosen: Descriptor = self._game.value
        return chosen

    def fit_to(self, activity: Activity) -> None:
        self._activity = activity
        if not activity.suits(self.game):
            self._game.value = activity.game()
        self._refit()

    def _usual_players(self) -> int:
        return self._activity.players or len(self.game.new_game(seed=0).names)

    def _refit(self) -> None:
        self._players.layout.display = None if self._activity.follows_players else "none"
        self._rules.layout.display = None if self._activity.follows_rules else "none"
        has_own, self._suggested = self.has_own_players, self._usual_players()
        if not has_own:
            self._players.value = self._suggested

    def _choose_game(self, _change: object) -> None:
        game = self.game
        self._rules = RulesForm(game.rules(), self._on_change)
        self.children = (self.children[0], self._rules)
        self._refit()
        self._players.value = game.nearest_player_count(game.rules(), self._players.value)
        self._on_change()
