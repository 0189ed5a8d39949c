"""``Recorder``: how a game writes its deals into a saved game, and reads them back."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import ClassVar, TypeVar

from cardkit.core.cards import Cards, Deck, named
from cardkit.core.errors import InputError, about, quoted
from cardkit.core.feature import Feature, G, R, V
from cardkit.core.tabletop import Hands
from cardkit.core.words import counted
from cardkit.files.plain_json import Record, items

T = TypeVar("T")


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
