"""An evening as a sheet to take away, and reading back the notes that stand under its table."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches

from cardkit.core.descriptor import Descriptor, describe
from cardkit.core.errors import InputError, about, unknown, whole_number
from cardkit.core.options import Option, RuleSet, differences, options, preset_name, presets
from cardkit.files.spreadsheets import Table
from cardkit.game_night.score_pad.evening import MOST_ROUNDS, Evening
from cardkit.game_night.score_pad.sheet_cells import SAT_OUT, is_number, read_number
from cardkit.game_night.score_pad.sheet_header import words
from cardkit.game_night.score_pad.sheet_layouts import Rows

VERSION = 3

_RULES, _OPTION, _DEALS = "Rules", "Our rule", "Cards in each round"
_GONE, _VERSION = "Gone home", "Sheet version"
_HOUSE = "house"
_RULES_LABELS = ("rules", "rule set", "ruleset", "rules used", "edition", "variant")
_AROUND_A_NAME = r"rules?|set|ruleset|used|edition|variant|version|scoring|played|by|with|the|\d+"

_Row = list[str | int | None]


def sheet_rows(evening: Evening) -> Table:
    """A row for each player in each round that was begun, then the result, then the rules."""
    return [*_scores(evening), [], *_result(evening), [], *([note] for note in _notes(evening))]


def _begun(evening: Evening) -> int:
    """The last round that needs rows. After it nothing is written, and nobody comes or goes."""
    at_the_end = evening.seats(len(evening.cards))
    others = (round for round in evening.rounds if evening.seats(round) != at_the_end)
    return max([1, *others, *(cell.round for cell in evening.cells)])


def _scores(evening: Evening) -> Iterator[_Row]:
    columns, tallies, running = evening.layout.columns, evening.tallies, evening.running_totals
    start = ["start"] if any(evening.starts) else []
    yield ["round", "player", *(c.name for c in columns), "cards", *start, "points", "total"]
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
            starts = [evening.starts[seat] if round == 1 else None] if start else []
            yield [round, name, *values, evening.dealt(round), *starts, *sums]


def _result(evening: Evening) -> Iterator[_Row]:
    totals, leaders = evening.totals(), evening.leaders()
    yield ["result", "player", "total"]
    for seat in sorted(range(len(totals)), key=lambda seat: (seat not in leaders, -totals[seat])):
        title = "Winner" if evening.is_over else "Ahead"
        yield [title if seat in leaders else None, evening.names[seat], totals[seat]]


def _notes(evening: Evening) -> Iterator[str]:
    """Each is whole in one cell, so that it outlives a column being moved or added."""
    rules = evening.rules
    yield f"{_RULES}: {describe(rules).title}, {preset_name(rules) or _HOUSE}"
    changed = {} if preset_name(rules) else differences(rules, type(rules)())
    for name, value in changed.items():
        yield f"{_OPTION}: {name} = {_in_words(value)}"
    yield f"{_DEALS}: {_in_words(evening.cards)}"
    last = len(evening.cards)
    for seat, name in enumerate(evening.names):
        if (last, seat) in evening.away and _begun(evening) < last:
            yield f"{_GONE}: {name}"
    yield f"{_VERSION}: {VERSION}"


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return " ".join(map(str, value)) if isinstance(value, tuple) else str(value)


@dataclass
class SheetNotes:
    """What a sheet says beside its scores."""

    rules: RuleSet | None = None
    cards: tuple[int, ...] = ()
    gone: list[str] = field(default_factory=list)
    is_ours: bool = False


def read_notes(rows: Rows, scores_begin: int, game: Descriptor) -> SheetNotes:
    """Those of an export, and a line such as "Rules: Fundex" in anyone's sheet."""
    notes, changes = SheetNotes(), dict[str, object]()
    for number, row in rows:
        filled = [cell for cell in dict.fromkeys(row) if cell]
        # Among the scores, a row with a number is a result, whatever its player is called.
        if number < scores_begin or not any(map(is_number, filled)):
            if 1 < len(filled) < 4 and not filled[0].partition(":")[2]:
                filled.append(f"{filled[0].rstrip(':')}: {filled[1]}")
            with about(f"Row {number}:"):
                for text in filled:
                    _read_note(text, game, notes, changes)
    if notes.rules or changes:
        with about("Its rules cannot be used."):
            notes.rules = (notes.rules or game.rules()).replace(**changes)
    return notes


def _read_note(text: str, game: Descriptor, notes: SheetNotes, changes: dict[str, object]) -> None:
    """Add what this text says to ``notes``, or to the ``changes`` of their rules, if it is one."""
    label, _, value = (part.strip() for part in text.partition(":"))
    label = label.capitalize() if value else ""
    if label == _OPTION:
        known = {option.name: option for option in options(game.rules)}
        name, _, setting = (part.strip() for part in value.partition("="))
        if name not in known:
            raise unknown("option", name, known)
        changes[name] = _value(known[name], setting)
    elif label == _DEALS:
        sizes = [read_number(each, "A deal") for each in value.split()[:MOST_ROUNDS]]
        notes.cards = tuple(whole_number("A deal", each, 1, 100) for each in sizes)
    elif label == _GONE:
        notes.gone.append(value)
    elif label == _VERSION:
        if read_number(value, "The version") > VERSION:
            raise InputError("A newer cardkit saved this sheet. Update this one.")
        notes.is_ours = True
    elif rules := _named_rules(text, game):
        if notes.rules not in (None, rules):
            raise InputError("The sheet names two sets of rules.")
        notes.rules = rules


def _named_rules(text: str, game: Descriptor) -> RuleSet | None:
    """The preset in "Rules: Fundex edition", "Rage (Amigo)" or "Friday, by Fundex rules"."""
    said, title, known = words(re.sub("[()]", " ", text)), words(game.title), presets(game.rules)
    label, _, value = text.partition(":")
    is_labelled = bool(value) and words(label).removeprefix(f"{title} ") in _RULES_LABELS
    name = " ".join(re.sub(rf"\b({_AROUND_A_NAME}|{title})\b", "", said).split())
    if name.partition(" ")[0] == _HOUSE:
        # Only an export goes on to say what the house's rules are.
        return game.rules() if is_labelled and game.title in text else None
    if name in known and re.search(rf"rule|edition|variant|version|scoring|{title}", said):
        return game.rules.preset(name)
    if is_labelled and name:
        raise unknown("rule set", name, known)
    for word in re.findall(r"(?<!not )\b(\w+) (?:rules|edition)\b", said):
        if word in known:
            return game.rules.preset(word)
        if get_close_matches(word, known, cutoff=0.8):
            raise unknown("rule set", word, known)
    return None


def _value(option: Option, text: str) -> object:
    match option.default:
        case bool():
            return {"yes": True, "no": False}.get(text.casefold(), text)
        case int():
            return read_number(text, option.name)
        case str():
            return text
    return [read_number(each, option.name) for each in text.split()]
