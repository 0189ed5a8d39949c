"""The first cards answer before Python has loaded, and nothing that was played is lost."""

import json

from playwright.sync_api import expect

from cardkit.files.disk import home
from cardkit.files.shelf import path_of
from tests.browser.first_puzzle import check, solve_first_puzzle
from tests.browser.site import PREFIX, stored, wait_until_live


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


def test_a_recording_is_not_shown_where_it_could_be_wrong(site):
    named = {"format": "cardkit-learner", "version": 1, "data": {"name": "Zoë"}}
    names = ("learner.json", path_of("learner", "").relative_to(home()).as_posix())
    stores = [f"localStorage['{PREFIX}{name}'] = '{json.dumps(named)}'" for name in names]
    for address, before in (("index.html?deal=7", ""), *(("index.html", each) for each in stores)):
        page, _ = without_python(site, "contents.html", before=before)
        with page.expect_request("**/jupyter-lite.json"):
            page.goto(site.url + address)
        expect(page.locator(".recorded .ck-ask")).to_have_count(0)
        expect(page.locator(".still img").first).to_be_visible()


def test_the_check_before_publishing_passes(site):
    check(site)
