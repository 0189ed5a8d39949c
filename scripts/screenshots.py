"""Remake the pictures in docs/images from a built site: ``python -m scripts.screenshots SITE``.

Build the site first, with ``cardkit site SITE``. It needs the test dependencies and Chromium.
"""

import argparse
import io
import os
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, ViewportSize

from cardkit import rage
from cardkit.widgets.classroom import HandIn
from tests.browser.chromium import chromium
from tests.browser.lab import Lab, jupyter_lab
from tests.browser.playing import answered, button, play_until
from tests.browser.site import Site, serving
from tests.classroom.pupils import do_homework

FOLDER = Path(__file__).parents[1] / "docs" / "images"
PHONE = ViewportSize(width=390, height=664)
ROOM = ViewportSize(width=1280, height=720)
LAPTOP = ViewportSize(width=1000, height=620)
NOTEBOOK = ViewportSize(width=1200, height=720)
GAP = 16
TO_THE_TOP = "node => scrollBy(0, node.getBoundingClientRect().top - 10)"
KERNEL_IS_IDLE = "labDriver.panel.sessionContext.session.kernel.status === 'idle'"
# Your turn, with at least two cards down.
MID_TRICK = (
    ".ck-felt:has(.ck-main .ck-place:nth-child(2) .ck-card):not(:has(.ck-note))"
    " .ck-hand [data-focus]"
)
FAMILY = ("Mum", "Zoë", "Ben", "Gran")
# Each round's bids, then its tricks. The last round is still being bid.
ROUNDS = ("2310", "2210", "1021", "1111", "01")
# The wrong belief of each simulated pupil.
CLASS = ("highest-number", None, "highest-number", None, None, "highest-number", None, None)


def shot(page: Page) -> Image.Image:
    page.mouse.move(0, 0)
    page.evaluate("document.activeElement.blur()")
    return Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")


def save(name: str, *screens: Image.Image) -> None:
    """Set screens of one size side by side, in a picture of 256 colours."""
    width, height = screens[0].size
    row = Image.new("RGB", ((width + GAP) * len(screens) + GAP, height + 2 * GAP), "#c9ced6")
    for place, screen in enumerate(screens):
        row.paste(screen, (GAP + place * (width + GAP), GAP))
    path = FOLDER / f"{name}.png"
    row.quantize(256, Image.Quantize.MEDIANCUT, kmeans=300).save(path, optimize=True)
    print(f"{path.name}: {path.stat().st_size // 1000} kB", flush=True)


def press(page: Page, *names: str) -> None:
    panel = page.locator("#page")
    for name in names:
        answered(panel, button(panel, name).first.click)


def learning(site: Site, page: Page) -> None:
    page.set_viewport_size(PHONE)
    site.go(page, "index.html")
    door = shot(page)
    site.go(page, "rage/02_following.html#Follow-the-colour")
    step = page.locator("#page")
    button(step, "red 15").click()
    step.get_by_text("so you must play blue").first.wait_for()
    lesson = shot(page)
    site.go(page, "classroom/play.html?deal=1189&players=4&hand_sizes=5.4.3")
    play_until(page.locator(".ck-panel:has(.ck-felt)").last, MID_TRICK)
    save("learning", door, lesson, shot(page))


def game_night(site: Site, page: Page) -> None:
    page.set_viewport_size(PHONE)
    site.go(page, "rage/tonight.html")
    box = shot(page)
    site.go(page, "labs/score_pad.html")
    for seat, name in enumerate(FAMILY, 1):
        page.get_by_label(f"Player {seat}", exact=True).fill(name)
    page.get_by_role("button", name="Short game").click()
    for number in "".join(ROUNDS):
        page.wait_for_timeout(700)  # The pad ignores a double tap.
        keypad = page.get_by_role("group").filter(has=page.locator("[data-act^='write:']"))
        button(keypad, number).first.click()
    page.get_by_text(f"What does {FAMILY[0]} bid?").first.wait_for()
    page.locator(".ck-evening-totals").evaluate(TO_THE_TOP)
    save("game_night", box, shot(page))


def projector(site: Site, page: Page) -> None:
    page.set_viewport_size(ROOM)
    site.go(page, "classroom/projector.html?deal=7")
    press(page, *["Next"] * 8, "5 more for Ada")
    page.locator(".ck-projector").evaluate(TO_THE_TOP)
    save("projector", shot(page))


def marks(site: Site, page: Page) -> None:
    link = "game=rage&deal=4711&check_up=yes"
    homework = HandIn(rage, link=link)
    codes = [do_homework(homework, f"Pupil {n}", belief=each) for n, each in enumerate(CLASS, 1)]
    page.set_viewport_size(LAPTOP)
    site.go(page, f"classroom/marks.html?{link}")
    page.get_by_label("The pupils' codes").fill("\n".join(codes))
    button(page.locator("#page"), "Mark them").click()
    page.get_by_role("heading", name=f"{len(CLASS)} pupils").wait_for()
    page.get_by_role("heading", name="Misunderstandings").evaluate(TO_THE_TOP)
    save("marks", shot(page))


def jupyter(_site: Site, page: Page) -> None:
    """The explorer notebook's table in its second round, beside the charts that follow it."""
    browser = page.context.browser
    assert browser
    with jupyter_lab() as server, Lab(browser, server) as lab:
        notebook = lab.open("python/explorer.ipynb", reduced_motion="reduce")
        notebook.set_viewport_size(NOTEBOOK)
        output = notebook.locator(".jp-Cell-outputArea:has(.ck-felt)").last
        table = output.locator(".ck-panel:has(.ck-felt)").last
        play_until(table, "button:text-is('Deal the next round')")
        answered(table, button(table, "Deal the next round").click)
        play_until(table, MID_TRICK)
        notebook.wait_for_function(KERNEL_IS_IDLE)
        output.locator("img[src^='data:image/png']").wait_for()
        output.evaluate("node => node.scrollIntoView({block: 'end'})")
        save("jupyter", shot(notebook))


def main() -> None:
    pictures = {each.__name__: each for each in (learning, game_night, projector, marks, jupyter)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path)
    parser.add_argument("--only", nargs="+", choices=pictures, default=list(pictures))
    args = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as home,
        chromium() as browser,
        serving(args.site) as url,
        Site(browser, url) as site,
    ):
        os.environ["CARDKIT_HOME"] = home
        page = site.open("rage/rulebook.html", reduced_motion="reduce")
        for name in args.only:
            pictures[name](site, page)


if __name__ == "__main__":
    main()
