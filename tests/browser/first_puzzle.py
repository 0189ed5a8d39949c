"""Solve the first puzzle of a built site: `python -m tests.browser.first_puzzle DIR`.

The workflow that publishes a site runs this first. It does not know the answer, as a teacher may
have changed the puzzle.
"""

import sys
from pathlib import Path

from playwright.sync_api import Page

from tests.browser.chromium import chromium
from tests.browser.site import Site, serving, wait_until_stored

MOST_TRIES = 30


def solve_first_puzzle(page: Page) -> None:
    """Try each answer in turn, until the puzzle says that it is solved."""
    puzzle = page.locator(".ck-surface:visible", has=page.locator(".ck-ask")).first
    answers = puzzle.locator(".ck-felt button[data-act]:enabled")
    again = puzzle.locator("[data-act=again]")
    for attempt in range(MOST_TRIES):
        answers.first.wait_for()
        for button in (answers.nth(attempt % answers.count()), again):
            if button.count():
                serial = puzzle.get_attribute("data-serial")
                button.click()
                answered = f":scope:not([data-serial='{serial}']):not(:has([aria-busy]))"
                puzzle.locator(answered).wait_for()
            if puzzle.locator(".ck-done").count():
                return
    raise AssertionError("No answer solved the first puzzle.")


def check(site: Site) -> None:
    """Python itself has to answer, and not a recording, and the browser has to keep the result."""
    page = site.open("index.html")
    assert not page.locator(".recorded").count()
    solve_first_puzzle(page)
    wait_until_stored(page, "progress")


if __name__ == "__main__":
    with chromium() as browser, serving(Path(sys.argv[1])) as url, Site(browser, url) as site:
        check(site)
    print("The site's first puzzle was solved.")
