import json
import shutil
import sys

import pytest

from cardkit import InputError
from cardkit.cli import main
from cardkit.site import tools
from cardkit.site.publish import draft_of


def build(folder, *names, fail=False):
    with draft_of(folder) as draft:
        for name in names:
            (draft / name).write_bytes(b"built")
        if fail:
            raise KeyboardInterrupt


def contents(folder):
    return sorted(path.name for path in folder.iterdir() if path.name != ".cardkit-site.json")


def test_a_folder_with_other_files_is_left_alone(tmp_path, capsys):
    (tmp_path / "marks.csv").write_bytes(b"mine")
    assert main(["site", str(tmp_path)]) == 1
    assert "did not make" in capsys.readouterr().err
    assert contents(tmp_path) == ["marks.csv"]


def test_a_rebuild_replaces_its_own_files_only(tmp_path):
    site, outside = tmp_path / "site", tmp_path / "outside"
    build(site, "old.html", "index.html")
    (site / "CNAME").write_bytes(b"mine")
    outside.write_bytes(b"mine")
    (site / ".cardkit-site.json").write_text(
        json.dumps(["old.html", "index.html", "../outside"]), encoding="utf-8"
    )
    build(site, "new.html", "index.html")
    assert contents(site) == ["CNAME", "index.html", "new.html"]
    assert outside.exists()
    with pytest.raises(InputError, match="CNAME is in the way"):
        build(site, "CNAME")
    assert (site / "CNAME").read_bytes() == b"mine"


def test_an_interrupted_build_leaves_what_was_there(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        build(tmp_path / "new/site", "half.html", fail=True)
    assert contents(tmp_path) == []
    build(tmp_path, "index.html")
    with pytest.raises(KeyboardInterrupt):
        build(tmp_path, "half.html", fail=True)
    assert contents(tmp_path) == ["index.html"]


def test_the_remains_of_a_killed_build_are_cleared(tmp_path):
    (tmp_path / ".cardkit-draft-x").mkdir()
    build(tmp_path, "index.html")
    assert contents(tmp_path) == ["index.html"]


def test_a_missing_program_is_named(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", "")
    assert main(["site", str(tmp_path / "site")]) == 1
    assert "needs node" in capsys.readouterr().err
    assert contents(tmp_path) == []


def test_a_missing_extra_is_named(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "jupyterlite_core", None)
    assert main(["site", str(tmp_path / "site")]) == 1
    assert "needs jupyterlite-core" in capsys.readouterr().err


def test_a_failed_download_is_named_and_not_kept(tmp_path, monkeypatch):
    # Python stands in for npm, and fails as it has no script called "pack".
    monkeypatch.setattr(shutil, "which", lambda _: sys.executable)
    with pytest.raises(InputError, match=r"Could not download Pyodide \S+ with npm"):
        tools.download(tmp_path, ["ipython"])
    assert contents(tmp_path) == []
