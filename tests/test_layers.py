"""Imports point down the layers, and nothing shared knows which game it has."""

import ast
import importlib.util
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "cardkit"
GAMES = {path.parent.name for path in PACKAGE.glob("*/_descriptor.py")}
LAYERS = [
    *("cli", "widgets", "printables", "plots", "lab", "learn", "files", "bots"),
    *("games", "draw", "core"),
]


def imported_folders(source: str, package: str) -> set[str]:
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            names += [f"{module}.{alias.name}" for alias in node.names]
    return {name.split(".")[1] for name in names if name.startswith("cardkit.")}


def forbidden(source: str, package: str) -> set[str]:
    folder = package.split(".")[1]
    below = LAYERS[LAYERS.index("games" if folder in GAMES else folder) + 1 :]
    return imported_folders(source, package) - {folder, *below}


def test_imports_point_down_and_never_at_a_game():
    found = {}
    for path in PACKAGE.glob("*/**/*.py"):
        name = path.relative_to(PACKAGE.parent)
        if folders := forbidden(path.read_text(encoding="utf-8"), ".".join(name.parent.parts)):
            found[name.as_posix()] = folders
    assert found == {}


@pytest.mark.parametrize(
    ("package", "source", "culprit"),
    [
        ("cardkit.core", "def late():\n    import cardkit.draw.inks", "draw"),
        ("cardkit.widgets", "from cardkit import rage", "rage"),
        ("cardkit.rage", "from ..own_trumps import Rules", "own_trumps"),
    ],
)
def test_a_wrong_import_is_seen(package, source, culprit):
    assert forbidden(source, package) == {culprit}


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import cardkit, cardkit.cli._score", {"IPython", "ipywidgets", "jupyter_server"}),
        ("from cardkit.widgets import *; from cardkit.widgets.classroom import *", set()),
    ],
)
def test_what_a_learner_uses_loads_nothing_compiled(code, unwanted):
    command = [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert (unwanted | {"numpy", "matplotlib", "numba"}) & set(loaded) == set()
