"""Game night's screens fit a phone and a small laptop, with six long names."""

from itertools import zip_longest
from urllib.parse import urljoin

from playwright.sync_api import expect

from cardkit import own_trumps, rage
from cardkit.widgets import Referee, ScorePad, Tonight
from tests.browser.chromium import new_page, serious_faults
from tests.browser.fitting import LONG_NAMES, misfits, screen
from tests.browser.test_servers import cardkit
from tests.clicking import click, labels, shown

ASKING = (".ck-evening-totals li", ".ck-pad .ck-box", ".ck-menu")
TRICK = ("Green", "Red", "red 7", "red 12", "red 3", "red 9", "Bonus", "red 1")


def name_boxes(pad):
    return [each for each in shown(pad) if getattr(each, "description", "").startswith("Player ")]


def started(game, names, length="Short game"):
    pad = ScorePad(game)
    while len(name_boxes(pad)) < len(names):
        click(pad, "Add a player")
    for box, name in zip_longest(name_boxes(pad), names, fillvalue=""):
        box.value = name
    click(pad, next(label for label in labels(pad) if label.startswith(length)))
    return pad


def rage_evening():
    pad = started(rage, LONG_NAMES)
    yield "first bid", screen(pad, *ASKING, ".ck-evening-sheet th")
    click(pad, *"111102", *"111101", "+ Challenge")
    yield "who lost a challenge", screen(pad, *ASKING)
    click(pad, "Maximiliana", "Someone joins or leaves")
    yield "who plays on", screen(pad, ".ck-back", ".ck-evening-player")
    click(pad, "Bernadette Leaves", "Back to the scores", *"11110", "1")
    yield "after one has left", screen(pad, *ASKING)
    click(pad, *"1110", "Can I still win?")
    yield "chances", screen(pad, ".ck-back", ".ck-chances li", ".ck-chances-note")
    click(pad, "Back to the scores")
    click(pad, next(label for label in labels(pad) if label.startswith("Round 1, Maximiliana")))
    yield "correcting", screen(pad, ".ck-pad .ck-box")
    click(pad, "Done", *"11100" * 2, *"11000" * 2, *"10000" * 2)
    yield "the end", screen(pad, *ASKING)


def full_games():
    for names in (LONG_NAMES, [*LONG_NAMES, *(f"Cousin {each}" for each in "ABCDE")]):
        pad = started(rage, names, "Full game")
        click(pad, *"1" * len(names))
        yield f"tricks of {len(names)}", screen(pad, *ASKING)
        click(pad, "Round 1, Christopher: bid 1")
        yield f"correcting one of {len(names)}", screen(pad, ".ck-pad .ck-box .ck-primary")
        click(pad, "Done", "New evening")
    yield "a new evening", screen(pad)


def disputes():
    pad = started(rage, LONG_NAMES)
    click(pad, "Referee")
    yield "who led", screen(pad, ".ck-back", ".ck-referee-pad")
    click(pad, "Grandpa Joe", *TRICK[:-1])
    yield "five cards", screen(pad, ".ck-back", ".ck-referee-table", ".ck-referee-pad")
    click(referee := Referee(rage), "Christopher", *TRICK)
    yield "six cards", screen(referee, ".ck-referee-table", ".ck-referee-pad")


def own_trumps_evening():
    pad = started(own_trumps, LONG_NAMES[:4])
    click(pad, "10 to 19")
    yield "cards taken", screen(pad, *ASKING)
    click(pad, "12", "1", "Round 1, Christopher: taken 12, left 1")
    yield "correcting cards", screen(pad, ".ck-pad .ck-box")
    click(pad, "Done", "Referee", "Maximiliana", "Green", "Blue", "blue 7", "Blue", "blue 9")
    yield "a move", screen(pad, ".ck-back", ".ck-referee-table", ".ck-referee-pad")


def setting_up():
    for game in (rage, own_trumps):
        click(tonight := Tonight(game), "Set up")
        yield f"setting up {game.__name__}", screen(tonight, ".ck-chores li", ".ck-tonight-foot")


def test_every_screen_fits(browser):
    screens = dict(rage_evening())
    click(ScorePad(rage), "New evening")
    screens |= dict([*full_games(), *disputes(), *own_trumps_evening(), *setting_up()])
    assert misfits(browser, screens) == []


def test_in_the_app_the_introduction_gives_way_and_a_drawer_opens_at_its_top(browser, tmp_path):
    click(started(rage, LONG_NAMES), *"111102", *"111101")
    with cardkit(tmp_path, "app") as url, new_page(browser, width=390, height=664) as page:
        page.context.request.get(url, max_redirects=0)
        page.goto(urljoin(url, "/voila/render/labs/score_pad.ipynb"))
        totals = page.locator(".ck-evening-totals")
        assert totals.bounding_box()["y"] < 70
        assert serious_faults(page, "#page") == []
        for drawer in ("Someone joins or leaves", "Names and starting totals", "Other rules"):
            page.locator("summary", has_text="More").click()
            page.get_by_role("button", name=drawer).click()
            page.locator(".ck-field").first.wait_for()
            page.wait_for_timeout(500)
            back = page.get_by_role("button", name="Back to the scores")
            expect(back).to_be_in_viewport(ratio=0.99)
            back.click()
            expect(totals).to_be_in_viewport(ratio=0.99)
        page.get_by_role("button", name="Can I still win?").click()
        page.locator(".ck-chances summary").first.click()
        expect(page.locator(".ck-chances li p").first).to_be_in_viewport()
        assert serious_faults(page, "#page") == []
