"""The evenings that the score pad keeps, and which of them is in play."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from cardkit.core.descriptor import Descriptor, describe
from cardkit.core.errors import InputError, quoted, whole_number
from cardkit.core.options import RuleSet
from cardkit.core.players import read_names
from cardkit.files import shelf
from cardkit.files.kept import Entry, Kept, OldFiles, new_key
from cardkit.files.plain_json import Record
from cardkit.game_night.score_pad.evening import (
    MOST_PLAYERS,
    MOST_ROUNDS,
    Cell,
    Evening,
    Place,
    checked_start,
)

_OUT_OF_DATE = (
    "The pad was changed in another tab, so that press did nothing. This is how it stands now."
)


@dataclass(frozen=True)
class StoredEvening:
    """An ``Evening`` as it is in its file. ``rounds`` has the filled cells, by round and seat."""

    rules: RuleSet
    names: tuple[str, ...]
    cards: tuple[int, ...]
    rounds: tuple[tuple[dict[str, int], ...], ...]
    away: tuple[Place, ...] = ()
    starts: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        _ = self.evening  # Making it checks every value.

    @classmethod
    def of(cls, evening: Evening) -> StoredEvening:
        rounds = tuple(tuple(map(dict, evening.entries(round))) for round in evening.rounds)
        away = tuple(sorted(evening.away))
        return cls(evening.rules, evening.names, evening.cards, rounds, away, evening.starts)

    @cached_property
    def evening(self) -> Evening:
        whole_number("The number of rounds", len(self.cards), 1, MOST_ROUNDS)
        empty = Evening(
            self.rules,
            read_names(self.names, 1, MOST_PLAYERS),
            tuple(whole_number("cards", each, 1, 100) for each in self.cards),
            starts=tuple(map(checked_start, self.starts)),
        )
        if len(empty.starts) != len(empty.names):
            raise InputError("There must be one starting total for each player.")
        columns = {column.name for column in empty.layout.columns}
        cells = {}
        for round, entries in zip(empty.rounds, self.rounds, strict=True):
            for seat, entry in enumerate(entries):
                for column, value in entry.items():
                    if column not in columns:
                        raise InputError(f"There is no column {quoted(column)}.")
                    cell = Cell(round, seat, column)
                    cells[cell] = empty.checked(cell, value)
        for round, seat in self.away:
            whole_number("A round", round, 1, len(self.cards))
            whole_number("A seat", seat, 0, len(self.names) - 1)
        return replace(empty, cells=cells).with_away(set(self.away))

    def title(self) -> str:
        totals = zip(self.names, self.evening.totals(), strict=True)
        players = ", ".join(f"{name} {total}" for name, total in totals)
        return f"{describe(self.rules).title} evening: {players}"


@dataclass(frozen=True)
class InPlay:
    """The key of the evening that a game's pad opens at, or "" between evenings."""

    evening: str


class Pad:
    """One game's evenings. Each is a record of its own, so starting another loses nothing.

    Two tabs share one sheet. A tab that is out of date catches up, and changes nothing unseen.
    ``on_change`` is told of each change, and whether it brought another evening or other players.
    """

    def __init__(self, game: Descriptor) -> None:
        self.game = game
        self._evenings = Kept(
            StoredEvening,
            f"evenings/{game.name}",
            title=StoredEvening.title,
            old=[OldFiles(f"evenings/{game.name}", self._split, version=2)],
        )
        self._in_play = Kept(
            InPlay,
            f"score_pad/{game.name}",
            title=lambda _: f"{game.title} score pad: which evening is open",
            merge=lambda later, _: later,
        )
        self.on_change: Callable[[bool], object] = lambda is_another: None
        self._undo: Sequence[Evening] = ()
        self._key = ""
        self.evening: Evening | None = None
        self.entries()  # It takes in an earlier release's file, which may have none in play.
        self.catch_up()

    @property
    def problem(self) -> str:
        return self._evenings.problem or self._in_play.problem

    @property
    def in_play(self) -> Evening:
        if self.evening is None:
            raise InputError(_OUT_OF_DATE)
        return self.evening

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    def entries(self) -> Iterator[Entry]:
        return self._evenings.entries()

    def latest(self) -> Evening | None:
        """The last evening that anything was written in."""
        for entry in self.entries():
            with suppress(InputError):
                if (evening := self._evenings.value(entry).evening).cells:
                    return evening
        return None

    def catch_up(self) -> bool:
        """Read what is on disk. True if another tab has changed the evening in play."""
        if in_play := self._in_play.get():
            key = in_play.evening
        else:  # Earlier releases kept no such record.
            key = next((each.key for each in self.entries() if each.stands), "")
        stored = self._evenings.get(key)
        evening = stored.evening if stored else None
        if has_changed := (key, evening) != (self._key, self.evening):
            self._show(evening, key)
        return has_changed

    def change(self, how: Callable[[Evening], Evening]) -> None:
        if self.catch_up():
            raise InputError(_OUT_OF_DATE)
        self._take_up(how(self.in_play), self._key, [*self._undo, self.in_play])

    def set_playing(self, seat: int, rounds: Sequence[int], plays: bool) -> None:
        self.change(lambda now: (now.come_back if plays else now.sit_out)(seat, rounds))

    def undo(self) -> None:
        if self.catch_up():
            raise InputError(_OUT_OF_DATE)
        self._take_up(self._undo[-1], self._key, self._undo[:-1])

    def start(self, evening: Evening | None) -> None:
        """Put the evening in play away, and take up this new one, or none."""
        self._take_up(evening, new_key() if evening else "")

    def resume(self, entry: Entry) -> None:
        self._take_up(self._evenings.bring_back(entry).evening, entry.key)

    def _take_up(self, evening: Evening | None, key: str, undo: Sequence[Evening] = ()) -> None:
        if evening:  # Saving one that has not changed writes nothing.
            self._evenings.save(StoredEvening.of(evening), key)
        self._in_play.update(lambda _: InPlay(key), default=InPlay(""))
        self._show(evening, key, undo)

    def _show(self, evening: Evening | None, key: str, undo: Sequence[Evening] = ()) -> None:
        before = self._key, self.evening and self.evening.names
        self.evening, self._key, self._undo = evening, key, undo
        self.on_change((key, evening and evening.names) != before)

    def _split(self, data: Record, _name: str) -> Iterator[tuple[str, StoredEvening]]:
        """Versions 1 and 2 kept a game's evenings in one file, and gave them no keys.

        The key is made from the players and their number of evenings together, so that an evening
        in an old backup meets its later self.
        """
        together: Counter[tuple[str, ...]] = Counter()
        current = [] if data.get("current") is None else [data["current"]]
        for record in [*reversed(data.get("earlier", [])), *current]:
            fields = {**record, "rules": {"game": record["game"], "options": record["rules"]}}
            del fields["game"]
            stored = shelf.from_data(fields, StoredEvening)
            if describe(stored.rules) is not self.game:
                raise InputError(f"It holds an evening of {describe(stored.rules).title}.")
            together[stored.names] += 1
            yield shelf.digest([stored.names, together[stored.names]]), stored
        if not current:
            self._in_play.update(lambda now: now, default=InPlay(""))
