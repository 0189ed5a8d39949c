"""Imports point down the layers, and nothing shared knows which game it has."""

import ast
import graphlib
import importlib.util
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest
from ipywidgets import Widget

from cardkit.core.descriptor import describe
from cardkit.core.feature import Feature

PACKAGE = Path(__file__).parents[1] / "cardkit"
GAMES = {path.parent.name for path in PACKAGE.glob("*/engine")}
LAYERS = [
    *("cli", "site", "widgets", "games", "classroom", "explore", "game_night", "learn", "play"),
    *("plots", "lab", "bots", "ui", "files", "draw", "core"),
]
SOURCES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): path.read_text("utf-8")
    for path in PACKAGE.glob("*/**/*.py")
}


def imported(source: str, module: str) -> set[str]:
    names = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            relative = "." * node.level + (node.module or "")
            home = importlib.util.resolve_name(relative, module.rpartition(".")[0])
            names |= {f"{home}.{alias.name}" for alias in node.names}
    return names


def forbidden(source: str, module: str) -> set[str]:
    _, folder, inner, *_ = module.split(".")
    if folder in GAMES and inner == "engine":
        allowed = [f"{folder}.engine", "draw", "core"]
    else:
        allowed = [folder, *LAYERS[LAYERS.index("games" if folder in GAMES else folder) + 1 :]]
    ours = (name for name in imported(source, module) if name.startswith("cardkit."))
    below = tuple(f"cardkit.{each}." for each in allowed)
    return {name for name in ours if not f"{name}.".startswith(below)}


def test_imports_point_down_and_never_at_a_game():
    found = {module: forbidden(source, module) for module, source in SOURCES.items()}
    assert {module: names for module, names in found.items() if names} == {}


@pytest.mark.parametrize(
    ("module", "source", "culprit"),
    [
        ("cardkit.core.game", "def late():\n    import cardkit.draw.inks", "cardkit.draw.inks"),
        ("cardkit.play.table.widget", "from cardkit import rage", "cardkit.rage"),
        ("cardkit.rage.coach", "from ..own_trumps import Rules", "cardkit.own_trumps.Rules"),
        ("cardkit.rage.engine.game", "from cardkit.bots import make", "cardkit.bots.make"),
        ("cardkit.rage.engine.game", "from cardkit.rage import coach", "cardkit.rage.coach"),
    ],
)
def test_a_wrong_import_is_seen(module, source, culprit):
    assert forbidden(source, module) == {culprit}


def test_no_modules_import_each_other_in_a_circle():
    needs = {}
    for module, source in SOURCES.items():
        names = imported(source, module)
        needs[module] = (names | {name.rpartition(".")[0] for name in names}) & SOURCES.keys()
    assert set(graphlib.TopologicalSorter(needs).static_order()) == SOURCES.keys()


def test_only_a_module_that_defines_a_widget_imports_ipywidgets():
    def defines_a_widget(module: str) -> bool:
        classes = inspect.getmembers(importlib.import_module(module), inspect.isclass)
        return any(issubclass(each, Widget) and each.__module__ == module for _, each in classes)

    importers = [
        module
        for module, source in SOURCES.items()
        if any(name.startswith("ipywidgets") for name in imported(source, module))
        and not module.startswith("cardkit.site.")
    ]
    assert importers
    assert [module for module in importers if not defines_a_widget(module)] == []


def test_no_module_has_a_private_name():
    """Every module is private. An underscore marks a name that stays inside its module."""
    assert [module for module in SOURCES if re.search(r"\._(?!_)", module)] == []


@pytest.mark.parametrize("name", sorted(GAMES))
def test_whatever_a_game_fills_in_is_found(name):
    """A class in the wrong module, or a misspelt module, would turn its feature off."""
    filled_in = [
        each
        for module in SOURCES
        if module.startswith(f"cardkit.{name}.")
        for each in vars(importlib.import_module(module.removesuffix(".__init__"))).values()
        if inspect.isclass(each) and issubclass(each, Feature)
        if each.__module__.startswith(f"cardkit.{name}.")
    ]
    assert filled_in
    for each in filled_in:
        assert type(describe(name).feature(each.__base__)) is each


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import cardkit, cardkit.cli.score_command", {"IPython", "ipywidgets", "jupyter_server"}),
        ("from cardkit.widgets import *; from cardkit.widgets.classroom import *", set()),
    ],
)
def test_what_a_learner_uses_loads_nothing_compiled(code, unwanted):
    command = [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]
    loaded = subprocess.run(
        command, capture_output=True, text=True, check=True, encoding="utf-8"
    ).stdout.split()
    assert (unwanted | {"numpy", "matplotlib", "numba"}) & set(loaded) == set()
