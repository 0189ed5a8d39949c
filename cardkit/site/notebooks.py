"""The notebooks that come with cardkit, and the user's own copy of them."""

import hashlib
import json
from pathlib import Path
from typing import Any

from cardkit.files.disk import write_atomically

FIRST = "start_here.ipynb"
_RECORD = ".cardkit-copied.json"
_SET_BY_RUNNING = {
    *("kernelspec", "language_info", "widgets", "vscode", "colab", "orig_nbformat"),
    *("execution", "ExecuteTime", "trusted", "collapsed", "scrolled", "id", "outputId"),
}
_DEFAULTS = [
    *(("tags", []), ("editable", True), ("deletable", True), ("slideshow", {"slide_type": ""})),
    *(("jupyter", {}), ("jupyter", {"outputs_hidden": False})),
]


def shipped() -> Path:
    """Inside the package once it is installed, and beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    inside = package / "notebooks"
    return inside if inside.is_dir() else package.parent / "notebooks"


def files_in(folder: Path, pattern: str = "*") -> list[Path]:
    """The paths, relative to ``folder``, of its files that are not hidden or a cache."""
    found = (path.relative_to(folder) for path in folder.rglob(pattern) if path.is_file())
    return sorted(
        path
        for path in found
        if not any(part.startswith((".", "__pycache__")) for part in path.parts)
    )


def fingerprint(path: Path) -> str:
    """Changes when a file is edited, but not when a notebook is only run and saved."""
    data = path.read_bytes()
    if path.suffix == ".ipynb":
        try:
            notebook = json.loads(data)
            cells = [_written_in(cell) for cell in notebook["cells"]]
            # Running the last cell adds an empty one below it.
            cells = [cell for cell in cells if cell != ["code", "", {}, {}]]
            data = json.dumps([cells, _chosen(notebook["metadata"])], sort_keys=True).encode()
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            pass  # A damaged notebook is hashed as it is.
    return hashlib.sha256(data).hexdigest()


def _written_in(cell: dict[str, Any]) -> list[object]:
    source, pictures = "".join(cell["source"]), cell.get("attachments", {})
    return [cell["cell_type"], source, _chosen(cell["metadata"]), pictures]


def _chosen(metadata: dict[str, Any]) -> dict[str, Any]:
    """The metadata that a person sets, such as tags, without what Jupyter adds by itself."""
    return {
        key: value
        for key, value in metadata.items()
        if key not in _SET_BY_RUNNING and (key, value) not in _DEFAULTS
    }


def copy_course(source: Path, folder: Path) -> list[Path]:
    """Bring ``folder`` up to date. Returns the files left behind because the user edited them."""
    folder.mkdir(parents=True, exist_ok=True)
    copied = _read_record(folder / _RECORD)
    record, kept = dict(copied), []
    for name in files_in(source):
        key, target = name.as_posix(), folder / name
        ours = fingerprint(source / name)
        theirs = fingerprint(target) if target.exists() else None
        if theirs == ours:
            record[key] = ours
        elif theirs is None or theirs == copied.get(key):
            target.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(target, (source / name).read_bytes())
            record[key] = ours
        elif copied.get(key) != ours:
            kept.append(name)
    if record != copied:
        write_atomically(folder / _RECORD, json.dumps(record, indent=1).encode())
    return kept


def _read_record(path: Path) -> dict[str, str]:
    """What was last copied. With no record, every file that differs counts as edited."""
    try:
        record = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return {}
    return record if isinstance(record, dict) else {}
