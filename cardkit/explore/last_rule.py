"""The rule that was last invented in a lab. Each lab offers it again, also after a reload."""

from contextlib import suppress

from markupsafe import Markup

from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError
from cardkit.core.options import RuleSet, differences
from cardkit.draw.templating import render
from cardkit.files.store import Store


class LastRule:
    """``rules`` is what was kept for this game when the panel opened, if it still fits."""

    def __init__(self, game: object) -> None:
        self._game, self._store = describe(game), Store("house_rules")
        self.rules: RuleSet | None = None
        with suppress(KeyError, TypeError, InputError):
            self.rules = self._game.rules(**self._store.read()[self._game.name])

    def keep(self, rules: RuleSet) -> None:
        mine = {self._game.name: differences(rules, self._game.rules())}
        self._store.update(lambda kept: kept | mine)

    def offer(self, in_force: RuleSet) -> Markup:
        """A button whose action is "last", unless there is nothing else to go on with."""
        return Markup() if self.rules in (None, in_force) else render("explore/last_rule.html")

    def take(self) -> RuleSet:
        """The rule on offer, which is then offered no more."""
        assert self.rules
        rules, self.rules = self.rules, None
        return rules
