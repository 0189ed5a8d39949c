"""What is public has to be kept for good, so each name is documented, and none goes missing."""

import importlib
import inspect
import re
from operator import attrgetter
from pathlib import Path

import pytest

from cardkit import own_trumps, rage

API = (Path(__file__).parents[1] / "docs" / "python" / "api.md").read_text(encoding="utf-8")
DOCUMENTED = set(re.findall(r"\w+", " ".join(re.findall(r"(?<!`)`([^`\n]+)`", API))))
PACKAGES = ["rage", "own_trumps", "bots", "learn", "lab", "plots", "widgets"]


@pytest.mark.parametrize("path", ["", *PACKAGES, "widgets.labs", "widgets.classroom"])
def test_every_public_name_exists_and_is_documented(path):
    package = importlib.import_module(f"cardkit.{path}".rstrip("."))
    assert all(hasattr(package, name) for name in package.__all__)
    assert set(package.__all__) - DOCUMENTED == set()


@pytest.mark.parametrize("package", [rage, own_trumps])
def test_tab_completion_offers_only_what_is_documented(package):
    game = package.new_game(seed=1)
    offered = {name for thing in (package, game, game.view(0)) for name in dir(thing)}
    assert {name for name in offered if not name.startswith("_")} - DOCUMENTED == set()


def documented_calls():
    """Each call that opens a row of the page, with the package of its section."""
    for section in API.split("\n## ")[1:]:
        package = re.match(r"`(cardkit[\w.]*)`|", section)[1] or "cardkit"
        for cell in re.findall(r"^\| (`[^|]*) \|", section, re.MULTILINE):
            for path, arguments in re.findall(r"`([\w.]+)\(([^`]*)\)`", cell):
                if arguments != "...":
                    yield pytest.param(package, path.removeprefix("cardkit."), arguments, id=path)


@pytest.mark.parametrize(("package", "path", "arguments"), list(documented_calls()))
def test_each_documented_call_has_just_those_arguments(package, path, arguments):
    real = inspect.signature(attrgetter(path)(importlib.import_module(package))).parameters
    written = re.findall(r"(?:^|, )\**(\w+)", arguments)
    said_once = ("layout", "ax")  # Every widget takes the first, and every plot the second.
    assert written == [name for name in real if name not in said_once and name[0] != "_"]
