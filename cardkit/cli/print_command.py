"""Write the lesson plans, worksheets, answer keys, slides and score sheets into a folder."""

import argparse
import hashlib
from pathlib import Path

from cardkit.classroom.printables.pack import as_files, for_games, for_lessons
from cardkit.core.descriptor import describe, shipped_games
from cardkit.core.errors import InputError
from cardkit.core.options import RuleSet
from cardkit.files.disk import write_atomically
from cardkit.files.rule_sets import load_rules, read_rule_set
from cardkit.site.notebooks import shipped

_SEAL = b"\n<!-- cardkit print %b -->\n"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=Path, metavar="DIR", help="where to write; keep it from the pupils"
    )
    parser.add_argument(
        "--pupils", type=int, default=30, metavar="N", help="versions of each worksheet (30)"
    )
    parser.add_argument("--code", type=int, default=1, metavar="N", help="the deal code (1)")
    parser.add_argument(
        "--site", default="", metavar="URL", help="your site's address, for QR codes on the plans"
    )
    parser.add_argument(
        "--plans", type=Path, metavar="DIR", help="your own copy of the classroom notebooks"
    )
    table = parser.add_argument_group("one game's score sheet and summary of the rules")
    table.add_argument("--game", metavar="NAME", help="which game (rage)")
    table.add_argument("--rules", metavar="NAME_OR_FILE", help="an edition or a file (classic)")
    table.add_argument("--players", type=int, metavar="N", help="columns on the sheet (up to 6)")


def run(args: argparse.Namespace) -> int:
    folder: Path = args.folder
    if folder.is_file():
        raise InputError(f"{folder} is a file. Name a folder for the pages.")
    plans = args.plans or shipped() / "classroom"
    lessons = for_lessons(plans, args.pupils, args.code, args.site)
    files = as_files(lessons + for_games(_rules(args.game, args.rules), args.players))
    for name in files:
        if (folder / name).exists() and not _is_ours((folder / name).read_bytes()):
            raise InputError(
                f"{folder / name} was edited, or not made by this command, so nothing was written. "
                "Choose another folder."
            )
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        write_atomically(folder / name, _sealed(text.encode()))
    print(
        f"Wrote {len(files)} files. Open {folder / 'index.html'} in a browser, and print from it."
    )
    print("They include the answer keys, so keep the folder off the pupils' site.")
    return 0


def _rules(game: str | None, rules: str | None) -> RuleSet:
    if game is None and rules and Path(rules).is_file():
        return load_rules(rules)
    return read_rule_set(rules or "classic", describe(game or shipped_games()[0]))


def _sealed(page: bytes) -> bytes:
    """The page with its hash appended, so that a teacher's later edits can be detected."""
    return page + _SEAL % hashlib.sha256(page).hexdigest()[:16].encode()


def _is_ours(file: bytes) -> bool:
    return file == _sealed(file[: -len(_sealed(b""))])
