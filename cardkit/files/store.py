"""A small record that outlives the kernel, such as progress or an evening's scores."""

import json
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path

from cardkit.core.errors import InputError, quoted, whole_number
from cardkit.files import plain_json
from cardkit.files.disk import home, write_atomically
from cardkit.files.plain_json import Record as Record

Change = Callable[[Record], Record]

LARGEST = 4_000_000
ARRIVED = "arrived"
"""The folder in which a record from another device waits for its own ``Store`` to take it in."""

_LOCK = ".cardkit.lock"
_LOCK_SECONDS = 5
_MISSHAPEN = "An entry is missing, or is of the wrong kind."
_DAMAGE = (ValueError, TypeError, LookupError, AttributeError)


@dataclass
class _Unsaved:
    """The changes that have not reached a file, and the whole record as it is with them."""

    whole: Record
    changes: list[Change] = field(default_factory=list)


_UNSAVED: dict[Path, _Unsaved] = {}


class _NewerVersion(Exception):
    pass


def _keep_ours(ours: Record, theirs: Record) -> Record:
    """Merge two devices' records: take only the entries that ours lacks."""
    return theirs | ours


class Store:
    """``<name>.json`` under ``CARDKIT_HOME``: ``{"format": ..., "version": ..., "data": {...}}``.

    Nothing here raises for a bad file. A file that is damaged, newer or unwritable is left as it
    is, and ``problem`` says so in a sentence. Changes then wait in memory, and are made to the
    file as soon as it can be used again.

    ``check`` raises ValueError, TypeError or KeyError for data of the wrong shape, which counts as
    damage. ``merge(ours, theirs)`` adds a record that was loaded from another device. ``version``
    is the one that is written; ``check`` must accept the data of every earlier one.
    """

    def __init__(
        self,
        name: str,
        check: Callable[[Record], object] = dict,
        *,
        merge: Callable[[Record, Record], Record] = _keep_ours,
        version: int = 1,
    ) -> None:
        self._home = home()
        self.path = self._home / f"{name}.json"
        self.problem = ""
        self._arrivals = self._home / ARRIVED / name
        self._format = f"cardkit-{name.partition('/')[0]}"
        self._check, self._merge, self._version = check, merge, version
        self._last_read: Record = {}

    def read(self) -> Record:
        if self.path in _UNSAVED or self._arrived():
            return self._apply()
        self._stored()
        return _copy(self._last_read)

    def update(self, change: Change) -> Record:
        """Change the record as it is on disk now, so that two tabs add to each other's work.

        If it cannot be saved, ``change`` is called again later with the file's data. So it must
        depend only on its argument and on values that are fixed now. If it raises, nothing changes.
        """
        return self._apply(change)

    def reset(self) -> None:
        """Start afresh. A file that cannot be read is moved aside, never destroyed."""
        _UNSAVED.pop(self.path, None)
        if not self._stored():
            names = (self.path.with_suffix(f".unreadable-{n}.json") for n in range(1, 1000))
            try:
                self.path.rename(next(name for name in names if not name.exists()))
            except (OSError, StopIteration):
                return
        self.update(lambda _: {})

    def _apply(self, *changes: Change) -> Record:
        """Make every waiting change, and then these, to the file; or else let them all wait."""
        try:
            with self._lock():
                if self._stored():
                    return self._write(changes)
        except (OSError, NotImplementedError) as error:  # The second: a disk that has no locks.
            if self.path not in _UNSAVED:
                self._stored()
            self.problem = self._not_saved(f"could not be written ({_cause(error)})")
        waiting = _UNSAVED.get(self.path) or _Unsaved(self._whole(self._last_read))
        data: Record = _copy(waiting.whole["data"])
        for change in changes:
            data = change(data)
        if changes:
            _UNSAVED[self.path] = _Unsaved(self._whole(data), [*waiting.changes, *changes])
        return _copy(data)

    def _write(self, changes: tuple[Change, ...]) -> Record:
        data, arrivals = _copy(self._last_read), []
        for change in _UNSAVED[self.path].changes if self.path in _UNSAVED else ():
            data = change(data)
        for path in self._arrived():
            try:
                data = self._merge(data, self._data(path))
                arrivals.append(path)
            except (_NewerVersion, *_DAMAGE) as error:
                path.replace(path.with_suffix(".unreadable"))
                why = "is from a newer cardkit" if type(error) is _NewerVersion else "is damaged"
                self.problem = f"The {self.path.name} that you loaded {why}, so it was not added."
        for change in changes:
            data = change(data)
        content = json.dumps(self._whole(data)).encode()
        if len(content) > LARGEST:
            raise OSError(f"it would be larger than {LARGEST // 10**6} MB")
        self.path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(self.path, content)
        self._last_read = data
        _UNSAVED.pop(self.path, None)
        for path in arrivals:
            with suppress(OSError):
                path.unlink()
        return _copy(data)

    def _lock(self) -> AbstractContextManager[object]:
        if sys.platform == "emscripten":  # In a browser each tab has a disk of its own.
            return nullcontext()
        from filelock import FileLock

        self._home.mkdir(parents=True, exist_ok=True)
        return FileLock(self._home / _LOCK, timeout=_LOCK_SECONDS, is_singleton=True)

    def _arrived(self) -> list[Path]:
        try:
            return sorted(self._arrivals.glob("*.json"))
        except OSError:
            return []

    def _stored(self) -> bool:
        """Read the file into ``_last_read``. False if it has to be left alone."""
        self.problem = ""
        try:
            self._last_read = self._data(self.path)
        except FileNotFoundError:
            self._last_read = {}
        except OSError as error:
            self.problem = self._not_saved(f"could not be read ({_cause(error)})")
        except _NewerVersion:
            self.problem = self._not_saved("was written by a newer cardkit")
        except _DAMAGE as error:
            cause = error if isinstance(error, InputError) else _MISSHAPEN
            self.problem = f"{self._not_saved('is damaged')} {cause} Mend the file, or delete it."
        return not self.problem

    def _data(self, path: Path) -> Record:
        with path.open("rb") as file:
            content = file.read(LARGEST + 1)
        if len(content) > LARGEST:
            raise InputError(f"It is larger than {LARGEST // 10**6} MB.")
        whole = plain_json.read(content)
        if whole["format"] != self._format:
            raise InputError(f"Its format is {quoted(whole['format'])}, not {self._format!r}.")
        if whole_number("Its version", whole["version"], 1, 10**9) > self._version:
            raise _NewerVersion
        if not isinstance(whole["data"], dict):
            raise TypeError
        self._check(whole["data"])
        return whole["data"]

    def _whole(self, data: Record) -> Record:
        return {"format": self._format, "version": self._version, "data": data}

    def _not_saved(self, why: str) -> str:
        return f"{self.path} {why}, so it was left as it is. You can go on, but nothing is saved."


def _copy(data: Record) -> Record:
    """As it would come back from a file, and quicker than ``deepcopy``."""
    copy: Record = json.loads(json.dumps(data))
    return copy


def _cause(error: Exception) -> str:
    if isinstance(error, TimeoutError):
        return "another program is holding it"
    return str(getattr(error, "strerror", None) or error)


def unsaved_records() -> dict[Path, Record]:
    """Each record that this kernel could not save, whole, by the file that should hold it."""
    return {path: waiting.whole for path, waiting in _UNSAVED.items()}
