"""The games that tables keep. Each has one record from its first move to its last, so an earlier
copy of it never stands in place of a later one."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError
from cardkit.core.game import DEAL, Game
from cardkit.core.options import RuleSet
from cardkit.files import shelf
from cardkit.files.kept import Entry, Kept, OldFiles, new_key
from cardkit.files.plain_json import Record
from cardkit.files.saved_games import Saved, from_record, rules_of, to_record

_RECENT = 20
"""How many of the latest games are looked through for one to offer. The list has all of them."""

_SAME_START = ("players", "deal_code", "deals")


@dataclass(frozen=True)
class KeptGame:
    """What a saved game's file would hold, and the title of its ``level`` on the ladder.

    Only ``load`` plays the moves, which is too slow to do for a list.
    """

    saved: Record
    level: str = ""

    def __post_init__(self) -> None:
        _ = self.title, [self.saved[key] for key in _SAME_START]

    @property
    def is_over(self) -> bool:
        return bool(self.saved["result"]["over"])

    @property
    def title(self) -> str:
        saved = self.saved
        scores = zip(saved["players"], saved["result"]["scores"], strict=True)
        standing = ", ".join(f"{name} {score}" for name, score in scores)
        name = f"{describe(saved['game']).title} {f'({self.level})' if self.level else 'game'}"
        number = saved["moves"].count(str(DEAL)) + 1
        return f"{name}, {'finished' if self.is_over else f'in round {number}'}: {standing}"

    def load(self) -> Saved:
        return from_record(self.saved)

    def follows(self, other: KeptGame) -> bool:
        """Whether this is the other game, played as far or further."""
        moves = other.saved["moves"]
        is_same = all(self.saved[key] == other.saved[key] for key in _SAME_START)
        return is_same and bool(self.saved["moves"][: len(moves)] == moves)


class KeptGames(Kept[KeptGame]):
    """All the kept games of Rage, or of another ``game``."""

    def __init__(self, game: object) -> None:
        name = describe(game).name
        old = (
            OldFiles(f"finished/{name}/*", self._old_game, changed=_time_in_name),
            OldFiles(f"unfinished/{name}/*", self._old_game),
        )
        super().__init__(KeptGame, f"games/{name}", title=lambda each: each.title, old=old)

    def unfinished(self, seed: int | None = None, rules: RuleSet | None = None) -> list[Entry]:
        """The recent games to resume, newest first; if given, only of that deal code or rules."""
        found = []
        for entry in islice(self.entries(), _RECENT):
            try:
                game = self.value(entry)
                if game.is_over or seed not in (None, game.saved["deal_code"]):
                    continue
                if rules is not None and rules != rules_of(game.saved):
                    continue
                copies = (self.value(each) for each in self.earlier(entry.key))
                if entry.stands and not any(it.is_over and it.follows(game) for it in copies):
                    found.append(entry)
            except InputError as error:
                self.problem = str(error)
        return found

    def _old_game(self, saved: Record, name: str) -> Iterator[tuple[str, KeptGame]]:
        """The releases gave a game a new file whenever it was resumed. So an unfinished one from
        a backup is known by its moves, and becomes an earlier copy of the game that follows it."""
        game = KeptGame(saved, "a short game" if "level" in saved["table"] else "")
        key = name.rpartition("-")[2]
        for path in () if game.is_over else shelf.files(shelf.folder_of(self._kind)):
            with suppress(OSError, *shelf.DAMAGE):
                if (copy := shelf.read(path)) and self._value(copy).follows(game):
                    key = copy.key
                    break
        yield key, game


def _time_in_name(name: str) -> float | None:
    milliseconds = name.partition("-")[0]
    return int(milliseconds) / 1000 if milliseconds.isdecimal() else None


@dataclass(frozen=True)
class Autosave:
    """The record of one table's game. One that is ``resumed`` is kept from the next bot's move."""

    games: KeptGames
    key: str
    resumed: bool = False

    @classmethod
    def new(cls, game: Game) -> Autosave:
        return cls(KeptGames(game), new_key())

    def keep(self, game: Game, table: Record, level: str) -> str:
        """Store the game as it stands. Returns a sentence if that fails."""
        self.games.save(KeptGame(to_record(game, table), level), self.key)
        return self.games.problem
