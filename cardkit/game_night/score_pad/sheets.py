"""Score sheets: finding the scores in a spreadsheet, and an evening to and from its rows."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import groupby

from cardkit.core.descriptor import Descriptor, shipped_games
from cardkit.core.errors import InputError, about, quoted, whole_number
from cardkit.core.options import RuleSet
from cardkit.core.players import read_name, read_names
from cardkit.core.words import listed
from cardkit.files.spreadsheets import Grid, grids, to_csv
from cardkit.game_night.score_pad.contract import SheetLayout
from cardkit.game_night.score_pad.evening import MOST_PLAYERS, MOST_ROUNDS, Cell, Evening, layout_of

_SHARED = {
    "round": ("rounds", "round no", "round number"),
    "player": ("players", "name"),
    "cards": (),
}
_SUMS = re.compile(r"(grand |sub ?)?(totals?|sum)( \(.*\))?:?", re.IGNORECASE)
# 1,000 and 1.000 are left out: each is a thousand in one country and one in another.
_NUMBER = re.compile(r"[-+]?[0-9]{1,9}([.,](?![0-9]{3}$)[0-9]{0,20})?([eE][-+]?0?[0-9])?")


@dataclass(frozen=True)
class ScoreTable:
    """The rows under a header, each by column name and with its number in the file."""

    game: Descriptor
    rows: list[tuple[int, dict[str, str]]]
    ignored: list[str]
    is_unicode: bool


def find_table(data: bytes) -> ScoreTable:
    """The one score sheet in a file. Its header says which game it is for."""
    found = [(grid.name, table) for grid in grids(data) if (table := _table(grid))]
    filled = [(name, table) for name, table in found if table.rows]
    if len(filled) > 1 and filled[0][0]:
        names = listed(quoted(name) for name, _ in filled)
        raise InputError(f"The worksheets {names} each hold scores. Save one as a file of its own.")
    if filled:
        return filled[0][1]
    if found:
        raise InputError("It has a header, but no rows of scores under it.")
    layouts = (f"{game.title}: {_layout_in_words(game)}" for game in _games())
    raise InputError(
        "It is not laid out as we expect. We need a row of column names, and under it one row for "
        "each player in each round.\n" + "\n".join(layouts)
    )


def _games() -> list[Descriptor]:
    return [game for game in shipped_games() if game.has(SheetLayout)]


def _needed(game: Descriptor) -> list[str]:
    return ["round", "player", *(c.name for c in layout_of(game).columns if c.required)]


def _layout_in_words(game: Descriptor) -> str:
    extras = ", ".join(c.name for c in layout_of(game).columns if not c.required)
    return ", ".join(_needed(game)) + (f" (and, if you like, {extras})" if extras else "")


def _spellings(game: Descriptor) -> dict[str, str]:
    names = _SHARED | {column.name: column.also_called for column in layout_of(game).columns}
    return {spelling: name for name, others in names.items() for spelling in (name, *others)}


def _words(heading: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"\(.*\)", "", heading[:100]).lower()))


def _table(grid: Grid) -> ScoreTable | None:
    spellings = {game: _spellings(game) for game in _games()}
    needed = {game: set(_needed(game)) for game in spellings}
    for at, row in enumerate(grid.rows):
        words = [_words(cell) for cell in set(row)]
        for game, known in spellings.items():
            if needed[game] <= {known.get(word) for word in words}:
                return _under_header(game, grid, at)
    return None


def _under_header(game: Descriptor, grid: Grid, at: int) -> ScoreTable:
    known, header = _spellings(game), grid.rows[at]
    names = [known.get(_words(cell)) for cell in header]
    ignored = [cell for cell, name in zip(header, names, strict=True) if cell and not name]
    for name in filter(None, names):
        if names.count(name) > 1:
            raise InputError(f"Row {at + 1} has two columns for {name!r}.")
    missing = [column.name for column in layout_of(game).columns if column.name not in names]
    for heading in ignored:
        words = _words(heading)
        within = [name for name in missing if name in words.split()]
        for near in get_close_matches(words, missing, cutoff=0.7) + within:
            raise InputError(
                f"Row {at + 1} has a column {quoted(heading)}. If it counts cards or challenges, "
                f"call it {near!r}; if not, give it a name less like that."
            )
    table = []
    for number, row in enumerate(grid.rows[at + 1 :], at + 2):
        cells = {name: cell for name, cell in zip(names, row, strict=False) if name}
        if any(row[len(header) :]) and any(cells.values()):
            raise InputError(
                f"Row {number} has more cells than the header. "
                "A name with a comma in it needs quotation marks."
            )
        if _is_scores(cells, known):
            table.append((number, cells))
    return ScoreTable(game, table, ignored, grid.is_unicode)


def _is_scores(cells: Mapping[str, str], known: Mapping[str, str]) -> bool:
    """False for an empty row, a repeated header, a line of sums and a note."""
    round, filled = cells.get("round", ""), [cell for cell in cells.values() if cell]
    if _SUMS.fullmatch(round or cells.get("player", "")) or known.get(_words(round)) == "round":
        return False
    is_note = len(filled) == 1 and filled[0] == next(iter(cells.values())) and " " in filled[0]
    return bool(filled) and not (is_note and not _NUMBER.fullmatch(round_text(round)))


def round_text(text: str) -> str:
    return re.sub(r"(?i)^(round|r|#) ?(?=[0-9])", "", text)


def read_number(text: str, what: str) -> int:
    plain = unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-")
    if _NUMBER.fullmatch(plain) and (number := float(plain.replace(",", "."))).is_integer():
        return int(number)
    raise InputError(f"{what} is {quoted(text)}, which is not a whole number.")


@dataclass(frozen=True)
class Sheet:
    """An evening, the row on which each round and seat stood, and remarks on the file."""

    evening: Evening
    rows: Mapping[tuple[int, int], int]
    remarks: list[str]


def write_sheet(evening: Evening) -> bytes:
    """CSV, with a ``cards`` column if the deals are not the classic ones."""
    layout, usual = evening.layout, type(evening.rules)()
    columns = [column.name for column in layout.columns]
    classic = layout.cards(usual, len(evening.names))
    odd = evening.cards != classic
    rows: list[Sequence[str | int | None]] = [
        ["round", "player", *columns, *(["cards"] if odd else [])]
    ]
    for round, cards in zip(evening.rounds, evening.cards, strict=True):
        for name, entry in zip(evening.names, evening.entries(round), strict=True):
            played = any(c.required and not c.early and c.name in entry for c in layout.columns)
            values = [
                entry.get(c.name, 0 if played and not c.required else None) for c in layout.columns
            ]
            rows.append([round, name, *values, *([cards] if odd else [])])
    return to_csv(rows)


def read_sheet(table: ScoreTable, rules: RuleSet) -> Sheet:
    """The evening in a table. Blank cells stay blank; a cell that cannot be raises InputError."""
    placed = list(_placed(table))
    names = _players([(round, name) for _, round, name, _ in placed])
    seats = read_names(list(dict.fromkeys(names.values())), 1, MOST_PLAYERS)
    empty = Evening(rules, seats, _cards(placed, rules, len(seats)))
    cells, rows = {}, dict[tuple[int, int], int]()
    for row, round, name, texts in placed:
        seat = seats.index(names[name])
        with about(f"Row {row}:"):
            if (round, seat) in rows:
                raise InputError(f"{name} already has row {rows[round, seat]} for round {round}.")
            rows[round, seat] = row
            for column in empty.layout.columns:
                if text := texts.get(column.name):
                    cell = Cell(round, seat, column.name)
                    cells[cell] = empty.checked(cell, read_number(text, column.name))
    remarks = [f"The column {quoted(heading)} was not used." for heading in table.ignored]
    if not table.is_unicode and (guessed := [quoted(n) for n in seats if not n.isascii()]):
        remarks.append(
            f"The file is not UTF-8, so we guessed the letters in {listed(guessed)}. "
            "If that is wrong, save it as “CSV UTF-8” or as .xlsx."
        )
    if len(seats) not in (counts := table.game.player_counts(rules)):
        remarks.append(
            f"These rules are for {counts[0]} to {counts[-1]} players, not {len(seats)}."
        )
    return Sheet(replace(empty, cells=cells), rows, remarks)


_Placed = tuple[int, int, str, dict[str, str]]


def _placed(table: ScoreTable) -> Iterator[_Placed]:
    """Each row with its round and player. A round written once serves the rows below it."""
    round = None
    for row, cells in table.rows:
        with about(f"Row {row}:"):
            if text := cells.get("round"):
                round = whole_number(
                    "round", read_number(round_text(text), "round"), 1, MOST_ROUNDS
                )
            if text and not any(cell for name, cell in cells.items() if name != "round"):
                continue
            if round is None or not cells.get("player"):
                raise InputError(f"The {'player' if round else 'round'} is blank.")
            yield row, round, read_name(re.sub(r"[\t\n]+", " ", cells["player"])), cells


def _players(places: list[tuple[int, str]]) -> dict[str, str]:
    """The player behind each spelling. "ada" is Ada, unless both play in one round."""

    def plain(name: str) -> str:
        return " ".join(name.casefold().split())

    spelt = {(round, plain(name)): name for round, name in places}
    twins = {plain(name) for round, name in places if spelt[round, plain(name)] != name}
    first: dict[str, str] = {}
    return {
        name: name if plain(name) in twins else first.setdefault(plain(name), name)
        for _, name in places
    }


def _cards(placed: list[_Placed], rules: RuleSet, players: int) -> tuple[int, ...]:
    """The cards dealt in each round: as the sheet says, or else as the rules do."""
    stated: dict[int, int] = {}
    for row, round, _, cells in placed:
        if text := cells.get("cards"):
            cards = whole_number(
                f"Row {row}: cards", read_number(text, f"Row {row}: cards"), 1, 100
            )
            if stated.setdefault(round, cards) != cards:
                raise InputError(
                    f"Row {row}: round {round} has {stated[round]} cards, not {cards}."
                )
    usual = {} if stated else dict(enumerate(layout_of(rules).cards(rules, players), 1))
    known = stated or usual
    for row, round, _, _ in placed:
        if round not in known or len(known) < max(known):
            raise InputError(
                f"Row {row}: the cards column must say how many were dealt in every round."
                if stated
                else f"Row {row} is for round {round}, but these rules have {len(usual)} rounds. "
                "Add a column 'cards' with the cards dealt to each player, or use other rules."
            )
    return tuple(known[round] for round in sorted(known))


def check_sheet(sheet: Sheet) -> list[str]:
    """The warnings for a sheet that can be added up. Otherwise InputError, naming the row."""
    evening, warnings = sheet.evening, list(sheet.remarks)
    results = {c.name for c in evening.layout.columns if c.required and not c.early}
    played = {cell.round for cell in evening.cells if cell.column in results}
    if not played:
        raise InputError(
            f"No round has been played: the {listed(sorted(results))} cells are blank."
        )
    for round in sorted({round for round, _ in sheet.rows if round <= max(played)}):
        for _, seat, column in evening.blanks(round):
            name = evening.names[seat]
            if (round, seat) not in sheet.rows:
                row = min(row for (_, theirs), row in sheet.rows.items() if theirs == seat)
                raise InputError(
                    f"Round {round} has no row for {name}, who is in row {row}. "
                    f"Is a name spelt in two ways? The players are {listed(evening.names)}."
                )
            raise InputError(
                f"Row {sheet.rows[round, seat]}: {name}'s {column} in round {round} is blank. "
                "A blank is not a zero: write 0 if it was 0."
            )
        rows = sorted(sheet.rows[round, seat] for seat in range(len(evening.names)))
        for doubt in evening.doubts(round):
            whole = f"Rows {rows[0]} to {rows[-1]}"
            where = whole if doubt.seat is None else f"Row {sheet.rows[round, doubt.seat]}"
            text = f"{where}, round {round}: {doubt.text}"
            if doubt.fatal:
                raise InputError(text)
            warnings.append(text)
    for was_played, rounds in groupby(evening.rounds, played.__contains__):
        if not was_played:
            first, *rest = rounds
            which = f"Rounds {first} to {rest[-1]} have" if rest else f"Round {first} has"
            warnings.append(f"{which} no results, and so no points.")
    return warnings
