"""Which rule set a widget follows: the one it was given, or else the family's box."""

from collections.abc import Callable, Iterable
from functools import partial

from cardkit.core.descriptor import describe
from cardkit.core.game import Open
from cardkit.core.options import RuleSet, preset_name, presets, read_rules
from cardkit.draw.controls import Button
from cardkit.draw.pages import Group, Message, Page, Text, stack
from cardkit.files.box import box_problem, my_rules

HOUSE = "house"


def edition_buttons(
    names: Iterable[str], chosen: str | None, choose: Callable[[str], object]
) -> Page:
    buttons = [
        Button(name.capitalize(), partial(choose, name), "quiet", pressed=name == chosen)
        for name in names
    ]
    return Group([Text("Rules", "soft"), *buttons], "ck-row ck-editions", label="Which rules")


class Editions:
    """The rules in force, and the buttons that switch to another edition in this widget alone."""

    def __init__(self, game: object, rules: RuleSet | str | None) -> None:
        self.game = describe(game)
        if rules is None and isinstance(game, RuleSet | Open):
            rules = game.rules if isinstance(game, Open) else game
        self.given = None if rules is None else read_rules(rules, self.game.rules())
        self._follows_box = self.given is None
        self.rules = self._first = self.given or my_rules(self.game)

    def refresh(self) -> None:
        """Catch up with a box that was chosen in another notebook since this widget was made."""
        if self._follows_box:
            self.rules = self._first = my_rules(self.game)

    def page(self, switch: Callable[[str], object] | None = None) -> Page:
        """A button for each edition, if the game has more than one. A widget that has more to do
        at a change gives a ``switch`` of its own, which calls ours."""
        names = [*presets(self.rules), *([] if preset_name(self._first) else [HOUSE])]
        choice = edition_buttons(names, preset_name(self.rules) or HOUSE, switch or self.switch)
        problem = Message(box_problem() if self._follows_box else "", "bad")
        return stack(problem, choice) if len(names) > 1 else problem

    def switch(self, name: str) -> None:
        self._follows_box = False
        self.rules = self._first if name == HOUSE else self.rules.preset(name)

    def summary(self) -> str:
        """For a ``repr``, which must not depend on what is stored."""
        return repr(self.given) if self.given else "the rules of your box"
