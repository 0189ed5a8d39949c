"""Reading a score sheet's results as an evening, and saying how anything unusual was read."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise, product

from cardkit.core.errors import InputError, about, quoted, whole_number
from cardkit.core.options import RuleSet
from cardkit.core.players import plain_name, read_name, read_names
from cardkit.core.words import counted, listed, signed
from cardkit.game_night.score_pad.contract import Extra, SheetColumn
from cardkit.game_night.score_pad.evening import (
    MOST_PLAYERS,
    MOST_ROUNDS,
    Cell,
    Evening,
    Place,
    checked_start,
    layout_of,
)
from cardkit.game_night.score_pad.sheet_cells import means_none, number_in
from cardkit.game_night.score_pad.sheet_header import words
from cardkit.game_night.score_pad.sheet_table import Result, ScoreTable

_Placed = Mapping[Place, Result]
_ONE_GAME = "Keep one game in a file: delete the other rows, or move them to another file."
_MOST_LISTED = 12


@dataclass(frozen=True)
class Sheet:
    """An evening, the row on which each round and seat stood, and remarks on the file."""

    evening: Evening
    rows: Mapping[Place, int]
    remarks: list[str]


def read_sheet(table: ScoreTable, rules: RuleSet) -> Sheet:
    """The evening in a table. Blank cells stay blank; a cell that cannot be raises InputError."""
    remarks = [f"The column {quoted(heading)} was not used." for heading in table.unknown]
    if passed := table.passed_over:
        remarks.append(f"We found no round's results in {_numbered('row', passed)}.")
    _check_one_game(table)
    names = _players(table.results)
    seats = read_names(list(dict.fromkeys(names.values())), 1, MOST_PLAYERS)
    if by_cards := _named_by_cards(table, rules, len(seats)):
        remarks.append("The rounds are read as named by the cards dealt, in the sheet's order.")
    placed = _place(by_cards or table.results, {each: seats.index(names[each]) for each in names})
    evening = Evening(rules, seats, _cards(table, placed, rules, len(seats)))
    placed = {place: each for place, each in placed.items() if place[0] in evening.rounds}
    evening = _filled_in(evening, placed, table, remarks)
    evening = _with_starts(evening, placed, table, remarks)
    if not table.notes.is_ours:
        evening = _with_absences(evening, placed)
    for seat, name in enumerate(seats):
        if rounds := sorted(round for round, theirs in evening.away if theirs == seat):
            remarks += [f"{name} sat out {_numbered('round', rounds)}, and scores nothing there."]
    remarks += _other_points(evening, placed)
    if not table.is_unicode and (guessed := [quoted(n) for n in seats if not n.isascii()]):
        remarks.append(
            f"The file is not UTF-8, so we guessed the letters in {listed(guessed)}. "
            "If that is wrong, save it as “CSV UTF-8” or as .xlsx."
        )
    counts = table.game.player_counts(rules)
    tables = (len(evening.seats(round)) for round in _played(evening) or [1])
    if (odd := next((count for count in tables if count not in counts), None)) is not None:
        remarks.append(f"These rules are for {counts[0]} to {counts[-1]} players, not {odd}.")
    rest = range(max(round for round, _ in placed) + 1, len(evening.cards) + 1) if placed else ()
    gone = {(round, seats.index(n)) for n in table.notes.gone if n in seats for round in rest}
    return Sheet(evening.with_away(gone), {at: each.row for at, each in placed.items()}, remarks)


def _numbered(what: str, numbers: Sequence[int]) -> str:
    """
    >>> _numbered("row", [1, 3, 4, 5, 8, 9])
    'rows 1, 3 to 5, 8 and 9'
    """
    parts = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    parts[_MOST_LISTED:] = ["more"] if parts[_MOST_LISTED:] else []
    return f"{what}{'s' if numbers[1:] else ''} {listed(parts)}"


def _check_one_game(table: ScoreTable) -> None:
    """A column such as "Game" or "Table" tells games apart, unless it only counts the rounds."""
    said = ((each.cells["game"], each.round) for each in table.results if "game" in each.cells)
    pairs = {(number_in(game) or words(game), round) for game, round in said}
    games, rounds = {game for game, _ in pairs}, {round for _, round in pairs}
    if len(games) > 1 and len(pairs) > min(len(games), len(rounds)):
        count, heading = "two" if len(games) == 2 else len(games), quoted(table.columns["game"])
        raise InputError(f"It holds {count} games, by its column {heading}. {_ONE_GAME}")


def _players(results: Sequence[Result]) -> dict[str, str]:
    """The player behind each spelling. "ada" is Ada, unless both play in one round."""
    for each in results:
        with about(f"Row {each.row}:"):
            read_name(each.player)
    places = [(each.round, each.player) for each in results]
    spelt = {(round, plain_name(name)): name for round, name in places}
    twins = {plain_name(name) for round, name in places if spelt[round, plain_name(name)] != name}
    first: dict[str, str] = {}
    return {
        name: name if plain_name(name) in twins else first.setdefault(plain_name(name), name)
        for _, name in places
    }


def _named_by_cards(table: ScoreTable, rules: RuleSet, players: int) -> list[Result] | None:
    """The results numbered from 1, if the sheet calls its rounds 10, 9, 8... by their cards."""
    results, layout = table.results, layout_of(rules)
    if len({(each.round, each.player) for each in results}) == len(results):
        order = list(dict.fromkeys(each.round for each in results))
        results = sorted(results, key=lambda each: order.index(each.round))
    rounds = [list(rows) for _, rows in groupby(results, lambda each: each.round)]
    labels = [rows[0].round for rows in rounds]
    stated = [{each.cards for each in rows} - {None} for rows in rounds]
    is_numbered = table.notes.cards and "round" in table.columns
    if is_numbered or not all(0 < label <= 100 for label in labels):
        return None
    if any(stated):
        fits = labels != list(range(1, len(labels) + 1)) and stated == [{n} for n in labels]
    else:
        shares = next((column.name for column in layout.columns if column.shares_cards), "")
        sums = [sum(each.numbers.get(shares, 0) for each in rows) for rows in rounds]
        usual = dict(enumerate(layout.cards(rules, players), 1))
        pairs = list(zip(sums, labels, strict=True))
        as_cards = sum(total == label for total, label in pairs)
        as_numbers = sum(total == usual.get(label) for total, label in pairs)
        fits = as_cards > as_numbers and as_cards * 2 >= sum(map(bool, sums))
    numbered = ((number, each) for number, rows in enumerate(rounds, 1) for each in rows)
    return [each._replace(round=n, cards=each.round) for n, each in numbered] if fits else None


def _place(results: Sequence[Result], seats: Mapping[str, int]) -> _Placed:
    placed: dict[Place, Result] = {}
    for each in results:
        with about(f"Row {each.row}:"):
            round = whole_number("round", each.round, 1, MOST_ROUNDS)
            if (first := placed.setdefault((round, seats[each.player]), each)) is not each:
                times = Counter(other.player for other in results if other.round == round)
                is_again = len(times) > 1 and min(times.values()) > 1
                more = f" It seems to hold two games. {_ONE_GAME}" if is_again else ""
                raise InputError(
                    f"{each.player} already has row {first.row} for round {round}.{more}"
                )
    return placed


def _cards(table: ScoreTable, placed: _Placed, rules: RuleSet, players: int) -> tuple[int, ...]:
    """The cards dealt in each round: as the sheet says, or else as the rules do."""
    stated: dict[int, int] = {}
    for (round, _), each in placed.items():
        with about(f"Row {each.row}:"):
            if each.cards is not None:
                cards = whole_number("cards", each.cards, 1, 100)
                if stated.setdefault(round, cards) != cards:
                    raise InputError(f"round {round} has {stated[round]} cards, not {cards}.")
    usual = dict(enumerate(table.notes.cards or layout_of(rules).cards(rules, players), 1))
    # A cards column lists the whole game. Rounds called "10 cards", "9 cards" may only begin it.
    is_listed = "round" in table.columns and any(e.cells.get("cards") for e in placed.values())
    goes_on = table.notes.cards or (not is_listed and stated.items() <= usual.items())
    known = usual | stated if goes_on else stated
    required = [column.name for column in layout_of(rules).columns if column.required]
    for (round, _), each in placed.items():
        is_used = any(each.cells.get(name) for name in required)
        if (round not in known and is_used) or len(known) < max(known):
            raise InputError(
                f"Row {each.row}: the cards column must say how many were dealt in every round."
                if stated
                else f"Row {each.row} is for round {round}, but these rules have {len(usual)} "
                "rounds. Add a column 'cards' with the cards dealt to each, or use other rules."
            )
    return tuple(known[round] for round in sorted(known))


def _filled_in(empty: Evening, placed: _Placed, table: ScoreTable, remarks: list[str]) -> Evening:
    """With the table's numbers, where points that were written for extras become counts."""
    extras = {column: column.extra for column in empty.layout.columns if column.extra}
    worths, cells = {}, {}
    for column, extra in {} if table.notes.is_ours else extras.items():
        if (worth := _points_each(empty.rules, column.name, extra, table)) != 1:
            worths[column.name] = worth
            remarks.append(
                f"The {column.name} column is read as points, {signed(worth)} for each one."
            )
    for place, each in placed.items():
        counts = {n: abs(k // worths[n]) if n in worths else k for n, k in each.numbers.items()}
        points = counts.pop("extra", 0)
        if points and any(counts.get(column.name) for column in extras):
            raise InputError(f"Row {each.row} has extras in two ways. Empty its 'extra' cell.")
        with about(f"Row {each.row}:"):
            counts |= _made_of(points, extras, empty.rules) if points else {}
            for name, count in counts.items():
                cells[Cell(*place, name)] = empty.checked(Cell(*place, name), count)
    if any(each.numbers.get("extra") for each in placed.values()):
        kinds = listed((column.label for column in extras), "or")
        remarks.append(f"The extra column is read as points for {kinds}.")
    return replace(empty, cells=cells).with_away({at for at in placed if placed[at].is_away})


def _with_starts(
    evening: Evening, placed: _Placed, table: ScoreTable, remarks: list[str]
) -> Evening:
    """A starting total is written by a player's first round. Later rows may only repeat it."""
    starts, playing = [0] * len(evening.names), set()
    for (_, seat), each in sorted(placed.items()):
        text = each.cells.get("start", "-")
        # A spreadsheet may show -7 as (7) or 7-.
        start = 0 if means_none(text) else number_in(re.sub(r"^\((.+)\)$|^(.+)-$", r"-\1\2", text))
        if start and not starts[seat] and seat not in playing:
            with about(f"Row {each.row}:"):
                starts[seat] = checked_start(start)
        if start not in (0, starts[seat]):
            remarks.append(
                f"The column {quoted(table.columns['start'])} was not used: {quoted(text)} in row "
                f"{each.row} is not the total that {each.player} began with."
            )
            return evening
        playing |= {seat} if each.numbers else set()
    named = zip(evening.names, starts, strict=True)
    remarks += [f"{name} starts on {counted(start, 'point')}." for name, start in named if start]
    return replace(evening, starts=tuple(starts))


def _points_each(rules: RuleSet, name: str, extra: Extra, table: ScoreTable) -> int:
    """What one is worth, if the column holds points where we count cards. Otherwise 1."""
    numbers = [(each.row, n) for each in table.results if (n := each.numbers.get(name))]
    is_said = bool(re.search(r"\b(points|pts)\b", table.columns.get(name, ""), re.IGNORECASE))
    likely = extra.most_likely(rules)
    for worth in (extra.worth(rules), extra.worth(type(rules)())):
        fitting = [n for _, n in numbers if worth and n % worth == 0 and (n > 0 or worth < 0)]
        if fitting and (is_said or any(not 0 < n <= likely for n in fitting)):
            if len(fitting) == len(numbers):
                return worth
            is_said = is_said or abs(worth) > 1
    if is_said and numbers:
        worth = extra.worth(rules)
        row, number = next(((r, n) for r, n in numbers if not worth or n % worth), numbers[0])
        raise InputError(
            f"Row {row}: {name} is {number}, but the column seems to hold points, "
            f"{signed(worth)} for each one. Write points all the way down, or call it "
            f"{name!r} and write how many."
        )
    return 1


def _made_of(points: int, extras: Mapping[SheetColumn, Extra], rules: RuleSet) -> dict[str, int]:
    """The fewest extras that come to these points."""
    worths = [extra.worth(rules) for extra in extras.values()]
    ranges = [range(extra.most_likely(rules) + 1) for extra in extras.values()]
    ways = (way for way in product(*ranges) if sum(map(int.__mul__, way, worths)) == points)
    if (best := min(ways, key=sum, default=None)) is None:
        each = listed(f"{c.name} {signed(w)}" for c, w in zip(extras, worths, strict=True))
        raise InputError(f"extra is {points}, which cannot be made of {each}. Write its points.")
    return {column.name: count for column, count in zip(extras, best, strict=True) if count}


def _played(evening: Evening) -> list[int]:
    results = {c.name for c in evening.layout.columns if c.required and not c.early}
    return sorted({cell.round for cell in evening.cells if cell.column in results})


def _with_absences(evening: Evening, placed: _Placed) -> Evening:
    """Someone with nothing in a round that others played sat it out."""
    played = _played(evening)
    _check_spellings(evening, placed, played)
    # A zero for an extra is no sign that someone played.
    optional = {column.name for column in evening.layout.columns if not column.required}
    present = {cell[:2] for cell, n in evening.cells.items() if n or cell.column not in optional}
    for round in played:
        seats = evening.seats(round)
        absent = [seat for seat in seats if (round, seat) not in present]
        if not absent or len(seats) - len(absent) < 2:
            continue
        without = evening.with_away({(round, seat) for seat in absent})
        # The last round may be half written down. It is whole if it adds up without them.
        has_just_left = any((round - 1, seat) not in evening.away for seat in absent)
        is_short = any(without.blanks(round)) or without.doubts(round)
        if not (round == played[-1] and has_just_left and is_short):
            evening = without
    return evening


def _check_spellings(evening: Evening, placed: _Placed, played: Sequence[int]) -> None:
    """A name that stops just where another starts may be one player, spelt in two ways."""
    firsts = {seat: round for round, seat in sorted(placed, reverse=True)}
    for before, round in pairwise(played):
        stops = [s for s in sorted(firsts) if (before, s) in placed and (round, s) not in placed]
        starts = [seat for seat in sorted(firsts) if firsts[seat] == round]
        if stops and starts:
            old, new = evening.names[stops[0]], evening.names[starts[0]]
            row = placed[round, starts[0]].row
            raise InputError(
                f"Round {before} has no row for {new}, who is in row {row}, and round {round} has "
                f"none for {old}. Is one name spelt in two ways? If they are two people, add a "
                f"row for {old} in round {round} that says 'sat out'."
            )


def _other_points(evening: Evening, placed: _Placed) -> Iterator[str]:
    """The keeper's own points, where they are not ours: a slip, or other rules."""
    tallies, running = evening.tallies, evening.running_totals
    differing = [
        (each, theirs, tallies[round][seat].total)
        for (round, seat), each in placed.items()
        if round in tallies and (theirs := number_in(each.cells.get("points", ""))) is not None
        if theirs not in (tallies[round][seat].total, running[round][seat])
    ]
    if differing:
        each, theirs, ours = differing[0]
        rows = sorted({other.row for other, _, _ in differing[1:]} - {each.row})
        more = f" The points also differ in {_numbered('row', rows)}." if rows else ""
        given = f"Row {each.row} gives {each.player} {counted(theirs, 'point')}"
        yield f"{given}, where these rules give {ours}.{more}"


def check_sheet(sheet: Sheet) -> list[str]:
    """The warnings for a sheet that can be added up. Otherwise InputError, naming the row."""
    evening, warnings = sheet.evening, list(sheet.remarks)
    if not (played := _played(evening)):
        results = sorted(c.name for c in evening.layout.columns if c.required and not c.early)
        raise InputError(f"No round has been played: the {listed(results)} cells are blank.")
    for round in sorted({round for round, _ in sheet.rows if round <= played[-1]}):
        rows = sorted(row for (theirs, _), row in sheet.rows.items() if theirs == round)
        for _, seat, column in evening.blanks(round):
            name = evening.names[seat]
            if (round, seat) not in sheet.rows:
                raise InputError(
                    f"Round {round} has no row for {name}, and does not add up without one. "
                    f"If {name} did not play it, add a row that says 'sat out'."
                )
            raise InputError(
                f"Row {sheet.rows[round, seat]}: {name}'s {column} in round {round} is blank. "
                f"A blank is not a zero: write 0 if it was 0, or 'sat out' if {name} did not play."
            )
        for doubt in evening.doubts(round):
            whole = f"Rows {rows[0]} to {rows[-1]}" if rows[0] < rows[-1] else f"Row {rows[0]}"
            where = whole if doubt.seat is None else f"Row {sheet.rows[round, doubt.seat]}"
            text = f"{where}, round {round}: {doubt.text}"
            if doubt.fatal:
                raise InputError(text)
            warnings.append(text)
    if rest := [round for round in evening.rounds if round not in played]:
        which = f"{_numbered('Round', rest)} {'have' if rest[1:] else 'has'}"
        warnings.append(f"{which} no results, and so no points.")
    return warnings
