"""Players' names: the default ones, and the checks on those that a user gives."""

import unicodedata
from collections.abc import Sequence

from cardkit.core.errors import InputError, quoted, whole_number
from cardkit.core.words import counted

DEFAULT_NAMES = (
    *("Ada", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gus", "Hana", "Ivo", "Jo"),
    *("Kit", "Lena", "Max", "Nia", "Omar", "Pia"),
)
LONGEST_NAME = 60


def read_names(players: object, fewest: int, most: int) -> tuple[str, ...]:
    """The players' names, from a count or a list of names."""
    if isinstance(players, str | range) or not isinstance(players, Sequence):
        return DEFAULT_NAMES[: whole_number("The number of players", players, fewest, most)]
    if len(players) < fewest:
        raise InputError(f"Add at least {counted(fewest, 'player')}.")
    if len(players) > most:
        raise InputError(f"There is room for {counted(most, 'player')}, not {len(players)}.")
    names = tuple(map(read_name, players))
    for name in names:
        if names.count(name) > 1:
            raise InputError(f"Two players are called {name!r}. Give each a name of their own.")
    return names


def read_typed_names(players: object, fewest: int, most: int) -> tuple[str, ...]:
    """Names that are being entered. Unlike stored ones, two may not differ only in how they are
    typed, as "mum" and "Mum" do."""
    names, seen = read_names(players, fewest, most), dict[str, str]()
    for name in names:
        if (first := seen.setdefault(plain_name(name), name)) != name:
            raise InputError(f"{first!r} and {name!r} are one name. Give each a name of their own.")
    return names


def plain_name(name: str) -> str:
    """A name in a form for comparing, so that "mum" and "Mum" are equal."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def read_name(name: object) -> str:
    if not isinstance(name, str):
        raise InputError(f"A player's name must be some text, not {quoted(name)}.")
    if not name.strip():
        raise InputError("A name is blank. Give every player a name.")
    if len(name) > LONGEST_NAME:
        raise InputError(f"The name {quoted(name)} is longer than {LONGEST_NAME} characters.")
    name = name.strip()
    if any(unicodedata.category(c) in ("Cc", "Cs") or c in "\ufffe\uffff" for c in name):
        raise InputError(f"The name {quoted(name)} has a character that cannot be shown.")
    return name


def names_for_hands(hands: object, names: object, fewest: int, most: int) -> tuple[str, ...]:
    """The names for a position: one for each of its hands."""
    if not isinstance(hands, list | tuple):
        raise InputError(
            f"hands must be a list with one hand for each player, not {quoted(hands)}."
        )
    seats = read_names(len(hands), fewest, most)
    given = seats if names is None else read_names(names, fewest, most)
    if len(given) != len(seats):
        raise InputError(f"There are {len(seats)} hands but {len(given)} names.")
    return given
