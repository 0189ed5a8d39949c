"""What a save costs on the site, however much is stored: `python -m benchmarks.saving`."""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from cardkit.cli import main as cardkit
from tests.browser.chromium import chromium
from tests.browser.site import PREFIX, Site, serving, wait_until_live
from tests.notebook_files import write_notebook
from tests.site.a_year import a_year

SAVES = 40
PAGE = """
import dataclasses, ipywidgets, secrets
from cardkit.files.kept import Kept
Work = dataclasses.make_dataclass("Work", [("text", str)], frozen=True)
kept = Kept(Work, "matches", title=lambda _: "A game")
button = ipywidgets.Button(description="Save")
button.on_click(lambda _: kept.save(Work(secrets.token_hex(3000)), "new"))
button
"""
FILL = "([start, files]) => { for (const name in files) localStorage[start + name] = files[name] }"
CLICK_TO_STORED = """() => new Promise((resolve) => {
  const [{ setItem }, began] = [Storage.prototype, performance.now()];
  Storage.prototype.setItem = function (...given) {
    (Storage.prototype.setItem = setItem).apply(this, given);
    setTimeout(() => resolve(performance.now() - began));
  };
  document.querySelector(".jupyter-button").click();
})"""


def measure(folder: Path) -> None:
    print("| stored | in Safari | Python live | first save | later saves |\n" + "|---" * 5 + "|")
    with chromium() as browser, serving(folder) as url, Site(browser, url) as site:
        pages, rows = [], []
        for name, share in {"nothing": 0, "a tenth": 0.1, "a year": 1}.items():
            with tempfile.TemporaryDirectory() as os.environ["CARDKIT_HOME"]:
                files = a_year(share)
            size = 2 * sum(len(PREFIX + name + text) for name, text in files.items())
            pages.append(page := site.open("extensions/cardkit/icon.svg", live=False))
            page.evaluate(FILL, [PREFIX, files])
            began = time.perf_counter()
            page.goto(f"{url}our_class/saving.html")
            wait_until_live(page)
            page.wait_for_selector(".jupyter-button")
            live, first = time.perf_counter() - began, page.evaluate(CLICK_TO_STORED)
            rows.append(f"| {name} | {size / 1e6:.1f} MB | {live:.1f} s | {first:.0f} ms |")
        turns = [[page.evaluate(CLICK_TO_STORED) for page in pages] for _ in range(SAVES)]
    medians = [statistics.median(times) for times in zip(*turns, strict=True)]
    for row, median in zip(rows, medians, strict=True):
        print(f"{row} {median:.0f} ms |")
    print(f"\nA save with a year stored takes {medians[2] / medians[1]:.2f} of one with a tenth.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        write_notebook(Path(scratch, "saving.ipynb"), "# Saving", PAGE)
        if cardkit(["site", f"{scratch}/site", "--add", f"{scratch}/saving.ipynb"]):
            sys.exit(1)
        measure(Path(scratch, "site"))
