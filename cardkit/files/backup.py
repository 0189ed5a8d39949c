"""A backup: all that a user has under ``CARDKIT_HOME`` in one file, to load on another device.

Loading never undoes later work: each copy meets the ones that are here, as ``shelf`` describes. A
file in an earlier release's format is left for its own ``Kept``, which takes it in when next used.
"""

import json
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from cardkit.core.errors import InputError, quoted, whole_number
from cardkit.files import plain_json, saved_games, shelf
from cardkit.files.disk import cause, home, write_atomically
from cardkit.files.kept import ARRIVED, Entry, everything
from cardkit.files.plain_json import Record, entries, items

FORMAT = "cardkit-backup"
VERSION = 2
LARGEST = 100_000_000

_SPARE_BYTES = 200_000  # Left free by a load, so that new work can still be saved.
_NAME_BYTES = 120
_OPENING_BYTES = 64  # With room for a byte-order mark and blank lines, in any encoding.
_WORD = "[a-z][a-z0-9_-]{0,40}"
_OLD_RECORD = re.compile(rf"(?!notebooks/)(?P<kind>{_WORD})(/{_WORD})?\.json")
_OLD_GAME = re.compile(rf"(un)?finished/{_WORD}/[a-z0-9_-]{{1,80}}\.json")


class Backup(NamedTuple):
    """The file, how many records it holds, and those that had to be left out."""

    content: bytes
    records: int
    left_out: list[str]


def save_backup() -> Backup:
    """It includes changes that are only in memory, as when the disk is full."""
    folder, kept = home(), shelf.folder_of()
    copies = [copy.whole() for copy in shelf.held(kept).values()]
    files, left_out = [], []
    for name, path in _candidates(folder):
        try:
            whole = shelf.read_json(path)
            if name.startswith("kept/"):
                copies.append(shelf.as_copy(whole).whole())
            elif _is_old_file(name, whole):
                files.append({"name": name, "content": whole})
        except (OSError, *shelf.DAMAGE):
            left_out.append(name)
    whole = {"format": FORMAT, "version": VERSION, "copies": copies, "files": files}
    content = json.dumps(whole | {"checksum": shelf.digest([copies, files])}).encode()
    if len(content) > LARGEST:
        raise InputError(f"There is too much for one file. Copy the folder {folder} instead.")
    return Backup(content, len(copies) + len(files), left_out)


def all_work() -> Iterator[Entry]:
    """``everything``, and then each file of an earlier release that no page has taken in yet."""
    yield from everything()
    for name, path in _candidates(home()):
        try:
            if not name.startswith("kept/") and _is_old_file(name, shelf.read_json(path)):
                yield Entry(path, None, old_name=name)
        except (OSError, *shelf.DAMAGE):
            yield Entry(path, None)


def _candidates(folder: Path) -> list[tuple[str, Path]]:
    """Each file that is named like a record, and its name. One in ``ARRIVED`` has its old name."""
    patterns = ("kept/**/*.json", "*.json", "*/*.json", "*finished/*/*.json")
    paths = sorted({path for pattern in patterns for path in folder.glob(pattern)})
    named = [(path.relative_to(folder).as_posix(), path) for path in paths]
    for path in sorted((folder / ARRIVED).rglob("*.json")):
        named.append((f"{path.parent.relative_to(folder / ARRIVED).as_posix()}.json", path))
    return [
        (name, path)
        for name, path in named
        if name.startswith("kept/") or _OLD_RECORD.fullmatch(name) or _OLD_GAME.fullmatch(name)
    ]


def _is_old_file(name: object, content: object) -> bool:
    """Whether an earlier release kept such content under such a name."""
    if not isinstance(name, str) or not isinstance(content, dict):
        return False
    if record := _OLD_RECORD.fullmatch(name):
        return content.get("format") == f"cardkit-{record['kind']}"
    return bool(_OLD_GAME.fullmatch(name)) and content.get("format") == saved_games.FORMAT


def load_backup(content: bytes) -> int:
    """Add a backup to what is here. Returns how many records had no room. Raises InputError."""
    copies, files = _contents(content)
    room, left_out = shelf.room() - _SPARE_BYTES, 0

    def fits(wholes: Iterable[Record]) -> bool:
        nonlocal room, left_out
        if (size := sum(map(_size_in_a_browser, wholes))) > room:
            left_out += 1
            return False
        room -= size
        return True

    try:
        with shelf.locked() as is_free:
            if not is_free:
                raise InputError("Another program is holding your work. Try again in a moment.")
            for file in files:
                waiting = home() / ARRIVED / file["name"].removesuffix(".json")
                path = waiting / f"{shelf.digest(file['content'])}.json"
                if path.exists() or fits([file]):
                    waiting.mkdir(parents=True, exist_ok=True)
                    write_atomically(path, json.dumps(file["content"]).encode())
            for record in _most_wanted_first(copies):
                if record[0].path.exists() or fits(copy.whole() for copy in record):
                    for copy in record:
                        shelf.add(copy)
    except OSError as error:
        raise InputError(f"It could not all be stored on this device ({cause(error)}).") from None
    return left_out


def _most_wanted_first(copies: list[shelf.Copy]) -> Iterator[list[shelf.Copy]]:
    """The copies of each record: the newest record of every kind, then the next of every kind."""
    kinds: dict[str, dict[str, list[shelf.Copy]]] = defaultdict(lambda: defaultdict(list))
    for copy in sorted(copies, key=lambda each: -each.changed):
        kinds[copy.kind][copy.key].append(copy)
    for turn in zip_longest(*(records.values() for records in kinds.values())):
        yield from filter(None, turn)


def _size_in_a_browser(whole: Record) -> int:
    """There a file is deflated, and each byte of it and of its name takes two."""
    return 2 * (len(zlib.compress(json.dumps(whole).encode())) + _NAME_BYTES)


def _contents(content: bytes) -> tuple[list[shelf.Copy], list[Record]]:
    if len(content) > LARGEST:
        raise InputError(f"It is larger than {LARGEST // 10**6} MB, which no backup is.")
    # What does not open with a brace is the wrong file, not a damaged one.
    opening = content.lstrip()[:_OPENING_BYTES]
    whole = plain_json.read(content) if b"{" in opening or not opening else {}
    kind = whole.get("format") if isinstance(whole, dict) else None
    if kind == saved_games.FORMAT:
        raise InputError("It is one saved game. Open it at the table, with Load.")
    if kind != FORMAT:
        raise InputError("It is not a file of progress that cardkit saved.")
    version = whole_number("Its version", whole.get("version"), 1, 10**9)
    if version > VERSION:
        raise InputError("It was saved by a newer cardkit. Update this one, and load it again.")
    entries("It", whole, ("format", "version", "files", *("copies", "checksum") * (version > 1)))
    if version > 1 and whole["checksum"] != shelf.digest([whole["copies"], whole["files"]]):
        raise InputError("It has been changed or damaged since it was saved.")
    files = items("'files'", whole["files"])
    for file in (entries("A file in it", each, ("name", "content")) for each in files):
        if not _is_old_file(file["name"], file["content"]):
            raise InputError(f"It holds {quoted(file['name'])}, which is not one of our records.")
    try:
        return [shelf.as_copy(each) for each in whole.get("copies", ())], files
    except shelf.DAMAGE:
        raise InputError("It holds something that is not one of our records.") from None
