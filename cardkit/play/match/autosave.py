"""Unfinished games, kept under ``CARDKIT_HOME`` as ordinary saved games.

Each table writes a file of its own, so two tables or two tabs never overwrite each other's game.
"""

import secrets
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError
from cardkit.core.game import Game
from cardkit.files.disk import home, write_atomically
from cardkit.files.plain_json import Record
from cardkit.files.saved_games import LARGEST, Saved, from_text, to_text

_MOST_LISTED = 5


def _folder(game: object) -> Path:
    return home() / "unfinished" / describe(game).name


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(LARGEST + 1)


@dataclass(frozen=True)
class Unfinished:
    """An autosaved game, as it was when listed. If it cannot be loaded, ``problem`` says why."""

    path: Path
    content: bytes
    saved: Saved | None
    problem: str = ""

    def discard(self) -> None:
        """Delete the file, unless its table has played on since it was listed."""
        with suppress(OSError):
            if _read(self.path) == self.content:
                self.path.unlink()


def unfinished(game: object, seed: int | None = None) -> list[Unfinished]:
    """The newest few of a game's unfinished games; with ``seed``, only those of that deal code."""
    found = []
    with suppress(OSError):
        for path in _folder(game).glob("*.json" if seed is None else f"{seed}-*.json"):
            with suppress(OSError):
                if path.is_file():
                    found.append((path.stat().st_mtime_ns, path))
    return [_opened(path) for _, path in sorted(found, reverse=True)[:_MOST_LISTED]]


def _opened(path: Path) -> Unfinished:
    content = b""
    try:
        content = _read(path)
        return Unfinished(path, content, from_text(content, path.name))
    except InputError as error:
        return Unfinished(path, content, None, str(error))
    except OSError as error:
        return Unfinished(path, content, None, f"{path.name} cannot be read ({error.strerror}).")


class Autosave:
    """One table's autosave file. Once written, it replaces the game that it ``resumes``."""

    def __init__(self, game: Game, resumes: Unfinished | None = None) -> None:
        self._path = _folder(game) / f"{game.seed}-{secrets.token_hex(4)}.json"
        self._resumes = resumes

    def keep(self, game: Game, table: Record) -> str:
        """Store the game, or forget it if it is over. Returns a sentence if that fails."""
        try:
            if game.is_over:
                self._path.unlink(missing_ok=True)
            else:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(self._path, to_text(game, table).encode())
        except OSError as error:
            return f"This game is not being kept as you play ({error.strerror}). Use Save."
        if self._resumes:
            self._resumes.discard()
            self._resumes = None
        return ""
