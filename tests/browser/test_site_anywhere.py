"""The built site on other hosts, in other browsers, behind a filter, and with the network down."""

import json
import re
import shutil
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

from cardkit.site.offline import add_offline_files
from tests.browser.nginx import nginx
from tests.browser.one_puzzle import STALL, solve
from tests.browser.site import NeverCached, Site, serving, wait_until_live

PUZZLE = "our_class/try_one.html"


def test_behind_stock_nginx_in_a_browser_of_2023_that_stalls(browser, built_site, needs):
    with nginx(needs("nginx"), built_site) as url, Site(browser, url) as site:
        script = f"delete AbortSignal.any; ({STALL})()"
        page = site.open(PUZZLE, before=script)
        solve(page)
        assert page.evaluate("window.stalled")


def test_an_icon_with_storage_of_its_own_says_how_to_bring_progress_along(site):
    page = site.open("contents.html", before="navigator.standalone = true")
    expect(page.get_by_text("This icon keeps its own progress")).to_be_visible()
    page.click("h1")
    expect(page.get_by_text("This icon keeps its own progress")).to_be_hidden()


def test_an_older_browser_is_told_so_and_can_still_read(site):
    page = site.open(PUZZLE, live=False, before="delete Array.prototype.toSorted")
    expect(page.get_by_text("This browser is too old")).to_be_visible()
    expect(page.locator("#status progress")).to_be_hidden()
    assert not any("pyodide" in url for url in site.requested)


class Filtered(NeverCached):
    """A host that does something else with one file."""

    file = does = ""

    def guess_type(self, path):
        return "text/plain" if path.endswith(".wasm") else super().guess_type(path)

    def do_GET(self):
        if not (self.does and re.search(self.file, self.path)):
            super().do_GET()
        elif self.does != "hang up":
            self.send_error(int(self.does), explain="Blocked by the school.")


BLOCKED = [
    (r"\.wasm", "403", r"refused pyodide.asm.wasm \(error 403\)"),
    (r"\.wasm", "200", "Something else arrived in place of pyodide.asm.wasm"),
    (r"\.wasm", "hang up", "The connection failed while fetching pyodide.asm.wasm"),
    ("/site.js", "hang up", "The connection failed while fetching site.js"),
    ("/saved.js", "200", "Something else arrived in place of saved.js"),
    ("/old_browsers.js", "404", "refused old_browsers.js"),
    ("/jupyter-lite.json", "403", "refused jupyter-lite.json"),
    ("/bundle.js", "200", "Something else arrived in place of bundle.js"),
    ("anywidget/static/remoteEntry", "403", "refused remoteEntry"),
    (r"jupyterlab-manager/static/\d", "hang up", r"The connection failed while fetching \d"),
]


def test_a_blocked_download_is_named_and_a_mistyped_one_does_no_harm(
    browser, built_site, monkeypatch
):
    with serving(built_site, Filtered) as url, Site(browser, url) as site:
        page = site.open("extensions/cardkit/icon.svg", live=False)
        for file, does, cause in BLOCKED:
            monkeypatch.setattr(Filtered, "file", file)
            monkeypatch.setattr(Filtered, "does", does)
            page.goto(url + PUZZLE)
            expect(page.locator("[data-cause]:visible")).to_contain_text(re.compile(cause))
            expect(page.locator("h1")).to_be_visible()
        monkeypatch.setattr(Filtered, "file", "/segno.zip")
        with page.expect_navigation():
            page.get_by_role("button", name="Try again").click()
        wait_until_live(page)
        solve(page)
        page.click("a.all")
        page.get_by_role("link", name="Our own page").click()
        expect(page.locator("[data-cause]:visible")).to_contain_text("fetching segno.zip")


def kept_for_offline(page, folder: Path):
    build = json.loads((folder / "offline.json").read_bytes())["build"]
    page.wait_for_selector(f"html[data-offline='{build}']")


def test_after_one_visit_the_site_needs_no_network_and_a_rebuild_replaces_it(
    browser, built_site, tmp_path
):
    folder = shutil.copytree(built_site, tmp_path / "site")
    (photo := folder / "photo-20260115.png").write_bytes(b"old")
    add_offline_files(folder)
    host = ExitStack()
    url = host.enter_context(serving(folder, NeverCached))
    with host, Site(browser, url) as site:
        page = site.open("our_class/plain.html", offline_copy=True)
        kept_for_offline(page, folder)
        manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
        assert (manifest["errors"], manifest["url"]) == ([], f"{url}manifest.json")

        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        host.close()
        page.goto(f"{url}{PUZZLE}?from=a-link")
        wait_until_live(page)
        solve(page)
        # This page needs the packages that are fetched on demand, and stock widgets.
        site.go(page, "our_class/ours.html")
        expect(page.locator(".widget-label")).to_have_count(3)
        site.go(page, "rage/play.html")
        expect(page.locator(".live .ck-surface").first).to_be_visible()

        # A new copy is never filled from the old one, which would pass old pages off as new.
        for_a_copy = "url => fetch(url, {headers: {'X-Cardkit-Copy': '1'}}).catch(() => null)"
        assert page.evaluate(for_a_copy, url + PUZZLE) is None

        plain = folder / "our_class/plain.html"
        plain.write_bytes(plain.read_bytes().replace(b"No code", b"New words"))
        (folder / PUZZLE).unlink()
        photo.write_bytes(b"new")
        add_offline_files(folder)
        host.enter_context(serving(folder, NeverCached, urlsplit(url).port))
        assert page.evaluate("async url => (await fetch(url)).text()", url + photo.name) == "new"
        page.goto(f"{url}our_class/plain.html")
        expect(page.get_by_role("heading", name="New words")).to_be_visible()
        kept_for_offline(page, folder)
        host.close()
        page.reload()
        expect(page.get_by_role("heading", name="New words")).to_be_visible()
        assert page.evaluate("async url => !(await caches.match(url))", url + PUZZLE)
        assert len(page.evaluate("caches.keys()")) == 1
