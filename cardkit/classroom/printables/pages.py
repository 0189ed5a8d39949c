"""Pages to print: the frame around each, a lesson plan, and a blank score sheet."""

import json
import math
import re
from collections.abc import Sequence
from pathlib import Path

import mistune
from markupsafe import Markup

from cardkit.core.descriptor import Descriptor, describe
from cardkit.core.errors import InputError, whole_number
from cardkit.core.options import RuleSet, edition_name, in_round
from cardkit.core.rule import Rule
from cardkit.draw.pages import Page
from cardkit.draw.qr import qr_svg
from cardkit.draw.stills import PrintedPage
from cardkit.draw.templating import stylesheet
from cardkit.game_night.score_pad.contract import SheetLayout

_LARGEST_PLAN = 5_000_000
_NOTEBOOK_LINK = re.compile(r"\[([^\[\]]*)\]\([^():]*\.ipynb[^()]*\)")
_PLAYERS_ON_A_PAGE = 6
_ROWS_ON_A_PAGE = 12


class _Plan(Page, template="classroom/printables/plan.html"):
    """Each of ``codes`` is a label, an address and its QR code."""

    plan: Markup
    codes: list[tuple[str, str, Markup]]


class _ScoreSheet(Page, template="classroom/printables/score_sheet.html"):
    """``pages`` has the number of players on each page, and ``games`` is how many fit on one.
    ``cards`` has the cards dealt in each round, or None where that depends on the players."""

    game: Descriptor
    edition: str
    pages: list[int]
    cards: Sequence[int | None]
    games: int
    columns: list[str]
    has_extras: bool
    rules: list[Rule]


def on_paper(title: str, body: Page) -> Markup:
    css = stylesheet("draw/styles/chart.css", "classroom/printables/paper.print.css")
    return PrintedPage(title, css, body).html


def plan_page(notebook: Path, title: str, addresses: dict[str, str]) -> Markup:
    """A lesson plan: its Markdown, but for cells tagged ``screen``, and each address's QR code."""
    text = _NOTEBOOK_LINK.sub(r"*\1*", "\n\n".join(_markdown(notebook)))
    html = mistune.create_markdown(escape=True, plugins=["table"])(text)
    codes = [(label, address, qr_svg(address)) for label, address in addresses.items()]
    return on_paper(title, _Plan(Markup(html), codes))


def _markdown(notebook: Path) -> list[str]:
    try:
        with notebook.open("rb") as file:
            cells = json.loads(file.read(_LARGEST_PLAN))["cells"]
        return [
            "".join(cell["source"])
            for cell in cells
            if cell["cell_type"] == "markdown" and "screen" not in cell["metadata"].get("tags", ())
        ]
    except OSError as error:
        raise InputError(f"The lesson plan {notebook} cannot be read: {error.strerror}.") from None
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        raise InputError(f"The lesson plan {notebook} is damaged, or larger than 5 MB.") from None


def score_sheet_page(rules: RuleSet, players: int | None = None) -> Markup:
    """A blank score sheet. Without ``players``, it suits any number that fits on one page."""
    game = describe(rules)
    layout, allowed = game.feature(SheetLayout), game.player_counts(rules)
    if players is None:
        counts = [count for count in allowed if count <= _PLAYERS_ON_A_PAGE]
    else:
        counts = [whole_number("The number of players", players, allowed[0], allowed[-1])]
    cards, *others = {layout.cards(rules, count) for count in counts}
    pages = math.ceil(counts[-1] / _PLAYERS_ON_A_PAGE)
    # The rules to quote are those that the sums themselves cite.
    ones = {column.name: 1 for column in layout.columns}
    entries = (ones, ones | {layout.columns[0].name: 0})
    first = in_round(rules, 1, len(cards))
    tallies = (
        layout.tally(first, layout.cards(rules, counts[0])[0], each, counts[0]) for each in entries
    )
    cited = {item.rule_id for tally in tallies for item in tally.items}
    sheet = _ScoreSheet(
        game=game,
        edition=edition_name(rules),
        pages=[len(range(first, counts[-1], pages)) for first in range(pages)],
        cards=[None] * len(cards) if others else cards,
        games=max(1, _ROWS_ON_A_PAGE // (1 + len(cards))),
        columns=[column.name for column in layout.columns if column.required],
        has_extras=not all(column.required for column in layout.columns),
        rules=[rule for rule in game.rulebook(rules) if rule.id in cited],
    )
    return on_paper(f"{game.title} score sheet", sheet)
