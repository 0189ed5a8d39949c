"""Stock controls for choosing a deal: the game, the players, the deal code and the rules."""

from collections.abc import Callable

import ipywidgets

from cardkit.classroom.links import Link, read_link
from cardkit.core.descriptor import Descriptor, shipped_games
from cardkit.ui.rules_form import RulesForm, field, fields


class DealForm(ipywidgets.VBox):  # type: ignore[misc]
    """The form for a deal. Reading ``link`` raises InputError while it is impossible."""

    def __init__(
        self, link: Link, on_change: Callable[[], object] = lambda: None, *, has_code: bool = True
    ) -> None:
        super().__init__()
        self._on_change = on_change
        games = dict.fromkeys([*shipped_games(), link.game])
        self._game = field(
            ipywidgets.Dropdown(
                description="Game", options=[(game.title, game) for game in games], value=link.game
            )
        )
        self._players = field(
            ipywidgets.IntText(link.players or len(link.new_game().names), description="Players")
        )
        self._code = field(ipywidgets.IntText(link.code, description="Deal code"))
        self._rules = RulesForm(link.rules, on_change)
        self._game.observe(lambda change: self._choose_game(change["new"]), "value")
        self._made_for: int | None = None
        self._suggested = self._usual_players(link.game)
        self._offers = {"players": True, "rules": True}
        for control in (self._players, self._code):
            control.observe(lambda _: on_change(), "value")
        choices = fields(self._game, self._players, *([self._code] if has_code else []))
        self.children = (choices, self._rules)

    @property
    def link(self) -> Link:
        """A choice that is hidden is left out, so that nobody gets a setting they did not see."""
        players = f"&players={self._players.value}" if self._offers["players"] else ""
        rules = self._rules.rules if self._offers["rules"] else self.game.rules()
        return read_link(f"deal={self._code.value}{players}", Link(rules))

    @property
    def has_own_players(self) -> bool:
        return bool(self._players.value != self._suggested)

    @property
    def game(self) -> Descriptor:
        chosen: Descriptor = self._game.value
        return chosen

    def suggest(self, game: Descriptor, players: int | None) -> None:
        """Choose a game, and the players that an activity is made for, or else the game's usual
        number. That is only for someone who has not set their own."""
        self._made_for = players
        self._game.value = game
        self._suggest_players()

    def offer(self, *, players: bool, rules: bool) -> None:
        """Hide the choices that an activity would not follow."""
        self._offers = {"players": players, "rules": rules}
        self._players.layout.display = None if players else "none"
        self._rules.layout.display = None if rules else "none"

    def _usual_players(self, game: Descriptor) -> int:
        return self._made_for or len(Link(game.rules()).new_game().names)

    def _suggest_players(self) -> None:
        has_own, self._suggested = self.has_own_players, self._usual_players(self.game)
        if not has_own:
            self._players.value = self._suggested

    def _choose_game(self, game: Descriptor) -> None:
        self._rules = RulesForm(game.rules(), self._on_change)
        self.children = (self.children[0], self._rules)
        self.offer(**self._offers)
        self._suggest_players()
        self._players.value = game.nearest_player_count(game.rules(), self._players.value)
        self._on_change()
