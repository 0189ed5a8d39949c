"""What can be done with a house rule: play it, make it your box, save it, load another."""

from collections.abc import Callable

from cardkit.core.descriptor import describe
from cardkit.core.options import RuleSet
from cardkit.draw.templating import render
from cardkit.files.box import choose_rules, my_rules
from cardkit.files.rule_sets import LARGEST, parse_rules, rules_text
from cardkit.ui.old_surface import Surface


class RuleTools(Surface):
    """``rules`` gives the rule set as it stands, and ``on_load`` is given one from a file.

    ``on_use`` is called first, whichever button is pressed.
    """

    def __init__(
        self,
        rules: Callable[[], RuleSet],
        on_load: Callable[[RuleSet], object],
        on_play: Callable[[], object],
        on_use: Callable[[], object],
    ) -> None:
        super().__init__(on_file=self._load)
        self._rules, self._on_load, self._on_play = rules, on_load, on_play
        self._on_use = on_use
        self._game = describe(rules())
        self.show_buttons()

    def show_buttons(self, news: str = "", tone: str = "info", *, can_undo: bool = False) -> None:
        page = render(
            "explore/house_rules/rule_tools.html",
            limit=LARGEST + 1,
            news=news,
            tone=tone,
            can_undo=can_undo,
        )
        self.show(page, self._act, announce=news)

    def _act(self, act: str) -> None:
        self._on_use()
        if act == "play":
            self._on_play()
        elif act == "save":
            name = f"{self._game.name}_house_rules.toml"
            self.download(name, rules_text(self._rules()), "application/toml")
            self.show_buttons(f"Your browser has been given {name}.")
        elif act == "box":
            self._old_box = my_rules(self._game)
            news = f"This is now your box of {self._game.title}. The table and score pad follow it."
            self._choose(self._rules(), news, can_undo=True)
        elif act == "undo":
            self._choose(self._old_box, "Your box is as it was.", can_undo=False)

    def _choose(self, rules: RuleSet, news: str, *, can_undo: bool) -> None:
        problem = choose_rules(rules)
        self.show_buttons(problem or news, "bad" if problem else "good", can_undo=can_undo)

    def _load(self, name: str, data: bytes) -> None:
        self._on_load(parse_rules(data, self._game, source=name))
        self.show_buttons(f"{name} is now your rule set. Test it to see what it does.")
