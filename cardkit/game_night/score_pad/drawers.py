"""The screens that take the place of the scores, to change an evening's players, names or rules."""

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
from cardkit.ui.panel import Panel, Shown
from cardkit.ui.rules_form import RulesForm, field, fields


class _Players(Page, template="game_night/score_pad/players.html"):
    players: Sequence[tuple[str, bool, Button]]


class _Comparison(Page, template="game_night/score_pad/comparison.html"):
    played: Evening
    rescored: Evening


def name_box(seat: int, name: str = "") -> ipywidgets.Text:
    return field(ipywidgets.Text(name, description=f"Player {seat + 1}"))


class Drawer(Panel):
    """It calls ``done`` once it has made its change, with anything that there is to tell."""

    def __init__(self, pad: Pad, done: Callable[[str], None]) -> None:
        self._pad, self._done = pad, done
        super().__init__()

    def _summary(self) -> str:
        return type(self).__name__

    def _page(self) -> Shown:
        return [Message(self._pad.problem, "bad"), self._contents()]

    def _contents(self) -> Shown:
        raise NotImplementedError


class NamesDrawer(Drawer):
    def __init__(self, pad: Pad, done: Callable[[str], None]) -> None:
        evening = pad.in_play
        self._names = fields(*(name_box(seat, name) for seat, name in enumerate(evening.names)))
        self._starts = fields(
            *(
                field(ipywidgets.IntText(start, description=f"{name} starts on"))
                for name, start in zip(evening.names, evening.starts, strict=True)
            )
        )
        super().__init__(pad, done)

    def _contents(self) -> Shown:
        return [self._names, self._starts, row(Button("Use these", self._rename, "primary"))]

    def _rename(self) -> None:
        typed = [box.value for box in self._names.children]
        names = read_typed_names(typed, len(typed), len(typed))
        starts = tuple(checked_start(box.value) for box in self._starts.children)
        self._pad.change(lambda now: replace(now, names=names, starts=starts))
        self._done("")


class PlayersDrawer(Drawer):
    def __init__(self, pad: Pad, done: Callable[[str], None]) -> None:
        names = pad.in_play.names
        self._form = fields(
            field(ipywidgets.Text(description="Someone joins")),
            field(
                ipywidgets.Dropdown(description="On the left of", options=names, value=names[-1])
            ),
            field(ipywidgets.IntText(description="Starts on")),
        )
        super().__init__(pad, done)

    def _contents(self) -> Shown:
        join = Button("Add this player", self._join, "primary")
        return [self._who_plays_on(), self._form, row(join)]

    def _who_plays_on(self) -> Page:
        evening, players = self._pad.in_play, []
        if not (rounds := tuple(evening.rounds_to_deal)):
            return Text(
                "The last round has been dealt. "
                "If someone sat a round out, pick their box on the sheet."
            )
        for seat, name in enumerate(evening.names):
            is_playing = (rounds[-1], seat) not in evening.away
            label = "Leaves" if is_playing else "Returns"
            handler = partial(self._pad.set_playing, seat, rounds, not is_playing)
            players.append((name, is_playing, Button(label, handler, said=f"{name} {label}")))
        return stack(Text(f"From round {rounds[0]} on", "heading"), _Players(players))

    def _join(self) -> None:
        name, neighbour, start = self._form.children
        self._pad.change(lambda now: now.join(name.value, neighbour.index + 1, start.value))
        self._done(f"{name.value.strip()} plays from round {self._pad.in_play.rounds_to_deal[0]}.")


class RulesDrawer(Drawer):
    def __init__(self, pad: Pad, done: Callable[[str], None]) -> None:
        self._form = RulesForm(pad.in_play.rules, self._window.guarded(lambda: None))
        super().__init__(pad, done)

    def _contents(self) -> Shown:
        return [self._form, self._comparison()]

    def _comparison(self) -> Page:
        played = self._pad.in_play
        try:
            rescored = replace(played, rules=self._form.rules)
        except InputError as error:
            return Message(str(error), "bad")
        if lost := played.tallies.keys() - rescored.tallies.keys():
            return Message(f"Round {min(lost)}: {rescored.doubts(min(lost))[-1].text}", "bad")
        keep = Button("Score with these rules", self._keep, "primary")
        return stack(_Comparison(played, rescored), row(keep), css="ck-evening")

    def _keep(self) -> None:
        self._pad.change(lambda now: replace(now, rules=self._form.rules))
        self._done("")
