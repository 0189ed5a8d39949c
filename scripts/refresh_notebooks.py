"""Run notebooks and save their outputs: `python scripts/refresh_notebooks.py [PATH ...]`.

A saved widget is only its still picture. A live one would show "model not found" to whoever
opens the notebook next, and its random id would make every refresh a diff.
"""

import argparse
import hashlib
import os
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from unittest import mock

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbclient.output_widget import OutputWidget

from cardkit.cli.nbval_plugin import WIDGET_VIEW, blank_stock_widget

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"
WIDGET_STATE = "application/vnd.jupyter.widget-state+json"
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
RUN_NOTES = ("execution", "trusted", "collapsed", "scrolled")


def run(notebook: nbformat.NotebookNode, folder: Path) -> None:
    """Run every cell as someone would who has never used cardkit."""
    with tempfile.TemporaryDirectory() as scratch:
        client = NotebookClient(
            notebook,
            kernel_name="python3",
            startup_timeout=180,
            record_timing=False,
            coalesce_streams=True,
        )
        private = {"CARDKIT_HOME": f"{scratch}/home", "IPYTHONDIR": f"{scratch}/ipython"}
        # nbclient would send each Output widget's content back to the kernel, on the socket where
        # it awaits the cell's reply. It can then miss that reply, and wait for ever.
        with mock.patch.object(OutputWidget, "send"):
            client.execute(cwd=str(folder), env=os.environ | private)


def settle(notebook: nbformat.NotebookNode) -> None:
    """Remove all that differs from one run, or one machine, to the next."""
    notebook.nbformat_minor = 5
    widgets = notebook.metadata.pop("widgets", {}).get(WIDGET_STATE, {}).get("state", {})
    notebook.metadata.kernelspec = KERNEL
    notebook.metadata.language_info = {"name": "python"}
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        seen[cell.source] += 1
        cell.id = hashlib.sha256(f"{seen[cell.source]} {cell.source}".encode()).hexdigest()[:8]
        for note in RUN_NOTES:
            cell.metadata.pop(note, None)
        if "outputs" in cell:  # A progress bar leaves an empty one, if the run was slow enough.
            cell.outputs = [each for each in cell.outputs if each.get("data") != {}]
        for data in (output.get("data", {}) for output in cell.get("outputs", [])):
            blank_stock_widget(data)
            view = data.pop(WIDGET_VIEW, None)
            if view and (figure := next(figures_in(view["model_id"], widgets), None)):
                data["image/png"] = figure


def figures_in(widget: str, widgets: dict) -> Iterator[str]:
    """The PNGs that a stock widget shows, such as that of an ``interact``. One is its still."""
    state = widgets.get(widget, {}).get("state", {})
    shown = (output.get("data", {}) for output in state.get("outputs", []))
    yield from (data["image/png"] for data in shown if "image/png" in data)
    for child in state.get("children", []):
        yield from figures_in(child.removeprefix("IPY_MODEL_"), widgets)


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    run(notebook, path.parent)
    settle(notebook)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def notebooks_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return sorted(each for each in path.rglob("*.ipynb") if ".ipynb_checkpoints" not in each.parts)


def main() -> int:
    parser = argparse.ArgumentParser(description="Run notebooks and save their outputs.")
    parser.add_argument("paths", nargs="*", type=Path, default=[NOTEBOOKS], metavar="PATH")
    failed = False
    for given in parser.parse_args().paths:
        for path in notebooks_in(given):
            try:
                refresh(path)
            except (CellExecutionError, OSError) as error:
                failed = True
                print(f"{path} was left as it was.\n{error}", file=sys.stderr)
            else:
                print(f"{path}: {path.stat().st_size / 1000:.0f} kB")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
