"""Who plays each seat of a match: a person, or which bot."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cardkit.bots import make
from cardkit.bots.roster import Bot, NamedBot
from cardkit.core.chance import key
from cardkit.core.errors import InputError, about, quoted, read_switch, unknown, whole_number
from cardkit.core.game import Game
from cardkit.files.plain_json import Record

# Far from the streams that deal, so that a bot's seed says nothing of the cards.
_FIRST_BOT_STREAM = 0x40000000


@dataclass(frozen=True)
class Seating:
    """Who plays each seat. ``players`` has None for a person, or else a bot or its name.

    ``stand_ins`` are the seats where ``steady`` has replaced a function, which no file can hold.
    """

    players: tuple[str | Bot | None, ...]
    bots_renege: bool = False
    stand_ins: tuple[int, ...] = ()

    @property
    def humans(self) -> tuple[int, ...]:
        return tuple(seat for seat, player in enumerate(self.players) if player is None)

    def may_renege(self, seat: int) -> bool:
        """Whether that seat could cheat: a person or a user's own bot always could."""
        player = self.players[seat]
        if isinstance(player, str):
            return self.bots_renege
        return player.reneges if isinstance(player, NamedBot) else True

    def bots(self, game: Game) -> tuple[Bot | None, ...]:
        """Fresh bots. The same deal code gives the same ones, on every screen in a class."""
        return tuple(
            make(player, key(game.seed or 0, _FIRST_BOT_STREAM + seat), reneges=self.bots_renege)
            if isinstance(player, str)
            else player
            for seat, player in enumerate(self.players)
        )

    def to_record(self) -> Record:
        """What a saved game keeps of this. A file holds no code, so ``steady`` stands in for it."""
        players = [each.name if isinstance(each, NamedBot) else each for each in self.players]
        bots = [each if isinstance(each, str) else "steady" for each in players if each]
        functions = [seat for seat, player in enumerate(players) if callable(player)]
        record = {"humans": list(self.humans), "bots": bots, "bots_renege": self.bots_renege}
        return record | ({"stand_ins": functions} if functions else {})


def seating_from_record(names: Sequence[str], record: Record) -> Seating:
    """The seating in a saved game. One that no table saved gets the usual seating."""
    with about("The saved game's 'table' cannot be used."):
        reneges = read_switch("bots_renege", record.get("bots_renege", False))
        found = read_seating(names, record.get("humans", 0), record.get("bots", "steady"), reneges)
        seats = (
            whole_number("A stand-in's seat", seat, 0, len(names) - 1)
            for seat in _listed(record.get("stand_ins", []))
        )
        return replace(found, stand_ins=tuple(sorted(set(seats) - set(found.humans))))


def read_seating(
    names: Sequence[str], humans: object, bots: object, bots_renege: bool = False
) -> Seating:
    """A seating from a table's arguments. ``humans`` are seats or names. ``bots`` is one bot, or
    a list: by seat, or one for each seat that is left.

    >>> read_seating(["Ada", "Ben", "Cleo"], ["Ben"], ["random", "steady"]).players
    ('random', None, 'steady')
    """
    people = {read_seat(names, human) for human in _listed(humans)}
    others = [seat for seat in range(len(names)) if seat not in people]
    given = _listed(bots) if isinstance(bots, list | tuple) else [bots] * len(others)
    if len(given) == len(names):
        given = [given[seat] for seat in others]
    if len(given) != len(others):
        raise InputError(
            f"Give one bot for all, or a list of {len(others)}: one for each seat that no person "
            f"plays. This list has {len(given)}."
        )
    chosen = {seat: _bot(bot) for seat, bot in zip(others, given, strict=True)}
    return Seating(tuple(map(chosen.get, range(len(names)))), bots_renege)


def _listed(given: object) -> Sequence[object]:
    return given if isinstance(given, list | tuple | range) else [given]


def read_seat(names: Sequence[str], human: object) -> int:
    if not isinstance(human, str):
        return whole_number("A person's seat", human, 0, len(names) - 1)
    if human not in names:
        raise unknown("player", human, names)
    return names.index(human)


def _bot(given: object) -> str | Bot:
    if isinstance(given, str):
        return make(given).name
    if not callable(given):
        raise InputError(
            "A bot is a name such as 'steady', or a function from a view to a move, "
            f"not {quoted(given)}."
        )
    return given
