"""``Kept``: the one way for work to outlive a reload."""

from __future__ import annotations

import secrets
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Generic, TypeVar

from cardkit.core.errors import InputError, quoted
from cardkit.files import saved_games, shelf
from cardkit.files.disk import cause, home
from cardkit.files.plain_json import Record
from cardkit.files.shelf import DAMAGE, Copy

T = TypeVar("T")

ARRIVED = "arrived"
"""The folder in which a file from an old backup, or from another tab, waits for its ``Kept``."""

NEARLY_FULL = "Storage is nearly full. Save your progress to a file, then delete some old work."
_NOT_SAVED = "You can go on, but nothing is saved."


class _Newer(ValueError):
    pass


@dataclass(frozen=True)
class OldFiles(Generic[T]):
    """Where the first two releases kept these records, often many to a file.

    ``name`` is the path under ``CARDKIT_HOME`` without ``.json``, and may end in ``/*``. ``split``
    gets a file's ``data`` (of a saved game, the whole) and its name without the folder. It gives
    each record's key and value, oldest first, and raises one of ``DAMAGE`` for the wrong shape.
    ``changed`` reads a file's date from its name: a backup and a browser keep no file times.
    """

    name: str
    split: Callable[[Record, str], Iterable[tuple[str, T]]]
    version: int = 1
    changed: Callable[[str], float | None] = lambda name: None


@dataclass(frozen=True)
class Entry:
    """A line of kept work. A file with no ``copy`` has a ``problem`` or an ``old_name``."""

    path: Path
    copy: Copy | None
    problem: str = ""
    old_name: str = ""

    @property
    def key(self) -> str:
        return self.copy.key if self.copy else ""

    @property
    def title(self) -> str:
        if self.old_name:
            return f"All that an earlier cardkit kept in {self.old_name}"
        title = self.copy.title if self.copy else f"{self.path.name}, which cannot be read"
        return title.encode(errors="replace").decode()  # JSON can hold half of a character.

    @property
    def date(self) -> str:
        """When it was last changed, as in "3 May 2026, 18:05"."""
        if self.copy is None:
            return ""
        moment = time.localtime(self.copy.changed)
        return f"{moment.tm_mday} {time.strftime('%b %Y, %H:%M', moment)}"

    @property
    def stands(self) -> bool:
        """False for work that was started again, or that differs from a later copy."""
        return self.copy is not None and self.path == self.copy.path

    def delete(self) -> None:
        """Raises InputError if the work has gone on since it was listed, or cannot be deleted."""
        try:
            if self.copy and (now := _entry(self.path).copy) and now.data != self.copy.data:
                raise InputError("It has changed since this list was made, so it was not deleted.")
            shelf.delete(self.path)
        except OSError as error:
            raise InputError(f"It could not be deleted ({cause(error)}).") from None


def _entry(path: Path) -> Entry:
    try:
        return Entry(path, shelf.read(path))
    except (OSError, *DAMAGE) as error:
        return Entry(path, None, _unreadable(path, error))


def _listed(paths: Iterable[Path]) -> Iterator[Entry]:
    entries = map(_entry, paths)
    return (each for each in entries if each.problem or (each.copy and each.copy.data is not None))


def everything() -> Iterator[Entry]:
    """The kept work of every kind, newest first. A file is opened only when it is reached."""
    return _listed(shelf.files(shelf.folder_of(), deep=True))


def new_key() -> str:
    """A key for work that has no name of its own, such as an evening or a game."""
    return secrets.token_hex(6)


class Kept(Generic[T]):
    """Records of one ``kind``, such as "evenings/rage". Each is a dataclass, and has a key.

    Nothing here raises for a bad file or a full disk: ``problem`` says what went wrong in the last
    call, and what could not be saved waits in memory. Nothing is ever deleted unasked.

    ``title`` names a record in lists. ``merge(ours, theirs)`` is for records that only grow, as
    progress does; without it, two devices' different copies are both kept. A dataclass checks its
    own values in ``__post_init__``. ``old`` says where earlier releases kept these records.
    ``version`` goes up when the dataclass gains a field, whose default fills in older copies.

    >>> @dataclass(frozen=True)
    ... class Wins:
    ...     count: int = 0
    >>> kept = Kept(Wins, "wins", title=lambda wins: f"{wins.count} won")
    >>> kept.update(lambda wins: Wins(wins.count + 1), default=Wins())
    Wins(count=1)
    >>> kept.start_again()
    >>> kept.get(), [each.title for each in kept.earlier()]
    (None, ['1 won'])
    """

    def __init__(
        self,
        record: type[T],
        kind: str,
        *,
        title: Callable[[T], str],
        merge: Callable[[T, T], T] | None = None,
        old: Iterable[OldFiles[T]] = (),
        version: int = 1,
    ) -> None:
        self.problem = ""
        self._record, self._kind, self._title, self._merge = record, kind, title, merge
        self._old, self._version = tuple(old), version
        self._seen: dict[Path, Copy] = {}
        self._unreadable: list[Entry] = []
        self._can_write = True

    def get(self, key: str = "") -> T | None:
        with self._turn(writes=False):
            return self._current(key)

    def save(self, value: T, key: str = "") -> None:
        """Store what became of the record since this ``Kept`` last read or saved it.

        If another tab has changed it meanwhile, that tab's copy is kept beside this one.
        """
        with self._turn():
            self._save(value, key)

    def update(self, change: Callable[[T], T], key: str = "", *, default: T) -> T:
        """Change the record as it is on disk now, so that two tabs add to each other's work."""
        with self._turn():
            current = self._current(key)
            value = change(default if current is None else current)
            self._save(value, key)
            return value

    def start_again(self, key: str = "") -> None:
        """Empty a record. What it held is among the ``earlier`` ones, to ``bring_back``."""
        with self._turn():
            self._put_aside(key)
            self._store(self._last(key).edited(data=None))

    def earlier(self, key: str = "") -> list[Entry]:
        """What was started again under this key, and other devices' copies; newest first."""
        found = shelf.beside(shelf.path_of(self._kind, key))
        return [Entry(path, copy) for path, copy in found.items() if copy.data is not None]

    def bring_back(self, entry: Entry) -> T:
        """Make a listed copy stand. Any that did is merged, or put aside. Raises InputError."""
        value = self.value(entry)
        if entry.stands:
            now = self.get(entry.key)
            return value if now is None else now
        with self._turn():
            if self._merge is None:
                self._put_aside(entry.key)
            elif (now := self._current(entry.key)) is not None:
                value = self._merge(now, value)
            assert entry.copy
            merged = () if entry.copy.put_aside else (entry.copy,)
            if self._save(value, entry.key, *merged):
                with suppress(OSError):
                    shelf.delete(entry.path)
        return value

    def entries(self) -> Iterator[Entry]:
        """Every record of this kind, newest first. A file is opened only when it is reached."""
        with self._turn(writes=False):
            paths = shelf.files(shelf.folder_of(self._kind))
        return chain(self._unreadable, _listed(paths))

    def value(self, entry: Entry) -> T:
        """What a listed copy holds. Raises InputError."""
        if entry.copy is None:
            raise InputError(entry.problem)
        try:
            return self._value(entry.copy)
        except DAMAGE as error:
            raise InputError(_unreadable(entry.path, error)) from None

    @contextmanager
    def _turn(self, *, writes: bool = True) -> Iterator[None]:
        """One call's work, under the lock, after taking in whatever is waiting."""
        self.problem, self._unreadable = "", []
        old = [(path, files) for files in self._old for path in _old_paths(files.name)]
        tabs = sorted((home() / ARRIVED / "kept" / self._kind).glob("*/*.json"))
        held = shelf.held(shelf.folder_of(self._kind))
        with shelf.locked(writes or bool(old or tabs or held)) as self._can_write:
            for path in held:
                self._save_held(path)
            for path, files in [*old, *((path, None) for path in tabs)]:
                self._take_in(path, files)
            yield
        if writes and not self.problem and shelf.is_nearly_full():
            self.problem = NEARLY_FULL

    def _value(self, copy: Copy) -> T:
        if copy.version > self._version:
            raise _Newer
        return shelf.from_data(copy.data, self._record)

    def _last(self, key: str) -> Copy:
        blank = Copy(self._kind, key, 1, "", 0, {}, None)
        return self._seen.get(blank.path, blank)

    def _current(self, key: str) -> T | None:
        path = shelf.path_of(self._kind, key)
        try:
            copy = shelf.read(path)
            value = None if copy is None or copy.data is None else self._value(copy)
        except (OSError, *DAMAGE) as error:
            self.problem = _unreadable(path, error)
            last = self._last(key)
            return None if last.data is None else self._value(last)
        if copy is None:
            self._seen.pop(path, None)
            return None
        self._seen[path] = copy
        return self._with_rivals(value, copy)

    def _with_rivals(self, value: T | None, copy: Copy) -> T | None:
        """The record, with other devices' copies merged in, if this kind merges."""
        if self._merge is None:
            return value
        earlier = [(each.copy, each) for each in self.earlier(copy.key) if each.copy]
        rivals = []
        for rival, entry in earlier:
            if rival.put_aside:
                continue
            with suppress(InputError):
                theirs = self.value(entry)
                cleared = (self.value(each) for other, each in earlier if other.put_aside)
                # An old backup of work that was started again must not bring that work back.
                if all(self._merge(each, theirs) != each for each in cleared):
                    value = theirs if value is None else self._merge(value, theirs)
                    rivals.append(rival)
        if rivals and value is not None:
            self._save(value, copy.key, *rivals)
        return value

    def _save(self, value: T, key: str, *merged: Copy) -> bool:
        last, data = self._last(key), shelf.to_data(value, self._record)
        if data == last.data and not merged and _entry(last.path).copy == last:
            return last.path not in shelf.held(last.path.parent)
        title = self._title(value)
        return self._store(last.edited(*merged, data=data, title=title, version=self._version))

    def _put_aside(self, key: str) -> None:
        if self._current(key) is not None:
            aside = replace(self._last(key), edits={}, put_aside=True)
            self._save_held(shelf.hold(aside))

    def _store(self, copy: Copy) -> bool:
        self._seen[copy.path] = copy
        return self._save_held(shelf.hold(copy))

    def _save_held(self, path: Path) -> bool:
        try:
            if not self._can_write:
                raise TimeoutError
            self._make_way(path)
            shelf.save_held(path)
        except _Newer as error:
            self.problem = f"{_unreadable(path, error)} {_NOT_SAVED}"
        except OSError as error:
            self.problem = f"{path} could not be written ({cause(error)}). {_NOT_SAVED}"
        else:
            return True
        return False

    def _make_way(self, path: Path) -> None:
        """A file that cannot be read is never written over."""
        try:
            if (copy := shelf.on_disk(path)) and copy.data is not None:
                self._value(copy)
        except _Newer:
            raise
        except DAMAGE as error:
            shelf.move_aside(path)
            self.problem = f"{_unreadable(path, error)} It is kept beside your new work."

    def _take_in(self, path: Path, files: OldFiles[T] | None) -> None:
        """Turn a waiting file into copies, and remove it once they are all on disk."""
        try:
            whole = shelf.read_json(path)
            copies = self._split(path, whole, files) if files else [shelf.as_copy(whole)]
        except (OSError, *DAMAGE) as error:
            self.problem = _unreadable(path, error)
            self._unreadable.append(Entry(path, None, self.problem))
            return
        for copy in copies:
            if not shelf.is_held(copy):
                self._save_held(shelf.hold(copy))
        if not shelf.held(shelf.folder_of(self._kind)):
            with suppress(OSError):
                path.unlink()

    def _split(self, path: Path, whole: Record, files: OldFiles[T]) -> list[Copy]:
        is_game = whole["format"] == saved_games.FORMAT and files.name.endswith("*")
        if not is_game:
            if whole["format"] != (wanted := f"cardkit-{files.name.partition('/')[0]}"):
                raise InputError(f"Its format is {quoted(whole['format'])}, not {wanted!r}.")
            if whole["version"] > files.version:
                raise _Newer
            if not isinstance(whole["data"], dict):
                raise TypeError
        name = path.parent.name if path.is_relative_to(home() / ARRIVED) else path.stem
        found = list(files.split(whole if is_game else whole["data"], name))
        copies = []
        for place, (key, value) in enumerate(found, -len(found)):
            # An old file says nothing of its edits, so it never displaces work done since.
            standing = _entry(shelf.path_of(self._kind, key)).copy
            changed = min(
                files.changed(name) or path.stat().st_mtime,
                standing.changed if standing else time.time(),
            )
            data = shelf.to_data(value, self._record)
            edits, title = {shelf.digest(data)[:8]: 1}, self._title(value)
            when = max(0, changed + place)
            copies.append(Copy(self._kind, key, self._version, title, when, edits, data))
        return copies


def _old_paths(name: str) -> list[Path]:
    """This device's own file first, then any from old backups."""
    try:
        return [
            *sorted(home().glob(f"{name}.json")),
            *sorted(home().glob(f"{ARRIVED}/{name}/*.json")),
        ]
    except OSError:
        return []


def _unreadable(path: Path, error: Exception) -> str:
    if isinstance(error, _Newer):
        return f"{path} was written by a newer cardkit, so it was left as it is."
    if isinstance(error, OSError):
        return f"{path} could not be read ({cause(error)}), so it was left as it is."
    why = (
        error if isinstance(error, InputError) else "An entry is missing, or is of the wrong kind."
    )
    return f"{path} is damaged, so it was left as it is. {why}"
