"""The rules that were invented in the labs. Each lab offers them again, also after a reload."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError
from cardkit.core.options import (
    RuleSet,
    edition_name,
    preset_name,
)
from cardkit.draw.controls import Button
from cardkit.draw.pages import Message, Page, row, stack
from cardkit.files.kept import Entry, Kept, OldFiles, new_key
from cardkit.files.plain_json import Record
from cardkit.lab.arguments import changed_options
from cardkit.ui.kept_list import KeptList

_LONGEST_TITLE = 110


@dataclass(frozen=True)
class _Invented:
    rules: RuleSet

    @property
    def title(self) -> str:
        changed = changed_options(self.rules, type(self.rules)())
        said = "; ".join(f"{label}: {value}" for label, value in changed.items())
        name = edition_name(self.rules) if preset_name(self.rules) else said
        title = f"House rule for {describe(self.rules).title}. {name}"
        return title if len(title) <= _LONGEST_TITLE else f"{title[:_LONGEST_TITLE]}…"


def _old_rules(data: Record, _name: str) -> Iterator[tuple[str, _Invented]]:
    for game, changed in data.items():
        yield f"{game}/", _Invented(describe(game).rules(**changed))


class KeptRules:
    """Part of a lab's page. ``on_take`` is given the rule that someone picks to go on with.

    While a rule is being edited it is one record. After ``settle``, an edit begins another.
    """

    def __init__(self, game: object, on_take: Callable[[RuleSet], object]) -> None:
        self._game, self._on_take = describe(game), on_take
        old = [OldFiles("house_rules", _old_rules)]
        self._kept = Kept(_Invented, "house_rules", title=lambda each: each.title, old=old)
        self._list = KeptList(self._entries, self._take, self._deleted)
        self._is_open = False
        self._key, self._draft, self._settled = new_key(), self._game.rules(), set[RuleSet]()
        self._last: tuple[Entry, RuleSet] | None = None
        newest = next(self._entries(), None)
        self._has_any, self._problem = bool(newest), self._kept.problem
        if newest:
            try:
                self._last = newest, self._rules_in(newest)
            except InputError as error:
                self._problem = str(error)

    @property
    def last(self) -> RuleSet | None:
        """The newest rule when the lab opened, until it is taken up or deleted."""
        return self._last[1] if self._last else None

    def keep(self, rules: RuleSet) -> None:
        if rules not in self._settled and rules != self._game.rules():
            self._kept.save(_Invented(rules), f"{self._game.name}/{self._key}")
            self._draft, self._has_any, self._problem = rules, True, self._kept.problem

    def settle(self) -> None:
        """Keep the rule as it now is, because it was used or is about to be replaced."""
        self._settled.add(self._draft)
        self._key = new_key()

    def page(self, in_force: RuleSet) -> Page:
        problem = Message(self._problem, "bad")
        if not self._has_any:
            return problem
        last = None
        if self._last and self.last != in_force:
            last = Button("Go on with your last rule", partial(self._take, self._last[0]))
        listing = Button("Your kept rules", self._open_or_close, "quiet", pressed=self._is_open)
        return stack(problem, row(last, listing), self._list.page() if self._is_open else None)

    def _open_or_close(self) -> None:
        self._is_open = not self._is_open

    def _entries(self) -> Iterator[Entry]:
        ours = f"{self._game.name}/"
        return (e for e in self._kept.entries() if e.copy is None or e.key.startswith(ours))

    def _rules_in(self, entry: Entry) -> RuleSet:
        rules = self._kept.value(entry).rules
        if describe(rules).name != self._game.name:
            raise InputError(f"{entry.path} is not a rule of {self._game.title}.")
        return rules

    def _take(self, entry: Entry) -> None:
        rules = self._rules_in(entry)
        self.settle()
        self._settled.add(rules)
        self._last, self._is_open = None, False
        self._on_take(rules)

    def _deleted(self, entry: Entry) -> None:
        self._problem = ""
        with suppress(InputError):
            self._settled.discard(self._rules_in(entry))
        if self._last and self._last[0].path == entry.path:
            self._last = None
