"""Fixtures for the tests that click in a real browser."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import NoReturn

import pytest
from filelock import FileLock
from platformdirs import user_cache_path
from playwright.sync_api import Browser

from cardkit.cli import main
from cardkit.site import recordings
from tests.browser.chromium import NoChromium, chromium
from tests.browser.lab import Lab, Server, jupyter_lab
from tests.browser.one_puzzle import DEAL, PUZZLE
from tests.browser.site import Site, serving
from tests.notebook_files import write_notebook

# A teacher's own notebook, which uses what the site's kernel has to provide.
_TEACHERS_OWN = """
import io, os, ipywidgets, openpyxl, segno, tomli_w
openpyxl.Workbook().save(io.BytesIO())
shown = [os.environ["QUERY_STRING"], os.environ["CARDKIT_SITE"], "rage" in globals()]
ipywidgets.VBox([ipywidgets.Label(str(each)) for each in shown])
"""
_AWKWARD = "my home (2)"
_TEACHERS_SLIP = 'from cardkit import rage\nrage.position(["B9", "B9"], "R3")'


def _cannot_run(why: str) -> NoReturn:
    if os.environ.get("CI"):
        pytest.fail(why, pytrace=False)
    pytest.skip(why)


@pytest.fixture
def needs() -> Callable[[str], str]:
    """Finds a program. Without it the test is skipped, or in CI fails."""

    def find(program: str) -> str:
        found = shutil.which(program) or shutil.which(program, path="/usr/sbin")
        return found or _cannot_run(f"This test needs {program}. .ci/run shows how to install it.")

    return find


# Not for the session: Playwright keeps an event loop running, which other tests would notice.
@pytest.fixture(scope="package")
def browser() -> Iterator[Browser]:
    with ExitStack() as stack:
        try:
            found = stack.enter_context(chromium())
        except NoChromium as missing:
            _cannot_run(str(missing))
        yield found


@pytest.fixture(scope="package")
def lab_server(browser: Browser) -> Iterator[Server]:
    with jupyter_lab() as server:
        yield server


@pytest.fixture
def lab(browser: Browser, lab_server: Server, cardkit_home: Path) -> Iterator[Lab]:
    """Opens notebooks in JupyterLab. Their kernels share this test's ``CARDKIT_HOME``."""
    with Lab(browser, lab_server, cardkit_home) as opened:
        yield opened


@pytest.fixture(scope="session")
def built_site(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """The folder that `cardkit site` makes. Its downloads are kept for every checkout's tests."""
    if shutil.which("npm") is None:
        _cannot_run("The site's tests need Node.js 20 or newer, with npm.")
    run = tmp_path_factory.getbasetemp()
    scratch = (run.parent if "PYTEST_XDIST_WORKER" in os.environ else run) / "site"
    with FileLock(f"{scratch}.lock"):  # The first worker builds it for all.
        if not (scratch / "public/index.html").exists():
            _build_site(scratch)
    return scratch / "public"


def _build_site(scratch: Path) -> None:
    own = scratch / "own"
    write_notebook(own / "ours.ipynb", "# Our own page", _TEACHERS_OWN)
    write_notebook(own / "slip.ipynb", "# A slip", _TEACHERS_SLIP)
    write_notebook(own / "try_one.ipynb", "# One puzzle", PUZZLE)
    write_notebook(own / "try_two.ipynb", "# A puzzle and a deal", PUZZLE, DEAL)
    write_notebook(own / "plain.ipynb", "# No code", order=1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(
            "CARDKIT_HOME", str(user_cache_path("cardkit-tests", appauthor=False) / _AWKWARD)
        )
        patch.setattr(recordings, "PAGES", ("*.html", "rage/01_*.html"))  # To save time.
        assert main(["site", str(scratch / "public"), "--add", str(own)]) == 0


@pytest.fixture
def site(browser: Browser, built_site: Path) -> Iterator[Site]:
    """Opens pages of the built site, which is served under a sub-path."""
    with serving(built_site) as url, Site(browser, url) as visits:
        yield visits
