"""A blank score sheet for a game with real cards."""

import math

from markupsafe import Markup

from cardkit.core.descriptor import describe
from cardkit.core.errors import whole_number
from cardkit.core.options import RuleSet
from cardkit.core.parts.sheet import SheetLayout
from cardkit.draw.summary import edition_name
from cardkit.printables.pages import page

_PLAYERS_ON_A_PAGE = 6
_ROWS_ON_A_PAGE = 12


def score_sheet_page(rules: RuleSet, players: int | None = None) -> Markup:
    """Without ``players``, it suits any number that fits on one page."""
    game = describe(rules)
    layout, allowed = game.part("sheet", SheetLayout), game.player_counts(rules)
    if players is None:
        counts = [count for count in allowed if count <= _PLAYERS_ON_A_PAGE]
    else:
        counts = [whole_number("The number of players", players, allowed[0], allowed[-1])]
    cards, *others = {layout.cards(rules, count) for count in counts}
    pages = math.ceil(counts[-1] / _PLAYERS_ON_A_PAGE)
    # The rules to quote are those that the sums themselves cite.
    ones = {column.name: 1 for column in layout.columns}
    entries = (ones, ones | {layout.columns[0].name: 0})
    cited = {item.rule_id for entry in entries for item in layout.tally(rules, 2, entry).items}
    return page(
        f"{game.title} score sheet",
        "print/score_sheet.html",
        game=game,
        edition=edition_name(rules),
        pages=[len(range(first, counts[-1], pages)) for first in range(pages)],
        cards=[None] * len(cards) if others else cards,
        games=max(1, _ROWS_ON_A_PAGE // (1 + len(cards))),
        columns=[column.name for column in layout.columns if column.required],
        has_extras=not all(column.required for column in layout.columns),
        rules=[rule for rule in game.rulebook(rules) if rule.id in cited],
    )
