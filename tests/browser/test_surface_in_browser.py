"""A surface when things go wrong round it, and where it meets the device."""

from playwright.sync_api import expect

from tests.browser.one_puzzle import PUZZLE, STALL, solve

BUTTONS = """
from markupsafe import Markup
from cardkit.draw.controls import Button, FileButton
from cardkit.draw.pages import Text, row
from cardkit.ui.panel import Panel
heard = []
def hear(*what):
    heard.append(what)
class Buttons(Panel):
    def _summary(self):
        return "Buttons"
    def _page(self):
        return row(
            FileButton("Open", hear, ".txt", 3, several=True),
            Button("Copy", lambda: hear("copy"), copy="AB-12"),
            Markup('<textarea></textarea><a href="rage/play.ipynb">Play</a>'),
            Text(str(heard)),
        )
Buttons()
"""


def test_a_widget_outlives_a_stall_and_says_when_its_kernel_has_gone(lab):
    page = lab.cells(PUZZLE, run=False)
    page.evaluate(STALL)
    lab.run_all(page)
    solve(page)
    assert page.evaluate("window.stalled")

    page.evaluate("labDriver.restart()")
    expect(page.locator(".ck-lost")).to_contain_text("These cards have stopped")
    expect(page.locator(".ck-lost + [inert] .ck-done")).to_have_count(1)
    page.get_by_role("button", name="Start them again").click()
    expect(page.locator(".ck-lost")).to_have_count(0)
    solve(page)


def test_a_button_looks_busy_until_python_has_answered(lab, tmp_path):
    go_on = tmp_path / "go_on"
    held = f"    while not Path({str(go_on)!r}).exists(): sleep(0.05)\n    heard.append"
    imports = "from pathlib import Path\nfrom time import sleep"
    page = lab.cells(imports + BUTTONS.replace("    heard.append", held))
    button = page.locator(".ck-surface").get_by_role("button", name="Copy")
    button.click()
    page.wait_for_function(
        "it => getComputedStyle(it).cursor === 'progress'", arg=button.element_handle()
    )
    go_on.touch()
    expect(page.locator(".ck-surface")).to_contain_text("('copy',)")
    assert button.evaluate("it => it.getAnimations().length") == 0


def test_files_the_clipboard_and_links(lab):
    page = lab.cells(BUTTONS)
    surface = page.locator(".ck-surface")
    with page.expect_file_chooser() as asked:
        surface.get_by_role("button", name="Open").click()
    assert asked.value.element.evaluate("input => input.isConnected"), "iOS needs this"
    files = [{"name": name, "mimeType": "text/plain", "buffer": b"12345"} for name in "ab"]
    asked.value.set_files(files)
    expect(surface).to_contain_text("[('a', b'123'), ('b', b'123')]")

    surface.get_by_role("button", name="Copy").click()
    expect(surface).to_contain_text("('copy',)")
    surface.locator("textarea").press("ControlOrMeta+v")
    expect(surface.locator("textarea")).to_have_value("AB-12")

    # The file browser takes the notebook out of the page's address.
    page.evaluate("history.replaceState(null, '', '/lab')")
    surface.get_by_role("link", name="Play").click()
    expect(page.get_by_role("tab", name="play.ipynb")).to_be_visible()
    href = surface.locator("a").first.get_attribute("href")
    assert href == f"/lab/tree/{lab.folder.name}/rage/play.ipynb"
