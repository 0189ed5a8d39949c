"""The files under ``CARDKIT_HOME/kept``, and which copy of a record stands when two meet.

Each record has a file of its own, so a save costs the same however much is stored. A copy knows the
edits that led to it. If one copy has all of another's edits, it replaces that one. Otherwise both
are kept: the later stands as the record, and the other lies beside it until someone deletes it.
"""

from __future__ import annotations

import hashlib
import json
import math
import os
import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar, get_args, get_origin

from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError, quoted
from cardkit.core.options import RuleSet, differences
from cardkit.files import plain_json
from cardkit.files.disk import home, write_atomically
from cardkit.files.plain_json import Record

if TYPE_CHECKING:
    from cattrs import Converter

T = TypeVar("T")

FORMAT = "cardkit-kept"
LARGEST = 4_000_000
DAMAGE = (ValueError, TypeError, LookupError, AttributeError)
"""What reading data of the wrong shape can raise."""

_LOCK_SECONDS = 5
_NEARLY_FULL_BYTES = 1_000_000
_YEAR_3000 = 32_503_680_000
_UNSAVED: dict[Path, Copy] = {}
_RUNS: dict[Path, tuple[str, int]] = {}


@cache
def _converter() -> Converter:
    # Imported when first needed, so that a page with nothing stored does not wait for it.
    from cattrs.preconf.json import make_converter

    def exactly(plain: type, value: object, kind: type) -> object:
        if type(value) is not plain:  # By itself cattrs would take "3" for 3, and None for "None".
            raise TypeError
        return kind(value)

    def row(values: Any, kind: Any) -> object:
        if isinstance(values, str | dict):  # And it would take "abc" for ("a", "b", "c").
            raise TypeError
        return tuple(converter.structure(each, get_args(kind)[0]) for each in values)

    def is_literal(kind: object) -> bool:
        origin: object = get_origin(kind)
        return origin is Literal

    def one_of(value: object, kind: Any) -> object:
        return get_args(kind)[get_args(kind).index(value)]  # A ValueError, which cattrs' is not.

    converter = make_converter(detailed_validation=False, forbid_extra_keys=True)
    for plain in (str, int, bool):
        converter.register_structure_hook(plain, partial(exactly, plain))
    converter.register_structure_hook_func(lambda kind: get_args(kind)[1:] == (...,), row)
    converter.register_structure_hook_func(is_literal, one_of)
    converter.register_structure_hook(
        RuleSet, lambda data, _: describe(data["game"]).rules(**data["options"])
    )
    converter.register_unstructure_hook(
        RuleSet,
        lambda rules: {"game": describe(rules).name, "options": differences(rules, type(rules)())},
    )
    return converter


def from_data(data: object, kind: type[T]) -> T:
    """Plain data as a ``kind``, usually a dataclass. Raises one of ``DAMAGE``."""
    from cattrs import ForbiddenExtraKeysError

    try:
        return _converter().structure(data, kind)
    except (ArithmeticError, ForbiddenExtraKeysError) as error:
        raise ValueError(error) from None


def to_data(value: object, kind: type | None = None) -> Any:
    """The data as it would come back from a file."""
    return json.loads(json.dumps(_converter().unstructure(value, kind)))


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Copy:
    """One file: a record as it was when it was ``changed``, in seconds since 1970.

    ``edits`` counts the changes that led here, for each unbroken run of them in one kernel. With no
    ``data``, the record was started again and holds nothing yet. A copy that was ``put_aside``
    stands only if someone brings it back.
    """

    kind: str
    key: str
    version: int
    title: str
    changed: float
    edits: dict[str, int]
    data: Any
    put_aside: bool = False

    def __post_init__(self) -> None:
        words = self.kind.replace("_", "").split("/")
        if len(words) > 2 or not all(w.isascii() and w.isalnum() and len(w) < 40 for w in words):
            raise InputError(f"There is no kind of record called {quoted(self.kind)}.")
        if not 0 <= self.changed < _YEAR_3000:
            raise InputError("Its date is impossible.")

    @property
    def path(self) -> Path:
        """The file of the copy that stands."""
        return path_of(self.kind, self.key)

    @property
    def side_path(self) -> Path:
        return self.path.with_suffix(f".{digest([self.edits, self.data])}.json")

    def has_seen(self, other: Copy) -> bool:
        """Whether this copy came from the other, and so can replace it."""
        if self.edits == other.edits:
            return bool(self.data == other.data)
        return all(self.edits.get(run, 0) >= count for run, count in other.edits.items())

    def edited(self, *also_seen: Copy, **changes: Any) -> Copy:
        """The copy that follows this one, and any that were merged into it."""
        edits = _all_edits(self, *also_seen)
        run, count = _RUNS.get(self.path, ("", 0))
        if edits.get(run) != count:
            run, count = secrets.token_hex(4), 0
        _RUNS[self.path] = run, count + 1
        # Another device's clock may be ahead of this one's.
        changed = max(time.time(), *(each.changed + 0.001 for each in (self, *also_seen)))
        return replace(
            self, edits=edits | {run: count + 1}, changed=changed, put_aside=False, **changes
        )

    def whole(self) -> Record:
        return {"format": FORMAT, **vars(self)}


def _all_edits(*copies: Copy) -> dict[str, int]:
    runs = (run for each in copies for run in each.edits)
    return {run: max(each.edits.get(run, 0) for each in copies) for run in runs}


def folder_of(kind: str = "") -> Path:
    return home() / "kept" / kind


def path_of(kind: str, key: str) -> Path:
    return folder_of(kind) / f"{digest(key)}.json"


def read_json(path: Path) -> Any:
    """Raises OSError or InputError."""
    with path.open("rb") as file:
        content = file.read(LARGEST + 1)
    if len(content) > LARGEST:
        raise InputError(f"It is larger than {LARGEST // 10**6} MB.")
    return plain_json.read(content)


def as_copy(whole: Any) -> Copy:
    """Raises one of ``DAMAGE``."""
    if whole["format"] != FORMAT:
        raise InputError(f"Its format is {quoted(whole['format'])}, not {FORMAT!r}.")
    return from_data({name: whole[name] for name in whole if name != "format"}, Copy)


def read(path: Path) -> Copy | None:
    """The copy in a file, or one waiting to be saved there. Raises OSError or ``DAMAGE``."""
    return _UNSAVED.get(path) or on_disk(path)


def on_disk(path: Path) -> Copy | None:
    try:
        return as_copy(read_json(path))
    except (FileNotFoundError, NotADirectoryError):
        return None


def beside(path: Path) -> dict[Path, Copy]:
    """The readable copies of a record that do not stand, newest first."""
    found = {}
    for each in files(path.parent, f"{path.stem}."):
        with suppress(OSError, *DAMAGE):
            if each != path and (copy := read(each)):
                found[each] = copy
    return dict(sorted(found.items(), key=lambda item: -item[1].changed))


def files(folder: Path, prefix: str = "", *, deep: bool = False) -> Iterator[Path]:
    """The copies in a folder (and if ``deep``, in its folders), newest first. None is opened."""
    times = dict(_times(folder, prefix, deep))
    for path, copy in held(folder).items():
        if (deep or path.parent == folder) and path.name.startswith(prefix):
            times[str(path)] = copy.changed
    return map(Path, sorted(times, key=times.__getitem__, reverse=True))


def _times(folder: Path, prefix: str, deep: bool) -> Iterator[tuple[str, float]]:
    with suppress(OSError), os.scandir(folder) as found:
        for each in found:
            if each.name.startswith(prefix) and each.name.endswith(".json"):
                with suppress(OSError):
                    yield each.path, each.stat().st_mtime
            elif deep and each.is_dir(follow_symlinks=False):
                yield from _times(Path(each.path), prefix, deep)


def add(copy: Copy) -> None:
    """Put a copy with the others of its record. Raises OSError, having lost nothing."""
    if copy.put_aside:
        same = beside(copy.path).get(copy.side_path)
        if same is None or same.changed < copy.changed:
            _write(copy.side_path, copy)
        return
    try:
        standing = on_disk(copy.path)
    except DAMAGE:
        move_aside(copy.path)
        standing = None
    if standing and standing.has_seen(copy):
        return
    rivals = {path: each for path, each in beside(copy.path).items() if not each.put_aside}
    if any(each.has_seen(copy) for each in rivals.values()):
        return
    if standing is None or copy.has_seen(standing):
        _write(copy.path, copy)
    elif standing.data == copy.data:
        later = max(copy, standing, key=lambda each: each.changed)
        _write(copy.path, replace(later, edits=_all_edits(copy, standing)))
    else:
        loser, winner = sorted((copy, standing), key=lambda each: each.changed)
        _write(loser.side_path, loser)
        _write(copy.path, winner)
    for path, each in rivals.items():
        if copy.has_seen(each):
            path.unlink(missing_ok=True)


def _write(path: Path, copy: Copy) -> None:
    content = json.dumps(copy.whole(), separators=(",", ":")).encode()
    if len(content) > LARGEST:
        raise OSError(f"it would be larger than {LARGEST // 10**6} MB")
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, content)
    os.utime(path, (copy.changed, copy.changed))


def move_aside(path: Path) -> None:
    """Keep a file that cannot be read, under a name that no save will use."""
    path.replace(path.with_suffix(f".unreadable-{secrets.token_hex(4)}.json"))


def hold(copy: Copy) -> Path:
    """Keep a copy in memory until ``save_held`` can put it on disk. Returns where it is held."""
    other = _UNSAVED.get(copy.path)
    if other and not copy.put_aside and not copy.has_seen(other):
        if copy.changed < other.changed:
            _UNSAVED[copy.side_path] = copy
            return copy.side_path
        _UNSAVED[other.side_path] = other
    path = copy.side_path if copy.put_aside else copy.path
    _UNSAVED[path] = copy
    return path


def is_held(copy: Copy) -> bool:
    """Whether this copy, or one that came from it, is waiting in memory."""
    return any(each.path == copy.path and each.has_seen(copy) for each in _UNSAVED.values())


def held(folder: Path) -> dict[Path, Copy]:
    return {path: copy for path, copy in _UNSAVED.items() if path.is_relative_to(folder)}


def save_held(path: Path) -> None:
    copy = _UNSAVED.pop(path)
    try:
        add(copy)
    except OSError:
        _UNSAVED[path] = copy
        raise


def delete(path: Path) -> None:
    """It takes no lock and writes nothing, so it works on a full disk. Raises OSError."""
    _UNSAVED.pop(path, None)
    with suppress(FileNotFoundError, NotADirectoryError):
        path.unlink()


@contextmanager
def locked(wanted: bool = True) -> Iterator[bool]:
    """Keep other kernels out, where the disk has locks. Gives False if one will not let go."""
    with ExitStack() as stack:
        is_free = True
        if wanted and sys.platform != "emscripten":  # In a browser each tab has its own disk.
            from filelock import FileLock

            try:
                path = home() / ".cardkit.lock"
                stack.enter_context(FileLock(path, timeout=_LOCK_SECONDS, is_singleton=True))
            except (OSError, NotImplementedError) as error:
                # On a disk that has no locks a save is still atomic, and better than none.
                is_free = not isinstance(error, TimeoutError)
        yield is_free


def room() -> float:
    """The bytes free. On the site the page measures the browser's, and sets ``CARDKIT_ROOM``."""
    if measured := os.environ.get("CARDKIT_ROOM"):
        return int(measured)
    if sys.platform == "emscripten" or not home().is_dir():
        return math.inf
    from shutil import disk_usage

    return disk_usage(home()).free


def is_nearly_full() -> bool:
    return room() < _NEARLY_FULL_BYTES
