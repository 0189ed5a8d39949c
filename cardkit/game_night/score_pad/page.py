"""What the score pad shows for an evening: the next question, the standings and the sheet."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from cardkit.core.errors import InputError
from cardkit.core.options import RuleSet, edition_name
from cardkit.core.tally import Tally
from cardkit.core.words import counted, listed, signed, signed_points
from cardkit.game_night.score_pad.contract import Doubt, SheetColumn
from cardkit.game_night.score_pad.evening import Cell, Evening, Place


class PadPrompt(NamedTuple):
    """A question about one cell. ``cell`` is the part of an act that names it."""

    text: str
    cell: str
    value: int | None
    most: int


class PadCell(NamedTuple):
    """One player's round on the sheet."""

    act: str
    label: str
    numbers: str
    extras: list[str]
    points: str
    current: bool


class Asked(NamedTuple):
    """The player whom the pad is asking about, or whose box is being corrected."""

    round: int
    seat: int
    name: str
    is_away: bool
    has_written: bool


@dataclass(frozen=True)
class PadPage:
    """``extras`` are the columns that can be added to in ``extras_round``; ``steppers`` are those
    of the box that is being corrected."""

    names: tuple[str, ...]
    totals: list[int]
    leaders: tuple[int, ...]
    edition: str
    heading: str
    deal: str
    so_far: str
    asked: Asked | None
    questions: list[PadPrompt]
    steppers: list[PadPrompt]
    extras: list[SheetColumn]
    extras_round: int
    tally: Tally | None
    editing: bool
    is_over: bool
    doubts: list[tuple[int, Doubt]]
    rows: list[tuple[int, list[PadCell]]]
    key: str
    starts: str

    @property
    def spoken(self) -> str:
        return " ".join([f"{self.heading}.", *(question.text for question in self.questions[:1])])


def page(evening: Evening, editing: Place | None) -> PadPage:
    tallies, blank, columns = evening.tallies, evening.next_blank(), evening.layout.columns
    if editing and (editing[0] not in evening.rounds or editing[1] >= len(evening.names)):
        editing = None
    at = editing or (blank and blank[:2])
    is_playing = at is not None and at not in evening.away
    asked = [c for c in columns if c.required and (editing or (blank and c.name == blank.column))]
    optional = [column for column in columns if not column.required]
    # While the next round is being bid, a Bonus that comes to mind belongs to the last.
    extras_round = len(evening.cards) if not blank else blank.round - all(c.early for c in asked)
    last = max([cell.round for cell in evening.cells] + [blank.round if blank else 1])
    return PadPage(
        names=evening.names,
        totals=evening.totals(),
        leaders=evening.leaders(),
        edition=edition_name(evening.rules),
        heading=f"Round {at[0]} of {len(evening.cards)}" if at else _ending(evening),
        deal=_deal(evening, at[0]) if at and not editing else "",
        so_far=_so_far(evening, at[0]) if at and not editing else "",
        asked=at and Asked(*at, evening.names[at[1]], not is_playing, bool(evening.entry(*at))),
        questions=[_question(evening, *at, c) for c in asked] if at and is_playing else [],
        steppers=[_question(evening, *editing, c) for c in optional]
        if editing and is_playing
        else [],
        extras=optional if extras_round and not editing else [],
        extras_round=extras_round,
        tally=tallies[editing[0]][editing[1]] if editing and editing[0] in tallies else None,
        editing=bool(editing),
        is_over=evening.is_over,
        doubts=[(round, doubt) for round in evening.rounds for doubt in evening.doubts(round)],
        rows=[(round, _boxes(evening, round, at)) for round in range(1, last + 1)],
        key=" / ".join(column.name for column in columns if column.required),
        starts=" ".join(
            f"{name} started on {start}."
            for name, start in zip(evening.names, evening.starts, strict=True)
            if start
        ),
    )


def _ending(evening: Evening) -> str:
    if wrong := [str(round) for round in evening.rounds if round not in evening.tallies]:
        rounds = "rounds" if len(wrong) > 1 else "round"
        return f"Correct {rounds} {listed(wrong)} to find the winner"
    if not (leaders := evening.leaders()):
        return "Nobody played"
    verb = "wins" if len(leaders) == 1 else "share the win"
    winners = listed(evening.names[seat] for seat in leaders)
    return f"{winners} {verb} with {counted(evening.totals()[leaders[0]], 'point')}"


def _deal(evening: Evening, round: int) -> str:
    turns = [evening.names[seat] for seat in evening.turns(round)]
    return f"{turns[-1]} deals {counted(evening.dealt(round), 'card')} each. {turns[0]} goes first."


def _so_far(evening: Evening, round: int) -> str:
    """What has been said before the play, which the next player wants to know."""
    lines = []
    entries = {evening.names[seat]: evening.entry(round, seat) for seat in evening.turns(round)}
    for column in evening.layout.columns:
        said = {name: row[column.name] for name, row in entries.items() if column.name in row}
        if column.early and said:
            numbers = ", ".join(f"{name} {number}" for name, number in said.items())
            lines.append(f"{column.label}: {numbers}. That is {sum(said.values())} in all.")
    return " ".join(lines)


def _question(evening: Evening, round: int, seat: int, column: SheetColumn) -> PadPrompt:
    name = evening.names[seat]
    text = column.question.format(name=name) or f"{column.label} for {name}"
    value = evening.cells.get(Cell(round, seat, column.name))
    return PadPrompt(text, f"{round}:{seat}:{column.name}", value, evening.most(round, column))


def _boxes(evening: Evening, round: int, at: Place | None) -> list[PadCell]:
    boxes, columns, tallies = [], evening.layout.columns, evening.tallies.get(round)
    for seat, entry in enumerate(evening.entries(round)):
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
        act = f"edit:{round}:{seat}"
        boxes.append(PadCell(act, label, numbers, extras, points, at == (round, seat)))
    return boxes


def comparison(evening: Evening, rules: RuleSet) -> list[tuple[str, list[tuple[int, bool]]]]:
    """For each player, the total and whether it leads: as played, and under ``rules``."""
    rescored = replace(evening, rules=rules)
    for round in sorted(evening.tallies.keys() - rescored.tallies.keys()):
        raise InputError(f"Round {round}: {rescored.doubts(round)[-1].text}")
    both = [(each.totals(), each.leaders()) for each in (evening, rescored)]
    return [
        (name, [(totals[seat], seat in leaders) for totals, leaders in both])
        for seat, name in enumerate(evening.names)
    ]
