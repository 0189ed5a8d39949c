"""A file's scores as one tidy table: a result for each player in each round, however laid out."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from cardkit.core.descriptor import Descriptor, shipped_games
from cardkit.core.errors import InputError, about, quoted
from cardkit.core.words import listed
from cardkit.files.spreadsheets import Grid, grids
from cardkit.game_night.score_pad.contract import SheetLayout
from cardkit.game_night.score_pad.evening import MOST_PLAYERS, MOST_ROUNDS
from cardkit.game_night.score_pad.sheet_cells import (
    RoundName,
    is_number,
    means_away,
    means_none,
    means_sums,
    number_in,
    read_number,
    round_in,
)
from cardkit.game_night.score_pad.sheet_export import SheetNotes, read_notes
from cardkit.game_night.score_pad.sheet_header import Headings, Samples, not_understood
from cardkit.game_night.score_pad.sheet_layouts import Block, Line, blocks

_LONGEST_CELL = 500  # A note may hold a formula, or the deals of a hundred rounds.
_TEXTS = ("round", "player", "game", "start", "points")


class Result(NamedTuple):
    """One player's round: the ``cells`` as written, and the ``numbers`` that count."""

    row: int
    round: int
    cards: int | None
    player: str
    cells: Mapping[str, str]
    numbers: Mapping[str, int]
    is_away: bool


@dataclass(frozen=True)
class ScoreTable:
    """The results in a file. ``columns`` has the heading of each of ours that it has."""

    game: Descriptor
    results: list[Result]
    notes: SheetNotes
    columns: Mapping[str, str]
    unknown: Samples
    passed_over: list[int]
    is_unicode: bool


def pad_games() -> list[Descriptor]:
    return [game for game in shipped_games() if game.has(SheetLayout)]


def find_table(data: bytes, named: Mapping[str, str] | None = None) -> ScoreTable:
    """The one score sheet in a file. Its header says which game it is for.

    ``named`` maps headings that we cannot know to what they hold, such as ``{"Stiche": "tricks"}``.
    """
    games = [Headings(game, named or {}) for game in pad_games()]
    every = grids(data, _LONGEST_CELL)
    found = [(grid.name, table) for grid in every if (table := _table(grid, games))]
    filled = [(name, table) for name, table in found if table.results]
    if len(filled) > 1 and filled[0][0]:
        names = listed(quoted(name) for name, _ in filled)
        raise InputError(f"The worksheets {names} each hold scores. Save one as a file of its own.")
    if filled:
        return filled[0][1]
    if found:
        raise InputError("It has a header, but no rows of scores under it.")
    faults = (InputError(grid.fault) for grid in every if grid.fault)
    raise next(faults, None) or not_understood((grid.rows for grid in every), games)


def _table(grid: Grid, games: Sequence[Headings]) -> ScoreTable | None:
    rows = [(number, row) for number, row in enumerate(grid.rows, 1) if any(row)]
    for headings in games:
        if found := blocks(rows, headings):
            break
    else:
        return None
    if grid.fault:
        raise InputError(grid.fault)
    first = min((line.number for block in found for line in block.lines), default=0)
    notes = read_notes(rows, first, headings.game)
    columns, unknown = dict[str, str](), Samples()
    results, others = list[Result](), set[int]()
    for block in found:
        columns, unknown = columns | {**block.columns}, block.unknown | unknown
        headings.check_near_misses(unknown, block.columns)
        others.update(_read_block(block, headings.required, results, notes.is_ours))
        if len(results) > MOST_ROUNDS * MOST_PLAYERS:
            raise InputError(f"A sheet has at most {MOST_ROUNDS} rounds of {MOST_PLAYERS} players.")
    # Words in the column of names, with no round or number ever beside them, are a note.
    players = {each.player for each in results if each.cells.keys() - {"player"}}
    results = sorted((each for each in results if each.player in players), key=lambda r: r.row)
    passed = [] if notes.is_ours else sorted(others - {each.row for each in results})
    return ScoreTable(headings.game, results, notes, columns, unknown, passed, grid.is_unicode)


def _read_block(
    block: Block, required: Sequence[str], results: list[Result], is_ours: bool
) -> Iterator[int]:
    """Add its results to ``results``, and yield the rows with numbers that are not even sums.

    A round that is written once holds for the lines under it. After a row of words, which may be
    another table's header, only a whole result is taken.
    """
    first, names = len(results), {each.player.casefold() for each in results}
    round: RoundName | None = None
    aside, in_round = set[str](), set[str]()
    for line in block.lines:
        label, texts = line.cells.get("round", ""), [*dict.fromkeys(line.cells.values())]
        player, named = line.player.casefold(), round_in(label)
        counts = {n: k for n in required if (k := number_in(line.cells.get(n, ""))) is not None}
        is_unnamed = not label if block.is_across else not player or means_sums(player)
        if means_sums(label or line.cells.get("player", "")):
            continue
        if is_unnamed and counts and not is_ours and _are_sums(counts, results[first:], block):
            continue
        is_words = not named and not any(map(is_number, line.row))
        is_words &= sum(map(bool, line.row if block.is_across else texts)) > 1
        if is_words and (label or not means_away(texts[-1])):
            aside = {cell.casefold() for cell in line.row}
            continue
        is_title = not player and line.cells.keys() <= {"round", "cards", "game"}
        is_name = player in names or (bool(player) and not is_number(player))
        is_whole = is_name and len(counts) == len(required)
        if aside and block.is_across:
            is_taken = is_whole and bool(named) and player not in aside
        elif aside or (label and not named):
            is_taken = is_whole and bool(label or player not in in_round)
        else:
            is_taken = bool(label or "player" in line.cells or any(map(is_number, texts)))
        if named and (is_taken or is_title):
            if not round or named.number != round.number:
                round, in_round = named, set()
            dealt = number_in(line.cells.get("cards", "")) if is_title else None
            round = round._replace(cards=named.cards or dealt or round.cards)
        with about(f"Row {line.number}:"):
            if not named and not texts[1:] and _runs_together(texts[0], names):
                raise InputError(f"{quoted(texts[0])} is all in one cell. Give each part its own.")
            if is_taken and not is_title and (round or counts or "start" in line.cells):
                results.append(_checked(line, round, required, block.is_across))
                names.add(player)
                in_round.add(player)
                aside = set()
            elif not (named and is_title) and any(map(is_number, texts)):
                yield line.number


def _are_sums(counts: Mapping[str, int], above: Sequence[Result], block: Block) -> bool:
    """Whether they are the sums of all the results above, or of the latest round's."""
    latest = [each for each in above if each.round == above[-1].round]
    return any(
        all(sum(each.numbers.get(name, 0) for each in some) == n for name, n in counts.items())
        for some in (above, latest)
        if some[1:] or (block.is_across and len(above) == 1)
    )


def _checked(
    line: Line, round: RoundName | None, required: Sequence[str], is_across: bool
) -> Result:
    cells, player = line.cells, line.player
    if line.has_slipped:
        raise InputError("It has more cells than the header. Put a name with a comma in quotes.")
    if "round" in cells and not round_in(cells["round"]):
        raise InputError(f"The round is {quoted(cells['round'])}, which is not a whole number.")
    if round and not player and is_across:
        raise InputError("A player's columns have no name.")
    if not round or not player:
        raise InputError(f"The {'player' if round else 'round'} is blank.")
    said = [cells[name] for name in required if name in cells]
    is_away, cards, numbers = bool(said) and all(map(means_away, said)), round.cards, {}
    for name, text in cells.items():
        if name in _TEXTS or (name not in required and means_none(text)):
            continue
        if name == "cards":
            cards = read_number(text, name) if is_number(text) or not cards else cards
        elif not is_away:
            numbers[name] = read_number(text, name)
        elif number_in(text):
            raise InputError(f"{player} sat out, but {name} is {text}.")
    return Result(line.number, round.number, cards, player, cells, numbers, is_away)


def _runs_together(text: str, names: set[str]) -> bool:
    """Whether this is a row typed without its commas: perhaps a round, a name, then numbers."""
    parts = re.findall(r"[^\s,;|/]+", text)
    runs = [(kind, list(run)) for kind, run in groupby(parts, lambda p: bool(round_in(p)))]
    match runs:
        case [(True, [_, _, _, _, *_])] | [*_, (True, [_]), (False, _), (True, [_, _, *_])]:
            return len(runs) < 5
        case [(False, name), (True, [_, _, *_])]:
            return " ".join(name).casefold() in names
    return False
