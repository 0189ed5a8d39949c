"""A sheet that the pad is opening, while it asks what the columns that it cannot know hold."""

from collections.abc import Callable
from functools import partial

from cardkit.core.descriptor import Descriptor
from cardkit.core.errors import about
from cardkit.draw.controls import Button
from cardkit.draw.pages import Group, Handler, Page, Text, row, stack
from cardkit.game_night.score_pad.sheet_cells import is_number
from cardkit.game_night.score_pad.sheet_header import IGNORE, Samples, UnknownColumns, column_names
from cardkit.game_night.score_pad.sheet_table import ScoreTable, find_table


class _Question(Text):
    @property
    def spoken(self) -> str:
        return self.text


class Opening:
    """``take`` gets the file's name and its scores, once every column is known."""

    def __init__(self, name: str, data: bytes, take: Callable[[str, ScoreTable], None]) -> None:
        self._name, self._data, self._take = name, data, take
        self._answers: dict[str, str] = {}
        self._waiting: Samples = {}
        self._found: set[str] = set()

    def read(self) -> bool:
        """False while there is a column to ask about. Raises InputError."""
        self._waiting, self._found = {}, set()
        with about(f"{self._name}:"):
            try:
                table = find_table(self._data, self._answers)
            except UnknownColumns as doubt:
                if not self._ask_about(doubt.columns):
                    raise
                return False
            self._found = {*table.columns, "player"}
            # A column of words is somebody's notes. One of numbers may change the scores.
            numbers = {
                heading: cells
                for heading, cells in table.unknown.items()
                if any(map(is_number, cells))
            }
            if self._ask_about(numbers):
                return False
            self._take(self._name, table)
        return True

    def page(self, game: Descriptor, cancel: Handler) -> Page:
        undo = Button("Undo", self._take_back, "quiet", enabled=bool(self._answers), repeat=True)
        question = self._question(game) if self._waiting else None
        return stack(question, row(undo, Button("Cancel", cancel, "quiet")))

    def _question(self, game: Descriptor) -> Page:
        heading, cells = next(iter(self._waiting.items()))
        taken = {*self._found, *self._answers.values()} - {IGNORE}
        choices = [
            Button(label, partial(self._answer, heading, name), focus=True)
            for name, label in column_names(game).items()
            if name not in taken
        ]
        holds = f"starts: {', '.join(cells)}" if cells else "is empty."
        return stack(
            _Question(f"What is in the column “{heading}”?", "heading"),
            Text(f"In {self._name} it {holds}", "soft"),
            Group(choices, "ck-evening-names"),
            css="ck-box",
        )

    def _ask_about(self, columns: Samples) -> bool:
        self._waiting = {each: columns[each] for each in columns if each not in self._answers}
        return bool(self._waiting)

    def _answer(self, heading: str, column: str) -> None:
        self._answers[heading] = column
        self.read()

    def _take_back(self) -> None:
        self._answers.popitem()
        self.read()
