"""What the score pad shows for an evening: the next question, the standings and the sheet."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from cardkit.core.options import RuleSet, preset_name
from cardkit.core.tally import Tally
from cardkit.core.words import counted, listed, signed
from cardkit.game_night.score_pad.contract import Column, Doubt
from cardkit.game_night.score_pad.evening import Cell, Evening


class PadPrompt(NamedTuple):
    """``cell`` is the part of an act that names the cell."""

    text: str
    cell: str
    value: int | None
    most: int


class PadCell(NamedTuple):
    """One player's round on the sheet."""

    act: str
    label: str
    numbers: str
    points: str
    current: bool


@dataclass(frozen=True)
class PadPage:
    names: tuple[str, ...]
    totals: list[int]
    leaders: tuple[int, ...]
    heading: str
    deal: str
    so_far: str
    questions: list[PadPrompt]
    extras: list[PadPrompt]
    tally: Tally | None
    editing: bool
    doubts: list[tuple[int, Doubt]]
    rows: list[tuple[int, list[PadCell]]]
    key: str

    @property
    def spoken(self) -> str:
        return " ".join([f"{self.heading}.", *(question.text for question in self.questions[:1])])


def page(evening: Evening, editing: tuple[int, int] | None) -> PadPage:
    tallies, blank, columns = evening.tallies(), evening.next_blank(), evening.layout.columns
    if editing and (editing[0] not in evening.rounds or editing[1] >= len(evening.names)):
        editing = None
    at = editing or (blank and blank[:2])
    asked = [c for c in columns if c.required and (editing or (blank and c.name == blank.column))]
    extras = [] if all(c.early for c in asked) else [c for c in columns if not c.required]
    last = max([cell.round for cell in evening.cells] + [blank.round if blank else 1])
    return PadPage(
        names=evening.names,
        totals=evening.totals(),
        leaders=evening.leaders(),
        heading=f"Round {at[0]} of {len(evening.cards)}" if at else _ending(evening),
        deal=_deal(evening, at[0]) if at else "",
        so_far=_so_far(evening, at[0]) if at and not editing else "",
        questions=[_question(evening, *at, column) for column in asked] if at else [],
        extras=[_question(evening, *at, column) for column in extras] if at else [],
        tally=tallies[editing[0]][editing[1]] if editing and editing[0] in tallies else None,
        editing=bool(editing),
        doubts=[(round, doubt) for round in evening.rounds for doubt in evening.doubts(round)],
        rows=[
            (round, _boxes(evening, round, tallies.get(round), at)) for round in range(1, last + 1)
        ],
        key=" / ".join(column.name for column in columns if column.required)
        + f", {preset_name(evening.rules) or 'house'} rules",
    )


def _ending(evening: Evening) -> str:
    scored = evening.tallies()
    if wrong := [str(round) for round in evening.rounds if round not in scored]:
        return (
            f"Correct {'rounds' if len(wrong) > 1 else 'round'} {listed(wrong)} to find the winner"
        )
    winners = [evening.names[seat] for seat in evening.leaders()]
    verb = "wins" if len(winners) == 1 else "share the win"
    return f"{listed(winners)} {verb} with {counted(max(evening.totals()), 'point')}"


def _deal(evening: Evening, round: int) -> str:
    dealer, names = evening.dealer(round), evening.names
    cards = counted(evening.cards[round - 1], "card")
    return f"{names[dealer]} deals {cards} each. {names[(dealer + 1) % len(names)]} goes first."


def _so_far(evening: Evening, round: int) -> str:
    """What has been said before the play, which the next player wants to know."""
    lines, entries = [], dict(zip(evening.names, evening.entries(round), strict=True))
    for column in evening.layout.columns:
        said = {name: row[column.name] for name, row in entries.items() if column.name in row}
        if column.early and said:
            numbers = ", ".join(f"{name} {number}" for name, number in said.items())
            lines.append(f"{column.label}: {numbers}. That is {sum(said.values())} in all.")
    return " ".join(lines)


def _question(evening: Evening, round: int, seat: int, column: Column) -> PadPrompt:
    text = column.question.format(name=evening.names[seat]) or column.label
    value = evening.cells.get(Cell(round, seat, column.name))
    return PadPrompt(text, f"{round}:{seat}:{column.name}", value, evening.most(round, column))


def _boxes(
    evening: Evening, round: int, tallies: list[Tally] | None, at: tuple[int, int] | None
) -> list[PadCell]:
    boxes, columns = [], evening.layout.columns
    for seat, entry in enumerate(evening.entries(round)):
        numbers = " / ".join(str(entry.get(c.name, "·")) for c in columns if c.required)
        if any(entry.get(c.name) for c in columns if not c.required):
            numbers += " *"
        points = signed(tallies[seat].total) if tallies else ""
        said = [f"{name} {value}" for name, value in entry.items()]
        said += [f"{points} points"] if points else []
        label = f"Round {round}, {evening.names[seat]}: {', '.join(said) or 'blank'}"
        boxes.append(PadCell(f"edit:{round}:{seat}", label, numbers, points, at == (round, seat)))
    return boxes


def comparison(evening: Evening, rules: RuleSet) -> list[tuple[str, list[tuple[int, bool]]]]:
    """For each player, the total and whether it leads: as played, and under ``rules``."""
    both = [(each.totals(), each.leaders()) for each in (evening, replace(evening, rules=rules))]
    return [
        (name, [(totals[seat], seat in leaders) for totals, leaders in both])
        for seat, name in enumerate(evening.names)
    ]
