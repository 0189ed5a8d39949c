"""The one-page summary of a game's rules, for the screen and for paper."""

from markupsafe import Markup

from cardkit.core.descriptor import describe
from cardkit.core.options import RuleSet, differences, edition_name, options
from cardkit.draw.templating import render, stylesheet
from cardkit.learn.rulebook.contract import Handbook


def summary(rules: RuleSet, *, mono: bool = False) -> Markup:
    """The summary as part of a page. Every sentence is the rulebook's own."""
    game = describe(rules)
    handbook = game.feature(Handbook)
    book = {rule.id: rule for rule in game.rulebook(rules)}
    shown = {i for gists in handbook.summary.values() for gist in gists for i in gist.rule_ids}
    changed = differences(rules, game.rules())
    # A house rule must never be missing, even if it changes a rule too rare for the summary.
    also = dict.fromkeys(
        o.rule for o in options(rules) if o.name in changed and o.rule not in shown
    )
    return render(
        "learn/rulebook/summary.html",
        game=game,
        rules=rules,
        edition=edition_name(rules),
        players=game.player_counts(rules),
        cards=len(game.deck(rules)),
        handbook=handbook,
        book=book,
        also=[book[rule_id] for rule_id in also],
        mono=mono,
    )


def summary_page(rules: RuleSet) -> Markup:
    """A whole HTML file that prints on one sheet of A4 or Letter, in black and white."""
    return render(
        "printed_page.html",
        title=f"{describe(rules).title} on one page",
        css=stylesheet("learn/rulebook/summary.css", "learn/rulebook/summary.print.css"),
        body=summary(rules, mono=True),
    )
