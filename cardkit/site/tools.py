"""The programs that build the site, and the downloads that they are asked for."""

import importlib.util
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable
from pathlib import Path

from cardkit.core.errors import InputError

_MODULES = ("jupyterlite_core", "jupyterlite_pyodide_kernel", "pip")
_RUNTIME = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)


def check_tools() -> None:
    for module in _MODULES:
        if importlib.util.find_spec(module) is None:
            raise InputError(
                f"Building the site needs {module.replace('_', '-')}, which comes with cardkit's "
                "`site` extra. In a checkout, `python3 run.py site DIR` installs it; elsewhere, "
                "install cardkit again with [site] after its name or file."
            )
    for program in ("node", "npm"):
        if shutil.which(program) is None:
            raise InputError(
                f"Building the site needs {program}, which comes with Node.js (20 or newer)."
            )


def call(doing: str, program: str, *arguments: object, cwd: Path | None = None) -> None:
    """Run a program. If it fails, the error says what it was for and quotes its last output."""
    command = [shutil.which(program) or program, *map(str, arguments)]
    done = subprocess.run(
        command,
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        lines = (done.stderr or done.stdout).strip().splitlines()[-6:]
        said = "".join(f"\n  {line[:200]}" for line in lines)
        raise InputError(f"Could not {doing}, so no site was built.{said}")


def download(cache: Path, packages: list[str]) -> Path:
    """A folder with Pyodide, and the wheels of ``packages`` and all that they need, as it pins."""
    from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

    def fill(folder: Path) -> None:
        _download_pyodide(PYODIDE_VERSION, folder)
        _download_wheels(packages, folder)

    return cached(cache / "-".join(["pyodide", PYODIDE_VERSION, *packages]), fill)


def cached(folder: Path, fill: Callable[[Path], None]) -> Path:
    """``folder``, which ``fill`` makes unless an earlier build has. It is never left half made."""
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch) / "draft"
            fill(draft)
            if not folder.is_dir():  # Another build may have finished first.
                draft.rename(folder)
    return folder


def _download_pyodide(version: str, folder: Path) -> None:
    folder.mkdir()
    doing = f"download Pyodide {version} with npm"
    call(doing, "npm", "pack", f"pyodide@{version}", "--fetch-retries=1", cwd=folder.parent)
    with tarfile.open(folder.parent / f"pyodide-{version}.tgz") as archive:
        for name in _RUNTIME:
            file = archive.extractfile(f"package/{name}")
            assert file is not None
            (folder / name).write_bytes(file.read())


def _download_wheels(wanted: list[str], folder: Path) -> None:
    locked = json.loads((folder / "pyodide-lock.json").read_bytes())
    pins: dict[str, str] = {}
    waiting = list(wanted)
    while waiting:
        package = locked["packages"][waiting.pop().replace("_", "-")]
        if package["name"] not in pins:
            pins[package["name"]] = f"{package['name']}=={package['version']}"
            waiting += package["depends"]
    call(
        "download the site's Python packages with pip",
        *(sys.executable, "-m", "pip", "download", "--disable-pip-version-check", "--no-deps"),
        *("--only-binary=:all:", "--platform=any", f"--python-version={locked['info']['python']}"),
        *("--dest", folder, *pins.values()),
    )
