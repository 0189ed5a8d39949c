"""Run notebooks from top to bottom, and compare what they show with what was saved."""

import argparse
import difflib
import io
import os
import re
import sys
import tempfile
import textwrap
from collections.abc import Iterable, Iterator
from contextlib import redirect_stdout
from pathlib import Path, PurePosixPath
from typing import Any

import pytest
from nbval.plugin import IPyNbCell, NbCellError

from cardkit.cli import nbval_plugin
from cardkit.core.errors import InputError, whole_number
from cardkit.core.words import counted
from cardkit.site.course import read_notebook
from cardkit.site.notebooks import files_in

_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_DIFFERS = "Cell outputs differ"
_MOST_LINES, _WIDEST = 30, 200


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="+", type=Path, metavar="NOTEBOOK", help="a notebook, or a folder of them"
    )
    parser.add_argument(
        "--timeout", type=int, default=600, metavar="SECONDS", help="the most for one cell (600)"
    )


def run(args: argparse.Namespace) -> int:
    timeout = whole_number("--timeout", args.timeout, 1, 86_400)
    notebooks = {file.resolve(): file for path in args.paths for file in _notebooks_at(path)}
    failed = sum(not _passes(file, timeout) for file in notebooks.values())
    total = counted(len(notebooks), "notebook")
    print(f"{failed} of {total} failed." if failed else f"{total} passed.")
    return int(failed > 0)


def _notebooks_at(path: Path) -> list[Path]:
    if path.is_file():
        return [path]
    if found := files_in(path, "*.ipynb"):
        return [path / name for name in found]
    raise InputError(f"There is no notebook at {path.absolute()}.")


def _passes(file: Path, timeout: int) -> bool:
    try:
        read_notebook(file, PurePosixPath(file.name))
    except InputError as error:
        print(error)
        return False
    check = _Check(file)
    with (
        tempfile.TemporaryDirectory() as scratch,
        pytest.MonkeyPatch.context() as patch,
        redirect_stdout(io.StringIO()) as log,
    ):
        # No setting, conftest.py or plugin of the user's own tests has a say.
        for name in [name for name in os.environ if name.startswith("PYTEST_")]:
            patch.delenv(name)
        patch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
        (settings := Path(scratch, "pytest.ini")).touch()
        options = [
            *(f"--config-file={settings}", "--noconftest", "--assert=plain", "--capture=no"),
            *("-p", "no:cacheprovider", "-p", "no:faulthandler", "-p", "nbval.plugin"),
            *("--nbval-current-env", "--nbval-kernel-startup-timeout=180"),
            *(f"--nbval-cell-timeout={timeout}", scratch),
        ]
        status = pytest.main(options, plugins=[nbval_plugin, check])
    if status == pytest.ExitCode.INTERRUPTED:
        raise KeyboardInterrupt
    if status not in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED) and not check.faults:
        check.faults.append(f"{file} could not be run.\n{log.getvalue()}")
    ran = f"{file}: {counted(check.ran, 'cell')} ran, {check.compared} compared with saved output."
    print("\n".join(check.faults) or ran)
    sys.stdout.flush()
    return not check.faults


class _Check:
    """The pytest plugin that runs one notebook, as far as its first error, and notes its faults."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self.faults: list[str] = []
        self.ran = self.compared = 0

    def pytest_collection(self, session: pytest.Session) -> bool:
        # Not by an argument, in which pytest gives "[" and "::" a meaning.
        notebook = nbval_plugin.Notebook.from_parent(session, path=self._file.resolve())
        session.items = list(notebook.collect())
        return True

    def pytest_runtest_makereport(self, item: IPyNbCell, call: pytest.CallInfo[None]) -> None:
        if call.excinfo is None:
            if call.when == "call":
                self.ran += 1
                self.compared += bool(item.options["check"])
        elif not call.excinfo.errisinstance(pytest.skip.Exception):
            error = call.excinfo.value
            self.faults.append(self._fault(item, error))
            if str(error) != _DIFFERS:
                item.session.shouldfail = "Later cells would only fail because this one did."

    def _fault(self, item: IPyNbCell, error: BaseException) -> str:
        """Cells are counted as in JupyterLab's status bar: from 1, with the text cells."""
        number = 1 + [id(cell) for cell in item.parent.nb.cells].index(id(item.cell))
        if str(error) == _DIFFERS:
            what, details = "shows something else than was saved", list(_difference(item))
        elif isinstance(error, NbCellError) and not item.parent.timed_out:
            raised = item.test_outputs[-1]
            what = f"raised {raised['ename']}: {_COLOUR.sub('', raised['evalue'])}"
            frames = (_COLOUR.sub("", frame) for frame in raised["traceback"])
            in_the_notebook = "".join(each for each in frames if each.lstrip().startswith("Cell "))
            details = in_the_notebook.splitlines()[-_MOST_LINES:]
        elif item.parent.timed_out:
            limit = counted(round(item.config.option.nbval_cell_timeout), "second")
            what, details = f"ran for more than {limit}. --timeout allows more", []
        else:
            what, details = f"could not be run: {error}", []
        source = _block(item.cell.source.splitlines(), "  | ")
        return f"{self._file}, cell {number}, {what}\n{source}{_block(details, '  ')}"


def _difference(item: IPyNbCell) -> Iterator[str]:
    """In words if those differ, or else in the markup, or else as nbval tells it."""
    for kind in ("text/plain", "text/html"):
        saved, now = (_lines(item, each, kind) for each in (item.cell.outputs, item.test_outputs))
        if saved != now:
            return difflib.unified_diff(saved, now, "saved", "now", n=1, lineterm="")
    return iter(_COLOUR.sub("", "\n".join(item.comparison_traceback)).splitlines())


def _lines(item: IPyNbCell, outputs: Iterable[dict[str, Any]], kind: str) -> list[str]:
    texts = (
        each["text"] if each.get("name") == "stdout" else each.get("data", {}).get(kind, "")
        for each in outputs
    )
    return [line for text in texts for line in item.sanitize(text).splitlines()]


def _block(lines: list[str], margin: str) -> str:
    cut = [line if len(line) <= _WIDEST else line[:_WIDEST] + "..." for line in lines]
    shown = cut if len(cut) <= _MOST_LINES else [*cut[:_MOST_LINES], "..."]
    return textwrap.indent("".join(line + "\n" for line in shown), margin, lambda _: True)
