"""`cardkit` and `cardkit app`, started as a user starts them."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urljoin

import nbformat
import pytest
import requests
from nbformat.sign import NotebookNotary
from nbformat.v4 import new_output
from playwright.sync_api import expect

from cardkit.draw.stills import text_still
from scripts.refresh_notebooks import WIDGET_VIEW
from tests.browser.chromium import new_page, serious_faults
from tests.browser.one_puzzle import PUZZLE, STALL
from tests.browser.site import wait_until_live
from tests.notebook_files import code, write_notebook


@pytest.fixture
def page(browser):
    page = new_page(browser)
    yield page
    page.context.close()


@contextmanager
def cardkit(scratch, *words):
    """Yields the address that the command prints, with no warning before it."""
    # Even a user whose own Jupyter has no token gets one here.
    (scratch / "jupyter_config.json").write_bytes(b'{"IdentityProvider": {"token": ""}}')
    private = {f"JUPYTER_{kind}_DIR": str(scratch) for kind in ("CONFIG", "DATA", "RUNTIME")}
    # And as on some Windows machines, the system calls a script plain text.
    start = "import mimetypes as m, cardkit.cli as c; m.add_type('text/plain', '.js'); c.main()"
    command = [sys.executable, "-c", start, *words, "--no-browser"]
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    complaints = scratch / "stderr.txt"
    with (
        complaints.open("wb") as stderr,
        subprocess.Popen(command, env=os.environ | private, stderr=stderr, **options) as process,
    ):
        try:
            addresses = (re.search(r"http://127\.0\.0\.1:\S+", line) for line in process.stdout)
            address = next(filter(None, addresses), None)
            assert complaints.read_bytes() == b""
            yield address[0]
        finally:
            process.terminate()


def lets_in(url):
    return requests.get(url, allow_redirects=False, timeout=120).status_code == 200


def play_the_first_card(page):
    page.get_by_role("button", name="red 14", exact=True).click()
    expect(page.locator(".ck-done").first).to_be_visible()


def test_a_newcomer_gets_from_the_command_to_a_card(page, tmp_path, cardkit_home):
    edited = write_notebook(cardkit_home / "notebooks/rage/01_tricks.ipynb", "# Mine", "6 * 7")
    # JupyterLab 4.4 keeps only the cells that are in sight in the page.
    page.set_viewport_size({"width": 1280, "height": 3000})
    with cardkit(tmp_path) as url:
        assert not lets_in(urljoin(url, "/api/contents"))
        page.goto(url)
        play_the_first_card(page)

        # An edited notebook waits to be asked. One that is opened after it does not.
        page.locator(f".ck-surface a[href*='{edited.name}']").first.click()
        expect(page.get_by_role("heading", name="Mine")).to_be_visible()
        page.get_by_role("tab", name="start_here").click()
        page.locator(".jp-MarkdownOutput a[href*='01_cards']").first.click()
        expect(page.locator(".jp-Notebook:visible .ck-ask").first).to_be_visible()
        expect(page.get_by_role("tab", name="01_cards")).to_have_attribute("aria-selected", "true")
        page.get_by_role("tab", name=edited.name).click()
        expect(page.locator(".jp-Notebook:visible .jp-InputPrompt").last).to_have_text("[ ]:")


def test_a_lesson_opens_on_its_cards_and_next_replaces_it_unless_edited(page, tmp_path):
    def open_now():
        return page.evaluate("""() => [
            [...jupyterapp.shell.widgets("main")].map((tab) => tab.title.label),
            [...jupyterapp.serviceManager.sessions.running()].map((session) => session.name).sort(),
        ]""")

    def go_on():
        page.locator(".jp-Notebook:visible").get_by_role("link", name="Next:").last.click()

    page.set_viewport_size({"width": 1366, "height": 768})
    felt = page.locator(".jp-Notebook:visible .ck-felt").first
    with cardkit(tmp_path) as url:
        page.goto(url.replace("start_here", "rage/03_trump"))
        expect(felt).to_be_in_viewport(ratio=1)
        go_on()
        expect(page.get_by_role("tab", name="03_trump")).to_have_count(0)
        expect(felt).to_be_in_viewport(ratio=1)
        assert open_now() == [["04_bidding.ipynb"]] * 2

        page.evaluate("jupyterapp.shell.currentWidget.model.cells.get(0).sharedModel.source += '!'")
        expect(
            page.locator(".jp-Notebook:visible").get_by_text("import rage").first
        ).to_be_visible()
        go_on()
        expect(page.get_by_role("tab", name="05_scoring")).to_have_attribute(
            "aria-selected", "true"
        )
        expect(felt).to_be_in_viewport(ratio=1)
        assert open_now() == [["04_bidding.ipynb", "05_scoring.ipynb"]] * 2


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


def test_in_a_plain_jupyterlab_a_widget_that_has_gone_shows_its_still(lab):
    gone = {"model_id": "gone", "version_major": 2, "version_minor": 0}
    data = {WIDGET_VIEW: gone, "text/html": str(text_still("A puzzle")), "text/plain": "Puzzle"}
    cell = code("puzzle", outputs=[new_output("display_data", data)])
    path = write_notebook(lab.folder / "saved.ipynb", cell)
    # Trusted, as a notebook is that its user ran and saved.
    data_folder = str(lab.folder.parents[1] / "data")
    notary = NotebookNotary(data_dir=data_folder)
    notary.sign(nbformat.read(path, as_version=4))
    notary.store.close()
    page = lab.open(path.name, run=False)
    assert page.evaluate("labDriver.panel.model.cells.get(0).trusted")
    page.set_default_timeout(30_000)
    page.wait_for_function(
        "type => !labDriver.panel.model.cells.get(0).outputs.get(0).data[type]", arg=WIDGET_VIEW
    )
    expect(page.get_by_alt_text("A puzzle.")).to_be_visible()
    expect(page.get_by_text("Error displaying widget")).to_have_count(0)


def test_the_app_runs_the_course_with_its_code_hidden(page, tmp_path, cardkit_home):
    # As a progress bar does when its work is done.
    cells = ("# Mine", "display({}, raw=True); 6 * 7", PUZZLE)
    write_notebook(cardkit_home / "notebooks/us/z.ipynb", *cells)
    asked, missing = [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("response", lambda reply: reply.status >= 400 and missing.append(reply.url))
    with cardkit(tmp_path, "app") as url:
        for path in ("/voila/render/", "/voila/render/start_here.ipynb", "/voila/tree"):
            assert not lets_in(urljoin(url, path))
        page.add_init_script(f"delete AbortSignal.any; ({STALL})()")
        page.goto(url)
        play_the_first_card(page)
        assert page.evaluate("window.stalled")
        assert "Puzzle(" not in page.inner_text("body")
        assert serious_faults(page, "#page") == []

        page.get_by_role("link", name="Contents").click()
        page.get_by_role("link", name="Mine").click()
        wait_until_live(page)
        expect(page.locator(".live").first).to_have_text("42")
        expect(page.locator(".ck-surface")).to_be_visible()
    expect(page.locator(".ck-lost")).to_contain_text("If it was stopped, start it again.")
    assert missing == []
    assert [each for each in asked if not each.startswith((urljoin(url, "/"), "blob:"))] == []
