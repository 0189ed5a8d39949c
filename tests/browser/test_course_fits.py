"""Each step's question, cards, buttons and reply are on screen together, at both sizes."""

from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import Locator

from cardkit.files.learner import choose_name
from cardkit.learn.course.index import steps
from cardkit.widgets import Puzzle, Table
from scripts.index_course import lesson_paths, run_lesson
from tests.browser.fitting import LONG_NAMES, misfits, screen
from tests.clicking import click, html, labels, play_on
from tests.solving import buttons_for, press

SIZES = [{"width": 390, "height": 664}, {"width": 1366, "height": 650}]
MEASURE = Path(__file__).with_name("fit.js").read_text(encoding="utf-8").strip().rstrip(";")


def frames_of(widget: Puzzle | Table) -> list[str]:
    """A puzzle on the way to its longest right and wrong replies; a table all through its game."""
    frames = [html(widget)]
    if isinstance(widget, Table):
        while not widget.game.is_over:
            play_on(widget)
            frames.append(html(widget))
        return frames
    answers = sorted(widget.question.answers(), key=lambda answer: len(answer.reason))
    # The right answer goes first, since the cards of a wrong one stay picked.
    longest = {answer.right: answer for answer in answers}
    for answer in filter(None, [longest.get(True), longest.get(False)]):
        for label in buttons_for(widget.question, answer.steps):
            press(widget, [label])
            frames.append(html(widget))
        if again := {"Play it again", "Try again", "Start again"} & set(labels(widget)):
            click(widget, *again)
    click(widget, "Hint")
    return [*frames, html(widget)]


@cache
def frames_by_step() -> dict[str, list[str]]:
    found = ((path, step) for path in lesson_paths() for step in run_lesson(path))
    return {f"{path.parent.name}: {step.title}": frames_of(step.widget) for path, step in found}


def too_tall(surface: Locator, room: float) -> dict[str, int]:
    heights = {name: max(surface.evaluate(MEASURE, f)) for name, f in frames_by_step().items()}
    return {name: height for name, height in heights.items() if height > room}


def test_the_deck_and_the_rounds_are_laid_out_with_no_label_on_another(browser):
    choose_name(LONG_NAMES[1])
    screens = {}
    for step in (each for each in steps() if each.title in ("Sort the deck", "Round after round")):
        puzzle = step.run()
        for label in buttons_for(puzzle.question, puzzle.question.solution()):
            press(puzzle, [label])
            screens[f"{step.link}, after {label}"] = screen(puzzle, ".ck-felt")
    assert misfits(browser, screens) == []


@pytest.mark.parametrize("size", SIZES, ids=["phone", "laptop"])
def test_in_jupyterlab_every_step_fits_the_notebooks_window(lab, size):
    page = lab.open("own_trumps/02_beating.ipynb", **size)
    room = page.locator(".jp-NotebookPanel-notebook").bounding_box()["height"]
    assert too_tall(page.locator(".ck-surface").first, room) == {}


def test_on_the_site_every_reply_fits(site):
    page = site.open(steps()[0].link.replace(".ipynb", ".html"))
    tall = {}
    for size in SIZES:
        page.set_viewport_size(size)
        room = size["height"] - page.locator("#page > header").bounding_box()["height"]
        tall[size["width"]] = too_tall(page.locator("[data-current] .ck-surface"), room)
    assert tall == {390: {}, 1366: {}}
