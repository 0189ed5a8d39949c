from pathlib import Path

import pytest

from cardkit.site.notebooks import copy_course
from tests.notebook_files import code, write_notebook

LESSON = Path("rage/01.ipynb")


@pytest.fixture
def folders(tmp_path):
    """Ours and the user's, after a first copy."""
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    write_notebook(ours / LESSON, "# One", "1")
    write_notebook(ours / "rage/.ipynb_checkpoints/01.ipynb", "# Old")
    assert copy_course(ours, theirs) == []
    return ours, theirs


def test_the_copy_has_the_notebooks_and_no_checkpoints(folders):
    ours, theirs = folders
    assert list(theirs.rglob("*.ipynb")) == [theirs / LESSON]
    assert (theirs / LESSON).read_bytes() == (ours / LESSON).read_bytes()


def test_a_notebook_that_was_only_run_is_upgraded(folders):
    ours, theirs = folders
    write_notebook(theirs / LESSON, "# One", code("1", execution_count=7), code(""))
    write_notebook(ours / LESSON, "# One, mended", "1")
    assert copy_course(ours, theirs) == []
    assert "mended" in (theirs / LESSON).read_text()


@pytest.mark.parametrize("edit", ["a cell", "damage"])
@pytest.mark.parametrize("record", ["kept", "damaged"])
def test_an_edit_is_never_overwritten(folders, edit, record):
    ours, theirs = folders
    if edit == "a cell":
        write_notebook(theirs / LESSON, "# One", "2")
    else:
        (theirs / LESSON).write_bytes(b'{"cells": [\xff')
    edited = (theirs / LESSON).read_bytes()
    assert copy_course(ours, theirs) == []
    if record == "damaged":
        (theirs / ".cardkit-copied.json").write_text("[")
    write_notebook(ours / LESSON, "# One, mended", "1")
    for _ in range(2):
        assert copy_course(ours, theirs) == [LESSON]
        assert (theirs / LESSON).read_bytes() == edited


def test_a_renamed_notebook_stays_and_ours_comes_back(folders):
    ours, theirs = folders
    mine = (theirs / LESSON).rename(theirs / "mine.ipynb")
    copy_course(ours, theirs)
    assert mine.exists()
    assert (theirs / LESSON).exists()
