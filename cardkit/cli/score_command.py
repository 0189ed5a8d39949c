"""Add up a score sheet (CSV, XLSX or ODS) of a game played with real cards."""

import argparse
import json
import sys
from pathlib import Path

from cardkit.core.errors import about
from cardkit.core.options import preset_name
from cardkit.core.words import counted, listed
from cardkit.files.rule_sets import read_rule_set
from cardkit.files.spreadsheets import LARGEST
from cardkit.game_night.score_pad.sheets import check_sheet, find_table, read_sheet


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sheet", metavar="SHEET", type=Path, help="a .csv, .xlsx or .ods file")
    parser.add_argument(
        "--rules", metavar="NAME_OR_FILE", default="classic", help="a preset, or a TOML rule set"
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> int:
    with args.sheet.open("rb") as file:
        data = file.read(LARGEST + 1)
    with about(f"{args.sheet}:"):
        table = find_table(data)
    rules = read_rule_set(args.rules, table.game)
    with about(f"{args.sheet}:"):
        sheet = read_sheet(table, rules)
        warnings = check_sheet(sheet)

    evening, names = sheet.evening, sheet.evening.names
    totals, tallies = dict(zip(names, evening.totals(), strict=True)), evening.tallies()
    leaders = [names[seat] for seat in evening.leaders()]
    for warning in warnings:
        print(f"cardkit: warning: {warning}", file=sys.stderr)
    if args.json:
        rounds = {
            round: {name: tally.total for name, tally in zip(names, row, strict=True)}
            for round, row in tallies.items()
        }
        result = {"game": table.game.name, "totals": totals, "leaders": leaders}
        print(json.dumps({**result, "rounds": rounds, "warnings": warnings}, indent=2))
        return 0
    edition = preset_name(rules) or "house"
    print(f"{table.game.title}, {edition} rules, {counted(len(tallies), 'round')}")
    for name in sorted(totals, key=lambda name: -totals[name]):
        print(f"{totals[name]:6}  {name}")
    print(f"{'Winner' if len(tallies) == len(evening.cards) else 'Ahead'}: {listed(leaders)}")
    return 0
