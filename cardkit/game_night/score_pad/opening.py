"""A sheet that the pad is opening, while it asks what the columns that it cannot know hold."""

from dataclasses import dataclass, field

from cardkit.core.descriptor import Descriptor
from cardkit.game_night.score_pad.evening import layout_of
from cardkit.game_night.score_pad.sheet_cells import number_in
from cardkit.game_night.score_pad.sheet_header import IGNORE, Samples, UnknownColumns, column_names
from cardkit.game_night.score_pad.sheet_table import ScoreTable, find_table

_LABELS = {
    "round": "The round",
    "player": "The player",
    "cards": "Cards dealt",
    "start": "A starting total",
    "extra": "All extra points",
    IGNORE: "Something else",
}


@dataclass
class Opening:
    """``named`` has the answers so far, and ``waiting`` the columns still to ask about."""

    name: str
    data: bytes
    named: dict[str, str] = field(default_factory=dict)
    waiting: Samples = field(default_factory=dict)
    _used: frozenset[str] = frozenset()

    def table(self) -> ScoreTable | None:
        """The scores, or None while there is a column to ask about. Raises InputError."""
        try:
            table = find_table(self.data, self.named)
        except UnknownColumns as doubt:
            if not self._ask(doubt.columns):
                raise
            return None
        # A column of words is somebody's notes. One of numbers may change the scores.
        numbers = {
            heading: cells
            for heading, cells in table.unknown.items()
            if any(number_in(cell) is not None for cell in cells)
        }
        self._used = frozenset({*table.columns, "player"})
        return None if self._ask(numbers) else table

    def _ask(self, columns: Samples) -> bool:
        self.waiting = {each: cells for each, cells in columns.items() if each not in self.named}
        return bool(self.waiting)

    def answer(self, column: str) -> None:
        self.named[next(iter(self.waiting))] = column

    def take_back(self) -> None:
        self.named.popitem()
        self._used = frozenset()

    def choices(self, game: Descriptor) -> dict[str, str]:
        """What the next column may hold, each with its label."""
        labels = _LABELS | {column.name: column.label for column in layout_of(game).columns}
        taken = {*self._used, *self.named.values()}
        return {
            name: labels[name]
            for name in (*column_names(game), IGNORE)
            if name not in taken or name == IGNORE
        }
