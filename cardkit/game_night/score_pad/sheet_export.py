"""An evening as a sheet to take away, and reading back the notes that stand under its table."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from cardkit.core.descriptor import Descriptor, describe
from cardkit.core.errors import InputError, about, whole_number
from cardkit.core.options import Option, RuleSet, differences, options, preset_name, presets
from cardkit.files.spreadsheets import Table
from cardkit.game_night.score_pad.evening import MOST_ROUNDS, Evening
from cardkit.game_night.score_pad.sheet_cells import SAT_OUT, read_number
from cardkit.game_night.score_pad.sheet_header import words

VERSION = 2

_RULES, _DEALS, _GONE, _VERSION = "Rules", "Cards in each round", "Gone home", "Sheet version"
_HOUSE = "house"

_Row = list[str | int | None]


def sheet_rows(evening: Evening) -> Table:
    """A row for each player in each round that was begun, then the result, then the rules."""
    return [*_scores(evening), [], *_result(evening), [], *_notes(evening)]


def _begun(evening: Evening) -> int:
    """The last round that needs rows. After it nothing is written, and nobody comes or goes."""
    at_the_end = evening.seats(len(evening.cards))
    others = (round for round in evening.rounds if evening.seats(round) != at_the_end)
    return max([1, *others, *(cell.round for cell in evening.cells)])


def _scores(evening: Evening) -> Iterator[_Row]:
    columns, tallies, running = evening.layout.columns, evening.tallies, evening.running_totals
    yield ["round", "player", *(column.name for column in columns), "cards", "points", "total"]
    for round in range(1, _begun(evening) + 1):
        for seat, name in enumerate(evening.names):
            entry = evening.entry(round, seat)
            played = any(c.required and not c.early and c.name in entry for c in columns)
            values: _Row = [
                entry.get(c.name, 0 if played and not c.required else None) for c in columns
            ]
            if (round, seat) in evening.away:
                values[0] = SAT_OUT
            sums = [tallies[round][seat].total, running[round][seat]] if round in tallies else []
            yield [round, name, *values, evening.dealt(round), *sums]


def _result(evening: Evening) -> Iterator[_Row]:
    totals, leaders = evening.totals(), evening.leaders()
    yield ["result", "player", "total"]
    for seat in sorted(range(len(totals)), key=lambda seat: (seat not in leaders, -totals[seat])):
        title = "Winner" if evening.is_over else "Ahead"
        yield [title if seat in leaders else None, evening.names[seat], totals[seat]]


def _notes(evening: Evening) -> Iterator[_Row]:
    rules = evening.rules
    yield [_RULES, f"{describe(rules).title}: {preset_name(rules) or _HOUSE}"]
    changed = {} if preset_name(rules) else differences(rules, type(rules)())
    for name, value in changed.items():
        if isinstance(value, bool):  # A spreadsheet would translate TRUE.
            value = "yes" if value else "no"
        yield [name, *(value if isinstance(value, tuple) else [value])]
    yield [_DEALS, *evening.cards]
    last = len(evening.cards)
    gone = [name for seat, name in enumerate(evening.names) if (last, seat) in evening.away]
    if gone and _begun(evening) < last:
        yield [_GONE, *gone]
    yield [_VERSION, VERSION]


@dataclass
class SheetNotes:
    """What a sheet says beside its scores. ``rows`` are those that said it, counted from 0."""

    rules: RuleSet | None = None
    cards: tuple[int, ...] = ()
    gone: Sequence[str] = ()
    is_ours: bool = False
    rows: set[int] = field(default_factory=set)


def read_notes(rows: Sequence[Sequence[str]], game: Descriptor) -> SheetNotes:
    """Those of an export, and a line such as "Rules: Fundex" in anyone's sheet."""
    notes, changes = SheetNotes(), {}
    known = {option.name: option for option in options(game.rules)}
    for at, row in enumerate(rows):
        label, *values = [cell for cell in row if cell] or [""]
        with about(f"Row {at + 1}:"):
            if rules := _named_rules(" ".join([label, *values[:1]]), game):
                if notes.rules not in (None, rules):
                    raise InputError("The sheet names two sets of rules.")
                notes.rules = rules
            elif notes.rules and label in known:
                changes[label] = _value(known[label], values)
            elif label.casefold() == _DEALS.casefold() and values:
                sizes = [read_number(each, "A deal") for each in values[:MOST_ROUNDS]]
                notes.cards = tuple(whole_number("A deal", each, 1, 100) for each in sizes)
            elif notes.cards and label.casefold() == _GONE.casefold():
                notes.gone = values
            elif label.casefold() == _VERSION.casefold() and values:
                if read_number(values[0], "The version") > VERSION:
                    raise InputError("A newer cardkit saved this sheet. Update this one.")
                notes.is_ours = True
            else:
                continue
        notes.rows.add(at)
    if notes.rules:
        with about("Its rules cannot be used."):
            notes.rules = notes.rules.replace(**changes)
    return notes


def _named_rules(text: str, game: Descriptor) -> RuleSet | None:
    if "rules" not in text.casefold():
        return None
    said = re.sub(rf"\b(rules|{re.escape(words(game.title))})\b", "", words(text)).strip()
    if said == _HOUSE:
        # Only an export goes on to say what the house's rules are.
        return game.rules() if game.title in text else None
    return game.rules.preset(said) if said in presets(game.rules) else None


def _value(option: Option, cells: Sequence[str]) -> object:
    first = cells[0] if cells else ""
    match option.default:
        case bool():
            return {"yes": True, "no": False}.get(first.casefold(), first)
        case int():
            return read_number(first, option.name)
        case str():
            return first
    return [read_number(each, option.name) for each in cells]
