"""The screens that take the place of the scores, to change an evening's players, names or rules.

Each function makes one. It calls ``done``, with anything to tell, once it has made its change.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import ipywidgets

from cardkit.core.errors import InputError
from cardkit.core.players import read_typed_names
from cardkit.draw.controls import Button
from cardkit.draw.pages import Message, Page, Text, row, stack
from cardkit.game_night.score_pad.evening import Evening, checked_start
from cardkit.game_night.score_pad.pad import Pad
from cardkit.ui.panel import Shown
from cardkit.ui.rules_form import RulesForm, field, fields

Drawer = Callable[[], Shown]


class _Players(Page, template="game_night/score_pad/players.html"):
    players: Sequence[tuple[str, bool, Button]]


class _Comparison(Page, template="game_night/score_pad/comparison.html"):
    played: Evening
    rescored: Evening


def name_box(seat: int, name: str = "") -> ipywidgets.Text:
    return field(ipywidgets.Text(name, description=f"Player {seat + 1}"))


def names_drawer(pad: Pad, done: Callable[[], None]) -> Drawer:
    evening = pad.in_play
    names = fields(*(name_box(seat, name) for seat, name in enumerate(evening.names)))
    starts = fields(
        *(
            field(ipywidgets.IntText(start, description=f"{name} starts on"))
            for name, start in zip(evening.names, evening.starts, strict=True)
        )
    )

    def rename() -> None:
        seats = len(evening.names)
        typed = read_typed_names([box.value for box in names.children], seats, seats)
        points = tuple(checked_start(box.value) for box in starts.children)
        pad.change(lambda now: replace(now, names=typed, starts=points))
        done()

    return lambda: [names, starts, row(Button("Use these", rename, "primary"))]


def players_drawer(pad: Pad, done: Callable[[str], None]) -> Drawer:
    names = pad.in_play.names
    newcomer = field(ipywidgets.Text(description="Someone joins"))
    neighbour = ipywidgets.Dropdown(description="On the left of", options=names, value=names[-1])
    start = field(ipywidgets.IntText(description="Starts on"))
    form = fields(newcomer, field(neighbour), start)

    def join() -> None:
        pad.change(lambda now: now.join(newcomer.value, neighbour.index + 1, start.value))
        done(f"{newcomer.value.strip()} plays from round {pad.in_play.rounds_to_deal[0]}.")

    return lambda: [_who_plays_on(pad), form, row(Button("Add this player", join, "primary"))]


def _who_plays_on(pad: Pad) -> Page:
    evening, players = pad.in_play, []
    if not (rounds := tuple(evening.rounds_to_deal)):
        return Text(
            "The last round has been dealt. If someone sat a round out, tap their box on the sheet."
        )
    for seat, name in enumerate(evening.names):
        is_playing = (rounds[-1], seat) not in evening.away
        label = "Leaves" if is_playing else "Returns"
        handler = partial(pad.set_playing, seat, rounds, not is_playing)
        players.append((name, is_playing, Button(label, handler, said=f"{name} {label}")))
    return stack(Text(f"From round {rounds[0]} on", "heading"), _Players(players))


def rules_drawer(pad: Pad, form: RulesForm, done: Callable[[], None]) -> Drawer:
    form.rules = pad.in_play.rules

    def keep() -> None:
        pad.change(lambda now: replace(now, rules=form.rules))
        done()

    def comparison() -> Page:
        try:
            rescored = replace(pad.in_play, rules=form.rules)
        except InputError as error:
            return Message(str(error), "bad")
        if lost := pad.in_play.tallies.keys() - rescored.tallies.keys():
            return Message(f"Round {min(lost)}: {rescored.doubts(min(lost))[-1].text}", "bad")
        button = Button("Score with these rules", keep, "primary")
        return stack(_Comparison(pad.in_play, rescored), row(button), css="ck-evening")

    return lambda: [form, comparison()]
