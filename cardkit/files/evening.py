"""An evening's score sheet: what was written down at a real table, and what it adds up to."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError, quoted, whole_number
from cardkit.core.options import RuleSet, options
from cardkit.core.parts.sheet import Column, Doubt, Entry, SheetLayout
from cardkit.core.players import DEFAULT_NAMES, read_names
from cardkit.core.tally import Tally

MOST_PLAYERS = len(DEFAULT_NAMES)
MOST_ROUNDS = 100
MOST_EXTRAS = 200


class Cell(NamedTuple):
    """Rounds count from 1 and seats from 0."""

    round: int
    seat: int
    column: str


@dataclass(frozen=True)
class Evening:
    """``cards`` is what each player was dealt in each round. A blank cell is not in ``cells``."""

    rules: RuleSet
    names: tuple[str, ...]
    cards: tuple[int, ...]
    cells: Mapping[Cell, int] = field(default_factory=dict)

    @cached_property
    def layout(self) -> SheetLayout:
        return layout_of(self.rules)

    @property
    def rounds(self) -> range:
        return range(1, len(self.cards) + 1)

    def dealer(self, round: int) -> int:
        return (round - 2) % len(self.names)

    def most(self, round: int, column: Column) -> int:
        return self.layout.most(self.cards[round - 1]) if column.required else MOST_EXTRAS

    def entry(self, round: int, seat: int) -> Entry:
        cells = (Cell(round, seat, column.name) for column in self.layout.columns)
        return {cell.column: self.cells[cell] for cell in cells if cell in self.cells}

    def entries(self, round: int) -> list[Entry]:
        return [self.entry(round, seat) for seat in range(len(self.names))]

    def write(self, cell: Cell, value: int | None) -> Evening:
        """The sheet with one cell filled in or, for None, rubbed out."""
        cells = {other: old for other, old in self.cells.items() if other != cell}
        if value is not None:
            cells[cell] = self.checked(cell, value)
        return replace(self, cells=cells)

    def checked(self, cell: Cell, value: object) -> int:
        column = next(each for each in self.layout.columns if each.name == cell.column)
        what = f"{self.names[cell.seat]}'s {column.name} in round {cell.round}"
        return whole_number(what, value, 0, self.most(cell.round, column))

    def blanks(self, round: int) -> Iterator[Cell]:
        """A round's unanswered questions, in the order in which a table answers them."""
        count = len(self.names)
        seats = [(self.dealer(round) + 1 + turn) % count for turn in range(count)]
        for early in (True, False):
            columns = [c for c in self.layout.columns if c.required and c.early == early]
            cells = (Cell(round, seat, column.name) for seat in seats for column in columns)
            yield from (cell for cell in cells if cell not in self.cells)

    def next_blank(self) -> Cell | None:
        return next((cell for round in self.rounds for cell in self.blanks(round)), None)

    def doubts(self, round: int) -> list[Doubt]:
        if any(self.blanks(round)):
            return []
        return list(self.layout.doubts(self.rules, self.cards[round - 1], self.entries(round)))

    def tallies(self) -> dict[int, list[Tally]]:
        """By round, then by seat. A round with a blank or an impossible count is not scored."""
        return {
            round: [self.layout.tally(self.rules, cards, entry) for entry in self.entries(round)]
            for round, cards in zip(self.rounds, self.cards, strict=True)
            if not any(self.blanks(round)) and not any(d.fatal for d in self.doubts(round))
        }

    def totals(self) -> list[int]:
        rounds = self.tallies().values()
        return [sum(tallies[seat].total for tallies in rounds) for seat in range(len(self.names))]

    def leaders(self) -> tuple[int, ...]:
        """Who is winning on the rounds scored so far."""
        scored = [self.entries(round) for round in self.tallies()]
        return self.layout.winners(self.rules, self.totals(), scored) if scored else ()

    def to_record(self) -> dict[str, Any]:
        return {
            "game": describe(self.rules).name,
            "rules": {each.name: getattr(self.rules, each.name) for each in options(self.rules)},
            "names": self.names,
            "cards": self.cards,
            "rounds": [self.entries(round) for round in self.rounds],
        }

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Evening:
        """Raises what a ``Store`` takes for damage."""
        rules = describe(record["game"]).rules(**record["rules"])
        whole_number("The number of rounds", len(record["cards"]), 1, MOST_ROUNDS)
        cards = tuple(whole_number("cards", each, 1, 100) for each in record["cards"])
        empty = cls(rules, read_names(record["names"], 1, MOST_PLAYERS), cards)
        columns = {column.name for column in empty.layout.columns}
        cells = {}
        for round, entries in zip(empty.rounds, record["rounds"], strict=True):
            for seat, entry in enumerate(entries):
                for column, value in entry.items():
                    if column not in columns:
                        raise InputError(f"There is no column {quoted(column)}.")
                    cell = Cell(round, seat, column)
                    cells[cell] = empty.checked(cell, value)
        return replace(empty, cells=cells)


def layout_of(game: object) -> SheetLayout:
    return describe(game).part("sheet", SheetLayout)


def new_evening(names: object, rules: RuleSet, *, short: bool = False) -> Evening:
    counts, layout = describe(rules).player_counts(rules), layout_of(rules)
    seats = read_names(names, counts[0], counts[-1])
    dealt = layout.with_cards(rules, layout.short_game) if short else rules
    return Evening(rules, seats, layout.cards(dealt, len(seats)))
