"""Fixtures for the tests that click in a real browser."""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import Browser

from tests.browser.chromium import NoChromium, chromium
from tests.browser.lab import Lab, Server, jupyter_lab


# Not for the session: Playwright keeps an event loop running, which other tests would notice.
@pytest.fixture(scope="package")
def browser() -> Iterator[Browser]:
    with ExitStack() as stack:
        try:
            found = stack.enter_context(chromium())
        except NoChromium as missing:
            if os.environ.get("CI"):
                pytest.fail(str(missing), pytrace=False)
            pytest.skip(str(missing))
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
