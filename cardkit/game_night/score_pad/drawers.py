"""The screens that take the place of the scores, to change an evening's players, names or rules.

Each calls ``done`` once it has made its change, with anything that there is to tell.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import ipywidgets

from cardkit.core.errors import InputError
from cardkit.core.players import read_typed_names
from cardkit.draw.controls import Button
from cardkit.draw.pages import Group, Message, Page, Text, row, stack
from cardkit.game_night.score_pad.evening import Evening, checked_start
from cardkit.game_night.score_pad.pad import Pad
from cardkit.ui.panel import Shown, Window
from cardkit.ui.rules_form import RulesForm, field, fields

Screen = Callable[[], Shown]
_Done = Callable[[str], None]


class _Comparison(Page, template="game_night/score_pad/comparison.html"):
    played: Evening
    rescored: Evening


class Seats(ipywidgets.Box):  # type: ignore[misc]
    """A box for each player's name, round a table."""

    def __init__(self, names: Sequence[str] = (), css: str = "") -> None:
        super().__init__(_dom_classes=["ck-fields", "ck-felt", "ck-evening-seats", *css.split()])
        self.offer(names)

    @property
    def names(self) -> list[str]:
        return [box.value for box in self.children]

    def offer(self, names: Sequence[str]) -> None:
        self.children = [_name_box(seat, name) for seat, name in enumerate(names)]

    def add(self) -> None:
        self.children = [*self.children, _name_box(len(self.children), "")]


def _name_box(seat: int, name: str) -> ipywidgets.Text:
    return field(ipywidgets.Text(name, description=f"Player {seat + 1}", placeholder="Name"))


def names_drawer(pad: Pad, done: _Done) -> Screen:
    seats = Seats(pad.in_play.names)
    starts = [
        field(ipywidgets.IntText(start, description=f"{name} starts on"))
        for name, start in zip(pad.in_play.names, pad.in_play.starts, strict=True)
    ]

    def rename() -> None:
        typed = read_typed_names(seats.names, len(starts), len(starts))
        points = tuple(checked_start(box.value) for box in starts)
        pad.change(lambda now: replace(now, names=typed, starts=points))
        done("")

    shown = [seats, fields(*starts), row(Button("Use these", rename, "primary"))]
    return lambda: shown


def players_drawer(pad: Pad, done: _Done) -> Screen:
    names = pad.in_play.names
    name = ipywidgets.Text(description="Someone joins", placeholder="Name")
    neighbour = ipywidgets.Dropdown(description="On the left of", options=names, value=names[-1])
    start = ipywidgets.IntText(description="Starts on")
    form = fields(*map(field, (name, neighbour, start)))

    def join() -> None:
        pad.change(lambda now: now.join(name.value, neighbour.index + 1, start.value))
        done(f"{name.value.strip()} plays from round {pad.in_play.rounds_to_deal[0]}.")

    return lambda: [_who_plays_on(pad), form, row(Button("Add this player", join, "primary"))]


def _who_plays_on(pad: Pad) -> Page:
    evening, players = pad.in_play, []
    if not (rounds := tuple(evening.rounds_to_deal)):
        return Text(
            "The last round has been dealt. "
            "If someone sat a round out, pick their box on the sheet."
        )
    for seat, name in enumerate(evening.names):
        is_away = (rounds[-1], seat) in evening.away
        state, label = ("sits out", "Returns") if is_away else ("plays", "Leaves")
        change = partial(pad.set_playing, seat, rounds, is_away)
        line = [Text(f"{name} {state}"), Button(label, change, said=f"{name} {label}")]
        players.append(Group(line, "ck-evening-player"))
    return stack(
        Text(f"From round {rounds[0]} on", "heading"), *players, Message(pad.problem, "bad")
    )


def rules_drawer(pad: Pad, done: _Done, window: Window) -> Screen:
    form = RulesForm(pad.in_play.rules, window.guarded(lambda: None))

    def keep() -> None:
        pad.change(lambda now: replace(now, rules=form.rules))
        done("")

    def comparison() -> Page:
        played = pad.in_play
        try:
            rescored = replace(played, rules=form.rules)
        except InputError as error:
            return Message(str(error), "bad")
        if lost := played.tallies.keys() - rescored.tallies.keys():
            return Message(f"Round {min(lost)}: {rescored.doubts(min(lost))[-1].text}", "bad")
        button = Button("Score with these rules", keep, "primary")
        return stack(_Comparison(played, rescored), row(button), css="ck-evening")

    return lambda: [form, comparison()]
