import json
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
    assert "mended" in (theirs / LESSON).read_text("utf-8")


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
        (theirs / ".cardkit-copied.json").write_text("[", "utf-8")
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


def changed(path, change):
    notebook = json.loads(path.read_bytes())
    change(notebook)
    path.write_bytes(json.dumps(notebook).encode())


EDITS = {
    "a tag": lambda notebook: notebook["cells"][0]["metadata"].update(tags=["mine"]),
    "a slide": lambda notebook: notebook["cells"][0]["metadata"].update(slideshow={"a": "b"}),
    "a picture": lambda notebook: notebook["cells"][0].update(attachments={"a.png": {}}),
    "a setting": lambda notebook: notebook["metadata"].update(authors=["Ada"]),
}


@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
def test_an_edit_of_metadata_alone_is_an_edit(folders, edit):
    ours, theirs = folders
    changed(theirs / LESSON, edit)
    write_notebook(ours / LESSON, "# One, mended", "1")
    assert copy_course(ours, theirs) == [LESSON]


def test_metadata_that_jupyter_adds_by_itself_is_no_edit(folders):
    def run(notebook):
        notebook["metadata"].update(language_info={"version": "3.13"}, widgets={})
        notebook["cells"][1]["metadata"].update(tags=[], editable=True, execution={"a": "b"})

    ours, theirs = folders
    changed(theirs / LESSON, run)
    write_notebook(ours / LESSON, "# One, mended", "1")
    assert copy_course(ours, theirs) == []
    assert b"mended" in (theirs / LESSON).read_bytes()


def test_a_copy_made_by_the_first_release_is_kept(tmp_path):
    """Its record cannot show whether it was edited."""
    ours, theirs, name = tmp_path / "ours", tmp_path / "theirs", Path("check_up.ipynb")
    theirs.mkdir()
    sample = json.loads((Path(__file__).parent / "samples/copied_v1.json").read_bytes())
    for file, content in sample.items():
        (theirs / file).write_bytes(json.dumps(content).encode())
    write_notebook(ours / name, "# Newer")
    assert copy_course(ours, theirs) == [name]
    assert json.loads((theirs / name).read_bytes()) == sample[name.name]
