"""Find the scores in a spreadsheet: their header, and the rows that are not titles or sums."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches

from cardkit.core.descriptor import Descriptor, shipped_games
from cardkit.core.errors import InputError, quoted
from cardkit.core.words import listed
from cardkit.files.evening import layout_of
from cardkit.files.spreadsheet import Grid, grids

_SHARED = {
    "round": ("rounds", "round no", "round number"),
    "player": ("players", "name"),
    "cards": (),
}
_SUMS = re.compile(r"(grand |sub ?)?(totals?|sum)( \(.*\))?:?", re.IGNORECASE)
# 1,000 and 1.000 are left out: each is a thousand in one country and one in another.
_NUMBER = re.compile(r"[-+]?[0-9]{1,9}([.,](?![0-9]{3}$)[0-9]{0,20})?([eE][-+]?0?[0-9])?")


@dataclass(frozen=True)
class Table:
    """The rows under a header, each by column name and with its number in the file."""

    game: Descriptor
    rows: list[tuple[int, dict[str, str]]]
    ignored: list[str]
    is_unicode: bool


def find_table(data: bytes) -> Table:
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
    return [game for game in shipped_games() if game.has("sheet")]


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


def _table(grid: Grid) -> Table | None:
    spellings = {game: _spellings(game) for game in _games()}
    needed = {game: set(_needed(game)) for game in spellings}
    for at, row in enumerate(grid.rows):
        words = [_words(cell) for cell in set(row)]
        for game, known in spellings.items():
            if needed[game] <= {known.get(word) for word in words}:
                return _under_header(game, grid, at)
    return None


def _under_header(game: Descriptor, grid: Grid, at: int) -> Table:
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
    return Table(game, table, ignored, grid.is_unicode)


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
