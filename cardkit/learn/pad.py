"""A score pad's memory: the evening in hand, kept on disk at every tap."""

import json
from collections.abc import Callable
from functools import lru_cache

from cardkit.core.descriptor import Descriptor, describe
from cardkit.core.errors import InputError
from cardkit.files.evening import Cell, Evening
from cardkit.files.store import Record, Store

_KEPT = 20


@lru_cache(maxsize=4 * _KEPT)
def _evening(record: str) -> Evening:
    """Cached, or every tap would check all the earlier evenings again."""
    return Evening.from_record(json.loads(record))


class Pad:
    """The current evening of one game, and the last few that were put away.

    Two tabs share one sheet. A tab that is out of date catches up, and changes nothing unseen.
    """

    def __init__(self, game: Descriptor) -> None:
        self._game = game
        self._store = Store(f"evenings/{game.name}", check=self._evenings)
        self._undo: list[tuple[Cell, int | None]] = []
        self.evening, self.earlier = self._evenings(self._store.read())

    @property
    def problem(self) -> str:
        return self._store.problem

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    def catch_up(self) -> bool:
        """Read what is on disk. True if another tab has changed the current evening."""
        mine = self.evening
        self.evening, self.earlier = self._evenings(self._store.read())
        if self.evening != mine:
            self._undo.clear()
        return self.evening != mine

    def write(self, cell: Cell, value: int | None) -> None:
        before = self.evening.cells.get(cell) if self.evening else None
        self.change(lambda evening: evening.write(cell, value))
        self._undo.append((cell, before))

    def undo(self) -> None:
        cell, value = self._undo.pop()
        self.change(lambda evening: evening.write(cell, value))

    def change(self, how: Callable[[Evening], Evening]) -> None:
        if self.catch_up() or not self.evening:
            raise InputError(
                "The pad was changed in another tab, so that tap did nothing. "
                "This is how it stands now."
            )
        self._keep({"current": how(self.evening).to_record()})

    def start(self, evening: Evening | None) -> None:
        """Put the current evening away, and take up this one, or none."""
        self.catch_up()
        kept = [each for each in (self.evening, *self.earlier) if each and each.cells]
        earlier = [each.to_record() for each in kept if each != evening][:_KEPT]
        self._undo.clear()
        self._keep({"current": evening and evening.to_record(), "earlier": earlier})

    def _keep(self, changes: Record) -> None:
        self.evening, self.earlier = self._evenings(self._store.update(lambda old: old | changes))

    def _evenings(self, data: Record) -> tuple[Evening | None, list[Evening]]:
        def read(record: object) -> Evening:
            evening = _evening(json.dumps(record))
            if describe(evening.rules) is not self._game:
                raise InputError(f"It holds an evening of {describe(evening.rules).title}.")
            return evening

        earlier = [read(record) for record in data.get("earlier", [])[:_KEPT]]
        return None if data.get("current") is None else read(data["current"]), earlier
