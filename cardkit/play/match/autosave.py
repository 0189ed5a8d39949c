"""Games that a table keeps under ``CARDKIT_HOME``, as ordinary saved games: each unfinished one,
and the latest finished ones.

Each table writes a file of its own, so two tables or two tabs never overwrite each other's game.
"""

import re
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError
from cardkit.core.game import Game
from cardkit.files.disk import home, write_atomically
from cardkit.files.plain_json import Record
from cardkit.files.saved_games import LARGEST, Saved, from_text, to_text

MOST_FINISHED = 20

_MOST_LISTED = 5
# The time is in the name, in milliseconds: a browser's storage and a backup keep no file times.
_FINISHED_NAME = re.compile(r"([0-9]{13})-[0-9a-f]{8}\.json")


def _folder(state: str, game: object) -> Path:
    return home() / state / describe(game).name


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(LARGEST + 1)


@dataclass(frozen=True)
class KeptGame:
    """An autosaved game, as it was when listed. If it cannot be loaded, ``problem`` says why."""

    path: Path
    content: bytes
    saved: Saved | None
    problem: str = ""

    @property
    def ended(self) -> str:
        """When a finished game ended, as in "3 May, 18:05"."""
        moment = time.localtime(int(self.path.name[:13]) // 1000)
        return f"{moment.tm_mday} {time.strftime('%b, %H:%M', moment)}"

    def discard(self) -> None:
        """Delete the file, unless its table has played on since it was listed."""
        with suppress(OSError):
            if _read(self.path) == self.content:
                self.path.unlink()


def unfinished(game: object, seed: int | None = None) -> list[KeptGame]:
    """The newest few of a game's unfinished games; with ``seed``, only those of that deal code."""
    found = []
    with suppress(OSError):
        for path in _folder("unfinished", game).glob(
            "*.json" if seed is None else f"{seed}-*.json"
        ):
            with suppress(OSError):
                if path.is_file():
                    found.append((path.stat().st_mtime_ns, path))
    return [open_kept(path) for _, path in sorted(found, reverse=True)[:_MOST_LISTED]]


def finished_files(game: object) -> list[Path]:
    """The files of a game's finished games, newest first. Any other file there is left out."""
    try:
        paths = list(_folder("finished", game).iterdir())
    except OSError:
        return []
    return sorted((path for path in paths if _FINISHED_NAME.fullmatch(path.name)), reverse=True)


def open_kept(path: Path) -> KeptGame:
    content = b""
    try:
        content = _read(path)
        return KeptGame(path, content, from_text(content, path.name))
    except InputError as error:
        return KeptGame(path, content, None, str(error))
    except OSError as error:
        return KeptGame(path, content, None, f"{path.name} cannot be read ({error.strerror}).")


class Autosave:
    """One table's autosave file. Once written, it replaces the game that it ``resumes``."""

    def __init__(self, resumes: KeptGame | None = None) -> None:
        self._token = secrets.token_hex(4)
        self.resumes = resumes
        self._finished: Path | None = None

    def keep(self, game: Game, table: Record) -> str:
        """Store the game as it stands. Returns a sentence if that fails."""
        path = playing = _folder("unfinished", game) / f"{game.seed}-{self._token}.json"
        if game.is_over:
            # A game that ends again, after an undo, takes the place of its first ending.
            name = f"{time.time_ns() // 10**6:013}-{self._token}.json"
            path = self._finished = self._finished or _folder("finished", game) / name
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, to_text(game, table).encode())
            if game.is_over:
                playing.unlink(missing_ok=True)
                others = [each for each in finished_files(game) if each != path]
                for old in others[MOST_FINISHED - 1 :]:
                    old.unlink(missing_ok=True)
        except OSError as error:
            return f"This game is not being kept ({error.strerror}). Use Save, in the menu."
        if self.resumes:
            self.resumes.discard()
            self.resumes = None
        return ""
