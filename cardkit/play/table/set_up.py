"""The choices before a game: who plays, by which rules, and with which deal code."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import ipywidgets

from cardkit.bots.kernel import Kernel
from cardkit.bots.roster import usual_bot
from cardkit.core.cards import Colour
from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError, quoted
from cardkit.core.game import Game
from cardkit.core.options import RuleSet
from cardkit.core.players import DEFAULT_NAMES, read_typed_names
from cardkit.play.match.seating import Seating
from cardkit.ui.rules_form import RulesForm, field, fields

_PERSON = "a person"
_PLAYERS = {
    _PERSON: None,
    "easy bot": "random",
    "steady bot": "steady",
    "shrewd bot": "shrewd",
    "expert bot": "expert",
}


def usual_game(rules: RuleSet) -> Game:
    """A game for the usual number of players, or the nearest that ``rules`` allow."""
    kind = describe(rules)
    usual = len(kind.new_game(seed=0).names)
    return kind.new_game(players=kind.nearest_player_count(rules, usual), seed=1, rules=rules)


def dealt_again(game: Game) -> Game:
    """New cards for the same rules, colours and players."""
    kind, colours = describe(game), {}
    if choice := kind.seat_colours:
        colours[choice.keyword] = "".join(each.letter for each in getattr(game, choice.keyword))
    return kind.new_game(players=game.names, seed=None, rules=game.rules, **colours)


@dataclass(frozen=True)
class _Row:
    name: ipywidgets.Text
    player: ipywidgets.Dropdown
    colour: ipywidgets.Dropdown | None
    box: ipywidgets.Box


class SetUp(ipywidgets.VBox):  # type: ignore[misc]
    """The set-up form, filled in like ``game`` and ``seating``. ``chosen`` raises InputError."""

    def __init__(self, game: Game, seating: Seating, on_deal: Callable[[], None]) -> None:
        super().__init__()
        self.add_class("ck-form")
        self._kind = describe(game)
        self._players: dict[str, Any] = dict(_PLAYERS)
        for name in ("shrewd", "expert"):
            if not self._kind.has(Kernel) and name not in seating.players:
                del self._players[f"{name} bot"]
        for bot in seating.players:
            if bot not in self._players.values():
                self._players[f"{getattr(bot, '__name__', 'your bot')} ({len(self._players)})"] = (
                    bot
                )
        self._rows: list[_Row] = []
        choice = self._kind.seat_colours
        for seat, (name, player) in enumerate(zip(game.names, seating.players, strict=True)):
            self._add_row(name, player, getattr(game, choice.keyword)[seat] if choice else None)
        self._seats = ipywidgets.VBox([row.box for row in self._rows])
        self._seats.add_class("ck-seat-rows")
        counts = self._kind.player_counts(game.rules)
        self._count = field(
            ipywidgets.Dropdown(description="Players", options=counts, value=len(game.names))
        )
        self._count.observe(self._seat_players, "value")
        self._rules = RulesForm(game.rules, self._offer_counts)
        self._code = field(ipywidgets.Text(description="Deal code", placeholder="any"))
        self._reneges = field(ipywidgets.Dropdown(description="Bots may renege"))
        self._reneges.options = [("no", False), ("yes", True)]
        self._reneges.value = seating.bots_renege
        deal = ipywidgets.Button(description="Deal the cards", button_style="primary")
        deal.on_click(lambda _: on_deal())
        general = [self._count, self._code, *([self._reneges] if self._kind.renege else [])]
        self.children = (fields(*general), self._seats, self._rules, fields(deal))
        self._code.continuous_update = False

    def chosen(self) -> tuple[Game, Seating]:
        rows = self._rows[: self._count.value]
        colours = {}
        if self._kind.seat_colours:
            letters = "".join(row.colour.value.letter for row in rows if row.colour)
            colours[self._kind.seat_colours.keyword] = letters
        game = self._kind.new_game(
            players=read_typed_names([row.name.value for row in rows], 1, len(rows)),
            seed=self._seed(),
            rules=self._rules.rules,
            **colours,
        )
        players = tuple(self._players[row.player.value] for row in rows)
        return game, Seating(players, self._reneges.value)

    def use_rules(self, rules: RuleSet) -> None:
        self._rules.rules = rules
        self._offer_counts()

    def forget_code(self) -> None:
        """A deal code is for one game."""
        self._code.value = ""

    def _seed(self) -> int | None:
        code = self._code.value.strip()
        if code and not (code.isdecimal() and len(code) < 20):
            raise InputError(
                f"A deal code is a whole number, such as 7, not {quoted(code)}. "
                "Leave it empty for a fresh deal."
            )
        return int(code) if code else None

    def _add_row(self, name: str, player: object, wanted: Colour | None = None) -> None:
        label = next(label for label, each in self._players.items() if each == player)
        number = len(self._rows) + 1
        typed = ipywidgets.Text(name, description=f"Player {number}", continuous_update=False)
        who = ipywidgets.Dropdown(description="Played by", options=list(self._players), value=label)
        colour = None
        if choice := self._kind.seat_colours:
            taken = [row.colour.value for row in self._rows if row.colour]
            free = wanted or next(each for each in choice.colours if each not in taken)
            options = [(each.value, each) for each in choice.colours]
            colour = ipywidgets.Dropdown(description=choice.label, options=options, value=free)
            colour.observe(partial(self._swap_colours, colour), "value")
        controls = [field(each) for each in (typed, who, colour) if each]
        self._rows.append(_Row(typed, who, colour, fields(*controls)))

    def _swap_colours(self, changed: ipywidgets.Dropdown, change: dict[str, Any]) -> None:
        """Whoever had the chosen colour gets the one that was given up."""
        for row in self._rows:
            if row.colour and row.colour is not changed and row.colour.value == change["new"]:
                row.colour.value = change["old"]

    def _seat_players(self, _change: object) -> None:
        while len(self._rows) < self._count.value:
            taken = [row.name.value for row in self._rows]
            name = next(name for name in DEFAULT_NAMES if name not in taken)
            self._add_row(name, usual_bot(self._kind))
        self._seats.children = [row.box for row in self._rows[: self._count.value]]

    def _offer_counts(self) -> None:
        # Rules that are impossible for now are refused, with the reason, at the deal.
        with suppress(InputError):
            rules, wanted = self._rules.rules, self._count.value
            self._count.options = self._kind.player_counts(rules)
            self._count.value = self._kind.nearest_player_count(rules, wanted)
