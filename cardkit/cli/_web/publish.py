"""Puts a finished site into its folder, and touches no file there that an earlier build did not."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cardkit.core.errors import InputError
from cardkit.files.storage import write_atomically

_RECORD = ".cardkit-site.json"
_DRAFT = ".cardkit-draft-"


@contextmanager
def draft_of(folder: Path) -> Iterator[Path]:
    """An empty folder to build in. Its files move into ``folder`` only if the block succeeds."""
    old = _built_before(folder)
    created = [path for path in (folder, *folder.parents) if not path.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    for abandoned in folder.glob(f"{_DRAFT}*"):
        shutil.rmtree(abandoned)
    try:
        with tempfile.TemporaryDirectory(prefix=_DRAFT, dir=folder) as draft:
            yield Path(draft)
            _move_in(Path(draft), folder, old)
    except BaseException:
        with suppress(OSError):
            for path in created:
                path.rmdir()
        raise


def _files(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def _built_before(folder: Path) -> set[str]:
    if not folder.exists():
        return set()
    if not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a new or empty folder for the site.")
    if all(path.name.startswith(_DRAFT) for path in folder.iterdir()):
        return set()
    try:
        listed = set(json.loads((folder / _RECORD).read_bytes()))
    except (OSError, ValueError, TypeError):
        raise InputError(
            f"{folder} has files in it that `cardkit site` did not make, so it was left alone. "
            "Name a new or empty folder."
        ) from None
    # An edited record cannot point outside the folder.
    return listed & _files(folder)


def _move_in(draft: Path, folder: Path, old: set[str]) -> None:
    new = _files(draft)
    for name in sorted(new - old):
        if (folder / name).exists():
            raise InputError(f"{folder / name} is in the way. It is not the site's, so move it.")
    # Recorded first, so that the next build can finish a move that was cut short.
    write_atomically(folder / _RECORD, json.dumps(sorted(old | new)).encode())
    for name in new:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (draft / name).replace(folder / name)
    for name in old - new:
        (folder / name).unlink()
    write_atomically(folder / _RECORD, json.dumps(sorted(new)).encode())
