"""nbval passes a notebook that was saved unrun, so these check what is saved."""

import json
import re

import nbformat
import pytest
from nbformat.v4 import new_output

from cardkit.site.notebooks import files_in
from scripts.refresh_notebooks import NOTEBOOKS, WIDGET_VIEW, refresh
from tests.notebook_files import code, write_notebook

MARKER = re.compile(r"nbval[_-]|pytest_validate|raises-exception|skip-execution", re.IGNORECASE)


def faults(path) -> set[str]:
    notebook = nbformat.read(path, as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    outputs = [output for cell in cells for output in cell.outputs]
    shown = [output.get("data", {}) for output in outputs]
    checks = {
        "no title": not notebook.cells[0].source.startswith("# "),
        "another kernel": notebook.metadata.kernelspec.name != "python3"
        or notebook.metadata.language_info.name != "python",
        "not run in order": [c.execution_count for c in cells] != [*range(1, len(cells) + 1)],
        "no outputs": bool(cells) and not outputs,
        "an error": any(o.output_type == "error" or o.get("name") == "stderr" for o in outputs),
        "widget state": "widgets" in notebook.metadata or any(WIDGET_VIEW in d for d in shown),
        "an ignore marker": any(MARKER.search(c.source + json.dumps(c.metadata)) for c in cells),
        # JupyterLab strips these from a notebook that it does not trust yet.
        "untrusted markup": any(re.search("<(svg|style)", d.get("text/html", "")) for d in shown),
    }
    return {fault for fault, found in checks.items() if found}


@pytest.mark.parametrize("name", files_in(NOTEBOOKS, "*.ipynb"), ids=str)
def test_each_notebook_is_saved_as_the_refresh_script_saves_it(name):
    assert faults(NOTEBOOKS / name) == set()


def ran(*outputs, source="1", **more):
    return code(source, execution_count=1, outputs=list(outputs), **more)


ONE = new_output("display_data", {"text/plain": "1"})


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        (code("1"), {"not run in order", "no outputs"}),
        (ran(), {"no outputs"}),
        (ran(new_output("error", ename="E", evalue="", traceback=[])), {"an error"}),
        (ran(new_output("display_data", {WIDGET_VIEW: {}})), {"widget state"}),
        (ran(new_output("display_data", {"text/html": "<svg/>"})), {"untrusted markup"}),
        (ran(ONE, source="1  # NBVAL_IGNORE_OUTPUT"), {"an ignore marker"}),
        (ran(ONE, metadata={"tags": ["nbval-skip"]}), {"an ignore marker"}),
    ],
)
def test_the_guard_sees(tmp_path, cell, expected):
    assert faults(write_notebook(tmp_path / "a.ipynb", "# Title", cell)) == expected


def test_refreshing_keeps_the_still_and_gives_the_same_file_each_time(tmp_path, cardkit_home):
    table = """
from cardkit import rage
from cardkit.files.learner import choose_name
from cardkit.widgets import Table
choose_name("Zoë")
Table(rage.new_game(seed=1))
"""
    first, second = (write_notebook(tmp_path / f"{n}.ipynb", "# Title", table) for n in "ab")
    refresh(first)
    refresh(second)
    assert first.read_bytes() == second.read_bytes()
    assert faults(first) == set()
    assert "data:image/svg+xml" in first.read_text(encoding="utf-8")
    assert list(cardkit_home.iterdir()) == []
