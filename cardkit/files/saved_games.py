"""Saved games. A file holds the deals and the moves; loading plays every move again."""

from __future__ import annotations

import dataclasses
import os
from abc import abstractmethod
from collections.abc import Callable, Sequence
from itertools import chain
from typing import ClassVar, NamedTuple, TypeVar

from cardkit.core.cards import Cards, Deck, named
from cardkit.core.chance import MASK
from cardkit.core.descriptor import Descriptor, describe
from cardkit.core.errors import IllegalMove, InputError, about, quoted, whole_number
from cardkit.core.feature import Feature, G, R, V
from cardkit.core.game import Game
from cardkit.core.options import RuleSet, options
from cardkit.core.players import read_names
from cardkit.core.tabletop import Hands
from cardkit.core.words import counted, listed
from cardkit.files import plain_json
from cardkit.files.disk import read_file, read_path, write_file
from cardkit.files.plain_json import Record, entries, items

T = TypeVar("T")
FORMAT = "cardkit-game"
VERSION = 5
LARGEST = 2_000_000
"""In bytes: three times the longest game that the options allow."""

_OPENING = ("format", "version", "game", "players", "rules", "deal_code", "position")
_CLOSING = ("moves", "result", "table")
_OPTION_SINCE = {"scoring": 2, "wilds_any_time": 4}


class Saved(NamedTuple):
    """A loaded game. ``table`` is whatever a table stored beside it, and the table checks it."""

    game: Game
    table: Record


def save(game: Game, path: str | os.PathLike[str]) -> None:
    """Write a game, finished or not, as JSON. The file holds every hand, of later rounds too.

    >>> from cardkit import rage
    >>> game = rage.new_game(players=3, seed=7).play("bid 2")
    >>> save(game, "evening.json")
    >>> load("evening.json") == game
    True
    """
    text, file = to_text(game), read_path(path, "evening.json")
    with about(f"The game cannot be saved as {file}."):
        write_file(file, text.encode())


def load(path: str | os.PathLike[str]) -> Game:
    """The game in a file that ``save`` or a table wrote. Raises InputError with the cause."""
    file = read_path(path, "evening.json")
    with about(f"{file} cannot be loaded."):
        content = read_file(file, LARGEST)
    return from_text(content, str(file)).game


def can_save(game: object) -> bool:
    return describe(game).has(Recorder)


def to_text(game: Game, table: Record | None = None) -> str:
    return plain_json.write(to_record(game, table)) + "\n"


def from_text(content: str | bytes, name: str = "This file") -> Saved:
    """The game in a file's content, as uploaded. ``name`` starts the message of an InputError."""
    with about(f"{name} cannot be loaded."):
        if len(content) > LARGEST:
            raise InputError(f"It is too large: a saved game has at most {LARGEST:,} bytes.")
        return from_record(plain_json.read(content))


def to_record(game: Game, table: Record | None = None) -> Record:
    if not isinstance(game, Game):
        raise InputError(f"Only a game can be saved, as in save(game, path), not {quoted(game)}.")
    kind = describe(game)
    rules = dataclasses.asdict(game.rules)
    return {
        "format": FORMAT,
        "version": VERSION,
        "game": kind.name,
        "players": list(game.names),
        "rules": {key: list(it) if isinstance(it, tuple) else it for key, it in rules.items()},
        "deal_code": game.seed,
        **kind.feature(Recorder).write(game),
        "moves": [str(move) for move in game.moves],
        "result": _result(game),
        "table": table or {},
    }


def from_record(given: object) -> Saved:
    kind = _kind(given)
    recorder = kind.feature(Recorder)
    record = entries("It", given, (*_OPENING, *recorder.keys, *_CLOSING))
    record = _upgraded(kind, record)
    if not isinstance(record["table"], dict):
        raise InputError(f"'table' must be a {{...}}, not {quoted(record['table'])}.")
    rules = _rules(kind, record["rules"])
    counts = kind.player_counts(rules)
    names = read_names(items("'players'", record["players"]), counts[0], counts[-1])
    game = _played(recorder.start(record, names, rules, _seed(record)), record["moves"])
    _check_result(game, record["result"])
    return Saved(game, record["table"])


def rules_of(record: Record) -> RuleSet:
    """A saved game's rules, without playing its moves."""
    kind = _kind(record)
    return _rules(kind, _upgraded(kind, record)["rules"])


def _kind(record: object) -> Descriptor:
    """Which game a file holds. Its version is read first: a newer file may differ in any way."""
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise InputError(f"It is not a saved game: those have the 'format' {FORMAT!r}.")
    version = record.get("version")
    if type(version) is int and version > VERSION:
        raise InputError(
            f"It was saved by a newer cardkit, in format version {quoted(version)}, "
            f"and this one reads up to version {VERSION}. Update cardkit to open it."
        )
    whole_number("'version'", version, 1, VERSION)
    if not isinstance(name := record.get("game"), str):
        raise InputError(f"'game' must be a game's name, not {quoted(name)}.")
    return describe(name)


def _upgraded(kind: Descriptor, record: Record) -> Record:
    """A record with all that later versions added, at its default."""
    version = record["version"]
    later = [name for name, since in _OPTION_SINCE.items() if version < since]
    added = {
        "rules": {it.name: it.default for it in options(kind.rules) if it.name in later},
        "position": dict.fromkeys(
            chain(*kind.feature(Recorder).later_position_keys[version - 1 :])
        ),
    }
    present = (key for key in added if isinstance(record[key], dict))
    return record | {key: added[key] | record[key] for key in present}


def _rules(kind: Descriptor, given: object) -> RuleSet:
    settings = entries("'rules'", given, [each.name for each in options(kind.rules)])
    with about("Its rules are impossible."):
        return kind.rules(**settings)


def _seed(record: Record) -> int | None:
    if record["position"] is None:
        return whole_number("Without a 'position', 'deal_code'", record["deal_code"], 0, MASK)
    if record["deal_code"] is not None:
        raise InputError("It has both a 'deal_code' and a 'position'. One of them must be null.")
    return None


def _played(game: Game, moves: object) -> Game:
    for number, move in enumerate(items("'moves'", moves), 1):
        try:
            game = game.play(move)
        except (IllegalMove, InputError) as error:
            turn = "" if game.to_act is None else f", at {game.names[game.to_act]}'s turn"
            where = f"Move {number}, {quoted(move)}, cannot be made in round {game.round}{turn}."
            raise InputError(f"{where} {error}") from None
    return game


def _result(game: Game) -> Record:
    return {"moves": len(game.moves), "scores": list(game.scores), "over": game.is_over}


def _check_result(game: Game, given: object) -> None:
    found = _result(game)
    stated = entries("'result'", given, list(found))
    causes = {
        "moves": f"it lists {counted(len(game.moves), 'move')}",
        "scores": f"its moves and rules score {listed(map(str, game.scores))}",
        "over": f"its moves {'end' if game.is_over else 'do not end'} the game",
    }
    for key, cause in causes.items():
        # Compared as text, because True == 1.
        if repr(stated[key]) != repr(found[key]):
            raise InputError(
                f"It has been changed: its result gives {key!r} as {quoted(stated[key])}, "
                f"but {cause}."
            )


class Recorder(Feature[R, G, V]):
    """Writes all that chance decided in a game as plain data, and starts a game from that data."""

    module = "saved_games"
    missing = "Games of {game} cannot be saved yet."

    keys: ClassVar[tuple[str, ...]]
    """The entries that this game adds to a saved file, besides "position"."""

    later_position_keys: ClassVar[tuple[tuple[str, ...], ...]] = ()
    """The entries of "position" that versions 2, 3 ... added. An earlier file has them as null."""

    @abstractmethod
    def write(self, game: G) -> Record:
        """The entry "position" (None for a dealt game) and each of ``keys``."""

    @abstractmethod
    def start(self, record: Record, names: tuple[str, ...], rules: R, seed: int | None) -> G:
        """The game before its first move. ``seed`` is None for a position. Raises InputError."""


def each_deal(record: Record, rounds: int, read: Callable[[int, object], T]) -> tuple[T, ...]:
    """What ``read(index, deal)`` makes of each round's deal. Its errors gain the round."""
    deals = []
    for index, deal in enumerate(items("'deals'", record["deals"], rounds)):
        with about(f"The deal for round {index + 1} is impossible."):
            deals.append(read(index, deal))
    return tuple(deals)


def read_hands(deck: Deck, given: object, names: Sequence[str], size: int | None) -> Hands:
    """A sorted hand for each player, of ``size`` cards if that is known."""
    hands = tuple(deck.sort(read_cards(deck, hand)) for hand in items("'hands'", given, len(names)))
    for name, hand in zip(names, hands, strict=True):
        if size is not None and len(hand) != size:
            raise InputError(f"{name} is dealt {counted(len(hand), 'card')} instead of {size}.")
    return hands


def read_cards(deck: Deck, given: object) -> Cards:
    if not isinstance(given, str):
        raise InputError(f"Cards are written as text, such as 'R7 G9', not {quoted(given)}.")
    return deck.read_many(given)


def check_whole(deck: Deck, cards: Cards) -> None:
    """Raise InputError unless these cards are exactly the deck."""
    if missing := deck.leftover(cards):
        raise InputError(f"It lacks {named(missing[:3])}{', and more' if missing[3:] else ''}.")
