"""A small record that outlives the kernel, such as progress or an evening's scores."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from cardkit.core.errors import InputError, quoted, whole_number
from cardkit.files import plain_json
from cardkit.files.disk import home, write_atomically

Record = dict[str, Any]

_VERSION = 1
_LARGEST = 4_000_000
_MISSHAPEN = "An entry is missing, or is of the wrong kind."

# What could not be written, so that lessons in this kernel still go on as if it had been.
_UNSAVED: dict[Path, Record] = {}


class _Newer(Exception):
    pass


class Store:
    """``<name>.json`` under ``CARDKIT_HOME``: ``{"format": ..., "version": ..., "data": {...}}``.

    Nothing here raises for a bad file. A file that is damaged, newer or unwritable is left as it
    is, ``problem`` says so in a sentence, and changes are kept in memory. ``check`` raises
    ValueError, TypeError or KeyError for data of the wrong shape, which counts as damage.
    """

    def __init__(self, name: str, check: Callable[[Record], object] = dict) -> None:
        self.path = home() / f"{name}.json"
        self.problem = ""
        self._format = f"cardkit-{name.partition('/')[0]}"
        self._check = check

    def read(self) -> Record:
        stored = self._stored()
        if self.path in _UNSAVED and not self.problem:
            self.problem = self._not_saved("could not be written")
        return dict(_UNSAVED.get(self.path, stored or {}))

    def update(self, change: Callable[[Record], Record]) -> Record:
        """Change the record as it is on disk now, so that two tabs add to each other's work."""
        stored = self._stored()
        data = _UNSAVED[self.path] = change(dict(_UNSAVED.get(self.path, stored or {})))
        if stored is not None:
            whole = {"format": self._format, "version": _VERSION, "data": data}
            try:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(self.path, json.dumps(whole).encode())
            except OSError as error:
                self.problem = self._not_saved(f"could not be written ({error.strerror})")
            else:
                del _UNSAVED[self.path]
        return data

    def reset(self) -> None:
        """Start afresh. A file that cannot be read is moved aside, never destroyed."""
        _UNSAVED.pop(self.path, None)
        if self._stored() is None:
            names = (self.path.with_suffix(f".unreadable-{n}.json") for n in range(1, 1000))
            try:
                self.path.rename(next(name for name in names if not name.exists()))
            except (OSError, StopIteration):
                return
        self.update(lambda _: {})

    def _stored(self) -> Record | None:
        """The data on disk: empty if there is no file, None if the file must be left alone."""
        self.problem = ""
        try:
            with self.path.open("rb") as file:
                return self._data(file.read(_LARGEST + 1))
        except FileNotFoundError:
            return {}
        except OSError as error:
            self.problem = self._not_saved(f"could not be read ({error.strerror})")
        except _Newer:
            self.problem = self._not_saved("was written by a newer cardkit")
        except (ValueError, TypeError, LookupError, AttributeError) as error:
            cause = error if isinstance(error, InputError) else _MISSHAPEN
            self.problem = f"{self._not_saved('is damaged')} {cause} Mend the file, or delete it."
        return None

    def _data(self, content: bytes) -> Record:
        if len(content) > _LARGEST:
            raise InputError(f"It is larger than {_LARGEST // 10**6} MB.")
        whole = plain_json.read(content)
        if whole["format"] != self._format:
            raise InputError(f"Its format is {quoted(whole['format'])}, not {self._format!r}.")
        if whole_number("Its version", whole["version"], 1, 10**9) > _VERSION:
            raise _Newer
        if not isinstance(whole["data"], dict):
            raise TypeError
        self._check(whole["data"])
        return whole["data"]

    def _not_saved(self, why: str) -> str:
        return f"{self.path} {why}, so it was left as it is. You can go on, but nothing is saved."
