"""The rulebook, worded for the rule set in force."""

from markupsafe import Markup

from cardkit.core.chance import read_seed
from cardkit.core.errors import unknown
from cardkit.core.options import RuleSet, edition_name
from cardkit.core.rule import Basis
from cardkit.core.words import counted
from cardkit.draw.stills import text_still
from cardkit.draw.templating import render
from cardkit.files.box import choose_rules, my_rules
from cardkit.learn.check_up.probes import probes_on
from cardkit.learn.check_up.series import Series
from cardkit.learn.rulebook import entries as rulebook
from cardkit.learn.rulebook.contract import Handbook
from cardkit.learn.rulebook.summary import summary, summary_page
from cardkit.ui.editions import Editions
from cardkit.ui.old_panel import Panel
from cardkit.ui.old_surface import Surface

_PAGES = {
    "rules": "Every rule",
    "rulings": "Our rulings",
    "summary": "One page",
    "differences": "What differs",
}
_LONGEST_SEARCH = 80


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
        self, game: object, rules: RuleSet | str | None = None, *, page: str = "rules"
    ) -> None:
        if not isinstance(page, str) or page not in _PAGES:
            raise unknown("page", page, _PAGES)
        self._editions = Editions(game, rules)
        self._handbook = self._editions.game.feature(Handbook)
        self._page = self._first_page = page
        self._sought = self._tried = ""
        self._series: Series | None = None
        self._surface = Surface()
        super().__init__(self._surface)
        self._show()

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
            book = {rule.id: rule.text for rule in game.rulebook(rules)}
            lines = [
                f"{heading}: {' '.join(book[i] for gist in gists for i in gist.rule_ids)}"
                for heading, gists in self._handbook.summary.items()
            ]
            return text_still(title, [self._handbook.aim, *lines])
        rows = [
            (each.ours.outcome, [spot.face for pile in each.ours.piles for spot in pile.spots])
            for each in rulebook.what_differs(rules)
            if each.ours and self._first_page == "differences"
        ]
        return text_still(title, [str(entry.rule) for entry in self._stable_entries()], rows)

    def _act(self, act: str) -> None:
        kind, _, value = act.partition(":")
        said = ""
        match kind:
            case "page":
                self._page = value
                self._editions.refresh()
            case "search":
                self._sought = value[:_LONGEST_SEARCH]
            case "try":
                if probes := probes_on(value, self._editions.rules, read_seed(None)):
                    self._tried = value
                    self._series = Series(
                        self._surface, "Try it", probes, len(probes), lambda _: self._show()
                    )
                    return
                said = "Under these rules there is nothing to mix up there."
            case "edition":
                self._editions.switch(value)
            case "keep":
                kept = "Saved. The lessons, the referee and the table now follow these rules."
                said = choose_rules(self._editions.rules) or kept
            case "print":
                name = f"{self._editions.game.name}-summary.html"
                self._surface.download(name, summary_page(self._editions.rules), "text/html")
                said = f"Open {name} from your downloads, and print it. It fits A4 and Letter."
        self._show(said)

    def _show(self, said: str = "") -> None:
        game, rules = self._editions.game, self._editions.rules
        pages = dict(_PAGES)
        if rules == game.rules() and self._page != "differences":
            del pages["differences"]
        searches = self._page == "rules" and self._sought.strip()
        found = rulebook.search(rules, self._sought) if searches else None
        html = render(
            "learn/rulebook/rulebook.html",
            game=game,
            handbook=self._handbook,
            rules=rules,
            edition=edition_name(rules),
            editions=self._editions.buttons(),
            is_my_box=rules == my_rules(game),
            pages=pages,
            page=self._page,
            said=said,
            sought=self._sought,
            found=found,
            longest=_LONGEST_SEARCH,
            tried=self._tried,
            book=rulebook,
            bases=list(Basis),
            summary=summary,
        )
        heading = pages[self._page] if found is None else f"{counted(len(found), 'rule')} found"
        self._tried = ""
        self._surface.show(html, self._act, announce=said or f"{heading}.")
