"""A score pad's memory: the evening in hand, kept on disk at every tap."""

from collections.abc import Callable

from cardkit.core.descriptor import Descriptor
from cardkit.core.errors import InputError
from cardkit.files.evening import Cell, Evening
from cardkit.files.store import Record, Store

_KEPT = 20


def _check(data: Record) -> None:
    for record in filter(None, [data.get("current"), *data.get("earlier", [])]):
        Evening.from_record(record)


class Pad:
    """The current evening of one game, and the last few that were put away.

    Every change starts from what is on disk, so two tabs write on the same sheet.
    """

    def __init__(self, game: Descriptor) -> None:
        self._store = Store(f"evenings/{game.name}", check=_check)
        self._undo: list[tuple[Cell, int | None]] = []
        self.evening: Evening | None = None
        self.earlier: list[Evening] = []
        self._take(self._store.read())

    @property
    def problem(self) -> str:
        return self._store.problem

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    def write(self, cell: Cell, value: int | None) -> None:
        before = self.evening.cells.get(cell) if self.evening else None
        self.change(lambda evening: evening.write(cell, value))
        self._undo.append((cell, before))

    def undo(self) -> None:
        cell, value = self._undo.pop()
        self.change(lambda evening: evening.write(cell, value))

    def change(self, how: Callable[[Evening], Evening]) -> None:
        mine = self.evening
        self._take(self._store.read())
        now = self.evening
        if not mine or not now or (mine.names, mine.cards) != (now.names, now.cards):
            self._undo.clear()
            raise InputError("The pad was changed in another tab. This is how it stands now.")
        self._take(self._store.update(lambda data: data | {"current": how(now).to_record()}))

    def start(self, evening: Evening | None) -> None:
        """Put the current evening away, and take up this one, or none."""
        self._take(self._store.read())
        kept = [each for each in (self.evening, *self.earlier) if each and each.cells]
        record = {
            "current": evening and evening.to_record(),
            "earlier": [each.to_record() for each in kept if each != evening][:_KEPT],
        }
        self._undo.clear()
        self._take(self._store.update(lambda _: record))

    def _take(self, data: Record) -> None:
        self.evening = Evening.from_record(data["current"]) if data.get("current") else None
        self.earlier = [Evening.from_record(record) for record in data.get("earlier", [])]
