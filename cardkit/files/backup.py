"""A backup: all that a user has under ``CARDKIT_HOME`` in one file, to load on another device.

Loading only adds. A saved game is copied unless it is there already. A record is left for its own
``Store``, which checks it and merges it the next time that it is read.
"""

import hashlib
import json
import re
from pathlib import Path
from typing import NamedTuple

from cardkit.core.errors import InputError, quoted, whole_number
from cardkit.files import plain_json, saved_games, store
from cardkit.files.disk import home, write_atomically
from cardkit.files.plain_json import Record, entries, items

FORMAT = "cardkit-backup"
VERSION = 1
LARGEST = 8_000_000

_OPENING_BYTES = 64  # With room for a byte-order mark and blank lines, in any encoding.
_MOST_FILES = 1000
_WORD = "[a-z][a-z0-9_-]{0,40}"
_RECORD = re.compile(rf"(?P<kind>{_WORD})(/{_WORD})?\.json")
_GAME = re.compile(rf"(?!notebooks/|{store.ARRIVED}/){_WORD}/{_WORD}/[a-z0-9_-]{{1,80}}\.json")


class Backup(NamedTuple):
    """The file, how many records and games it holds, and those that had to be left out."""

    content: bytes
    files: int
    left_out: list[str]


def save_backup() -> Backup:
    """It includes changes that are only in memory, as when the disk is full."""
    folder, unsaved = home(), store.unsaved_records()
    files, left_out = [], []
    for name, path in _candidates(folder, list(unsaved)):
        versions = [unsaved[path]] if path in unsaved else []
        try:
            with path.open("rb") as file:
                versions.append(plain_json.read(file.read(store.LARGEST)))
        except (OSError, InputError):
            if path.exists():
                left_out.append(name)
        files += [{"name": name, "content": each} for each in versions if _belongs(name, each)]
    content = json.dumps({"format": FORMAT, "version": VERSION, "files": files}).encode()
    if len(content) > LARGEST or len(files) > _MOST_FILES:
        raise InputError(f"There is too much for one file. Copy the folder {folder} instead.")
    return Backup(content, len(files), left_out)


def _candidates(folder: Path, unsaved: list[Path]) -> list[tuple[str, Path]]:
    """Each file that is named like a record or a kept game, with its name in a backup."""
    paths = {path for path in unsaved if path.is_relative_to(folder)}
    for pattern in ("*.json", "*/*.json", "*/*/*.json"):
        paths.update(folder.glob(pattern))
    named = [(path.relative_to(folder).as_posix(), path) for path in sorted(paths)]
    arrived = folder / store.ARRIVED
    for path in sorted(arrived.rglob("*.json")):
        named.append((f"{path.parent.relative_to(arrived).as_posix()}.json", path))
    return [
        (name, path)
        for name, path in named
        if not name.startswith("notebooks/") and (_RECORD.fullmatch(name) or _GAME.fullmatch(name))
    ]


def _belongs(name: object, content: object) -> bool:
    """Whether cardkit keeps such content under such a name. Nothing else is saved or loaded."""
    if not isinstance(name, str) or not isinstance(content, dict):
        return False
    if record := _RECORD.fullmatch(name):
        return content.get("format") == f"cardkit-{record['kind']}"
    return bool(_GAME.fullmatch(name)) and content.get("format") == saved_games.FORMAT


def load_backup(content: bytes) -> int:
    """Add a backup to what is here. Returns how many files it held. Raises InputError."""
    files = _files(content)
    try:
        for name, whole in files:
            data, path = json.dumps(whole).encode(), home() / name
            if _RECORD.fullmatch(name):
                digest = hashlib.sha256(data).hexdigest()[:12]
                path = home() / store.ARRIVED / name.removesuffix(".json") / f"{digest}.json"
            if not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(path, data)
    except OSError as error:
        raise InputError(f"It could not be stored on this device ({error.strerror}).") from None
    return len(files)


def _files(content: bytes) -> list[tuple[str, Record]]:
    if len(content) > LARGEST:
        raise InputError(f"It is larger than {LARGEST // 10**6} MB, which no backup is.")
    # What does not open with a brace is the wrong file, not a damaged one.
    whole = plain_json.read(content) if b"{" in content.lstrip()[:_OPENING_BYTES] else {}
    kind = whole.get("format") if isinstance(whole, dict) else None
    if kind == saved_games.FORMAT:
        raise InputError("It is one saved game. Open it at the table, with Load.")
    if kind != FORMAT:
        raise InputError("It is not a file of progress that cardkit saved.")
    if whole_number("Its version", whole.get("version"), 1, 10**9) > VERSION:
        raise InputError("It was saved by a newer cardkit. Update this one, and load it again.")
    listed = items("'files'", entries("It", whole, ("format", "version", "files"))["files"])
    if len(listed) > _MOST_FILES:
        raise InputError(f"It holds more than {_MOST_FILES} files, which no backup does.")
    files = [entries("A file in it", each, ("name", "content")) for each in listed]
    for file in files:
        if not _belongs(file["name"], file["content"]):
            raise InputError(f"It holds {quoted(file['name'])}, which is not one of our records.")
    return [(file["name"], file["content"]) for file in files]
