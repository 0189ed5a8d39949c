"""The ``cardkit`` command. Each subcommand is a module with ``add_arguments`` and ``run``."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence

from cardkit.core.errors import InputError, unknown

# Only the chosen command's module is imported, so `cardkit score` never waits for Jupyter.
_COMMANDS = {
    "lab": "open the course in JupyterLab (the default)",
    "app": "open the course already running, with its code hidden",
    "site": "build the course as a static web site",
    "score": "add up a score sheet",
    "print": "make lesson plans, worksheets and score sheets to print",
    "check": "run notebooks of your own, and name any cell that fails",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A player's name must not crash a terminal that has no letter for it.
        sys.stdout.reconfigure(errors="replace")
    try:
        return _dispatch(list(sys.argv[1:] if argv is None else argv))
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain as it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except InputError as error:
        print(f"cardkit: {error}", file=sys.stderr)
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        print(f"cardkit: {where}{error.strerror or error}.", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    return 1


def _dispatch(words: list[str]) -> int:
    if words[:1] == ["help"]:
        words = [*words[1:], "--help"]
    if words[:1] in (["-h"], ["--help"], ["--version"]):
        _overview().parse_args(words)
    name = words.pop(0) if words and not words[0].startswith("-") else "lab"
    if name not in _COMMANDS:
        raise unknown("command", name, _COMMANDS)
    command = importlib.import_module(f"{__name__}.{name}_command")
    summary = (command.__doc__ or "").partition("\n")[0]
    parser = argparse.ArgumentParser(prog=f"cardkit {name}", description=summary)
    command.add_arguments(parser)
    status: int = command.run(parser.parse_args(words))
    return status


def _overview() -> argparse.ArgumentParser:
    from importlib.metadata import version

    parser = argparse.ArgumentParser(
        prog="cardkit",
        description="Learn the card games Rage and Own Trumps, one rule at a time.",
        epilog="`cardkit COMMAND --help` lists a command's options.",
    )
    parser.add_argument("--version", action="version", version=f"cardkit {version('cardkit')}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, summary in _COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser
