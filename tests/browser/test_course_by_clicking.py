"""Every step of every lesson solved by clicking, and the way through a lesson."""

from collections.abc import Iterator

import pytest
from playwright.sync_api import Locator, Page, expect

from cardkit.learn.course.index import Lesson, lessons, steps
from cardkit.learn.course.progress import mark_done, read_progress
from cardkit.widgets import Puzzle
from tests.browser.chromium import serious_faults
from tests.browser.fitting import SIZES
from tests.browser.playing import button, from_menu
from tests.browser.site import wait_until_live
from tests.solving import buttons_for, wrong_then_right

BOTTOM_OF_THE_FELT = (
    "document.querySelector('[data-current] .ck-felt').getBoundingClientRect().bottom"
)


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
    question = puzzle.question
    right = buttons_for(question, question.solution())
    if wrong_first:
        wrong, right = wrong_then_right(question)
        yield from press_each(surface, wrong)
        expect(surface.locator(".ck-message.ck-bad")).to_contain_text("Not quite.")
    yield from press_each(surface, right)
    expect(surface.locator(".ck-message.ck-good")).to_contain_text("Yes!")


def play_out(surface: Locator) -> Iterator[None]:
    serial = surface.get_attribute("data-serial")
    from_menu(surface, "Fast")
    expect(surface).not_to_have_attribute("data-serial", serial)
    surface.press("Escape")
    victory, choices = surface.locator(".ck-victory"), surface.locator(".ck-choices .ck-primary")
    cards = surface.locator(".ck-hand button:not(.ck-barred, .ck-picked)")
    while True:
        expect(victory.or_(choices).or_(cards).first).to_be_visible()
        if victory.count():
            return
        press(surface, choices.first if choices.count() else cards.last)
        yield


def below_the_fold(page: Page, lesson: Lesson) -> Iterator[str]:
    """Each step that does not open whole. The page is left at the size of a phone."""
    for width, height in (SIZES["laptop"], SIZES["phone"]):
        page.set_viewport_size({"width": width, "height": height})
        for step in lesson.steps:
            page.evaluate("anchor => { location.hash = anchor }", step.anchor)
            page.wait_for_selector(f'[data-current][data-step="{step.anchor}"] .ck-felt')
            if (bottom := page.evaluate(BOTTOM_OF_THE_FELT)) > height:
                yield f"{step.link} ends at {bottom:.0f} of {height}"


@pytest.mark.parametrize("game", ["rage", "own_trumps"])
def test_every_step_opens_whole_and_is_solved_by_clicking(site, game):
    """The first step with each kind of goal is got wrong first."""
    page, kinds, cut_off = site.open("contents.html", reduced_motion="reduce"), set(), []
    for lesson in (each for each in lessons() if each.game == game):
        site.go(page, lesson.notebook.replace(".ipynb", ".html"))
        expect(page.locator("[data-code]:not([data-drawn]) > .still")).to_have_count(0)
        cut_off += below_the_fold(page, lesson)
        button(page, "Read this lesson as one page").click()
        surfaces, solvers = page.locator(".ck-surface"), []
        expect(surfaces).to_have_count(len(lesson.steps) + 1)
        for place, step in enumerate(lesson.steps):
            if step.code:
                puzzle = step.run()
                solvers.append(solve(surfaces.nth(place), puzzle, puzzle.goal.name not in kinds))
                kinds.add(puzzle.goal.name)
            else:
                solvers.append(play_out(surfaces.nth(place)))
        # A click each in turn: the waits overlap, and it shows that steps leave each other alone.
        while solvers:
            solvers = [solver for solver in solvers if next(solver, "finished") is None]
        expect(page.locator(".ck-complete")).to_be_visible()
    assert cut_off == []


def test_a_lesson_goes_one_step_at_a_time_to_its_stars(site):
    page = site.open("own_trumps/02_beating.html?class=7", width=390, height=664)
    heading, dots = page.locator("h2:visible"), page.locator("lesson-steps a")
    expect(heading).to_have_count(0)
    button(page, "Start").click()
    expect(heading).to_have_text(["Same colour and higher"])
    button(page, "blue 12").click()
    expect(dots.first).to_have_attribute("data-state", "star")
    button(page, "Next").click()
    expect(heading).to_have_text(["Only the top card matters"])
    expect(page).to_have_url(
        f"{site.url}own_trumps/02_beating.html?class=7#Only-the-top-card-matters"
    )
    page.go_back()
    expect(heading).to_have_text(["Same colour and higher"])
    dots.last.click()
    expect(page.locator(".ck-ending")).to_contain_text("1 of 3 solved")
    assert serious_faults(page, "#page") == []
    page.locator(".ck-ending p a").click()
    expect(heading).to_have_text(["Only the top card matters"])
    button(page, "Read this lesson as one page").click()
    expect(heading).to_have_count(4)

    page.goto(f"{site.url}own_trumps/08_real_cards.html#Pick-your-trump")
    expect(heading).to_have_text(["Pick your trump"])
    wait_until_live(page)
    page.locator("a.brand").click()
    button(page, "Use my name").click()
    page.get_by_label("Your name").fill("Zoë")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Welcome back, Zoë! Continue").click()
    expect(heading).to_have_text(["Only the top card matters"])
    expect(page.locator(".ck-name:visible", has_text="Zoë")).to_be_visible()


def test_in_jupyterlab_start_here_plays_a_card_and_keeps_progress_through_a_restart(lab):
    page = lab.open("rage/01_tricks.ipynb", width=360, dark=True)
    step = page.locator(".ck-surface").nth(1)
    step.get_by_role("button", name="green 13").focus()
    page.keyboard.press("Enter")
    expect(step).to_contain_text("Solved")
    expect(step.get_by_role("button", name="Play it again")).to_be_focused()
    expect(page.locator(".ck-ending")).to_contain_text("1 of 5 solved")
    assert serious_faults(page) == []
    lab.close()

    page = lab.open("start_here.ipynb", width=1366, height=650)
    page.get_by_role("heading", name="Learn a card game").scroll_into_view_if_needed()
    expect(button(page, "red 14")).to_be_in_viewport(ratio=1)
    button(page, "red 14").click()
    expect(page.locator(".ck-message.ck-good")).to_be_in_viewport(ratio=1)
    onward = page.get_by_role("link", name="Next: The winner leads")
    expect(onward).to_have_attribute("href", "rage/01_tricks.ipynb#The-winner-leads")
    assert serious_faults(page) == []
    button(page, "Reset my progress").click()
    button(page, "Yes, forget it all").click()
    expect(page.locator(".ck-done")).to_have_count(0)
    assert not read_progress().keys

    page.get_by_role("link", name="Start Rage").click()
    expect(page.get_by_role("heading", name="The winner leads")).to_be_visible()
    mark_done(steps()[0].key)
    page.get_by_role("tab", name="start_here").click()
    expect(page.get_by_role("link", name=f"Next: {steps()[1].title}")).to_be_visible()


def test_a_finished_hand_has_next(site):
    page = site.open("rage/05_scoring.html#Play-for-points", width=390, height=664)
    surface = page.locator("[data-current] .ck-surface")
    list(play_out(surface))
    expect(button(surface, "Next")).to_be_in_viewport()
    button(surface, "Next").click()
    expect(page.locator(".ck-ending")).to_be_visible()
