"""Add up a score sheet (CSV, XLSX or ODS) of a game played with real cards."""

import argparse
import json
import sys
from pathlib import Path

from cardkit.core.errors import InputError, about, quoted, unknown
from cardkit.core.options import preset_name, stored_options
from cardkit.core.words import counted, listed
from cardkit.files.rule_sets import read_rule_set
from cardkit.files.spreadsheets import LARGEST
from cardkit.game_night.score_pad.sheet_header import IGNORE, UnknownColumns, column_names
from cardkit.game_night.score_pad.sheet_reader import check_sheet, read_sheet
from cardkit.game_night.score_pad.sheet_table import ScoreTable, find_table, pad_games


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sheet", metavar="SHEET", type=Path, help="a .csv, .xlsx or .ods file")
    parser.add_argument(
        "--rules",
        metavar="NAME_OR_FILE",
        help="a preset, or a TOML rule set (default: those that the sheet names, or else classic)",
    )
    parser.add_argument(
        "--column",
        metavar="OURS=HEADING",
        action="append",
        default=[],
        help=f"what a column holds, such as tricks=Stiche or {IGNORE}=Notes; give it once for each",
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> int:
    named = _named_columns(args.column)
    with args.sheet.open("rb") as file:
        data = file.read(LARGEST + 1)
    with about(f"{args.sheet}:"):
        table = _table(data, named)
    if args.rules is not None:
        rules, source = read_rule_set(args.rules, table.game), "--rules"
    elif table.notes.rules:
        rules, source = table.notes.rules, "sheet"
    else:
        rules, source = table.game.rules(), "default"
    with about(f"{args.sheet}:"):
        sheet = read_sheet(table, rules)
        warnings = check_sheet(sheet)
    if table.notes.rules not in (None, rules):
        warnings.insert(0, "The sheet names other rules, but those of --rules were used.")

    evening, names = sheet.evening, sheet.evening.names
    totals = dict(zip(names, evening.totals(), strict=True))
    leaders = [names[seat] for seat in evening.leaders()]
    edition = preset_name(rules) or "house"
    for warning in warnings:
        print(f"cardkit: warning: {warning}", file=sys.stderr)
    if args.json:
        rounds = {
            round: {names[seat]: row[seat].total for seat in evening.seats(round)}
            for round, row in evening.tallies.items()
        }
        used = {"name": edition, "from": source, "options": stored_options(rules)}
        result = {"game": table.game.name, "rules": used, "totals": totals, "leaders": leaders}
        print(json.dumps({**result, "rounds": rounds, "warnings": warnings}, indent=2))
        return 0
    print(f"{table.game.title}, {edition} rules, {counted(len(evening.tallies), 'round')}")
    if source == "default":
        print("The sheet names no rules, so the classic ones were used. For others, add --rules.")
    for name in sorted(totals, key=lambda name: -totals[name]):
        print(f"{totals[name]:6}  {name}")
    print(f"{'Winner' if evening.is_over else 'Ahead'}: {listed(leaders)}")
    return 0


def _named_columns(given: list[str]) -> dict[str, str]:
    """What each heading holds."""
    ours = dict.fromkeys(name for game in pad_games() for name in column_names(game))
    named = {}
    for each in given:
        name, _, heading = (part.strip() for part in each.partition("="))
        if not heading:
            raise InputError(f"--column looks like tricks=Stiche, not {quoted(each)}.")
        if name.lower() not in ours:
            raise unknown("column", name, ours)
        named[heading] = name.lower()
    return named


def _table(data: bytes, named: dict[str, str]) -> ScoreTable:
    try:
        table = find_table(data, named)
    except UnknownColumns as doubt:
        raise InputError(
            f"{doubt} Say what a column holds with --column, as in --column tricks=HEADING "
            f"or --column {IGNORE}=HEADING."
        ) from None
    for heading, name in named.items():
        if name not in (IGNORE, *table.columns):
            raise InputError(f"It has no column {quoted(heading)}, which --column names.")
    return table
