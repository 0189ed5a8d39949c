"""A position as a short code, which travels in a link as ``position=...``.

Anyone can write a link, so a code is data alone: each entry is matched against what its slot
takes, and the engine then checks the position and plays the moves.

Between "v1-" and "z" is JSON, packed by zlib and written in URL-safe base64 without padding:

- ``game``; the ``rules`` that differ from classic; ``players``, a count or the names.
- ``entries``, text by slot. With the seat after the key: hand0 ("G15 ?"), took0, total0, Rage's
  bid0 and Own Trumps' trump0. For the table: Rage's trump, trick and stock; Own Trumps' stack, led
  and passes; and from version 2 the dealer's seat, and the cards gone, which no "?" can be.
- ``turn``, the seat to act; ``seed``, which draws unknown cards; ``moves``, with commas between.
- ``goal``: "", or the name of a goal that the sandbox offers.
"""

import base64
import json
import re
import zlib
from dataclasses import replace
from typing import NamedTuple

from cardkit.core.chance import read_seed
from cardkit.core.descriptor import describe
from cardkit.core.errors import IllegalMove, InputError, about, quoted, unknown, whole_number
from cardkit.core.game import Game
from cardkit.core.options import differences
from cardkit.core.players import DEFAULT_NAMES, read_names
from cardkit.files import plain_json
from cardkit.files.addresses import LONGEST, LONGEST_SITE
from cardkit.play.sandbox.contract import round_of, sandboxing
from cardkit.play.sandbox.draft import DEALER, GONE, Draft

VERSION = 2
"""It added two entries, and a colour among a row of cards. A code with none of these is written
as version 1, which older sites open."""

LONGEST_CODE = LONGEST - LONGEST_SITE - 100
"""In characters, which leaves room in a link for the site's address and the page's name."""

_LARGEST_UNPACKED = 20_000
_KEYS = ("game", "rules", "players", "entries", "turn", "seed", "moves", "goal")
# It ends in a letter, as a chat program takes a last "-" or "_" for punctuation.
_CODE = re.compile(r"v([0-9]{1,4})-([A-Za-z0-9_-]+)z")
_IN_A_LINK = re.compile(r"(?:^|[?&;])position=([A-Za-z0-9_-]*)")
_DAMAGED = "Its position is cut off or mistyped. Copy the whole link again."


class SharedPosition(NamedTuple):
    """A draft, the ``moves`` that were made from it, and the ``goal`` if it is a puzzle."""

    draft: Draft
    moves: tuple[str, ...] = ()
    goal: str = ""

    @property
    def game(self) -> Game:
        game: Game = sandboxing(self.draft.rules).game(self.draft)
        try:
            return game.play(*self.moves)
        except IllegalMove as error:
            raise InputError(f"One of its moves cannot be made. {error}") from None


def shared(game: Game) -> SharedPosition:
    """A game's latest round so far. It holds nothing of any other round but the totals."""
    start = round_of(game)[0]
    moves = tuple(map(str, game.moves[len(start.moves) :]))
    return SharedPosition(sandboxing(game).draft(start), moves)


def to_code(position: Game | SharedPosition) -> str:
    """
    >>> from cardkit import rage
    >>> game = rage.position(["R7 G2", "R9 B2"], "green", bids=[1, 1]).play("R7")
    >>> from_code(to_code(game)).game.view(1) == game.view(1)
    True
    """
    draft, moves, goal = shared(position) if isinstance(position, Game) else position
    rules, players = draft.rules, len(draft.names)
    slots = sandboxing(rules).slots(draft)
    entries = {slot.key: " ".join(draft[slot.key]) for slot in slots if draft[slot.key]}
    record = {
        "game": describe(rules).name,
        "rules": differences(rules, type(rules)()),
        "players": players if draft.names == DEFAULT_NAMES[:players] else draft.names,
        "entries": entries,
        "turn": draft.turn,
        "seed": draft.seed,
        "moves": ",".join(moves),
        "goal": goal,
    }
    packed = zlib.compress(json.dumps(record, separators=(",", ":")).encode(), 9)
    has_colour = any(it.value in draft[s.key] for s in slots if s.most > 1 for it in s.words)
    version = VERSION if has_colour or entries.keys() & {DEALER, GONE} else 1
    code = f"v{version}-{base64.urlsafe_b64encode(packed).decode().rstrip('=')}z"
    if len(code) > LONGEST_CODE:
        raise InputError("This position is too large for a link. Save it as a file instead.")
    return code


def code_in(link: object) -> str:
    """The code in a whole link, in its query or by itself; or "" if the link has none."""
    if not isinstance(link, str):
        raise InputError(f"A link is text, not {quoted(link)}.")
    if len(link) > LONGEST:
        raise InputError(f"A link has at most {LONGEST} characters, and this has {len(link)}.")
    text = "".join(link.split())  # A mail program may have wrapped it.
    if found := _IN_A_LINK.search(text):
        return found[1]
    return text if _CODE.fullmatch(text) else ""


def from_code(code: str) -> SharedPosition:
    """Raises InputError unless the code holds a possible position."""
    position = as_entered(code)
    with about("Its position is impossible."):
        _ = position.game
    return position


def as_entered(code: str) -> SharedPosition:
    """What a code holds, which may be a position that is only half set up. Raises InputError."""
    record = plain_json.entries("Its position", _unpacked(code), _KEYS)
    for key in ("game", "moves", "goal"):
        if not isinstance(record[key], str):
            raise InputError(f"Its {key!r} must be text, not {quoted(record[key])}.")
    moves = tuple(filter(None, record["moves"].split(",")))
    position = SharedPosition(_draft(record), moves, record["goal"])
    if position.goal and position.goal not in (goals := sandboxing(record["game"]).goals):
        raise unknown("goal", position.goal, goals)
    return position


def _unpacked(code: str) -> object:
    if len(code) > LONGEST or not (found := _CODE.fullmatch(code)):
        raise InputError(_DAMAGED)
    if int(found[1]) > VERSION:
        raise InputError("It was made by a newer cardkit. Update cardkit to open it.")
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(base64.urlsafe_b64decode(f"{found[2]}=="), _LARGEST_UNPACKED)
    except (ValueError, zlib.error):
        raise InputError(_DAMAGED) from None
    if not unpacker.eof:
        raise InputError(_DAMAGED)
    return plain_json.read(text)


def _draft(record: plain_json.Record) -> Draft:
    kind, given = describe(record["game"]), record["entries"]
    if not isinstance(record["rules"], dict) or not isinstance(given, dict):
        raise InputError("Its 'rules' and its 'entries' must each be a {...}.")
    rules = kind.rules(**record["rules"])
    # While a position is being set up, its rules may not yet allow its number of players.
    counts = [*kind.player_counts(rules), *kind.player_counts(kind.rules())]
    names = read_names(record["players"], min(counts), max(counts))
    turn = whole_number("The seat to act", record["turn"], 0, len(names) - 1)
    draft = Draft(rules, names, {}, turn, read_seed(record["seed"] or 0))
    if not all(isinstance(text, str) for text in given.values()):
        raise InputError("Each of its entries must be text.")
    draft = replace(draft, entries={key: tuple(text.split()) for key, text in given.items()})
    slots = {slot.key: slot for slot in sandboxing(kind).slots(draft)}
    for key, entries in draft.entries.items():
        if key not in slots:
            raise unknown("entry", key, slots)
        if len(entries) > slots[key].most or not all(map(slots[key].takes, entries)):
            raise InputError(f"Its {key!r} cannot be {quoted(given[key])}.")
    return draft
