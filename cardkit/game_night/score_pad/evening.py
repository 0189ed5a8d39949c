"""An evening's scores: what was written down, what it adds up to, and how the pad keeps it."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from cardkit.core.descriptor import Descriptor, describe
from cardkit.core.errors import InputError, quoted, whole_number
from cardkit.core.options import RuleSet, options
from cardkit.core.players import DEFAULT_NAMES, read_names
from cardkit.core.tally import Tally
from cardkit.files.store import Record, Store
from cardkit.game_night.score_pad.contract import Column, Doubt, Entry, SheetLayout

MOST_PLAYERS = len(DEFAULT_NAMES)
MOST_ROUNDS = 100
MOST_EXTRAS = 200


class Cell(NamedTuple):
    """A place on the sheet. Rounds count from 1 and seats from 0."""

    round: int
    seat: int
    column: str


@dataclass(frozen=True)
class Evening:
    """One game's score sheet. ``cards`` is each round's deal; a blank is not in ``cells``."""

    rules: RuleSet
    names: tuple[str, ...]
    cards: tuple[int, ...]
    cells: Mapping[Cell, int] = field(default_factory=dict)

    @cached_property
    def layout(self) -> SheetLayout[Any, Any, Any]:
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


def layout_of(game: object) -> SheetLayout[Any, Any, Any]:
    return describe(game).feature(SheetLayout)


def new_evening(names: object, rules: RuleSet, *, short: bool = False) -> Evening:
    counts, layout = describe(rules).player_counts(rules), layout_of(rules)
    seats = read_names(names, counts[0], counts[-1])
    dealt = layout.with_cards(rules, layout.short_game) if short else rules
    return Evening(rules, seats, layout.cards(dealt, len(seats)))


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
