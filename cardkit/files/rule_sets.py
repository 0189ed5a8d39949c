"""Rule sets as TOML files, which people may also type by hand."""

from __future__ import annotations

import os
import tomllib
from types import ModuleType
from typing import Any

from cardkit.core.descriptor import Descriptor, describe, shipped_games
from cardkit.core.errors import InputError, about, quoted, unknown, whole_number
from cardkit.core.options import RuleSet, options, presets, stored_options
from cardkit.files.disk import decode, read_file, read_path, write_file

FORMAT = "cardkit-rules"
VERSION = 1
LARGEST = 64_000

_MOST_DOTS = 50
_HEADER = ("format", "version", "game", "preset")


def rules_text(rules: RuleSet) -> str:
    """Every option is written out, so that the file does not depend on any default."""
    import tomli_w

    if not isinstance(rules, RuleSet):
        raise InputError(f"Expected a rule set, such as rage.Rules(), not {quoted(rules)}.")
    header = {"format": FORMAT, "version": VERSION, "game": describe(rules).name}
    return tomli_w.dumps({**header, "rules": stored_options(rules)})


def save_rules(rules: RuleSet, path: str | os.PathLike[str]) -> None:
    """Write a rule set to a TOML file, replacing any file of that name.

    >>> from cardkit import rage
    >>> save_rules(rage.Rules(miss_points=0), "gentle.toml")
    >>> load_rules("gentle.toml")
    Rules(miss_points=0)
    """
    text, file = rules_text(rules), read_path(path, "ours.toml")
    with about(f"The rules cannot be saved as {file}."):
        write_file(file, text.encode())


def load_rules(
    path: str | os.PathLike[str], game: ModuleType | Descriptor | None = None
) -> RuleSet:
    """Read a rule set from a TOML file. With ``game``, such as ``rage``, refuse any other's.

    A file typed by hand needs only the options that it changes, such as ``miss_points = 0``.
    It may start from an edition, with ``preset = "fundex"``.
    """
    file = read_path(path, "ours.toml")
    with about(f"{file} cannot be loaded."):
        data = read_file(file, LARGEST)
    return parse_rules(data, game, source=file.name)


def read_rule_set(name_or_path: str, game: object) -> RuleSet:
    """A game's preset of that name, or else the file at that path."""
    rules = describe(game).rules
    if name_or_path.strip().lower() in presets(rules):
        return rules.preset(name_or_path)
    looks_like_a_name = name_or_path.isalnum() and not os.path.lexists(name_or_path)
    if looks_like_a_name:
        raise unknown("preset or rules file", name_or_path, presets(rules))
    return load_rules(name_or_path, describe(game))


def parse_rules(data: bytes, game: object = None, source: str = "The rules file") -> RuleSet:
    """The rule set in a file's bytes. Errors start with ``source``."""
    wanted = None if game is None else describe(game)
    with about(f"{source}:"):
        return _rules(_table(data), wanted)


def _table(data: bytes) -> dict[str, Any]:
    if len(data) > LARGEST:
        raise InputError(f"It is larger than {LARGEST // 1000} kB, which no rule set needs.")
    # Text pasted from a web page may hold no-break spaces, which nobody can see.
    text = decode(data).replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    for number, line in enumerate(text.split("\n"), 1):
        # tomllib takes minutes over a key such as a.a.a... with thousands of parts.
        if not line.lstrip().startswith("#") and line.count(".") > _MOST_DOTS:
            raise InputError(f"Line {number} has more than {_MOST_DOTS} dots.")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        why = error if isinstance(error, tomllib.TOMLDecodeError) else "A value is too large"
        raise InputError(
            f"It is not TOML. {str(why)[:200]}. Lines look like miss_points = 0, "
            'bids = "hidden" (straight quotes) or sweep_doubles = true (small letters).'
        ) from None


def _rules(table: dict[str, Any], wanted: Descriptor | None) -> RuleSet:
    if not table:
        raise InputError('It is empty. Write game = "rage", then options such as miss_points = 0.')
    section = table.pop("rules", {})
    if not isinstance(section, dict):
        raise InputError(f"rules must be a heading, [rules], not {quoted(section)}.")
    for name in table.keys() & section.keys():
        raise InputError(f"{quoted(name)} is set twice, above [rules] and below it.")
    chosen = table | section
    header = {name: chosen.pop(name) for name in _HEADER if name in chosen}
    if header.get("format", FORMAT) != FORMAT:
        raise InputError(f"Its format is {quoted(header['format'])}, not {FORMAT!r}.")
    if whole_number("version", header.get("version", VERSION), 1, 10**9) > VERSION:
        raise InputError(
            f"It has version {header['version']}, from a newer cardkit. "
            f"This one reads version {VERSION}, so update cardkit."
        )
    game = _game(header["game"]) if "game" in header else wanted or _game_with(chosen)
    if wanted and game is not wanted:
        raise InputError(f"It holds rules for {game.title}, not for {wanted.title}.")
    base = game.rules.preset(header["preset"]) if "preset" in header else game.rules()
    return base.replace(**chosen)


def _game(name: object) -> Descriptor:
    if not isinstance(name, str):
        raise unknown("game", name, [game.name for game in shipped_games()])
    return describe("_".join(name.lower().replace("-", " ").split()))


def _game_with(chosen: dict[str, Any]) -> Descriptor:
    """The one game that has these options or, if several do, the one that accepts them."""
    games = shipped_games()
    known = {game: sum(each.name in chosen for each in options(game.rules)) for game in games}
    fitting = [game for game in games if 0 < known[game] == max(known.values())]
    if len(fitting) > 1:
        fitting = [game for game in fitting if _accepts(game, chosen)] or fitting
    if len(fitting) == 1:
        return fitting[0]
    if chosen and not fitting:
        every_option = (option.name for game in games for option in options(game.rules))
        raise unknown("option", next(iter(chosen)), every_option)
    lines = " or ".join(f'game = "{game.name}"' for game in games)
    raise InputError(f"It does not say which game it is for. Add a first line: {lines}.")


def _accepts(game: Descriptor, chosen: dict[str, Any]) -> bool:
    try:
        game.rules(**chosen)
    except InputError:
        return False
    return True
