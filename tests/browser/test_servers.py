"""`cardkit` and `cardkit app`, started as a user starts them."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urljoin

import pytest
import requests
from playwright.sync_api import expect

from tests.browser.chromium import new_page, serious_faults
from tests.browser.site import wait_until_live
from tests.notebook_files import write_notebook


@pytest.fixture
def page(browser):
    page = new_page(browser)
    yield page
    page.context.close()


@contextmanager
def cardkit(scratch, *words):
    """Yields the address that the command prints, with no warning before it."""
    # Even a user whose own Jupyter has no token gets one here.
    (scratch / "jupyter_config.json").write_text('{"IdentityProvider": {"token": ""}}')
    private = {f"JUPYTER_{kind}_DIR": str(scratch) for kind in ("CONFIG", "DATA", "RUNTIME")}
    command = [sys.executable, "-m", "cardkit", *words, "--no-browser"]
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "text": True}
    complaints = scratch / "stderr.txt"
    with (
        complaints.open("wb") as stderr,
        subprocess.Popen(command, env=os.environ | private, stderr=stderr, **options) as process,
    ):
        try:
            addresses = (re.search(r"http://127\.0\.0\.1:\S+", line) for line in process.stdout)
            address = next(filter(None, addresses), None)
            assert complaints.read_text(errors="replace") == ""
            yield address[0]
        finally:
            process.terminate()


def lets_in(url):
    return requests.get(url, allow_redirects=False, timeout=120).status_code == 200


def play_the_first_card(page):
    page.get_by_role("button", name="red 14", exact=True).click()
    expect(page.locator(".ck-done")).to_be_visible()


def test_a_newcomer_gets_from_the_command_to_a_card(page, tmp_path, cardkit_home):
    edited = write_notebook(cardkit_home / "notebooks/rage/01_tricks.ipynb", "# Mine", "6 * 7")
    # JupyterLab 4.4 keeps only the cells that are in sight in the page.
    page.set_viewport_size({"width": 1280, "height": 3000})
    with cardkit(tmp_path) as url:
        assert not lets_in(urljoin(url, "/api/contents"))
        page.goto(url)
        play_the_first_card(page)

        # An edited notebook waits to be asked. One that is opened after it does not.
        page.locator(f".jp-MarkdownOutput a[href*='{edited.name}']").first.click()
        expect(page.get_by_role("heading", name="Mine")).to_be_visible()
        page.get_by_role("tab", name="start_here").click()
        page.locator(".jp-MarkdownOutput a[href*='01_cards']").first.click()
        expect(page.get_by_role("button", name="Hint").first).to_be_visible()
        page.get_by_role("tab", name=edited.name).click()
        expect(page.locator(".jp-Notebook:visible .jp-InputPrompt").last).to_have_text("[ ]:")


def test_on_a_phone_the_notebook_gets_the_whole_width(page, tmp_path, cardkit_home):
    page.set_viewport_size({"width": 360, "height": 740})
    with cardkit(tmp_path) as url:
        page.goto(url)
        page.wait_for_function("document.querySelector('.ck-felt')?.offsetWidth > 280")
        with page.expect_response(lambda reply: "/api/workspaces/" in reply.url):
            play_the_first_card(page)
            page.set_viewport_size({"width": 1280, "height": 900})
        expect(page.locator(".jp-SideBar.jp-mod-left")).to_be_visible()
    assert list(cardkit_home.glob("workspaces/*"))


def test_a_saved_notebook_shows_its_pictures_unrun_and_untrusted(lab):
    page = lab.open("start_here.ipynb", run=False)
    still = page.locator(".jp-OutputArea-output img").first
    expect(still).to_be_visible()
    expect(still).to_have_js_property("complete", True)
    assert still.evaluate("image => image.naturalWidth > 200 && image.alt.length > 20")
    expect(page.get_by_text("model not found")).to_have_count(0)


def test_the_app_runs_the_course_with_its_code_hidden(page, tmp_path, cardkit_home):
    # As a progress bar does when its work is done.
    write_notebook(cardkit_home / "notebooks/us/z.ipynb", "# Mine", "display({}, raw=True); 6 * 7")
    asked, missing = [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("response", lambda reply: reply.status >= 400 and missing.append(reply.url))
    with cardkit(tmp_path, "app") as url:
        for path in ("/voila/render/", "/voila/render/start_here.ipynb", "/voila/tree"):
            assert not lets_in(urljoin(url, path))
        page.goto(url)
        expect(page).to_have_title("Contents · cardkit")
        page.locator(".start a").first.click()
        play_the_first_card(page)
        assert "Puzzle(" not in page.inner_text("body")
        assert serious_faults(page, "#page") == []

        page.click("a[rel=next]")
        expect(page).to_have_url(re.compile("/rage/tonight.ipynb$"))
        wait_until_live(page)
        page.click("a[rel=prev]")
        expect(page).to_have_url(re.compile("/start_here.ipynb$"))
        wait_until_live(page)
        play_the_first_card(page)

        page.goto(urljoin(url, "/voila/render/us/z.ipynb"))
        wait_until_live(page)
        expect(page.locator(".live")).to_have_text("42")
    assert missing == []
    assert [each for each in asked if not each.startswith((urljoin(url, "/"), "blob:"))] == []
