"""The built site, as a pupil meets it."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from cardkit.learn.course.index import lessons
from cardkit.site.notebooks import shipped
from cardkit.site.publish import pupils_course
from tests.browser.chromium import serious_faults
from tests.browser.one_puzzle import solve
from tests.browser.playing import from_menu
from tests.browser.site import wait_until_live

COURSE = pupils_course(shipped(), [])
# As a tab is that saves in the same instant as another.
DEAF = """
for (const type of ["storage", "focus", "visibilitychange"])
  addEventListener(type, (event) => event.stopImmediatePropagation(), true);
"""


def address(notebook):
    return str(notebook.name.with_suffix(".html"))


def puzzle(page, ask):
    return page.locator(".cell", has=page.locator(".ck-ask", has_text=ask))


def click(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


STEP = "rage/01_tricks.html#Take-a-trick-yourself"


def test_a_pupil_on_a_phone_plays_a_lesson_and_keeps_the_progress(site):
    ask_to_last = "navigator.storage.persist = async () => (window.askedToLast = true)"
    page = site.open("start_here.html", width=360, height=700, before=ask_to_last)
    expect(page.get_by_text("Run All Cells")).to_have_count(0)
    page.evaluate("window.sameKernel = true")
    page.locator(".live a[href*='01_tricks.ipynb']").first.click()
    expect(page).to_have_url(re.compile(f"{site.url}rage/01_tricks.html"))
    page.goto(site.url + STEP)

    step = puzzle(page, "Play a card that takes the trick.")
    click(step, "green 5")
    click(step, "Try again")
    click(step, "green 13")
    expect(step.locator(".ck-done")).to_be_visible()
    wait_until_live(page)
    page.wait_for_function("window.sameKernel && window.askedToLast")
    assert fits(page)
    assert serious_faults(page, "#page") == []

    page.reload()
    wait_until_live(page)
    expect(step.locator(".ck-done")).to_be_visible()
    site.go(page, "contents.html")
    page.go_back()
    expect(step.locator(".ck-done")).to_be_visible()


def test_two_tabs_add_to_each_others_progress_even_if_one_never_hears_of_the_other(site):
    first = site.open(STEP)
    second = first.context.new_page()
    second.add_init_script(DEAF)
    second.goto(f"{site.url}rage/01_tricks.html#The-highest-card-takes-it")
    wait_until_live(second)
    for page, ask, answer in (
        (first, "Play a card that", "green 13"),
        (second, "a red card", "Ben"),
    ):
        step = puzzle(page, ask).first
        click(step, answer)
        expect(step.locator(".ck-done")).to_be_visible()
    for page in (second, first):
        site.go(page, "rage/01_tricks.html?again")
        expect(page.locator(".ck-puzzle-head .ck-done")).to_have_count(2)


def test_every_page_runs(site):
    """The lessons are left to the test that solves all their steps."""
    page = site.open("contents.html", dark=True)
    assert serious_faults(page, "#page") == []
    taught = {lesson.notebook for lesson in lessons()}
    for notebook in (each for each in COURSE if str(each.name) not in taught):
        site.go(page, address(notebook))
        stills = page.locator("[data-code]:not([data-drawn]) > .still")
        if notebook.runs_in_a_browser:
            expect(stills).to_have_count(0)
        else:
            expect(page.locator(".note")).to_contain_text(str(notebook.name))
    assert not any("openpyxl" in url for url in site.requested)

    # A teacher's own page gets its link as data, the rarer packages, and no earlier page's names.
    query = "deal=7%27);print(1)%0A&a=${b}"
    site.go(page, f"our_class/ours.html?{query}")
    expect(page.locator(".widget-label")).to_have_text([query, site.url, "False"])
    page.click("a[rel=next]")
    expect(page.locator(".live")).to_contain_text("Blue 9 is there 2 times")
    expect(page.locator(".live")).not_to_contain_text("Traceback")


def test_a_game_is_saved_to_a_file_even_where_the_browser_stores_nothing(site):
    page = site.open("our_class/try_two.html")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    with page.expect_download() as saved:
        from_menu(page.locator(".cell").last, "Save")
    assert "rage" in json.loads(Path(saved.value.path()).read_bytes()).values()
    solve(page)
    expect(page.get_by_text("will not let the page save")).to_be_visible()


def test_a_lesson_can_be_read_without_javascript(site):
    page = site.open("rage/01_tricks.html", live=False, java_script_enabled=False)
    expect(page.locator("h1")).to_have_text("Your first round")
    expect(page.locator(".still img").first).to_be_visible()
    assert "Puzzle(" not in page.inner_text("main")


def test_on_the_narrowest_phone_every_menu_opens_in_sight(site):
    def menu_is_in_sight():
        page.locator(".ck-menu summary").first.click()
        expect(page.locator(".ck-menu[open] .ck-menu-items")).to_be_in_viewport(ratio=0.99)

    page = site.open("classroom/projector.html", width=320, height=600)
    menu_is_in_sight()
    site.go(page, "rage/sandbox.html")
    menu_is_in_sight()
    site.go(page, "rage/play.html")
    page.get_by_role("button", name="Play now").click()
    menu_is_in_sight()
    site.go(page, "labs/score_pad.html")
    page.get_by_label("Player 1").fill("Zoë")
    page.get_by_label("Player 2").fill("Ben")
    page.get_by_role("button", name="Short game").click()
    menu_is_in_sight()
