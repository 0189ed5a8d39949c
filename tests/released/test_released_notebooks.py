"""A user's copy of a release's notebooks still runs, and its pages keep their addresses."""

import ast
import json
import sys
from pathlib import Path
from types import ModuleType

import pytest

from cardkit.site.notebooks import shipped

CELLS = {
    (release.stem, name): cells
    for release in sorted(Path(__file__).parent.glob("notebooks_*.json"))
    for name, cells in json.loads(release.read_bytes()).items()
}


def test_every_released_notebook_is_still_there():
    assert len(CELLS) > 50
    assert [name for _, name in CELLS if not (shipped() / name).is_file()] == []


@pytest.mark.slow
@pytest.mark.parametrize(("release", "name"), CELLS)
def test_its_cells_run_and_what_they_show_can_be_drawn(release, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    notebook = ModuleType("__main__")
    monkeypatch.setitem(sys.modules, "__main__", notebook)
    for cell in CELLS[release, name]:
        tree = ast.parse(cell)
        last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
        exec(compile(tree, name, "exec"), vars(notebook))
        shown = last and eval(compile(ast.Expression(last.value), name, "eval"), vars(notebook))
        if hasattr(shown, "_repr_mimebundle_"):
            assert shown._repr_mimebundle_()
