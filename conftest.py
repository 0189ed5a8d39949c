"""Keeps every test and doctest away from the real user's files."""

import os
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "cardkit",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("cardkit")

# What starts a browser, a server, a kernel or the compiler, or needs many games for its statistics.
_SLOW = (
    "notebooks/",
    "tests/bots/test_expert.py",
    "tests/bots/test_imagined_",
    "tests/bots/test_judging.py",
    "tests/browser/",
    "tests/cli/",
    "tests/lab/test_compiling.py",
    "tests/lab/test_lab_notebooks.py",
    "tests/lab/test_tournament.py",
    "tests/test_saved_notebooks.py",
)


def pytest_configure(config: pytest.Config) -> None:
    """Cover what runs outside any test: imports, and fixtures of wider scope."""
    scratch = tempfile.TemporaryDirectory(prefix="cardkit-tests-", ignore_cleanup_errors=True)
    config.add_cleanup(scratch.cleanup)
    folder = Path(scratch.name)
    os.environ["CARDKIT_HOME"] = str(folder / "home")
    os.environ["IPYTHONDIR"] = str(folder / "ipython")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    for item in items:
        if item.nodeid.startswith(_SLOW):
            item.add_marker("slow")


@pytest.fixture(autouse=True)
def cardkit_home(tmp_path_factory: pytest.TempPathFactory, monkeypatch: pytest.MonkeyPatch) -> Path:
    """This test's own empty ``CARDKIT_HOME``."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("CARDKIT_HOME", str(home))
    return home


@pytest.fixture(autouse=True)
def _no_earlier_figures() -> None:
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


@pytest.fixture(autouse=True)
def _examples_write_to_scratch(request: pytest.FixtureRequest) -> None:
    """An example in the docs may save "evening.json" without littering the checkout."""
    if isinstance(request.node, pytest.DoctestItem):
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
