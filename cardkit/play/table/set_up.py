"""The choices before a game: who plays, by which rules, and with which deal code."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

import ipywidgets

from cardkit.bots.kernel import Kernel
from cardkit.bots.roster import usual_bot
from cardkit.core.cards import Colour
from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError, quoted
from cardkit.core.game import Game
from cardkit.core.options import RuleSet, edition_name
from cardkit.core.players import DEFAULT_NAMES, read_typed_names
from cardkit.core.words import capital
from cardkit.draw.controls import Button, player_count
from cardkit.draw.pages import Group, Page, stack
from cardkit.play.match.seating import Seating
from cardkit.ui.panel import Shown, Window
from cardkit.ui.rules_form import RulesForm, field, fields, yes_or_no

_PLAYERS = {
    "A person": None,
    "Easy bot": "random",
    "Steady bot": "steady",
    "Shrewd bot": "shrewd",
    "Expert bot": "expert",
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


@dataclass
class _Seat:
    """``player`` is the label of who plays it."""

    name: ipywidgets.Text
    player: str
    colour: Colour | None


class Seats(Page, template="play/table/seats.html"):
    """Each seat, with the button that opens its choices."""

    seats: Sequence[tuple[_Seat, Button]]
    count: Page


class _DealForm(ipywidgets.VBox):  # type: ignore[misc]
    """The rules and the deal code. ``bots_renege`` is None in a game that has no reneges."""

    def __init__(self, rules: RulesForm, bots_renege: bool | None) -> None:
        code = ipywidgets.Text(description="Deal code", placeholder="any", continuous_update=False)
        self.code, self.reneges = code, field(yes_or_no("Bots may renege", bool(bots_renege)))
        more = fields(field(code), *([] if bots_renege is None else [self.reneges]))
        super().__init__([rules, more], _dom_classes=["ck-form"])

    def seed(self) -> int | None:
        code = self.code.value.strip()
        if code and not (code.isdecimal() and len(code) < 20):
            raise InputError(
                f"A deal code is a whole number, such as 7, not {quoted(code)}. "
                "Leave it empty for a fresh deal."
            )
        return int(code) if code else None


class SetUp:
    """The set-up, filled in like ``game`` and ``seating``. ``chosen`` raises InputError."""

    def __init__(self, game: Game, seating: Seating, window: Window) -> None:
        self._kind, self._window = describe(game), window
        self._players: dict[str, Any] = dict(_PLAYERS)
        for name in ("shrewd", "expert"):
            if not self._kind.has(Kernel) and name not in seating.players:
                del self._players[f"{name.capitalize()} bot"]
        for bot in seating.players:
            if bot not in self._players.values():
                label = f"{getattr(bot, '__name__', 'Your bot')} ({len(self._players)})"
                self._players[label] = bot
        self._seats: list[_Seat] = []
        choice = self._kind.seat_colours
        for seat, (name, player) in enumerate(zip(game.names, seating.players, strict=True)):
            self._add_seat(name, player, getattr(game, choice.keyword)[seat] if choice else None)
        self._count = len(game.names)
        self._open: int | Literal["rules"] | None = None
        self._rules = RulesForm(game.rules, window.guarded(self._follow_rules))
        self._deal = _DealForm(self._rules, seating.bots_renege if self._kind.renege else None)

    def chosen(self) -> tuple[Game, Seating]:
        seats, colours = self._seats[: self._count], {}
        if self._kind.seat_colours:
            letters = "".join(seat.colour.letter for seat in seats if seat.colour)
            colours[self._kind.seat_colours.keyword] = letters
        game = self._kind.new_game(
            players=read_typed_names([seat.name.value for seat in seats], 1, len(seats)),
            seed=self._deal.seed(),
            rules=self._rules.rules,
            **colours,
        )
        players = tuple(self._players[seat.player] for seat in seats)
        return game, Seating(players, self._deal.reneges.value)

    def use_rules(self, rules: RuleSet) -> None:
        self._rules.rules = rules
        self._follow_rules()

    def forget_code(self) -> None:
        """A deal code is for one game."""
        self._deal.code.value, self._open = "", None

    def seats(self) -> Seats:
        seats = [
            (seat, self._opener(place, f"Player {place + 1}: {seat.name.value}, {seat.player}"))
            for place, seat in enumerate(self._seats[: self._count])
        ]
        allowed = self._kind.player_counts(self._rules.value)
        return Seats(seats, player_count(self._count, allowed, self._add_players))

    def rules_button(self) -> Button:
        label = capital(edition_name(self._rules.value))
        return replace(self._opener("rules", f"{label}, and the deal code"), label=label)

    def choices(self) -> Shown:
        """For the seat that is open, or for the rules."""
        if not isinstance(self._open, int):
            return self._deal if self._open else None
        seat, choice = self._seats[self._open], self._kind.seat_colours
        players = [
            Button(label, partial(self._give_seat, seat, label), pressed=label == seat.player)
            for label in self._players
        ]
        colours = [
            Button(it, partial(self._give_colour, seat, it), colour=it, pressed=it == seat.colour)
            for it in (choice.colours if choice else ())
        ]
        return [
            seat.name,
            stack(
                Group(players, "ck-row", label="Played by"),
                Group(colours, "ck-row", label=choice.label) if choice else None,
                css="ck-seat-choices",
                in_view=f"seat {self._open}",
            ),
        ]

    def _opener(self, what: int | Literal["rules"], said: str) -> Button:
        return Button(said, partial(self._toggle, what), pressed=what == self._open, said=said)

    def _toggle(self, what: int | Literal["rules"]) -> None:
        self._open = None if what == self._open else what

    def _add_seat(self, name: str, player: object, colour: Colour | None = None) -> None:
        label = next(label for label, each in self._players.items() if each == player)
        typed = field(ipywidgets.Text(name, description=f"Player {len(self._seats) + 1}"))
        typed.observe(lambda _: self._window.draw(), "value")
        if (choice := self._kind.seat_colours) and not colour:
            taken = [seat.colour for seat in self._seats]
            colour = next(each for each in choice.colours if each not in taken)
        self._seats.append(_Seat(typed.add_class("ck-seat-name"), label, colour))

    def _give_seat(self, seat: _Seat, player: str) -> None:
        seat.player = player

    def _give_colour(self, seat: _Seat, colour: Colour) -> None:
        """Whoever had the chosen colour gets the one that was given up."""
        for other in self._seats:
            if other.colour == colour:
                other.colour = seat.colour
        seat.colour = colour

    def _add_players(self, more: int) -> None:
        """A seat that is dropped keeps its name, in case it comes back."""
        self._count += more
        while len(self._seats) < self._count:
            taken = [seat.name.value for seat in self._seats]
            name = next(name for name in DEFAULT_NAMES if name not in taken)
            self._add_seat(name, usual_bot(self._kind))
        if isinstance(self._open, int) and self._open >= self._count:
            self._open = None

    def _follow_rules(self) -> None:
        nearest = self._kind.nearest_player_count(self._rules.value, self._count)
        self._add_players(nearest - self._count)
        self._window.draw()
