"""A game's part in a saved file: all that chance decided, as plain data."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from cardkit.core.cards import Cards, Deck, named
from cardkit.core.errors import InputError, about, quoted
from cardkit.core.feature import Feature
from cardkit.core.game import Game
from cardkit.core.tabletop import Hands
from cardkit.core.words import counted
from cardkit.files.plain_json import Record, items


@dataclass(frozen=True, kw_only=True)
class Recorder(Feature[Any, Any, Any]):
    """``write(game)`` gives "position" (None for a dealt game) and each of ``keys``.

    ``start(record, names, rules, seed)`` checks them and gives the game before its first move.
    ``seed`` is None for a position.
    """

    module = "saved_games"
    missing = "Games of {game} cannot be saved yet."

    keys: tuple[str, ...]
    write: Callable[[Any], Record]
    start: Callable[[Record, tuple[str, ...], Any, int | None], Game]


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
