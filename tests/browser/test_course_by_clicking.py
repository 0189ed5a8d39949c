"""Every step of every lesson, solved by clicking in JupyterLab."""

from collections.abc import Iterator

import pytest
from playwright.sync_api import Locator, expect

from cardkit.learn.course.index import steps
from cardkit.learn.course.progress import mark_done, read_progress, table_key
from cardkit.widgets import Puzzle
from scripts.index_course import NOTEBOOKS, lesson_paths, run_lesson
from tests.browser.chromium import serious_faults
from tests.solving import buttons_for, wrong_then_right


def press(surface: Locator, button: Locator) -> None:
    serial = surface.get_attribute("data-serial")
    button.click()
    expect(surface).not_to_have_attribute("data-serial", serial)


def named(surface: Locator, label: str) -> Locator:
    # By role would do, but it costs several times as much on a page full of cards.
    return surface.locator(f'button[aria-label="{label}"], .ck-button:text-is("{label}")').first


def press_each(surface: Locator, labels: list[str]) -> Iterator[None]:
    for label in labels:
        expect(surface.locator("[aria-busy]")).to_have_count(0)
        press(surface, named(surface, label))
        yield


def solve(surface: Locator, puzzle: Puzzle, wrong_first: bool) -> Iterator[None]:
    question = puzzle._question
    right = buttons_for(question, question.solution())
    if wrong_first:
        wrong, right = wrong_then_right(question)
        yield from press_each(surface, wrong)
        expect(surface.locator(".ck-message.ck-bad")).to_contain_text("Not quite.")
    yield from press_each(surface, right)
    expect(surface.locator(".ck-message.ck-good")).to_contain_text("Yes!")


def play_out(surface: Locator) -> Iterator[None]:
    press(surface, named(surface, "Fast"))
    victory, choices = surface.locator(".ck-victory"), surface.locator(".ck-choices .ck-primary")
    cards = surface.locator(".ck-hand button:not(.ck-barred, .ck-picked)")
    while True:
        expect(victory.or_(choices).or_(cards).first).to_be_visible()
        if victory.count():
            return
        press(surface, choices.first if choices.count() else cards.first)
        yield


@pytest.mark.parametrize("path", lesson_paths(), ids=lambda p: f"{p.parent.name}/{p.stem}")
def test_every_step_is_solved_by_clicking_with_one_of_each_kind_wrong_first(lab, path):
    widgets = [cell.widget for cell in run_lesson(path)]
    page = lab.open(path.relative_to(NOTEBOOKS).as_posix(), reduced_motion="reduce")
    surfaces = page.locator(".ck-surface")
    expect(surfaces).to_have_count(len(widgets))
    solvers, keys, kinds = [], set(), set()
    for place, widget in enumerate(widgets):
        if isinstance(widget, Puzzle):
            solvers.append(solve(surfaces.nth(place), widget, widget._goal.name not in kinds))
            kinds.add(widget._goal.name)
            keys.add(widget._key)
        else:
            solvers.append(play_out(surfaces.nth(place)))
            keys.add(table_key(widget.game))
    # A click each in turn: the waits overlap, and it shows that steps leave each other alone.
    while solvers:
        solvers = [solver for solver in solvers if next(solver, "finished") is None]
    assert read_progress().keys == keys


def test_start_here_plays_a_card_and_keeps_progress_through_a_restart(lab):
    page = lab.open("rage/01_tricks.ipynb", width=360, dark=True)
    step = page.locator(".ck-surface").nth(2)
    step.get_by_role("button", name="green 13").focus()
    page.keyboard.press("Enter")
    expect(step).to_contain_text("Solved")
    expect(step.get_by_role("button", name="Play it again")).to_be_focused()
    assert serious_faults(page) == []
    lab.close()

    page = lab.open("start_here.ipynb")
    page.get_by_role("button", name="red 14").click()
    expect(page.locator(".ck-message.ck-good")).to_contain_text("Ada takes the trick")
    onward = page.get_by_role("link", name="Next: Turns go left")
    expect(onward).to_have_attribute("href", "rage/01_tricks.ipynb#Turns-go-left")
    assert serious_faults(page) == []
    page.get_by_role("button", name="Reset my progress").click()
    page.get_by_role("button", name="Yes, forget it all").click()
    expect(page.get_by_role("link", name="Start Rage")).to_be_visible()
    assert not read_progress().keys

    page.get_by_role("link", name="Start Rage").click()
    expect(page.get_by_role("heading", name="Turns go left")).to_be_visible()
    mark_done(steps()[0].key)
    page.get_by_role("tab", name="start_here").click()
    expect(page.get_by_role("link", name=f"Next: {steps()[1].title}")).to_be_visible()
