"""Finding the scores in a spreadsheet: the rows that hold results, among all that lies around."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from cardkit.core.descriptor import Descriptor, shipped_games
from cardkit.core.errors import InputError, about, quoted
from cardkit.core.words import listed
from cardkit.files.spreadsheets import Grid, grids
from cardkit.game_night.score_pad.contract import SheetLayout
from cardkit.game_night.score_pad.evening import MOST_PLAYERS, MOST_ROUNDS, layout_of
from cardkit.game_night.score_pad.sheet_cells import (
    RoundName,
    means_away,
    means_sums,
    number_in,
    round_in,
)
from cardkit.game_night.score_pad.sheet_export import SheetNotes, read_notes
from cardkit.game_night.score_pad.sheet_header import Header, HeaderReader, PlayerColumns, Row

Samples = dict[str, list[str]]
"""Headings, each with the first few cells under it."""

_LONGEST_CELL = 500  # A note may hold a formula, or the deals of a hundred rounds.
_MOST_LISTED = 12


class ResultRow(NamedTuple):
    """One player's cells for one round, and the number of the row that they stand in."""

    row: int
    round: RoundName
    player: str
    cells: Mapping[str, str]


@dataclass(frozen=True)
class ScoreTable:
    """The results in a file. It has these ``columns`` of ours; the ``unknown`` were not used."""

    game: Descriptor
    results: list[ResultRow]
    notes: SheetNotes
    columns: frozenset[str]
    in_points: frozenset[str]
    unknown: Samples
    passed_over: list[int]
    is_unicode: bool


class UnknownColumns(InputError):
    """A sheet that can be read once a person has said what these ``columns`` hold."""

    def __init__(self, text: str, columns: Samples) -> None:
        super().__init__(text)
        self.columns = columns


def pad_games() -> list[Descriptor]:
    return [game for game in shipped_games() if game.has(SheetLayout)]


def find_table(data: bytes, named: Mapping[str, str] | None = None) -> ScoreTable:
    """The one score sheet in a file. Its header says which game it is for.

    ``named`` maps headings that we cannot know to what they hold, such as ``{"Stiche": "tricks"}``.
    """
    readers = {game: HeaderReader(game, named or {}) for game in pad_games()}
    every = grids(data, _LONGEST_CELL)
    found = [(grid.name, table) for grid in every if (table := _table(grid, readers))]
    filled = [(name, table) for name, table in found if table.results]
    if len(filled) > 1 and filled[0][0]:
        names = listed(quoted(name) for name, _ in filled)
        raise InputError(f"The worksheets {names} each hold scores. Save one as a file of its own.")
    if filled:
        return filled[0][1]
    if found:
        raise InputError("It has a header, but no rows of scores under it.")
    for grid in every:
        if grid.fault:
            raise InputError(grid.fault)
    likely = max(map(_likely_header, every), key=lambda each: len(each[0]), default=({}, False))
    raise _not_understood(*likely, readers)


def _table(grid: Grid, readers: Mapping[Descriptor, HeaderReader]) -> ScoreTable | None:
    for game, reader in readers.items():
        if headers := dict(_headers(grid.rows, reader)):
            if grid.fault:
                raise InputError(grid.fault)
            return _under_headers(grid, game, reader, headers)
    return None


def _headers(rows: Sequence[Row], reader: HeaderReader) -> Iterator[tuple[int, Header]]:
    above: Row = ()
    count = 0
    for at, row in enumerate(rows):
        if any(row):
            with about(f"Row {at + 1}:"):
                header = reader.read(row, above) if row != above else None
            if header:
                if (count := count + 1) > MOST_ROUNDS:
                    raise InputError(f"It has more than {MOST_ROUNDS} headers.")
                yield at, header
            above = row


def _under_headers(
    grid: Grid, game: Descriptor, reader: HeaderReader, headers: Mapping[int, Header]
) -> ScoreTable:
    notes, unknown = read_notes(grid.rows, game), Samples()
    results: list[ResultRow] = []
    others: set[int] = set()
    starts = list(headers)
    for start, end in zip(starts, [*starts[1:], len(grid.rows)], strict=True):
        header = headers[start]
        body = [(at + 1, grid.rows[at]) for at in range(start + 1, end) if at not in notes.rows]
        body = [(number, row) for number, row in body if any(row) and row != grid.rows[start]]
        rows = [row for _, row in body]
        unknown = {heading: _sample(rows, at) for heading, at in header.unknown.items()} | unknown
        if doubt := reader.near_miss(header):
            raise UnknownColumns(doubt, unknown)
        for block in header.blocks:
            # A round's name may stand above a repeated header.
            before = grid.rows[start - 1] if start else ()
            walk = _Walk(header, block, reader, results, _lone_round(before), notes.is_ours)
            others.update(walk.down(body))
    blocks = [block for each in headers.values() for block in each.blocks]
    return ScoreTable(
        game,
        sorted(_without_notes(results), key=lambda result: result.row),
        notes,
        frozenset(name for block in blocks for name in block.columns),
        frozenset(name for block in blocks for name in block.in_points),
        unknown,
        [] if notes.is_ours else sorted(others - {result.row for result in results}),
        grid.is_unicode,
    )


def _lone_round(row: Row) -> RoundName | None:
    filled = [cell for cell in row if cell]
    return round_in(filled[0]) if len(filled) == 1 else None


def _without_notes(results: list[ResultRow]) -> list[ResultRow]:
    """Words in the column of names, with no round or number ever beside them, are a note."""
    players = {
        each.player for each in results if any(v for k, v in each.cells.items() if k != "player")
    }
    return [each for each in results if each.player in players]


class _Walk:
    """Goes down one block of columns, adding its results to ``results``.

    A row that may hold a result is taken or refused, and never passed over.
    """

    def __init__(
        self,
        header: Header,
        block: PlayerColumns,
        reader: HeaderReader,
        results: list[ResultRow],
        round: RoundName | None,
        is_ours: bool,
    ) -> None:
        self._header, self._block, self._reader, self._results = header, block, reader, results
        self._round, self._is_ours = round, is_ours
        self._names = {each.player.casefold() for each in results}
        self._in_round: set[str] = set()
        self._sums, self._round_sums = Counter[str](), Counter[str]()
        self._heading: Row = ()  # Of a second table, while the walk is in one.
        self._has_workings = False

    def down(self, body: Sequence[tuple[int, Row]]) -> list[int]:
        """Returns the rows that hold numbers, but neither a result nor sums."""
        width, others = self._header.width, []
        too_long = {number for number, row in body if row[width:] and row[width]}
        for number, row in body:
            cells = {name: row[at] for name, at in self._block.columns.items() if row[at:]}
            if not any(cells.values()):
                continue
            with about(f"Row {number}:"):
                if self._is_sums(cells):
                    continue
                if not self._is_result(row, cells):
                    if not _lone_round([*cells.values()]) and any(map(_is_number, cells.values())):
                        others.append(number)
                    continue
            # When most rows are longer than the header, that is a column with no heading.
            if len(too_long) * 2 < len(body) and number in too_long and self._slipped(row, cells):
                raise InputError(
                    f"Row {number} has more cells than the header. "
                    "A name with a comma in it needs quotation marks."
                )
            with about(f"Row {number}:"):
                self._take(number, cells)
        return others

    def _slipped(self, row: Row, cells: Mapping[str, str]) -> bool:
        """Whether a stray comma has pushed the cells along, rather than a note standing beside."""
        ends_in_name = self._block.columns.get("player") == self._header.width - 1
        texts = (cells.get(name, "") for name in self._reader.required)
        is_sound = all(_is_number(text) or means_away(text) or not text for text in texts)
        return ends_in_name or _is_number(row[self._header.width]) or not is_sound

    def _label(self, cells: Mapping[str, str]) -> str:
        """The cell that names the round. In a sheet with no such column, the cards dealt do."""
        if "round" in self._block.columns:
            return cells.get("round", "")
        cards = number_in(cells.get("cards", ""))
        return cells.get("cards", "") if cards is None else f"{cards} cards"

    def _numbers(self, cells: Mapping[str, str]) -> dict[str, int]:
        found = {name: number_in(cells.get(name, "")) for name in self._reader.required}
        return {name: number for name, number in found.items() if number is not None}

    def _is_sums(self, cells: Mapping[str, str]) -> bool:
        label, player = self._label(cells), cells.get("player", "")
        if means_sums(label) or (not label and means_sums(player)):
            return True
        unnamed = means_sums(player) or not (player or (label and self._block.player is not None))
        if self._is_ours or not unnamed or "round" not in self._block.columns:
            return False
        numbers = self._numbers(cells).items()
        options = [self._sums, *([self._round_sums] if len(self._in_round) > 1 else [])]
        return bool(numbers and self._sums) and any(
            all(sums[name] == number for name, number in numbers) for sums in options
        )

    def _is_result(self, row: Row, cells: Mapping[str, str]) -> bool:
        label, numbers = self._label(cells), self._numbers(cells)
        round, player = round_in(label), self._block.player or cells.get("player", "")
        filled = [cell for cell in cells.values() if cell]
        is_whole = len(numbers) == len(self._reader.required)
        if len(filled) == 1 and not round and self._runs_together(filled[0]):
            raise InputError(f"{quoted(filled[0])} is all in one cell. Give each part its own.")
        beside = filled if self._block.player is None else [cell for cell in row if cell]
        if len(beside) > 1 and not round and not any(map(_is_number, row)):
            if any(self._reader.meaning(cell) == "points" for cell in filled) and not label:
                self._has_workings = self._block.player is not None
            if label or not means_away(filled[-1]):
                self._heading = () if self._has_workings else row
                return False
        if self._has_workings and not label:  # Our printed sheet has points under each round.
            return False
        if label and not round:
            if (
                is_whole
                and player
                and not _is_number(player)
                and not (self._heading and self._block.player)
            ):
                raise InputError(f"The round is {quoted(label)}, which is not a whole number.")
            return False
        if self._heading:
            if self._block.player is not None:
                return is_whole and player.casefold() not in map(str.casefold, self._heading)
            if not round and player.casefold() in self._in_round:
                return False
            if round and len(filled) == 1:
                self._begin(round)
            is_named = player.casefold() in self._names or not _is_number(player)
            return is_whole and bool(player) and is_named
        if (
            round
            and not player
            and not any(v for k, v in cells.items() if k not in ("round", "cards"))
        ):
            self._begin(round._replace(cards=round.cards or number_in(cells.get("cards", ""))))
            return False
        return bool(round or numbers or cells.get("player") or any(map(_is_number, filled)))

    def _runs_together(self, text: str) -> bool:
        """Whether this is a row typed without its commas: perhaps a round, a name, then numbers."""
        parts = re.findall(r"[^\s,;|/]+", text)
        runs = [(kind, list(run)) for kind, run in groupby(parts, lambda p: bool(round_in(p)))]
        match runs:
            case [(True, [_, _, _, _, *_])] | [*_, (True, [_]), (False, _), (True, [_, _, *_])]:
                return len(runs) < 5
            case [(False, name), (True, [_, _, *_])]:
                return " ".join(name).casefold() in self._names
        return False

    def _begin(self, round: RoundName) -> None:
        if not self._round or round.number != self._round.number:
            self._in_round, self._round_sums = set(), Counter()
        elif round.cards is None:
            return
        self._round = round

    def _take(self, number: int, cells: Mapping[str, str]) -> None:
        is_across = self._block.player is not None
        if round := round_in(self._label(cells)):
            self._begin(round)
        elif is_across and not {"round", "cards"} & self._block.columns.keys():
            self._begin(RoundName(self._round.number + 1 if self._round else 1))
        player = re.sub(r"[\t\n]+", " ", self._block.player or cells.get("player", "")).strip()
        if self._round is None:
            if not self._numbers(cells):
                return
            raise InputError("The round is blank.")
        if not player:
            raise InputError(
                "A player's columns have no name." if is_across else "The player is blank."
            )
        if len(self._results) > MOST_ROUNDS * MOST_PLAYERS:
            raise InputError(f"A sheet has at most {MOST_ROUNDS} rounds of {MOST_PLAYERS} players.")
        self._heading = ()
        self._names.add(player.casefold())
        self._in_round.add(player.casefold())
        for sums in (self._sums, self._round_sums):
            sums.update(self._numbers(cells))
        self._results.append(ResultRow(number, self._round, player, cells))


def _is_number(text: str) -> bool:
    return bool(text) and number_in(text) is not None


def _sample(rows: Sequence[Row], at: int) -> list[str]:
    return [row[at] for row in rows[:50] if row[at:] and row[at]][:4]


def _likely_header(grid: Grid) -> tuple[Samples, bool]:
    """The row of words over the first row of numbers, and whether it repeats for each player."""
    rows = [row for row in grid.rows[:200] if sum(map(bool, row)) > 2]
    has_numbers = [sum(map(_is_number, row)) > 1 for row in rows]
    at = next((at for at in range(1, len(rows)) if has_numbers[at] > has_numbers[at - 1]), None)
    if at is None:
        return {}, False
    # In "Ann Stiche, Bob Stiche", the heading to explain is "Stiche".
    last_words = Counter(cell.split()[-1] for cell in set(rows[at - 1]) if " " in cell)
    samples = Samples()
    for column, cell in enumerate(rows[at - 1]):
        if cell:
            heading = cell.split()[-1] if last_words[cell.split()[-1]] > 1 else cell
            samples.setdefault(heading, _sample(rows[at:], column))
    return samples, len(samples) < sum(map(bool, rows[at - 1]))


def _not_understood(
    found: Samples, is_across: bool, readers: Mapping[Descriptor, HeaderReader]
) -> InputError:
    def missing(game: Descriptor) -> list[str]:
        known = {readers[game].meaning(heading) for heading in found}
        shared = () if is_across else ("round", "player")
        return [name for name in (*shared, *readers[game].required) if name not in known]

    unknown = {h: cells for h, cells in found.items() if not _is_known(h, readers)}
    fewest = min(len(missing(game)) for game in readers)
    if not fewest or len(unknown) < fewest:
        return InputError(
            "It is not laid out as we expect. We need a row of column names, and under it a row "
            "for each player in each round, or a row for each round with columns for each player.\n"
            + "\n".join(f"{game.title}: {_layout_in_words(game)}" for game in readers)
        )
    shown = [quoted(heading[:20]) for heading in found]
    shown[_MOST_LISTED:] = ["more"] if shown[_MOST_LISTED:] else []
    lacks = (
        f"{game.title}: {', '.join(missing(game))}"
        for game in readers
        if len(missing(game)) == fewest
    )
    text = f"Its columns are {listed(shown)}. We did not find those for {'; or for '.join(lacks)}."
    return UnknownColumns(text, unknown)


def _is_known(heading: str, readers: Mapping[Descriptor, HeaderReader]) -> bool:
    """A word such as "Made" is the keeper's working beside the tricks, but may stand for them."""
    meanings = {reader.meaning(heading) for reader in readers.values()}
    return bool(meanings - {None, "points", "ignore"})


def _layout_in_words(game: Descriptor) -> str:
    columns = layout_of(game).columns
    needed = ", ".join(["round", "player", *(c.name for c in columns if c.required)])
    extras = ", ".join(c.name for c in columns if not c.required)
    return f"{needed} (and, if you like, {extras})" if extras else needed


def spans(numbers: Sequence[int]) -> str:
    """
    >>> spans([1, 3, 4, 5, 8, 9])
    '1, 3 to 5, 8 and 9'
    """
    parts = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return listed([*parts[:_MOST_LISTED], *(["more"] if parts[_MOST_LISTED:] else [])])
