"""The rulebook, worded for the rule set in force."""

from collections.abc import Callable
from functools import cached_property, partial
from types import ModuleType
from typing import ClassVar

from markupsafe import Markup

from cardkit.core.chance import read_seed
from cardkit.core.errors import unknown
from cardkit.core.options import RuleSet, edition_name
from cardkit.core.rule import Basis
from cardkit.core.words import counted
from cardkit.draw.controls import Button, SearchBox
from cardkit.draw.pages import Group, Message, Page, Parts, row
from cardkit.draw.stills import text_still
from cardkit.files.box import choose_rules, my_rules
from cardkit.learn.check_up.asking import Series
from cardkit.learn.check_up.probes import probes_on
from cardkit.learn.rulebook import entries as rulebook
from cardkit.learn.rulebook.contract import Handbook
from cardkit.learn.rulebook.search import search
from cardkit.learn.rulebook.summary import Summary, summary_page
from cardkit.ui.editions import Editions
from cardkit.ui.panel import Layout, Panel

_PAGES = {
    "rules": "Every rule",
    "rulings": "Our rulings",
    "summary": "One page",
    "differences": "What differs",
}


class _Book(Page, template="learn/rulebook/rulebook.html"):
    """The rulebook, open at one of its pages. ``tried`` is the id of the rule to come back to."""

    rules: RuleSet
    page: str
    top: Parts
    search: SearchBox
    save: Button
    on_try: Callable[[str], object]
    tried: str

    book: ClassVar[ModuleType] = rulebook
    bases: ClassVar[tuple[Basis, ...]] = tuple(Basis)

    @cached_property
    def summary(self) -> Summary:
        return Summary(self.rules)

    @cached_property
    def found(self) -> list[rulebook.RuleEntry] | None:
        is_searching = self.page == "rules" and self.search.value.strip()
        return search(self.rules, self.search.value) if is_searching else None

    @property
    def spoken(self) -> str:
        if self.found is None:
            return f"{_PAGES[self.page]}."
        return f"{counted(len(self.found), 'rule')} found."

    def try_it(self, rule_id: str) -> Button:
        return Button("Try it", partial(self.on_try, rule_id), "quiet", focus=rule_id == self.tried)


class Rulebook(Panel):
    """Every rule, where it comes from, and the lesson that teaches it.

    Without ``rules`` it follows the box that was chosen in "Play tonight". It opens on ``page``:
    ``"rules"``, ``"rulings"``, ``"summary"`` (to print) or ``"differences"`` (from ``classic``).

    >>> from cardkit import rage
    >>> Rulebook(rage, rules="fundex", page="differences")
    Rulebook for Rage, under Rules.preset('fundex')
    What differs: Players, The deck, Making your bid, Missing your bid, A tie
    """

    def __init__(
        self,
        game: object,
        rules: RuleSet | str | None = None,
        *,
        page: str = "rules",
        layout: Layout = None,
    ) -> None:
        if not isinstance(page, str) or page not in _PAGES:
            raise unknown("page", page, _PAGES)
        self._editions = Editions(game, rules)
        self._handbook = self._editions.game.feature(Handbook)
        self._open_at = self._first_page = page
        self._sought = self._tried = self._notice = ""
        self.series: Series | None = None
        super().__init__(layout)

    def _stable_entries(self) -> list[rulebook.RuleEntry]:
        """What the first page lists, with nothing in it that depends on the stored box."""
        rules = self._editions.given or self._editions.game.rules()
        if self._first_page == "differences":
            return [each.entry for each in rulebook.what_differs(rules)]
        return (rulebook.rulings if self._first_page == "rulings" else rulebook.entries)(rules)

    def _summary(self) -> str:
        titles = ", ".join(entry.rule.title for entry in self._stable_entries())
        what = self._handbook.aim if self._first_page == "summary" else titles or "nothing"
        title = f"Rulebook for {self._editions.game.title}, under {self._editions.summary()}"
        return f"{title}\n{_PAGES[self._first_page]}: {what}"

    def _still(self) -> Markup:
        game = self._editions.game
        rules = self._editions.given or game.rules()
        title = f"{game.title}, {edition_name(rules)}: {_PAGES[self._first_page].lower()}"
        if self._first_page == "summary":
            book = Summary(rules).book
            lines = [
                f"{heading}: {' '.join(book[i].text for gist in gists for i in gist.rule_ids)}"
                for heading, gists in self._handbook.summary.items()
            ]
            return text_still(title, [self._handbook.aim, *lines])
        rows = [
            (each.ours.outcome, [spot.face for pile in each.ours.piles for spot in pile.spots])
            for each in rulebook.what_differs(rules)
            if each.ours and self._first_page == "differences"
        ]
        return text_still(title, [str(entry.rule) for entry in self._stable_entries()], rows)

    def _page(self) -> Page:
        game, rules = self._editions.game, self._editions.rules
        has_differences = rules != game.rules() or self._open_at == "differences"
        tabs = [
            Button(
                title,
                partial(self._turn_to, name),
                pressed=name == self._open_at,
                focus=name == self._open_at and not self._tried,
            )
            for name, title in _PAGES.items()
            if name != "differences" or has_differences
        ]
        keep = Button("Make these my rules", self._keep, "quiet")
        return _Book(
            rules,
            self._open_at,
            top=[
                row(self._editions.page(self._switch), None if rules == my_rules(game) else keep),
                Group(tabs, "ck-row", label="Pages"),
                Message(self._notice),
            ],
            search=SearchBox("Search the rules", self._search, self._sought),
            save=Button("Save this page to print", self._print, "primary"),
            on_try=self._try,
            tried=self._tried,
        )

    def _switch(self, edition: str) -> None:
        self._editions.switch(edition)
        self._notice = ""

    def _turn_to(self, page: str) -> None:
        self._open_at, self._tried, self._notice = page, "", ""
        self._editions.refresh()

    def _search(self, words: str) -> None:
        self._sought, self._tried, self._notice = words, "", ""

    def _try(self, rule_id: str) -> None:
        if probes := probes_on(rule_id, self._editions.rules, read_seed(None)):
            self._tried, self._notice = rule_id, ""
            self.series = Series(self._window, "Try it", probes, len(probes))
        else:
            self._notice = "Under these rules there is nothing to mix up there."

    def _keep(self) -> None:
        kept = "Saved. The lessons, the referee and the table now follow these rules."
        self._notice = choose_rules(self._editions.rules) or kept

    def _print(self) -> None:
        name = f"{self._editions.game.name}-summary.html"
        self._window.download(name, summary_page(self._editions.rules), "text/html")
        self._notice = f"Open {name} from your downloads, and print it. It fits A4 and Letter."
