"""The score pad's main page: the standings, the next question and the sheet."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from cardkit.core.options import edition_name
from cardkit.core.tally import Tally
from cardkit.core.words import counted, listed, signed, signed_points
from cardkit.draw.controls import Button
from cardkit.draw.pages import Message, Page, Parts
from cardkit.game_night.score_pad.contract import SheetColumn
from cardkit.game_night.score_pad.evening import Cell, Evening, Place
from cardkit.game_night.score_pad.pad import Pad

Asking = Place | SheetColumn | None
"""What the pad asks about: a box that is being corrected, who had an extra, or the next blank."""

_MOST_KEYS = 18


class _Standing(NamedTuple):
    """A player's plaque. ``news`` is their bid in this round, or why they have none."""

    name: str
    total: int
    news: str
    leads: bool
    is_asked: bool
    is_away: bool


class _Keys(NamedTuple):
    """Where the numbers are many, ten are on show, and ``tens`` turn to the others."""

    tens: list[Button]
    answers: list[Button]


class _Box(NamedTuple):
    """One player's round on the sheet."""

    button: Button
    numbers: str
    extras: list[str]
    points: str


class Scores(Page, template="game_night/score_pad/scores.html"):
    """Each key's name holds its cell, so a tap that comes late finds no key and writes nothing.

    ``above`` and ``below`` go round the keys, and ``at_end`` takes their place after the game.
    ``tens`` has the first key on show for each cell whose keys have been turned.
    """

    pad: Pad
    evening: Evening
    asking: Asking
    ask: Callable[[Asking], None]
    tens: dict[Cell, int]
    above: Parts
    below: Parts
    at_end: Sequence[Button]
    tools: Page

    @property
    def spoken(self) -> str:
        return " ".join([f"{self.heading}.", *list(self.questions)[:1]])

    @property
    def editing(self) -> Place | None:
        return self.asking if isinstance(self.asking, tuple) else None

    @cached_property
    def blank(self) -> Cell | None:
        return self.evening.next_blank()

    @property
    def place(self) -> Place | None:
        """The box that the keys write in."""
        return self.editing or (self.blank[:2] if self.blank else None)

    @property
    def edition(self) -> str:
        return edition_name(self.evening.rules)

    @property
    def heading(self) -> str:
        if self.place:
            return f"Round {self.place[0]} of {len(self.evening.cards)}"
        return _ending(self.evening)

    @property
    def deal(self) -> str:
        if self.editing or not self.blank:
            return ""
        evening, round = self.evening, self.blank.round
        turns = [evening.names[seat] for seat in evening.turns(round)]
        cards = counted(evening.dealt(round), "card")
        return f"{turns[-1]} deals {cards} each. {turns[0]} goes first."

    @property
    def standings(self) -> list[_Standing]:
        evening, leaders, found = self.evening, self.evening.leaders(), []
        round = self.blank.round if self.blank else len(evening.cards)
        early = [each.name for each in evening.layout.columns if each.early and self.blank]
        for seat, (name, total) in enumerate(zip(evening.names, evening.totals(), strict=True)):
            entry = evening.entry(round, seat)
            news = ", ".join(f"{column} {entry[column]}" for column in early if column in entry)
            if is_away := (round, seat) in evening.away:
                is_back = any(seat in evening.seats(later) for later in evening.rounds[round:])
                news = "sits out" if is_back else "has left"
            is_asked = bool(self.place and self.place[1] == seat)
            found.append(_Standing(name, total, news, seat in leaders, is_asked, is_away))
        return found

    @cached_property
    def questions(self) -> dict[str, _Keys]:
        if isinstance(self.asking, SheetColumn) and (extra := self.asking.extra):
            question = f"{extra.who} in round {self.extras_round}?"
            return {question: _Keys([], self._takers(self.asking))}
        return {
            column.question.format(name=self.evening.names[cell.seat]): self._keys(cell, column)
            for cell, column in self._cells()
            if column.required and (self.editing or cell == self.blank)
        }

    def _keys(self, cell: Cell, column: SheetColumn) -> _Keys:
        numbers, tens = range(self.evening.most(cell.round, column) + 1), []
        written = self.evening.cells.get(cell)
        if len(numbers) > _MOST_KEYS:
            first = self.tens.get(cell, (written or 0) // 10 * 10)
            tens = [
                Button(
                    f"{ten} to {min(ten + 9, numbers[-1])}",
                    partial(self._turn_keys, cell, ten),
                    "quiet",
                    pressed=ten == first,
                )
                for ten in numbers[::10]
            ]
            numbers = numbers[first : first + 10]
        answers = [
            Button(
                number,
                partial(self._write, cell, number),
                pressed=number == written if self.editing else None,
                focus=number == numbers[0],
                once=True,
            )
            for number in numbers
        ]
        return _Keys(tens, answers)

    @property
    def steppers(self) -> list[tuple[str, Button, int, Button]]:
        """For each extra in the box that is being corrected: its name, fewer, its count, more."""
        found = []
        for cell, column in self._cells():
            if self.editing and column.extra:
                text = f"{column.label} for {self.evening.names[cell.seat]}"
                count, step = self.evening.cells.get(cell, 0), partial(self._step, cell)
                fewer = Button(
                    "\N{MINUS SIGN}",
                    partial(step, -1),
                    enabled=count > 0,
                    repeat=True,
                    said=f"Fewer {text}",
                )
                more = Button("+", partial(step, 1), repeat=True, said=f"More {text}")
                found.append((column.label, fewer, count, more))
        return found

    @property
    def so_far(self) -> str:
        return _so_far(self.evening, self.blank.round) if self.blank and not self.asking else ""

    @property
    def extras_round(self) -> int:
        """While the next round is being bid, a Bonus that comes to mind belongs to the last."""
        if self.blank is None:
            return len(self.evening.cards)
        early = [column.name for column in self.evening.layout.columns if column.early]
        return self.blank.round - (self.blank.column in early)

    @property
    def extras(self) -> list[Button]:
        return [
            Button(f"+ {column.extra.one}", partial(self.ask, column), "quiet", once=True)
            for column in self.evening.layout.columns
            if column.extra and self.extras_round and not self.asking
        ]

    @property
    def tally(self) -> Tally | None:
        if self.editing and (tallies := self.evening.tallies.get(self.editing[0])):
            return tallies[self.editing[1]]
        return None

    @property
    def buttons(self) -> list[Button]:
        evening, place = self.evening, self.place
        buttons = [Button("Undo", self.pad.undo, "quiet", enabled=self.pad.can_undo, repeat=True)]
        if self.editing:
            buttons.insert(0, Button("Done", partial(self.ask, None), "primary", focus=True))
        elif self.asking:
            return buttons
        if place and (self.editing or (len(evening.names) > 2 and not evening.entry(*place))):
            is_away = place in evening.away
            label = f"{evening.names[place[1]]} {'plays it' if is_away else 'sits this one out'}"
            handler = partial(self.pad.set_playing, place[1], place[:1], is_away)
            return [*buttons, Button(label, handler, "quiet", once=True)]
        return [*self.at_end, *buttons]

    @cached_property
    def doubts(self) -> list[tuple[int, Message]]:
        """What is wrong ("bad") or odd ("info"), with its round."""
        wrong = partial(Message, tone="bad", detail="It does not count until you correct it.")
        return [
            (round, (wrong if doubt.fatal else Message)(f"Round {round}: {doubt.text}"))
            for round in self.evening.rounds
            for doubt in self.evening.doubts(round)
        ]

    @property
    def rounds_begun(self) -> range:
        written = max((cell.round for cell in self.evening.cells), default=1)
        return self.evening.rounds[: max(written, self.blank.round if self.blank else 1)]

    def box(self, round: int, seat: int) -> _Box:
        evening = self.evening
        entry, tallies = evening.entry(round, seat), evening.tallies.get(round)
        columns = evening.layout.columns
        numbers = " / ".join(str(entry.get(c.name, "·")) for c in columns if c.required)
        extras = [
            f"{column.extra.one} {signed(entry[column.name] * column.extra.worth(evening.rules))}"
            for column in columns
            if column.extra and entry.get(column.name)
        ]
        points = signed(tallies[seat].total) if tallies else ""
        said = [f"{name} {value}" for name, value in entry.items()]
        said += [signed_points(tallies[seat].total)] if tallies else []
        if (round, seat) in evening.away:
            numbers, points, said = "out", "", ["sat out"]
        label = f"Round {round}, {evening.names[seat]}: {', '.join(said) or 'blank'}"
        button = Button(label, partial(self.ask, (round, seat)), said=label)
        return _Box(button, numbers, extras, points)

    def _cells(self) -> list[tuple[Cell, SheetColumn]]:
        if self.place is None or self.place in self.evening.away:
            return []
        return [(Cell(*self.place, each.name), each) for each in self.evening.layout.columns]

    def _takers(self, column: SheetColumn) -> list[Button]:
        round, names = self.extras_round, self.evening.names
        cells = [Cell(round, seat, column.name) for seat in self.evening.seats(round)]
        takers = (
            Button(names[cell.seat], partial(self._step, cell, 1), focus=True, once=True)
            for cell in cells
        )
        return [*takers, Button("Nobody", partial(self.ask, None), "quiet")]

    def _turn_keys(self, cell: Cell, ten: int) -> None:
        self.tens[cell] = ten

    def _write(self, cell: Cell, number: int) -> None:
        self.pad.change(lambda now: now.write(cell, number))

    def _step(self, cell: Cell, by: int) -> None:
        self._write(cell, self.evening.cells.get(cell, 0) + by)


def _ending(evening: Evening) -> str:
    if wrong := [str(round) for round in evening.rounds if round not in evening.tallies]:
        rounds = "rounds" if len(wrong) > 1 else "round"
        return f"Correct {rounds} {listed(wrong)} to find the winner"
    if not (leaders := evening.leaders()):
        return "Nobody played"
    verb = "wins" if len(leaders) == 1 else "share the win"
    winners = listed(evening.names[seat] for seat in leaders)
    return f"{winners} {verb} with {counted(evening.totals()[leaders[0]], 'point')}"


def _so_far(evening: Evening, round: int) -> str:
    """What the bids add up to, which the next player wants to know."""
    lines = []
    for column in evening.layout.columns:
        said = [entry[column.name] for entry in evening.entries(round) if column.name in entry]
        if column.early and said:
            lines.append(f"{column.label}s add up to {sum(said)}.")
    return " ".join(lines)
