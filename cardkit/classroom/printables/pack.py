"""Everything that a teacher prints, by file name."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from markupsafe import Markup

from cardkit.classroom.activities import ACTIVITIES, lessons
from cardkit.classroom.chance.experiment import MOST_PUPILS
from cardkit.classroom.contracts import Fairness, Rulings
from cardkit.classroom.links import Link
from cardkit.classroom.printables import slides, worksheets
from cardkit.classroom.printables.pages import on_paper, plan_page, score_sheet_page
from cardkit.core.chance import read_seed
from cardkit.core.descriptor import describe, shipped_games
from cardkit.core.errors import whole_number
from cardkit.core.feature import Feature
from cardkit.core.options import RuleSet
from cardkit.draw.pages import Page
from cardkit.files.addresses import read_site
from cardkit.game_night.score_pad.contract import SheetLayout
from cardkit.lab.one_card import OneCard
from cardkit.learn.rulebook.contract import Handbook
from cardkit.learn.rulebook.summary import summary_page

WorksheetMaker = Callable[[Link, int], worksheets.Worksheet]
SlideMaker = Callable[[Link], Iterator[slides.Slide]]

# Each lesson's worksheet and slides, by the contract that it needs. They are listed here, and not
# with the activities, because they work out answers and the activities are on the pupils' site.
_ON_PAPER: dict[object, tuple[WorksheetMaker, SlideMaker]] = {
    Rulings: (worksheets.reading_rules, slides.reading_rules),
    OneCard: (worksheets.one_card, slides.one_card),
    Fairness: (worksheets.fair_scoring, slides.fair_scoring),
}


@dataclass(frozen=True)
class Printable:
    """One file of the pack. ``make`` gives its text, and ``group`` is its lesson or its game."""

    file: str
    group: str
    title: str
    make: Callable[[], Markup]


class _Index(Page, template="classroom/printables/index.html"):
    groups: dict[str, list[Printable]]


def for_lessons(plans: Path, pupils: object, code: object, site: str) -> list[Printable]:
    """Each lesson's files. ``plans`` holds the plans' notebooks; a ``site`` gives them QR codes."""
    versions = range(1, whole_number("The number of pupils", pupils, 1, MOST_PUPILS) + 1)
    seed, site = read_seed(code), site and read_site(site)
    found = []
    for number, activities in lessons().items():
        own = activities[0]
        name, title, link = own.name, own.title, Link(own.game().rules(), seed)
        worksheet, slide_show = _ON_PAPER[own.needs]
        addresses = {
            each.title: link.address(site, each.name)
            for each in (*activities, ACTIVITIES["five_minutes"])
            if site
        }
        if site:
            marks = replace(link, exit_question=number).address(site, "marks")
            addresses["For you: mark the exit question"] = marks
        sheets = partial(_sheets, worksheet, link, versions, title)
        makers = {
            "Plan": partial(plan_page, plans / f"plan_{number}_{name}.ipynb", title, addresses),
            "Worksheets": partial(sheets, worksheets.Handout),
            "Answer key": partial(sheets, worksheets.AnswerKey),
            "Slides": partial(slides.slides_page, slide_show, link, title),
        }
        found += _group(f"lesson-{number}", title, makers)
    return found


def for_games(rules: RuleSet | None = None, players: int | None = None) -> list[Printable]:
    """Each game's score sheet and summary. ``rules`` and ``players`` are for the game of those
    rules, and any other game is printed as it comes."""
    found = []
    for game in shipped_games():
        own, seats = (rules, players) if rules and describe(rules) is game else (game.rules(), None)
        if seats is not None:  # Refused now, and not after the lessons' files have been made.
            counts = game.player_counts(own)
            whole_number("The number of players", seats, counts[0], counts[-1])
        pages: dict[str, tuple[type[Feature[Any, Any, Any]], partial[Markup]]] = {
            "Score sheet": (SheetLayout, partial(score_sheet_page, own, seats)),
            "Rules": (Handbook, partial(summary_page, own)),
        }
        makers = {title: make for title, (needs, make) in pages.items() if game.has(needs)}
        found += _group(game.name.replace("_", "-"), game.title, makers)
    return found


def as_files(printables: list[Printable]) -> dict[str, str]:
    """The text of every file, and of an index to them."""
    index = on_paper("The teacher's pack", _Index(grouped(printables)))
    return {"index.html": str(index)} | {each.file: str(each.make()) for each in printables}


def grouped(printables: list[Printable]) -> dict[str, list[Printable]]:
    groups: dict[str, list[Printable]] = {}
    for each in printables:
        groups.setdefault(each.group, []).append(each)
    return groups


def _group(stem: str, group: str, makers: dict[str, partial[Markup]]) -> list[Printable]:
    return [
        Printable(f"{stem}-{title.lower().replace(' ', '-')}.html", group, title, make)
        for title, make in makers.items()
    ]


def _sheets(
    worksheet: WorksheetMaker,
    link: Link,
    versions: range,
    title: str,
    page: type[worksheets.Handout],
) -> Markup:
    sheets = [worksheet(link, version) for version in versions]
    return on_paper(title, page(title, link.code, sheets))
