"""The launcher, on a stand-in project that installs with no network; and our real wheel."""

import json
import shutil
import subprocess
import sys
import zipfile
from importlib.metadata import version
from pathlib import Path

import pytest

import run as launcher
from cardkit.site.notebooks import files_in

ROOT = Path(__file__).parents[2]
PROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import zipfile

def build_editable(folder, *_, **__):
    with zipfile.ZipFile(f"{folder}/cardkit-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("cardkit.py", "import sys; print(sys.argv[1:]); sys.exit(7)")
        info = "cardkit-1.dist-info/"
        wheel.writestr(info + "METADATA", "Metadata-Version: 2.1\\nName: cardkit\\nVersion: 1")
        wheel.writestr(info + "WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true")
        wheel.writestr(info + "RECORD", "")
    return "cardkit-1-py3-none-any.whl"
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)  # It could hide the stand-in.
    folder = tmp_path / "my cards"
    folder.mkdir()
    shutil.copy(ROOT / "run.py", folder)
    (folder / "pyproject.toml").write_text(PROJECT, encoding="utf-8")
    (folder / "backend.py").write_text(BACKEND, encoding="utf-8")
    return folder


@pytest.mark.slow
def test_the_launcher_installs_once_adds_extras_and_recovers(folder, tmp_path):
    def installs(*words):
        command = [sys.executable, folder / "run.py", *words]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
        assert (done.returncode, done.stdout.strip()) == (7, str(list(words))), done.stderr
        return "Installing cardkit" in done.stderr

    # A second one, started while the first is installing, waits for it.
    words = [sys.executable, folder / "run.py"]
    with subprocess.Popen(words, cwd=tmp_path, stderr=subprocess.PIPE, encoding="utf-8") as first:
        assert "Installing cardkit" in first.stderr.readline()
        assert not installs("score", "a b.csv")
        first.communicate()
    assert first.returncode == 7
    assert not installs()
    assert installs("site", "public")
    assert not installs("site", "public")
    next((folder / ".venv").rglob("cardkit.py")).unlink()
    (folder / ".venv/cardkit-installing").touch()
    assert installs()
    assert not installs()


def test_a_python_with_no_pip_and_no_network_gets_advice(tmp_path, monkeypatch):
    monkeypatch.setattr(launcher, "works", lambda *_: False)
    monkeypatch.setattr(launcher, "PIP_ZIPAPP", (tmp_path / "missing.pyz").as_uri())
    with pytest.raises(SystemExit, match="apt install python3-venv"):
        launcher.get_pip()


def test_the_checkout_does_not_change_how_node_reads_the_scripts_in_its_venv():
    # As a module, JupyterLab's copy of yarn crashes, and prints all of itself at each start.
    assert "type" not in json.loads((ROOT / "package.json").read_bytes())


def test_a_wheel_built_from_the_sdist_has_the_notebooks_and_every_asset(tmp_path):
    command = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(command, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        packed = {Path(name) for name in wheel.namelist() if name.startswith("cardkit/")}
        extension = f"cardkit-{version('cardkit')}.data/data/share/jupyter/labextensions/cardkit/"
        assert {extension + "package.json", extension + "static/stills.js"} <= set(wheel.namelist())
        wheel.extractall(tmp_path / "installed")
    source = {"cardkit" / name for name in files_in(ROOT / "cardkit")}
    notebooks = {"cardkit/notebooks" / name for name in files_in(ROOT / "notebooks")}
    assert packed == source | notebooks

    where = [sys.executable, "-c", "from cardkit.site.notebooks import shipped; print(shipped())"]
    found = subprocess.check_output(where, cwd=tmp_path / "installed", encoding="utf-8").strip()
    assert Path(found).samefile(tmp_path / "installed/cardkit/notebooks")
