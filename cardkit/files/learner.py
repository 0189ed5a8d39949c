"""The name that the learner has given. It stays on this device, and puzzles and games use it."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardkit.core.errors import InputError
from cardkit.core.game import Game, with_names
from cardkit.core.players import DEFAULT_NAMES, read_name
from cardkit.files.kept import Kept, OldFiles
from cardkit.files.plain_json import Record

LONGEST = 20
"""A longer name would not fit beside the cards on a phone."""


@dataclass(frozen=True)
class _Learner:
    name: str

    def __post_init__(self) -> None:
        if self.name:
            read_name(self.name)


def _old_name(data: Record, _name: str) -> list[tuple[str, _Learner]]:
    return [("", _Learner(read_name(data["name"])))] if data else []


def _kept() -> Kept[_Learner]:
    return Kept(
        _Learner,
        "learner",
        title=lambda learner: f"Your name: {learner.name or 'none given'}",
        old=[OldFiles("learner", _old_name)],
    )


def my_name() -> str:
    """The learner's name, or "" if none was given."""
    learner = _kept().get()
    return learner.name.strip() if learner else ""


def choose_name(name: str) -> str:
    """Remember a name; a blank one forgets it. Returns a sentence if it could not be saved."""
    name = " ".join(name.split())
    if len(name) > LONGEST:
        raise InputError(f"That name is too long for the table. Use up to {LONGEST} letters.")
    kept = _kept()
    if kept.get() or name:
        kept.save(_Learner(name and read_name(name)))
    return kept.problem


def names_with_me(names: Sequence[str], seat: int = 0) -> tuple[str, ...]:
    """These names, with the learner's (or else Ada) at ``seat``. A namesake swaps with them.

    >>> names_with_me(["Ada", "Ben", "Cleo"], seat=2)
    ('Cleo', 'Ben', 'Ada')
    """
    me = my_name() or DEFAULT_NAMES[0]
    others = [names[seat] if name.casefold() == me.casefold() else name for name in names]
    return (*others[:seat], me, *others[seat + 1 :])


def names_without_me(names: Sequence[str]) -> tuple[str, ...]:
    """For what may leave this device: a default name stands in for the learner's."""
    me = my_name()
    stand_in = next(each for each in DEFAULT_NAMES if each == me or each not in names)
    return tuple(stand_in if each == me else each for each in names)


def as_me(game: Game, seat: int = 0) -> Game:
    """The game with the learner's name at ``seat``, unless its author has named the players."""
    names = names_with_me(game.names, seat)
    if game.names != DEFAULT_NAMES[: len(names)] or names == game.names:
        return game
    return with_names(game, names)
