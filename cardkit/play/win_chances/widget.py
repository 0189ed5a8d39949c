"""``WinChances``: type in the totals, and see who can still win."""

from __future__ import annotations

from collections.abc import Sequence
from types import ModuleType

import ipywidgets
from markupsafe import Markup

from cardkit.core.chance import read_seed
from cardkit.core.descriptor import describe, rules_of
from cardkit.core.game import Open
from cardkit.core.options import RuleSet
from cardkit.core.players import DEFAULT_NAMES, plain_name, read_typed_names
from cardkit.draw.stills import text_still
from cardkit.lab.contracts import Endgame
from cardkit.lab.standings import Standings
from cardkit.play.win_chances.board import ChancesBoard, when
from cardkit.ui.panel import Layout, Shown
from cardkit.ui.rules_form import RulesForm, field, fields

_USUAL_TABLE = 3


class WinChances(ChancesBoard):
    """Each player's chance of winning, whether it is possible at all, and what has to happen.

    ``rules`` is a rule set, or a game for its classic rules; the ``totals`` and ``rounds_left`` can
    then be changed on screen. A game under way stands for all three, and adds a chart of the
    chances so far.

    >>> from cardkit import rage
    >>> WinChances(rage, totals=[57, 80, 61], rounds_left=3)
    <WinChances: Ada 57, Ben 80, Cleo 61. After round 7, with 3 rounds to go>
    """

    def __init__(
        self,
        rules: RuleSet | ModuleType | Open,
        totals: Sequence[int] | None = None,
        rounds_left: int | None = None,
        seed: int = 0,
        *,
        names: Sequence[str] | None = None,
        layout: Layout = None,
    ) -> None:
        self._is_filling, self._is_sound = False, True
        if isinstance(rules, Open) and all(each is None for each in (totals, rounds_left, names)):
            self._first, self._controls = Standings.of(rules), []
        else:
            self._first = _read(rules_of(rules), totals, rounds_left, names)
            self._controls = self._make_controls()
        super().__init__(self._first, read_seed(seed), layout=layout)

    def _page(self) -> Shown:
        return [self._controls, super()._page() if self._is_sound else None]

    def _make_controls(self) -> list[ipywidgets.Widget]:
        first = self._first
        typed = "" if first.names == DEFAULT_NAMES[: len(first.names)] else ", ".join(first.names)
        self._named = list(first.names)
        self._typed = field(
            ipywidgets.Text(
                typed, description="Names", placeholder="Mum, Sam, Kim", continuous_update=False
            )
        )
        self._typed.observe(self._window.guarded(lambda _: self._rename()), "value")
        self._form = RulesForm(first.rules, self._window.guarded(self._changed))
        self._players = self._watched(ipywidgets.Dropdown(description="Players"))
        self._left = self._watched(ipywidgets.Dropdown(description="Rounds left"))
        self._totals: list[ipywidgets.IntText] = []
        self._boxes = fields()
        self._boxes.add_class("ck-chances-totals")
        self._fill(first.rules, len(first.names), first.rounds_left)
        return [self._form, fields(self._typed, self._players, self._left), self._boxes]

    @property
    def _names(self) -> list[str]:
        taken = set(map(plain_name, self._named))
        return [*self._named, *(each for each in DEFAULT_NAMES if plain_name(each) not in taken)]

    def _rename(self) -> None:
        named = [each.strip() for each in self._typed.value.split(",") if each.strip()]
        self._named = list(read_typed_names(named, 0, len(DEFAULT_NAMES)))
        self._fill(
            self._form.rules,
            len(named) if len(named) > 1 else self._players.value,
            self._left.value,
        )
        self._changed()

    def _watched(self, control: ipywidgets.Widget) -> ipywidgets.Widget:
        control.observe(self._window.guarded(lambda _: self._changed()), "value")
        return field(control)

    def _fill(self, rules: RuleSet, players: int, left: int) -> None:
        """Offer what the rules allow, and keep the nearest to what was chosen."""
        game, self._is_filling = describe(rules), True
        rounds = range(game.feature(Endgame).rounds(rules) + 1)
        for control, offered, wanted in (
            (self._players, game.player_counts(rules), players),
            (self._left, rounds, left),
        ):
            if list(control.options) != list(offered):
                control.options = list(offered)
            control.value = min(max(wanted, offered[0]), offered[-1])
        for seat in range(len(self._totals), self._players.value):
            total = self._first.totals[seat] if seat < len(self._first.names) else 0
            box = ipywidgets.IntText(total)
            self._totals.append(self._watched(box))
        for box, name in zip(self._totals, self._names, strict=False):
            box.description = name
        self._boxes.children = self._totals[: self._players.value]
        self._is_filling = False

    def _changed(self) -> None:
        if self._is_filling:
            return
        self._is_sound = False  # If what was typed is refused, only the message is shown.
        rules = self._form.rules
        self._fill(rules, self._players.value, self._left.value)
        totals = [box.value for box in self._boxes.children]
        self._look_at(Standings.read(rules, totals, self._left.value, self._names[: len(totals)]))
        self._is_sound = True

    def _still(self) -> Markup:
        return text_still(
            "Who can still win?", [when(self._first)], buttons=self._totals_in_words()
        )


def _read(
    rules: RuleSet, totals: Sequence[int] | None, rounds_left: int | None, names: object
) -> Standings:
    """Without totals everyone has 0, and without ``rounds_left`` one round is left."""
    if totals is None:
        usual = describe(rules).nearest_player_count(rules, _USUAL_TABLE)
        totals = [0] * (len(names) if isinstance(names, list | tuple) else usual)
    return Standings.read(rules, totals, 1 if rounds_left is None else rounds_left, names)
