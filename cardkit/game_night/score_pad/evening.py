"""An evening's scores: who played each round, what was written down, and what it adds up to."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError, whole_number
from cardkit.core.options import RuleSet, in_round
from cardkit.core.players import DEFAULT_NAMES, read_typed_names
from cardkit.core.tally import Tally
from cardkit.game_night.score_pad.contract import Doubt, Entry, SheetColumn, SheetLayout

MOST_PLAYERS = len(DEFAULT_NAMES)
MOST_ROUNDS = 100
MOST_EXTRAS = 200
MOST_START = 100_000

Place = tuple[int, int]
"""A round and a seat."""

Row = dict[str, int | str]

_SAT_OUT = Tally("sat out", ())


class Cell(NamedTuple):
    """A place on the sheet. Rounds count from 1 and seats from 0."""

    round: int
    seat: int
    column: str


@dataclass(frozen=True)
class Evening:
    """One game's score sheet. ``cards`` is each round's deal, a blank is not in ``cells``, and
    ``away`` has each round that someone sits out. ``starts`` has the points that each seat starts
    on, which are 0 unless given."""

    rules: RuleSet
    names: tuple[str, ...]
    cards: tuple[int, ...]
    cells: Mapping[Cell, int] = field(default_factory=dict)
    away: frozenset[Place] = frozenset()
    starts: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "starts", self.starts or (0,) * len(self.names))

    @cached_property
    def layout(self) -> SheetLayout[Any, Any, Any]:
        return layout_of(self.rules)

    @property
    def rounds(self) -> range:
        return range(1, len(self.cards) + 1)

    def seats(self, round: int) -> list[int]:
        """Those who play this round."""
        return [seat for seat in range(len(self.names)) if (round, seat) not in self.away]

    def turns(self, round: int) -> list[int]:
        """Those who play this round, from the first to speak to the dealer."""
        return self._turns[round - 1]

    @cached_property
    def _turns(self) -> list[list[int]]:
        """The last seat deals first, and the deal moves left, past anyone who is away."""
        turns = [self.seats(1)]
        for round in self.rounds[1:]:
            dealer = turns[-1][-1] if turns[-1] else -1
            seats = sorted(self.seats(round), key=lambda seat: (seat <= dealer, seat))
            turns.append(seats[1:] + seats[:1])
        return turns

    def dealt(self, round: int) -> int:
        """The cards that each player holds, which may depend on how many play."""
        cards, players = self.cards[round - 1], len(self.seats(round))
        return self.layout.dealt(self.rules, cards, players) if self.away and players else cards

    def most(self, round: int, column: SheetColumn) -> int:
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

    def with_away(self, places: Set[Place]) -> Evening:
        """With these rounds sat out, and whatever was written for them rubbed out."""
        cells = {cell: value for cell, value in self.cells.items() if cell[:2] not in places}
        return replace(self, cells=cells, away=self.away | places)

    def sit_out(self, seat: int, rounds: Sequence[int]) -> Evening:
        changed = self.with_away({(round, seat) for round in rounds})
        for round in rounds:
            if len(changed.seats(round)) < 2:
                raise InputError(f"Round {round} needs two players, so {self.names[seat]} stays.")
        return changed

    def come_back(self, seat: int, rounds: Sequence[int]) -> Evening:
        changed = replace(self, away=self.away - {(round, seat) for round in rounds})
        most = describe(self.rules).player_counts(self.rules)[-1]
        if any(len(changed.seats(round)) > most for round in rounds):
            raise InputError(f"These rules are for {most} players at most. Someone has to sit out.")
        return changed

    def join(self, name: str, seat: int, start: int = 0) -> Evening:
        """With a new player in this seat, from the next round that is dealt."""
        if not self.rounds_to_deal:
            raise InputError("The last round has been dealt. Start a new evening together.")

        def moved(old: int) -> int:
            return old + 1 if old >= seat else old

        away = {(round, moved(old)) for round, old in self.away}
        return replace(
            self,
            names=read_typed_names([*self.names[:seat], name, *self.names[seat:]], 1, MOST_PLAYERS),
            cells={cell._replace(seat=moved(cell.seat)): n for cell, n in self.cells.items()},
            away=frozenset(away | {(round, seat) for round in self.rounds}),
            starts=(*self.starts[:seat], checked_start(start), *self.starts[seat:]),
        ).come_back(seat, self.rounds_to_deal)

    @property
    def rounds_to_deal(self) -> range:
        """Those after the last that has anything written in it."""
        return self.rounds[max((cell.round for cell in self.cells), default=0) :]

    def blanks(self, round: int) -> Iterator[Cell]:
        """A round's unanswered questions, in the order in which a table answers them."""
        for early in (True, False):
            columns = [c for c in self.layout.columns if c.required and c.early == early]
            cells = (Cell(round, s, column.name) for s in self.turns(round) for column in columns)
            yield from (cell for cell in cells if cell not in self.cells)

    def next_blank(self) -> Cell | None:
        return next((cell for round in self.rounds for cell in self.blanks(round)), None)

    def doubts(self, round: int) -> list[Doubt]:
        if not (seats := self.seats(round)) or any(self.blanks(round)):
            return []
        entries = [self.entry(round, seat) for seat in seats]
        doubts = [
            doubt if doubt.seat is None else self._about_player(doubt, seats[doubt.seat])
            for doubt in self.layout.doubts(self.rules, self.dealt(round), entries)
        ]
        if not any(doubt.fatal for doubt in doubts):
            try:
                self._tallies(round)
            except InputError as error:  # A formula, in a round that its rules never deal.
                doubts.append(Doubt(str(error), fatal=True))
        return doubts

    def _about_player(self, doubt: Doubt, seat: int) -> Doubt:
        return replace(doubt, seat=seat, text=doubt.text.replace("{name}", self.names[seat]))

    def _tallies(self, round: int) -> list[Tally]:
        cards, seats = self.dealt(round), self.seats(round)
        rules = in_round(self.rules, round, len(self.rounds))
        return [
            self.layout.tally(rules, cards, entry, len(seats)) if seat in seats else _SAT_OUT
            for seat, entry in enumerate(self.entries(round))
        ]

    @cached_property
    def tallies(self) -> dict[int, list[Tally]]:
        """By round, then by seat. A round with a blank or an impossible count is not scored."""
        return {
            round: self._tallies(round)
            for round in self.rounds
            if not any(self.blanks(round)) and not any(d.fatal for d in self.doubts(round))
        }

    @cached_property
    def running_totals(self) -> dict[int, list[int]]:
        """Everyone's total after each round that is scored."""
        totals, running = list(self.starts), {}
        for round, tallies in self.tallies.items():
            totals = [total + each.total for total, each in zip(totals, tallies, strict=True)]
            running[round] = totals
        return running

    def totals(self) -> list[int]:
        return list(next(reversed(self.running_totals.values()), self.starts))

    def rows(self) -> list[Row]:
        """A flat dict for each player in each round that is scored and that they played."""
        zeros = {column.name: 0 for column in self.layout.columns}
        return [
            {
                "game": 0,
                "round": round,
                "seat": seat,
                "points": tallies[seat].total,
                **zeros,
                **self.entry(round, seat),
                "total": self.running_totals[round][seat],
                "player": self.names[seat],
            }
            for round, tallies in self.tallies.items()
            for seat in self.seats(round)
        ]

    @property
    def is_over(self) -> bool:
        return len(self.tallies) == len(self.cards)

    def leaders(self) -> tuple[int, ...]:
        """Who is winning on the rounds scored so far, among those who played any of them."""
        if not (seats := sorted({seat for round in self.tallies for seat in self.seats(round)})):
            return ()
        scored = [[self.entry(round, seat) for seat in seats] for round in self.tallies]
        totals = self.totals()
        best = self.layout.winners(self.rules, [totals[seat] for seat in seats], scored)
        return tuple(seats[place] for place in best)


def checked_start(points: object) -> int:
    return whole_number("A starting total", points, -MOST_START, MOST_START)


def layout_of(game: object) -> SheetLayout[Any, Any, Any]:
    return describe(game).feature(SheetLayout)


def new_evening(names: object, rules: RuleSet, *, short: bool = False) -> Evening:
    counts, layout = describe(rules).player_counts(rules), layout_of(rules)
    seats = read_typed_names(names, counts[0], counts[-1])
    dealt = layout.with_cards(rules, layout.short_game) if short else rules
    return Evening(rules, seats, layout.cards(dealt, len(seats)))
