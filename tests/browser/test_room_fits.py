"""What a teacher projects fits 1280 x 720 in large letters, and the marks fit a phone."""

from pathlib import Path

import mistune
import nbformat

from cardkit import own_trumps, rage
from cardkit.classroom.links import Link
from cardkit.classroom.printables.slides import reading_rules, slides_page
from cardkit.classroom.rulings.dilemmas import cases
from cardkit.widgets.classroom import ChanceExperiment, ClassTally, Projector, ReadTheRules
from tests.browser.chromium import new_page
from tests.browser.fitting import LONG_NAMES, SIZES, misfits, screen
from tests.classroom.test_marks import lesson_and_check_up
from tests.classroom.test_projector_suggestions import demonstration
from tests.clicking import click, control, shown

ROOT = Path(__file__).parents[2]
ROOM = {"projector": (1280, 720)}
STAGE = (".ck-telling", ".ck-felt", ".ck-card")


def test_the_demonstration_opens_whole_under_its_words(browser):
    cells = nbformat.read(ROOT / "notebooks/classroom/what_if.ipynb", 4).cells
    words = "".join(f'<div class="prose">{mistune.html(cells[n].source)}</div>' for n in (0, 2))
    css = (ROOT / "cardkit/site/static/page.css").read_text(encoding="utf-8")
    first = screen(next(demonstration()), *STAGE)
    main = f'<main>{words}<div class="live">{first.html}</div></main>'
    page = first._replace(html=f'<style>{css}</style><div id="page"><header></header>{main}</div>')
    assert misfits(browser, {"what if": page}, sizes=ROOM) == []


def test_the_projectors_answers_fit(browser):
    trick, _, bid, sure = demonstration()
    click(trick, "Ask the class", "5 more for Ada", "Reveal")
    click(bid, "Ask which bid", *(f"1 more for Bid {n}" for n in range(3)), "Play them out")
    click(sure, "Ask which card", "Best play")
    screens = {"reveal": screen(trick, *STAGE), "three lines": screen(bid, *STAGE)}
    screens["best play"] = screen(sure, *STAGE, ".ck-mark")
    for name, game in {
        "eleven": rage.position([f"R{n}" for n in range(11)], "G5", bids=[0] * 11),
        "own trumps": own_trumps.new_game(seed=1),
    }.items():
        projector = Projector(game)
        click(projector, "Skip the round")
        if not projector.game.round_is_over:
            click(projector, "Back")
        screens[name] = screen(projector, ".ck-telling", ".ck-felt", ".ck-standing")
    assert misfits(browser, screens, above=6, sizes=ROOM) == []


def test_the_lessons_fit_the_projector(browser):
    judging, dealing, tally = ReadTheRules(rage), ChanceExperiment(rage), ClassTally(rage)
    screens, dealt = {}, cases(rage, 1)
    click(judging, "On the projector")
    for n, case in enumerate(dealt, 1):
        screens[f"case {n}"] = screen(judging, ".ck-judging")
        click(judging, case.right[0])
        screens[f"case {n} answered"] = screen(judging, ".ck-judging")
        if case.readings[1:]:
            click(judging, case.readings[0].ruling)
            screens[f"case {n} ruled"] = screen(judging, ".ck-judging")
        click(judging, "Your rulings" if case is dealt[-1] else "Next case")
    control(dealing, "Your number, from your teacher").value = "99"
    click(dealing, "On the projector")
    for step in (["14", "Deal", "Deal", "Deal"], ["Deal the rest"]):
        click(dealing, *step)
        screens[step[-1]] = screen(dealing, ".ck-box")
    next(each for each in shown(tally) if hasattr(each, "placeholder")).value = "15 17 " * 15
    click(tally, "Show the exact chance")
    screens["tallies"] = screen(tally, ".ck-tally")
    assert misfits(browser, screens, sizes=ROOM) == []


def test_the_slides_have_large_headings_and_fill_one_screen_each(browser):
    with new_page(browser) as page:
        page.set_viewport_size({"width": 1280, "height": 720})
        page.set_content(slides_page(reading_rules, Link(rage.Rules()), "Lesson 1"))
        sizes = page.locator("h2").evaluate_all("all => all.map(h => getComputedStyle(h).fontSize)")
        assert min(float(size.removesuffix("px")) for size in sizes) >= 24
        assert set(page.locator(".slide").evaluate_all("all => all.map(s => s.offsetHeight)")) == {
            720
        }


def test_the_marks_fit_a_phone_and_a_projector(browser):
    marks = screen(lesson_and_check_up(LONG_NAMES[:2]))
    assert misfits(browser, {"marks": marks}, sizes=SIZES | ROOM) == []
