"""The one-page summary of a game's rules, for the screen and for paper."""

from typing import Any

from markupsafe import Markup

from cardkit.core.descriptor import Descriptor, describe
from cardkit.core.options import RuleSet, differences, edition_name, options
from cardkit.core.rule import Rule
from cardkit.draw.pages import Page
from cardkit.draw.stills import PrintedPage
from cardkit.draw.templating import stylesheet
from cardkit.learn.puzzles.situation import rules_by_id
from cardkit.learn.rulebook.contract import Handbook


class Summary(Page, template="learn/rulebook/summary.html"):
    """Every sentence is the rulebook's own. With ``mono`` the cards are black on white."""

    rules: RuleSet
    mono: bool = False

    @property
    def game(self) -> Descriptor:
        return describe(self.rules)

    @property
    def handbook(self) -> Handbook[Any, Any, Any]:
        return self.game.feature(Handbook)

    @property
    def edition(self) -> str:
        return edition_name(self.rules)

    @property
    def book(self) -> dict[str, Rule]:
        return rules_by_id(self.rules)

    @property
    def also(self) -> list[Rule]:
        """A house rule must never be missing, even if it changes a rule too rare for a summary."""
        gists = (gist for each in self.handbook.summary.values() for gist in each)
        shown = {rule_id for gist in gists for rule_id in gist.rule_ids}
        changed, book = differences(self.rules, self.game.rules()), self.book
        rule_ids = dict.fromkeys(each.rule for each in options(self.rules) if each.name in changed)
        return [book[rule_id] for rule_id in rule_ids if rule_id not in shown]


def summary_page(rules: RuleSet) -> Markup:
    """A whole HTML file that prints on one sheet of A4 or Letter, in black and white."""
    css = stylesheet("learn/rulebook/summary.css", "learn/rulebook/summary.print.css")
    return PrintedPage(f"{describe(rules).title} on one page", css, Summary(rules, mono=True)).html
