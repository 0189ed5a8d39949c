"""A built site, served from a sub-path on localhost as a plain web host would serve it."""

import re
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Self

from playwright.sync_api import Browser, Page, Request

from cardkit.site.in_browser import unpack
from tests.browser.chromium import PATIENCE_MS, new_page

SUB_PATH = "/school/cards/"
PREFIX = f"cardkit:{SUB_PATH}:"


class Files(SimpleHTTPRequestHandler):
    def translate_path(self, path: str) -> str:
        if not path.startswith(SUB_PATH):
            return ""
        return super().translate_path(path.removeprefix(SUB_PATH))

    def handle(self) -> None:
        with suppress(ConnectionError):  # A page may be left in the middle of a download.
            super().handle()

    def log_message(self, *_: object) -> None:
        pass


class NeverCached(Files):
    """Leaves the browser's own cache empty, so that it cannot stand in for the offline copy."""

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()


@contextmanager
def serving(folder: Path, handler: type[Files] = Files, port: int = 0) -> Iterator[str]:
    """Yields the site's address."""
    with ThreadingHTTPServer(("127.0.0.1", port), partial(handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        finally:
            server.shutdown()


def wait_until_live(page: Page) -> None:
    """Wait until every cell of a page of the site or the app has run, and fail on a traceback."""
    page.wait_for_selector("#page:not([data-state=loading])")
    assert page.get_attribute("#page", "data-state") != "failed", page.inner_text("#status")
    errors = page.locator("[data-mime-type='application/vnd.jupyter.stderr']").all_inner_texts()
    assert not errors, "\n".join(errors)


def stored(page: Page) -> dict[str, str]:
    """The text of each file that the site has stored in the browser."""
    return {
        key.removeprefix(PREFIX): unpack(text)[0].decode()
        for key, text in page.evaluate("Object.entries(localStorage)")
        if key.startswith(PREFIX)
    }


def wait_until_stored(page: Page, pattern: str) -> None:
    """Wait until a stored file's text has a match for a regular expression."""
    latest = time.monotonic() + PATIENCE_MS / 1000
    while not any(re.search(pattern, text) for text in stored(page).values()):
        assert time.monotonic() < latest, stored(page)
        page.wait_for_timeout(50)


class Site:
    """One test's visits. On closing, it fails if a page asked for anything outside the site."""

    def __init__(self, browser: Browser, url: str) -> None:
        self.url = url
        self.requested: list[str] = []
        self._browser = browser
        self._pages: list[Page] = []

    def open(
        self,
        address: str,
        *,
        live: bool = True,
        before: str = "",
        offline_copy: bool = False,
        **page_options,
    ) -> Page:
        """Open a page, such as "rage/play.html", as a new pupil. Options are ``new_page``'s.

        ``before`` is a script to run first. Without ``offline_copy`` the browser has no service
        workers, as on plain http, which spares each test a copy of the whole site.
        """
        page = new_page(self._browser, **page_options)
        if not offline_copy:
            page.context.add_init_script("delete Navigator.prototype.serviceWorker")
        if before:
            page.add_init_script(before)
        self._pages.append(page)
        page.context.on("request", self._note)
        page.goto(self.url + address)
        if live:
            wait_until_live(page)
        return page

    def go(self, page: Page, address: str) -> None:
        """Follow a link to another page. The kernel stays warm, so this is much the quicker."""
        page.evaluate(
            "href => { document.querySelector('a.brand').href = href }", self.url + address
        )
        old = page.query_selector("#page")
        page.click("a.brand")
        old.wait_for_element_state("hidden")
        wait_until_live(page)

    def _note(self, request: Request) -> None:
        if not request.url.startswith(("data:", "blob:")):
            self.requested.append(request.url)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for page in self._pages:
            page.context.close()
        assert [url for url in self.requested if not url.startswith(self.url)] == []
