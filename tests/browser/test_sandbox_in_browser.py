"""The sandbox on a phone and by keyboard, its links on the site, and the projector's full table."""

from playwright.sync_api import expect

from tests.browser.chromium import OUTPUTS, serious_faults
from tests.browser.site import wait_until_live
from tests.play.test_sandbox import LAST_NIGHT

PHONE = {"width": 390, "height": 664, "reduced_motion": "reduce"}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).last


def tap(page, *names, key=None):
    """Press each button, and wait for the page's answer."""
    for name in names:
        target = button(page, name)
        surface = target.evaluate_handle("node => node.closest('.ck-surface')")
        serial = surface.evaluate("node => node.dataset.serial")
        target.press(key) if key else target.click()
        page.wait_for_function(
            "([node, old]) => node.dataset.serial !== old", arg=[surface, serial]
        )


def check(page):
    assert serious_faults(page) == []
    surfaces = page.locator(".ck-surface")
    assert not surfaces.evaluate_all("all => all.some(it => it.scrollWidth > it.clientWidth + 1)")


def test_last_nights_decision_on_a_phone_becomes_a_puzzle_for_pupils(site):
    page = site.open("rage/sandbox.html", **PHONE)
    tap(page, *LAST_NIGHT[:7])
    expect(page.locator(".ck-editor-pad")).to_be_in_viewport(ratio=0.99)
    check(page)
    tap(page, *LAST_NIGHT[7:])
    expect(page.get_by_label("The coach's hint")).to_be_in_viewport()
    check(page)

    page.reload()
    wait_until_live(page)
    tap(page, "green 15", "Back", "yellow 3")
    expect(page.get_by_label("Lines of play")).to_contain_text("Green 15")
    tap(page, "Back", "Share", "Make it a puzzle", "Take this trick.")
    check(page)
    link = page.locator(".ck-sandbox-address").get_attribute("href")
    site.go(page, link[link.index("rage/sandbox.html") :])
    tap(page, "green 15")
    expect(page.locator(".ck-message.ck-good")).to_be_visible()


def test_own_trumps_by_keyboard_in_the_dark(lab):
    page = lab.open("own_trumps/sandbox.ipynb", dark=True, **PHONE)
    tap(page, "Blue", "blue 7", key="Enter")
    expect(button(page, "Blue")).to_be_focused()
    page.keyboard.press("ArrowRight")
    expect(button(page, "Orange")).to_be_focused()
    tap(page, "blue 12", "Add to the stack", "blue 9", "Ben's cards taken: 0", "+5", key="Enter")
    check(page)
    tap(page, "Done", "Play this position", key="Enter")
    expect(button(page, "Play")).to_be_focused()
    page.keyboard.press("ArrowRight")
    expect(page.locator(OUTPUTS)).to_contain_text("Ada beats blue 9 with blue 12")
    page.keyboard.press("End")
    expect(page.locator(OUTPUTS)).to_contain_text("Everyone has passed in a row")
    check(page)


def test_eleven_players_fit_the_projector_which_takes_a_vote_and_survives_a_reload(site):
    address = "classroom/projector.html?deal=7&players=11"
    page = site.open(address, width=1280, height=720, reduced_motion="reduce")

    def all_is_on_show():
        for part in (".ck-projector", ".ck-telling", ".ck-projector .ck-felt"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)

    tap(page, "Next", "Ask which bid", "1", "2", "3", "2")
    all_is_on_show()
    check(page)
    page.keyboard.press("PageDown")
    expect(page.locator(".ck-telling")).to_contain_text("Ben bids 2")
    expect(page.get_by_label("Lines of play")).to_contain_text("Bid 1: Ben scores")
    all_is_on_show()
    tap(page, "Change the cards")
    check(page)
    tap(page, "Leave them as they were")
    page.reload()
    wait_until_live(page)
    expect(page.locator(".ck-telling")).to_contain_text("Ben bids 2")
    expect(page.get_by_label("Lines of play")).to_contain_text("Bid 3: Ben scores")
