"""What is public has to be kept for good, so each name is documented, and none goes missing."""

import importlib
import re
from pathlib import Path

import pytest

from cardkit import own_trumps, rage

API = (Path(__file__).parents[1] / "docs" / "api.md").read_text(encoding="utf-8")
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
