"""Everything that a teacher prints, by file name."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from markupsafe import Markup

from cardkit.classroom.chance.experiment import MOST_PUPILS
from cardkit.classroom.links import ACTIVITIES, Link, read_site
from cardkit.classroom.printables import slides, worksheets
from cardkit.classroom.printables.pages import page, plan_page, score_sheet_page
from cardkit.core.chance import read_seed
from cardkit.core.descriptor import describe, shipped_games
from cardkit.core.errors import whole_number
from cardkit.core.feature import Feature
from cardkit.core.options import RuleSet
from cardkit.game_night.score_pad.contract import SheetLayout
from cardkit.learn.rulebook.contract import Handbook
from cardkit.learn.rulebook.summary import summary_page


@dataclass(frozen=True)
class _Lesson:
    """``activities`` are its pages on the site, the pupils' own first."""

    activities: tuple[str, ...]
    worksheet: Callable[[Link, int], worksheets.Worksheet]
    slides: Callable[[Link], Iterator[slides.Slide]]


_LESSONS = (
    _Lesson(("rulings",), worksheets.reading_rules, slides.reading_rules),
    _Lesson(("chance", "tally"), worksheets.one_card, slides.one_card),
    _Lesson(("house_rule",), worksheets.fair_scoring, slides.fair_scoring),
)


@dataclass(frozen=True)
class Printable:
    """``make`` gives the file's text. ``group`` is a lesson's title or a game's."""

    file: str
    group: str
    title: str
    make: Callable[[], Markup]


def for_lessons(plans: Path, pupils: object, code: object, site: str) -> list[Printable]:
    """``plans`` is the folder of the plans' notebooks. With a ``site``, they get QR codes."""
    versions = range(1, whole_number("The number of pupils", pupils, 1, MOST_PUPILS) + 1)
    seed, site = read_seed(code), site and read_site(site)
    found = []
    for number, lesson in enumerate(_LESSONS, 1):
        name = lesson.activities[0]
        title, link = ACTIVITIES[name].title, Link(ACTIVITIES[name].game().rules(), seed)
        addresses = {
            ACTIVITIES[each].title: link.address(site, each)
            for each in (*lesson.activities, "five_minutes")
            if site
        }
        sheets = partial(_sheets, lesson, link, versions, title)
        makers = {
            "Plan": partial(plan_page, plans / f"plan_{number}_{name}.ipynb", title, addresses),
            "Worksheets": partial(sheets, "classroom/printables/worksheets.html"),
            "Answer key": partial(sheets, "classroom/printables/key.html"),
            "Slides": partial(_slides, lesson, link, title),
        }
        found += _group(f"lesson-{number}", title, makers)
    return found


def for_games(rules: RuleSet | None = None, players: int | None = None) -> list[Printable]:
    """Each game's score sheet and summary. ``rules`` and ``players`` are for the game of those
    rules, and any other game is printed as it comes."""
    found = []
    for game in shipped_games():
        own, seats = (rules, players) if rules and describe(rules) is game else (game.rules(), None)
        parts: dict[str, tuple[type[Feature[Any, Any, Any]], partial[Markup]]] = {
            "Score sheet": (SheetLayout, partial(score_sheet_page, own, seats)),
            "Rules": (Handbook, partial(summary_page, own)),
        }
        makers = {title: make for title, (part, make) in parts.items() if game.has(part)}
        found += _group(game.name.replace("_", "-"), game.title, makers)
    return found


def as_files(printables: list[Printable]) -> dict[str, str]:
    """The text of every file, and of an index to them."""
    index = page(
        "The teacher's pack", "classroom/printables/index.html", groups=grouped(printables)
    )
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


def _sheets(lesson: _Lesson, link: Link, versions: range, title: str, template: str) -> Markup:
    sheets = [lesson.worksheet(link, version) for version in versions]
    return page(title, template, lesson=title, code=link.code, sheets=sheets)


def _slides(lesson: _Lesson, link: Link, title: str) -> Markup:
    styles = (
        "draw/styles/base.css",
        "draw/styles/felt.css",
        "draw/styles/chart.css",
        "classroom/classroom.css",
        "classroom/printables/slides.print.css",
    )
    shown = [*slides.opening(link), *lesson.slides(link)]
    return page(title, "classroom/printables/slides.html", *styles, lesson=title, slides=shown)
