"""The first cards answer before Python has loaded, and nothing that was played is lost."""

import json

import pytest
from playwright.sync_api import expect

from cardkit import rage
from cardkit.files.box import choose_rules
from cardkit.files.disk import home
from cardkit.files.learner import choose_name
from cardkit.learn.course.index import steps
from cardkit.site.in_browser import pack
from tests.browser.first_puzzle import check, solve_first_puzzle
from tests.browser.site import PREFIX, stored, wait_until_live
from tests.clicking import click, html

FIRST_STEP = steps()[0].link.replace(".ipynb", ".html")
WORDS = """root => [...root.querySelectorAll(".ck-puzzle-head, .ck-felt, .ck-puzzle-foot")]
    .map(part => part.textContent.replace(/\\s+/g, " "))"""
PARSED = "new DOMParser().parseFromString(html, 'text/html')"


def solved(page):
    found = [json.loads(text) for name, text in stored(page).items() if "progress" in name]
    return sum(len(each["data"]["done"]) for each in found)


def without_python(site, address, **options):
    """A page that cannot start Python until the returned function is called."""
    page, held = site.open("extensions/cardkit/icon.svg", live=False, **options), []
    page.set_default_timeout(60_000)
    page.route("**/jupyter-lite.json", lambda route: held.append(route))
    page.goto(site.url + address)

    def release():
        page.unroute("**/jupyter-lite.json")
        wait_until_live(page)

    return page, release


def test_the_live_widget_takes_over_where_the_recording_is(site):
    page, release = without_python(site, "index.html", width=390, height=664)
    expect(page.locator("#status progress")).to_be_visible()
    solve_first_puzzle(page)
    puzzle = page.locator(".ck-surface:visible", has=page.locator(".ck-ask")).first
    said = puzzle.inner_text()
    assert stored(page) == {}

    page.reload()
    expect(page.locator(".recorded .ck-done")).to_be_visible()
    puzzle.locator("[data-act=again]").focus()
    release()
    expect(page.locator(".recorded")).to_have_count(0)
    assert puzzle.inner_text() == said
    expect(puzzle.locator("[data-act=again]")).to_be_focused()
    assert solved(page) == 1
    assert "cardkit-steps" not in page.evaluate("Object.keys(localStorage).join()")


def test_a_puzzle_solved_on_a_page_since_left_is_saved(site):
    page, release = without_python(site, "index.html")
    solve_first_puzzle(page)
    (note,) = page.evaluate("Object.values(localStorage).map(JSON.parse)")
    assert (note["version"], note["page"]) == (1, "/school/cards/index.html")
    assert note["steps"][-1] == "card:R14:red 14"
    page.goto(f"{site.url}our_class/try_one.html")
    release()
    assert solved(page) == 1


def storing(*others):
    """A script that gives the browser what is in this test's home."""
    files = {each.relative_to(home()).as_posix(): pack(each) for each in home().rglob("*.json")}
    return ";".join(
        f"localStorage[{json.dumps(PREFIX + name)}] ??= {json.dumps(text)}"
        for name, text in [*files.items(), *others]
    )


def test_a_link_to_other_cards_is_not_answered_by_a_recording(site):
    page, _ = without_python(site, "contents.html")
    with page.expect_request("**/jupyter-lite.json"):
        page.goto(f"{site.url}index.html?deal=7")
    expect(page.locator(".recorded .ck-ask")).to_have_count(0)
    expect(page.locator(".still img").first).to_be_visible()


def test_a_learner_with_house_rules_is_shown_nothing_of_the_classic_rules(site):
    choose_rules(rage.Rules.preset("fundex").replace(mad_points=-9))
    page, _ = without_python(site, "contents.html", before=storing())
    with page.expect_request("**/jupyter-lite.json"):
        page.goto(site.url + FIRST_STEP)
    expect(page.locator("[data-current] .still")).to_be_visible()
    expect(page.locator(".recorded, .still img:visible")).to_have_count(0)


@pytest.mark.parametrize(("name", "box"), [("<i>Zoë $& \"'", "classic"), ("ben", "fundex")])
def test_a_learner_with_a_name_and_a_box_is_answered_at_once_as_python_would(site, name, box):
    choose_name(name)
    choose_rules(rage.Rules.preset(box))
    page, _ = without_python(site, FIRST_STEP, before=storing())
    puzzle, surface = steps()[0].run(), page.locator("[data-current] .recorded .ck-surface")
    right = next(answer.label for answer in puzzle.question.answers() if answer.right)
    for label in (name, right):
        surface.get_by_role("button", name=label, exact=True).click()
        click(puzzle, label)
        expect(surface).to_contain_text("Not quite." if label == name else "Yes!")
        shown = surface.evaluate(WORDS)
        assert shown == page.evaluate(f"html => ({WORDS})({PARSED})", html(puzzle))


def test_a_miss_before_a_reload_is_never_shown_as_a_star(site):
    click(steps()[0].run(), "Show me")
    released = {"format": "cardkit-learner", "version": 1, "data": {"name": "Zo"}}
    before = storing(("learner.json", json.dumps(released)))
    page, release = without_python(site, FIRST_STEP, before=before)
    expect(page.locator("[data-current] .recorded")).to_contain_text("Zo")
    page.locator("[data-current]").get_by_role("button", name="Ben", exact=True).click()
    dot = page.locator("lesson-steps a").first
    expect(dot).to_have_attribute("data-state", "tick")
    expect(page.locator(".ck-starred:visible")).to_have_count(0)
    release()
    expect(page.locator("[data-current] .ck-done")).to_have_text("✓ Solved")


def test_the_check_before_publishing_passes(site):
    check(site)
