"""A headless Chromium, and the pages and checks that the browser tests ask of it."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Browser, Page, Playwright, expect, sync_playwright

PATIENCE_MS = 120_000
OUTPUTS = ".jp-OutputArea-output"
# The headless shell is the same engine with no window around it, and is the quickest.
_NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)


class NoChromium(Exception):
    """There is no browser to test with."""


def launch_options(playwright: Playwright) -> dict:
    """For the browser that ``CARDKIT_CHROMIUM`` names, or one on the PATH, or Playwright's own."""
    on_path = next(filter(None, map(shutil.which, _NAMES)), None)
    program = os.environ.get("CARDKIT_CHROMIUM") or on_path or playwright.chromium.executable_path
    if not Path(program).is_file():
        raise NoChromium(
            "The browser tests need Chromium. Install your system's `chromium` package, run "
            "`python -m playwright install chromium` in the project's .venv, "
            "or set CARDKIT_CHROMIUM to the program's path."
        )
    return {"executable_path": program, "args": ["--disable-gpu", "--disable-quic"]}


@contextmanager
def chromium() -> Iterator[Browser]:
    expect.set_options(timeout=PATIENCE_MS / 2)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(**launch_options(playwright)) as browser,
    ):
        yield browser


def new_page(
    browser: Browser, *, width: int = 1280, height: int = 900, dark: bool = False, **options
) -> Page:
    """A page with storage of its own. ``options`` go to Playwright's ``new_context``."""
    context = browser.new_context(
        viewport={"width": width, "height": height},
        color_scheme="dark" if dark else "light",
        **options,
    )
    context.set_default_timeout(PATIENCE_MS)
    return context.new_page()


def serious_faults(page: Page, within: str = OUTPUTS) -> list[str]:
    """What axe-core finds serious or critical in the cells' outputs, one line for each element."""
    found = Axe().run(page, context={"include": [within]}).response["violations"]
    return [
        f"{fault['id']}: {node['html'][:200]} {node['failureSummary']}"
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    ]
