"""Puts a finished site into its folder, and touches no file there that an earlier build did not."""

import json
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from cardkit.core.errors import InputError
from cardkit.files.disk import write_atomically
from cardkit.site.course import Notebook, in_order, notebook_files, read_notebook
from cardkit.site.pages import Pages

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


_ADDED = "our_class"


def pupils_course(folder: Path, added: list[Path]) -> list[Notebook]:
    """The notebooks that go on the site, in order."""
    files = _found(folder, "") + [each for path in added for each in _found(path, _ADDED)]
    names = Counter(str(name).casefold() for _, name in files)
    names.update(["index.ipynb", "contents.ipynb"])
    for file, name in files:
        if names[str(name).casefold()] > 1:
            raise InputError(f"The site already has a page called {name.stem}. Rename {file}.")
    notebooks = (read_notebook(file, name) for file, name in files)
    return in_order(each for each in notebooks if not each.is_for_teachers)


def _found(path: Path, under: str) -> list[tuple[Path, PurePosixPath]]:
    if path.is_file():
        return [(path, PurePosixPath(under, path.name))]
    if files := notebook_files(path, under):
        return files
    raise InputError(f"There is no notebook at {path}.")


def write_pages(course: list[Notebook], site: Path) -> None:
    pages = Pages(course, on_site=True)
    # GitHub Pages would otherwise hide the files whose names start with an underscore.
    texts = pages.files() | {".nojekyll": ""}
    for name in [*pages.attached, *texts]:
        (site / name).parent.mkdir(parents=True, exist_ok=True)
    for name, file in pages.attached.items():
        shutil.copyfile(file, site / name)
    for name, text in texts.items():
        (site / name).write_text(text, encoding="utf-8")
