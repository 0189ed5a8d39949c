"""A blank score sheet for a game with real cards."""

from markupsafe import Markup

from cardkit.core.descriptor import describe
from cardkit.core.options import RuleSet
from cardkit.core.parts.sheet import SheetLayout
from cardkit.printables.pages import page

_MOST_PLAYERS = 6
_ROUNDS_ON_A_PAGE = 10


def score_sheet_page(rules: RuleSet) -> Markup:
    game = describe(rules)
    layout = game.part("sheet", SheetLayout)
    counts = [count for count in game.player_counts(rules) if count <= _MOST_PLAYERS]
    cards, *others = {layout.cards(rules, count) for count in counts}
    # The rules to quote are those that the sums themselves cite.
    ones = {column.name: 1 for column in layout.columns}
    entries = (ones, ones | {layout.columns[0].name: 0})
    cited = {item.rule_id for entry in entries for item in layout.tally(rules, 2, entry).items}
    return page(
        f"{game.title} score sheet",
        "print/score_sheet.html",
        game=game,
        players=counts[-1],
        cards=[None] * len(cards) if others else cards,
        games=max(1, _ROUNDS_ON_A_PAGE // len(cards)),
        columns=[column.name for column in layout.columns if column.required],
        has_extras=not all(column.required for column in layout.columns),
        rules=[rule for rule in game.rulebook(rules) if rule.id in cited],
    )
