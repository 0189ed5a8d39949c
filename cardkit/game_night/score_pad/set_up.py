"""The form that starts an evening: who is playing, by which rules, and for how long."""

from collections.abc import Sequence
from functools import partial

from cardkit.core.descriptor import Descriptor
from cardkit.core.errors import InputError
from cardkit.core.options import RuleSet, edition_name
from cardkit.core.words import counted
from cardkit.draw.controls import Button
from cardkit.draw.pages import Message, Page, Text, row, stack
from cardkit.files.box import box_problem, my_rules
from cardkit.game_night.score_pad.drawers import Seats
from cardkit.game_night.score_pad.evening import layout_of, new_evening
from cardkit.game_night.score_pad.pad import Pad
from cardkit.ui.kept_list import KeptList
from cardkit.ui.panel import Shown, Window
from cardkit.ui.rules_form import RulesForm


class SetUp:
    """Without ``given`` rules it follows the family's box."""

    def __init__(self, window: Window, given: RuleSet | None) -> None:
        self._window, self._given = window, given
        self._seats = Seats(css="ck-evening-dealing")

    def use(self, pad: Pad) -> None:
        """Turn to this game's pad. The names stay as they were typed."""
        self._pad, self._box = pad, self.usual_rules(pad.game)
        self._earlier = KeptList(pad.entries, on_open=pad.resume)
        self._form = RulesForm(self._box, self._window.guarded(lambda: None))

    def begin(self, names: Sequence[str]) -> None:
        """Offer these players, and the usual rules."""
        game = self._pad.game
        boxes = min(game.player_counts(game.rules())[-1], 4)
        self._seats.offer([*names, *[""] * (boxes - len(names))])
        self._box = self._form.rules = self.usual_rules(game)

    def usual_rules(self, game: Descriptor) -> RuleSet:
        return self._given or my_rules(game)

    def chosen_rules(self) -> RuleSet:
        self.follow_box()
        return self._form.rules

    def follow_box(self) -> None:
        """Take up a box that was chosen elsewhere since this form was filled in."""
        if (box := self.usual_rules(self._pad.game)) != self._box:
            self._box = self._form.rules = box

    def page(self, which_game: Page | None, open_sheet: Page) -> Shown:
        pad, layout = self._pad, layout_of(self._pad.game)
        trouble = self._window.trouble()
        try:
            rules = self._form.rules
        except InputError as error:
            rules, trouble = pad.game.rules(), Message(str(error), "bad")
        has_room = len(self._seats.names) < pad.game.player_counts(rules)[-1]
        who = Text(f"Who is playing {pad.game.title}?", "heading")
        how = Text("Go round to the left. End with the dealer.", "soft")
        add = Button("Add a player", self._seats.add, "quiet", enabled=has_room, repeat=True)
        full = f"Full game: {counted(len(layout.cards(rules, 2)), 'round')}"
        short = f"Short game: {counted(len(layout.short_game), 'round')}"
        foot = [
            self._as_last_time(rules),
            trouble,
            Message(pad.problem, "bad"),
            Message("" if self._given else box_problem(), "bad"),
            row(
                Button(full, partial(self._start, short=False), "primary"),
                Button(short, partial(self._start, short=True)),
                open_sheet,
            ),
        ]
        if any(pad.entries()):
            foot += [Text("Or go back to an earlier evening:", "soft"), self._earlier.page()]
        return [
            stack(which_game, who, how),
            self._seats,
            row(add),
            self._form,
            stack(*foot, css="ck-evening"),
        ]

    def _as_last_time(self, rules: RuleSet) -> Page | None:
        if (latest := self._pad.latest()) is None or latest.rules == rules:
            return None
        label = f"As last time: {edition_name(latest.rules)}"
        return row(Button(label, partial(setattr, self._form, "rules", latest.rules), "quiet"))

    def _start(self, *, short: bool) -> None:
        names = [name for name in self._seats.names if name.strip()]
        self._pad.start(new_evening(names, self.chosen_rules(), short=short))
