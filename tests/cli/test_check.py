"""`cardkit check`. A kernel is slow to start, so each notebook here tries several things."""

import pytest
from nbformat.v4 import new_output

from cardkit.cli import main
from cardkit.cli.nbval_plugin import WIDGET_VIEW
from tests.notebook_files import code, write_notebook


def saved(source, *outputs, **more):
    return code(source, execution_count=1, outputs=list(outputs), **more)


def result(text, **data):
    return new_output("execute_result", {"text/plain": text, **data}, execution_count=1)


def printed(text, name="stdout"):
    return new_output("stream", name=name, text=text)


@pytest.fixture
def check(capsys):
    def run(*words):
        status = main(["check", *map(str, words)])
        said = capsys.readouterr()
        return status, said.out + said.err

    return run


def test_what_differs_in_every_run_passes_whatever_tests_lie_near(
    check, tmp_path, cardkit_home, monkeypatch
):
    view = {WIDGET_VIEW: {"model_id": "gone", "version_major": 2, "version_minor": 0}}
    folder = tmp_path / "year [7]"
    notebook = write_notebook(
        folder / "odds [1].ipynb",
        "# Odds",
        "import glob, os, sys\nassert not glob.glob(os.environ['CARDKIT_HOME'] + '/*')",
        saved("print(open('beside.txt').read())", printed("here\n")),
        saved(
            "from ipywidgets import interact\ninteract(lambda n=1: print(n));",
            new_output("display_data", {"text/plain": "interactive(children=(moved", **view}),
        ),
        saved("object()", result("<object at 0x7f00>")),
        saved("print('warned', file=sys.stderr)", printed("at /tmp/1.py", "stderr")),
        saved(
            "from IPython.display import clear_output\n"
            "for n in range(3):\n    clear_output(wait=True)\n    print(n)",
            printed("2\n"),
        ),
        saved(
            "display(1, display_id=True).update(2)", new_output("display_data", {"text/plain": "2"})
        ),
        saved("'saved with its output cleared'"),
        code("1 / 0", metadata={"tags": ["raises-exception"]}),
    )
    before = notebook.read_bytes()
    (cardkit_home / "mine.json").touch()
    (folder / "beside.txt").write_bytes(b"here")
    (folder / "conftest.py").write_bytes(b"raise SystemExit('conftest')")
    (folder / "pytest.ini").write_bytes(b"[pytest]\naddopts = --no-such-option")
    write_notebook(folder / ".ipynb_checkpoints/old.ipynb", "1 / 0")
    monkeypatch.setenv("PYTEST_ADDOPTS", "--no-such-option")
    monkeypatch.chdir(folder)
    files = set(tmp_path.rglob("*"))
    assert check(".", notebook.name) == (
        0,
        "odds [1].ipynb: 9 cells ran, 6 compared with saved output.\n1 notebook passed.\n",
    )
    assert (notebook.read_bytes(), set(tmp_path.rglob("*"))) == (before, files)


def test_each_cell_that_differs_is_named_and_so_is_the_first_error(check, tmp_path):
    notebook = write_notebook(
        tmp_path / "a.ipynb",
        "# Title",
        saved("6 * 7", result("41")),
        "# More",
        saved("print('new')", printed("old\n")),
        "from ipywidgets import interact\ninteract(lambda n=0: 1 / n);",
        "never_reached",
    )
    status, said = check(notebook)
    assert status == 1
    assert "a.ipynb, cell 2, shows something else than was saved\n  | 6 * 7\n" in said
    assert "  -41\n  +42\n" in said
    assert "a.ipynb, cell 4, shows" in said
    assert "a.ipynb, cell 5, raised ZeroDivisionError: division by zero" in said
    assert "----> 2 interact(lambda n=0: 1 / n)" in said
    assert "interaction.py" not in said, "only the notebook's own lines are quoted"
    assert "never_reached" not in said
    assert "\x1b" not in said


def test_a_dead_kernel_an_endless_cell_and_a_damaged_file_each_fail(check, tmp_path):
    write_notebook(tmp_path / "dies.ipynb", "import os; os._exit(1)")
    write_notebook(tmp_path / "endless.ipynb", "import time; time.sleep(600)")
    write_notebook(tmp_path / "only_words.ipynb", "# Words")
    (tmp_path / "damaged.ipynb").write_bytes(b"{")
    status, said = check(tmp_path, "--timeout", 2)
    assert status == 1
    assert "damaged.ipynb is damaged" in said
    assert "dies.ipynb, cell 1, could not be run: The kernel died." in said
    assert "endless.ipynb, cell 1, ran for more than 2 seconds" in said
    assert said.endswith("3 of 4 notebooks failed.\n")


def test_a_path_with_no_notebook_is_refused(check, tmp_path):
    for path in (tmp_path, tmp_path / "missing.ipynb"):
        assert check(path) == (1, f"cardkit: There is no notebook at {path}.\n")
