"""The first cards answer before Python has loaded, and nothing that was played is lost."""

import json

from playwright.sync_api import expect

from tests.browser.first_puzzle import check, solve_first_puzzle
from tests.browser.site import wait_until_live

PROGRESS = "localStorage.getItem('cardkit:/school/cards/:progress.json')"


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
    assert page.evaluate(PROGRESS) is None

    page.reload()
    expect(page.locator(".recorded .ck-done")).to_be_visible()
    puzzle.locator("[data-act=again]").focus()
    release()
    expect(page.locator(".recorded")).to_have_count(0)
    assert puzzle.inner_text() == said
    expect(puzzle.locator("[data-act=again]")).to_be_focused()
    assert len(json.loads(page.evaluate(PROGRESS))["data"]["done"]) == 1
    assert "cardkit-steps" not in page.evaluate("Object.keys(localStorage).join()")


def test_a_puzzle_solved_on_a_page_since_left_is_saved(site):
    page, release = without_python(site, "index.html")
    solve_first_puzzle(page)
    (note,) = page.evaluate("Object.values(localStorage).map(JSON.parse)")
    assert (note["version"], note["page"]) == (1, "/school/cards/index.html")
    assert note["steps"][-1] == "card:R14"
    page.goto(f"{site.url}our_class/try_one.html")
    release()
    assert len(json.loads(page.evaluate(PROGRESS))["data"]["done"]) == 1


def test_a_recording_is_not_shown_where_it_could_be_wrong(site):
    named = {"format": "cardkit-learner", "version": 1, "data": {"name": "Zoë"}}
    store = f"localStorage.setItem('cardkit:/school/cards/:learner.json', '{json.dumps(named)}')"
    for address, before in (("index.html?deal=7", ""), ("index.html", store)):
        page, _ = without_python(site, "contents.html", before=before)
        with page.expect_request("**/jupyter-lite.json"):
            page.goto(site.url + address)
        expect(page.locator(".recorded .ck-ask")).to_have_count(0)
        expect(page.locator(".still img").first).to_be_visible()


def test_the_check_before_publishing_passes(site):
    check(site)
