"""What can be done with a house rule: play it, make it your box, save it, load another."""

from collections.abc import Callable

from cardkit.core.descriptor import describe
from cardkit.core.options import RuleSet
from cardkit.draw.controls import Button, FileButton
from cardkit.draw.pages import Group, Message, Page, Text, row, stack
from cardkit.files.box import choose_rules, my_rules
from cardkit.files.rule_sets import LARGEST, parse_rules, rules_text
from cardkit.ui.panel import Window


class RuleTools:
    """Part of the lab's page. ``use`` gives the rule set as it stands, to be put to use.
    ``on_load`` is given one from a file."""

    def __init__(
        self,
        window: Window,
        game: object,
        use: Callable[[], RuleSet],
        on_load: Callable[[RuleSet], object],
    ) -> None:
        self._window, self._game, self._use, self._on_load = window, describe(game), use, on_load
        self.tell("")

    def tell(self, news: str) -> None:
        """Show this under the buttons, and stop offering Undo."""
        self._news = Message(news)
        self._old_box: RuleSet | None = None

    def page(self, play: Button) -> Page:
        box = Button("Undo", self._undo) if self._old_box else Button("Make it my box", self._box)
        save = Button("Save it", self._save, "quiet")
        load = FileButton("Load rules", self._load, ".toml", LARGEST + 1)
        heading = Group([Text("Like your rule?")], "ck-lab-question")
        return stack(heading, row(play, box, save, load), self._news)

    def _save(self) -> None:
        name = f"{self._game.name}_house_rules.toml"
        self._window.download(name, rules_text(self._use()), "application/toml")
        self.tell(f"Your browser has been given {name}.")

    def _load(self, name: str, data: bytes) -> None:
        self._on_load(parse_rules(data, self._game, source=name))
        self.tell(f"{name} is now your rule set. Test it to see what it does.")

    def _box(self) -> None:
        rules, self._old_box = self._use(), my_rules(self._game)
        news = f"This is now your box of {self._game.title}. The table and score pad follow it."
        self._choose(rules, news)

    def _undo(self) -> None:
        assert self._old_box
        self._choose(self._old_box, "Your box is as it was.")
        self._old_box = None

    def _choose(self, rules: RuleSet, news: str) -> None:
        problem = choose_rules(rules)
        self._news = Message(problem, "bad") if problem else Message(news, "good")
