"""A game's part in a saved file: all that chance decided, as plain data."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from cardkit.core.cards import Cards, Deck, named
from cardkit.core.errors import InputError, quoted, unknown
from cardkit.core.game import Game
from cardkit.core.tabletop import Hands
from cardkit.core.words import counted

Record = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Recorder:
    """``write(game)`` gives "position" (None for a dealt game) and each of ``keys``.

    ``start(record, names, rules, seed)`` checks them and gives the game before its first move.
    ``seed`` is None for a position.
    """

    keys: tuple[str, ...]
    write: Callable[[Any], Record]
    start: Callable[[Record, tuple[str, ...], Any, int | None], Game]


def entries(what: str, given: object, keys: Sequence[str]) -> Record:
    """``given`` as a record with just these keys."""
    if not isinstance(given, dict):
        raise InputError(f"{what} must be a {{...}} of named entries, not {quoted(given)}.")
    for key in given:
        if key not in keys:
            raise InputError(f"{what} has an entry too many. {unknown('entry', key, keys)}")
    for key in keys:
        if key not in given:
            raise InputError(f"{what} has no {key!r}.")
    return given


def items(what: str, given: object, count: int | None = None) -> list[Any]:
    """``given`` as a list, of ``count`` items if that is known."""
    if not isinstance(given, list):
        raise InputError(f"{what} must be a list, not {quoted(given)}.")
    if count is not None and len(given) != count:
        raise InputError(f"{what} must list {counted(count, 'item')}, but lists {len(given)}.")
    return given


def each_deal(record: Record, rounds: int, read: Callable[[int, Any], Any]) -> tuple[Any, ...]:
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
    if missing := deck.leftover(cards):
        raise InputError(f"It lacks {named(missing[:3])}{', and more' if missing[3:] else ''}.")


@contextmanager
def about(preface: str) -> Iterator[None]:
    """Say where in a file an error arose."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{preface} {error}") from None
