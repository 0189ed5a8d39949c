"""Players down, players across, or a row for each stage: each layout becomes the same lines."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise, product
from typing import NamedTuple

from cardkit.core.errors import InputError, about
from cardkit.game_night.score_pad.evening import MOST_PLAYERS, MOST_ROUNDS
from cardkit.game_night.score_pad.sheet_cells import is_number, number_in, round_in
from cardkit.game_night.score_pad.sheet_header import Headings, Row, Samples, sample, words

Rows = Sequence[tuple[int, Row]]
"""Rows that are not empty, each with its number in the spreadsheet."""

_Columns = dict[int, str]
"""Headings by their place in the row."""
_Owned = dict[int, tuple[str, str]]
"""The player and the heading of each column that is one player's."""

_NO_NAME = "\0"
_MOST_STAGES = 30


class Line(NamedTuple):
    """What may be one player's round: the filled ``cells`` by what they hold, and the whole row.
    It ``has_slipped`` if a stray comma seems to have pushed its cells along."""

    number: int
    player: str
    cells: Mapping[str, str]
    row: Row = ()
    has_slipped: bool = False


class Block(NamedTuple):
    """The lines under one set of columns. With players across, each player has a block."""

    is_across: bool
    lines: list[Line]
    columns: Mapping[str, str]
    unknown: Samples


def blocks(rows: Rows, headings: Headings) -> list[Block]:
    return [*_blocks(rows, headings)] or [*_blocks(_from_stages(rows, headings), headings)]


def _blocks(rows: Rows, headings: Headings) -> Iterator[Block]:
    headers = {}
    for at, (number, row) in enumerate(rows):
        above = rows[at - 1][1] if at else ()
        with about(f"Row {number}:"):
            if row != above and (found := _header(row, above, headings)):
                headers[at] = found
        if len(headers) > MOST_ROUNDS:
            raise InputError(f"It has more than {MOST_ROUNDS} headers.")
    for start, end in pairwise([*headers, len(rows)]):
        number, top = rows[start]
        body = [each for each in rows[start + 1 : end] if each[1] != top]
        # A round's name may stand above a repeated header.
        title = [cell for cell in rows[start - 1][1] if cell] if start else []
        titles = [Line(number, "", {"round": t}) for t in title if not title[1:] and round_in(t)]
        for player, columns in headers[start]:
            with about(f"Row {number}:"):
                places, unused = headings.place(columns)
            lines = [*titles, *_lines(body, len(top), places, player, headings)]
            unknown = {columns[at]: sample([row for _, row in body[:50]], at) for at in unused}
            yield Block(player is not None, lines, {n: columns[places[n]] for n in places}, unknown)


def _lines(
    body: Rows, width: int, places: Mapping[str, int], owner: str | None, headings: Headings
) -> Iterator[Line]:
    count, has_workings = 0, False
    long = {number: row[width] for number, row in body if row[width:] and row[width]}
    if len(long) * 2 >= len(body):  # That is a column with no heading.
        long = {}
    for number, row in body:
        cells = {name: row[at] for name, at in places.items() if row[at:] and row[at]}
        # With no column for the round, the cards dealt name it, or else the row's place does.
        if "round" not in places and (cards := cells.get("cards")):
            cells["round"] = f"{number_in(cards)} cards" if is_number(cards) else cards
        elif not {"round", "cards"} & places.keys() and any(map(is_number, row)):
            cells["round"] = str(count := count + 1)
        # Our printed sheet has a second row in its header, and in each round, for the points.
        is_second = owner is not None and "round" not in cells
        has_workings |= is_second and "points" in map(headings.meaning, cells.values())
        if cells and not (is_second and has_workings):
            player = re.sub(r"[\t\n]+", " ", owner or cells.get("player", "")).strip()
            has_slipped = number in long and (
                places.get("player") == width - 1 or is_number(long[number])
            )
            yield Line(number, player, cells, row, has_slipped)


def _header(row: Row, above: Row, headings: Headings) -> list[tuple[str | None, _Columns]]:
    """The player and the columns of each block, if this row is a header."""
    above = [*above, *[""] * len(row)]
    if any(map(headings.opens, set(row))):
        if runs := _players_down(row, headings):
            return [(None, {at: row[at] for at in run}) for run in runs]
        owned = _names_in_headings(row, headings) or _names_above(row, above, headings)
    else:
        owned = _names_below(row, above) if any(map(headings.opens, set(above))) else {}
    names: dict[str, str] = {}
    theirs: dict[str, _Columns] = {}
    for at, (name, heading) in owned.items():
        theirs.setdefault(names.setdefault(name.casefold(), name), {})[at] = heading
    held = ({*map(headings.meaning, own.values())} for own in theirs.values())
    if len(theirs) < 2 or not all(each >= {*headings.required} for each in held):
        return []
    if len(theirs) > MOST_PLAYERS:
        raise InputError(f"There are columns for more than {MOST_PLAYERS} players.")
    shared: _Columns = {}
    for at, cell in enumerate(row):
        meaning = headings.meaning(heading := cell or above[at])
        is_wanted = meaning in ("round", "cards", "game") or (cell and not meaning)
        if at not in owned and is_wanted and heading not in shared.values():
            shared[at] = heading
    if 0 not in owned and not {"round", "cards"} & {*map(headings.meaning, shared.values())}:
        shared[0] = "round"
    return [(name.partition(_NO_NAME)[0], shared | own) for name, own in theirs.items()]


def _players_down(row: Row, headings: Headings) -> list[list[int]]:
    """The columns of each table with a row for each player. Several may stand side by side."""

    def held(run: Sequence[int]) -> set[str]:
        return {name for at in run if (name := headings.meaning(row[at]))}

    def is_whole(run: Sequence[int]) -> bool:
        return {*headings.required, "player"} <= held(run) and bool({"round", "cards"} & held(run))

    runs = [[*run] for filled, run in groupby(range(len(row)), lambda at: bool(row[at])) if filled]
    whole = list(filter(is_whole, runs))
    if len(whole) > MOST_PLAYERS:
        raise InputError(f"There are more than {MOST_PLAYERS} tables side by side.")
    if len(whole) > 1:
        return whole
    # Past a gap, a run of headings that repeats one of the table's is a box beside it.
    kept = whole[0] if whole else []
    for run in runs:
        if not held(run) & held(kept):
            kept = sorted({*kept, *run})
    return [kept] if is_whole(kept) else []


def _names_in_headings(row: Row, headings: Headings) -> _Owned:
    """Headings such as "Ann bid"."""
    parts = [*map(headings.split, row)]
    players = {name.casefold() for name, rest in parts if name and headings.opens(rest)}
    owned = {at: part for at, part in enumerate(parts) if part[0].casefold() in players}
    return owned if len(players) > 1 else {}


def _names_above(row: Row, above: Row, headings: Headings) -> _Owned:
    """The same few headings under each name."""
    meanings = [headings.meaning(cell) for cell in row]
    own = [name for name in meanings if name in (*headings.required, *headings.optional)]
    starts = [at for at, name in enumerate(meanings) if name in own[:1]]
    if len(starts) < 2 or "player" in meanings:
        return {}
    ends = [*starts[1:], min(len(row), 2 * starts[-1] - starts[-2])]
    return {
        at: (next(filter(None, above[start:end]), f"{_NO_NAME}{start}"), row[at])
        for start, end in zip(starts, ends, strict=True)
        for at in range(start, end)
        if row[at]
    }


def _names_below(row: Row, above: Row) -> _Owned:
    """The names once under "Bid", and again under "Tricks"."""
    owned, heading = {}, ""
    times = Counter(cell.casefold() for cell in row)
    for at, name in enumerate(row):
        heading = above[at] or heading
        if heading and name[:1].isalpha() and times[name.casefold()] > 1:
            owned[at] = name, heading
    return owned


def _from_stages(rows: Rows, headings: Headings) -> Rows:
    """A column for each player, with a row of bids and a row of tricks, turned to players down."""
    top: Row = ()
    for number, row in rows[:200]:
        if not any(map(is_number, row)) and sum(bool(words(cell)) for cell in row) > 1:
            begin, top = number, row
        elif top and any(opens := [*map(headings.opens, row)]):
            break
    else:
        return []
    at = opens.index(True)
    body = [(n, [*row, *[""] * (len(top) + at)]) for n, row in rows if n > begin and row != top]
    held = {k: headings.meaning(cell) for k, cell in enumerate(top) if cell and k != at}
    seats = [k for k in held if not held[k] and any(is_number(row[k]) for _, row in body)]
    beside = [k for k in held if held[k] in ("cards", "game")]
    label_at = next((k for k in held if held[k] == "round"), 0)
    rounds: list[tuple[str, dict[str, tuple[int, Row]]]] = []
    label = ""
    for number, row in body:
        # The round may be named with the stage, as in "Round 2 bid", or in a row of its own.
        named, stage = headings.split(row[at])
        own = row[label_at] if label_at not in (*seats, at) or not any(row[1:]) else ""
        label, stage = named.casefold() or own or label, words(stage)
        if any(row[seat] for seat in seats):
            if not rounds or label != rounds[-1][0] or stage in rounds[-1][1]:
                rounds.append((label, {}))
            rounds[-1][1][stage or f"row {number}"] = number, row
    if len(rounds) > 2 * MOST_ROUNDS:  # Some may be sums.
        raise InputError(f"A sheet has at most {MOST_ROUNDS} rounds.")
    stages = [*dict.fromkeys(stage for _, parts in rounds for stage in parts)][:_MOST_STAGES]
    turned = [(begin, ["round", "player", *(top[k] for k in beside), *stages])]
    for (count, (label, parts)), seat in product(enumerate(rounds, 1), seats[: MOST_PLAYERS + 1]):
        # An error names the row of a cell that is no number, or else the round's first row.
        number, _ = min(parts.values(), key=lambda part: is_number(part[1][seat] or "0"))
        shared = [next((row[k] for _, row in parts.values() if row[k]), "") for k in beside]
        cells = [parts[stage][1][seat] if stage in parts else "" for stage in stages]
        turned.append((number, [label or str(count), top[seat], *shared, *cells]))
    return turned
