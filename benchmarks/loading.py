"""How the site loads, beside a bare JupyterLite with one widget: `python -m benchmarks.loading`.

Both are served from this machine as GitHub Pages would serve them, compressed and cacheable for
ten minutes. The server counts the bytes and does the throttling, so workers' requests are included.
"""

import argparse
import gzip
import hashlib
import json
import shutil
import statistics
import sys
import tempfile
import threading
import time
from collections import defaultdict
from contextlib import suppress
from functools import cache
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from cardkit.cli import main as cardkit
from cardkit.files.disk import home
from cardkit.site.tools import call, download
from tests.browser.chromium import launch_options
from tests.browser.site import Files, serving
from tests.notebook_files import write_notebook

SLOW_BYTES_A_SECOND = 10_000_000 / 8
SLOW_LATENCY = 0.04
PIECE = 32_000
PATIENCE_MS = 600_000
LESSON = "rage/01_tricks.html"
STEP = "#Take-a-trick-yourself"
CARD = ".ck-surface button[data-act]"
LIVE = f".live .jp-OutputArea {CARD}"


@cache
def body(path: Path) -> tuple[bytes, bool]:
    data = path.read_bytes()
    squeezed = path.suffix not in (".zip", ".whl", ".png", ".woff2")
    return gzip.compress(data, 6) if squeezed else data, squeezed


class Host(Files):
    """All connections share one line, as they would at a pupil's desk."""

    protocol_version = "HTTP/1.1"
    line = threading.Lock()
    sent = 0
    slow = False

    def do_GET(self) -> None:
        path = Path(self.translate_path(self.path))
        path = path / "index.html" if path.is_dir() else path
        time.sleep(SLOW_LATENCY * Host.slow)
        if not path.is_file():
            self.send_error(404)
            return
        data, squeezed = body(path)
        tag = f'"{len(data)}"'
        if self.headers["If-None-Match"] == tag:
            self.send_response(304)
            self.end_headers()
            return
        self.send_response(200)
        self.send_header("ETag", tag)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Length", str(len(data)))
        self.send_header("Cache-Control", "max-age=600")
        if squeezed:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        with suppress(ConnectionError):
            for start in range(0, len(data), PIECE):
                piece = data[start : start + PIECE]
                with Host.line:
                    Host.sent += len(piece)
                    time.sleep(len(piece) / SLOW_BYTES_A_SECOND * Host.slow)
                self.wfile.write(piece)


def build_bare(scratch: Path) -> Path:
    """Stock JupyterLite, with the same Pyodide and only the wheels that one ipywidget needs."""
    pyodide = scratch / "pyodide"
    cached = download(home() / "site-downloads", ["ipython", "jedi", "micropip"])
    shutil.copytree(cached, pyodide)
    pip = (sys.executable, "-m", "pip", "download", "--no-deps", "--dest", pyodide)
    call("download ipywidgets", *pip, "ipywidgets", "comm")
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    for wheel in pyodide.glob("*.whl"):
        name, version = wheel.name.lower().split("-")[:2]
        new = {"name": name, "version": version, "imports": [name], "depends": []}
        entry = lock["packages"].setdefault(name.replace("_", "-"), lock["packages"]["six"] | new)
        entry.update(file_name=wheel.name, sha256=hashlib.sha256(wheel.read_bytes()).hexdigest())
    (pyodide / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")

    kernel = {"pyodideUrl": "./static/pyodide/pyodide.mjs", "disablePyPIFallback": True}
    settings = {
        "exposeAppInBrowser": True,
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
    }
    config = json.dumps({"jupyter-config-data": settings})
    (scratch / "jupyter-lite.json").write_text(config, encoding="utf-8")
    write_notebook(scratch / "files/one.ipynb", "import ipywidgets\nipywidgets.Button()")
    call(
        "build a bare JupyterLite",
        *(sys.executable, "-m", "jupyterlite_core", "build", "--no-sourcemaps"),
        *("--contents=files", "--output-dir=bare"),
        cwd=scratch,
    )
    shutil.copytree(pyodide, scratch / "bare/static/pyodide")
    return scratch / "bare"


def visit_bare(page: Page, url: str) -> None:
    page.goto(f"{url}notebooks/index.html?path=one.ipynb", wait_until="commit")
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
    )
    page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    page.wait_for_selector(".jupyter-button")


def visit_ours(page: Page, url: str) -> float:
    """Play a card as soon as one can be, and then wait for Python. Returns when it was answered."""
    page.goto(url + LESSON + STEP, wait_until="commit")
    page.locator(f"{CARD}[aria-label='green 13']:visible").dispatch_event("click")
    page.wait_for_selector(".ck-done", state="attached")
    answered = time.perf_counter()
    page.wait_for_selector(LIVE, state="attached")
    return answered


def next_lesson(page: Page) -> float:
    """How long the next lesson takes to come alive."""
    page.wait_for_selector("#page[data-state=ready]")
    old, began = page.query_selector("#page"), time.perf_counter()
    page.dispatch_event("a[rel=next]", "click")
    old.wait_for_element_state("hidden")
    page.wait_for_selector(LIVE, state="attached")
    return time.perf_counter() - began


def measure(sites: dict[str, Path], runs: int) -> dict[tuple[str, str, str], float]:
    found = defaultdict(list)
    for folder in sites.values():
        for path in filter(Path.is_file, folder.rglob("*")):
            body(path)
    with sync_playwright() as playwright:
        for visits in [("cold", "warm"), ("throttled",)] * runs:
            for name, folder in sites.items():
                # A profile on disk: a private window's cache is too small for Pyodide.
                with (
                    serving(folder, Host) as url,
                    playwright.chromium.launch_persistent_context(
                        "", **launch_options(playwright)
                    ) as profile,
                ):
                    profile.set_default_timeout(PATIENCE_MS)
                    for visit in visits:
                        page = profile.new_page()
                        Host.sent, Host.slow, began = 0, visit == "throttled", time.perf_counter()
                        answered = (visit_bare if name == "bare" else visit_ours)(page, url)
                        figures = {"seconds": time.perf_counter() - began, "MB": Host.sent / 1e6}
                        if answered:
                            figures |= {"click": answered - began, "next": next_lesson(page)}
                            if visit == "cold":
                                page.wait_for_selector("html[data-offline]")
                        for what, figure in figures.items():
                            found[name, visit, what].append(figure)
                        page.close()
    return {key: statistics.median(figures) for key, figures in found.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    runs = parser.parse_args().runs
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryDirectory() as ours:
        if cardkit(["site", ours]):
            sys.exit(1)
        found = measure({"ours": Path(ours), "bare": build_bare(Path(scratch))}, runs)
    print(f"\nMedian of {runs}. Throttled is cold, at 10 Mbit/s with 40 ms for each request.\n")
    print("| visit | bare | first click answered | ratio | Python live | ratio |", end="")
    print(" fetched by then | bare | next lesson |\n" + "|---" * 9 + "|")
    for visit in ("cold", "warm", "throttled"):
        bare = found["bare", visit, "seconds"]
        cells = [visit, f"{bare:.1f} s"]
        for seconds in (found["ours", visit, "click"], found["ours", visit, "seconds"]):
            cells += [f"{seconds:.1f} s", f"{seconds / bare:.2f}"]
        cells += [f"{found[name, visit, 'MB']:.1f} MB" for name in ("ours", "bare")]
        print("|", " | ".join(cells), f"| {found['ours', visit, 'next']:.1f} s |")


if __name__ == "__main__":
    main()
