"""What positions share in every game: unknown cards, a number for each seat, and the totals."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeVar

from cardkit.core.cards import Card, Cards, Deck
from cardkit.core.chance import Chance
from cardkit.core.errors import IllegalMove, InputError, quoted, whole_number
from cardkit.core.events import Event
from cardkit.core.game import Game
from cardkit.core.words import counted, listed

UNKNOWN = "?"
MOST_POINTS = 1_000_000

_MOST_DRAWS = 20_000
_G = TypeVar("_G", bound=Game)

Remembered = tuple[Card | None, ...]
"""Cards as a player remembers them. None is an unknown card."""


@dataclass(frozen=True)
class AsGiven:
    """A position's hands and stock, before its unknown cards were drawn. Two positions with the
    same cards are equal, however they were given."""

    hands: tuple[Remembered, ...] = field(default=(), compare=False)
    stock: Remembered = field(default=(), compare=False)

    def hands_once_played(self, dealt: Sequence[Cards], held: Sequence[Cards]) -> list[Remembered]:
        """The hands as given, where every card that has since been played is known too."""
        hands: list[Remembered] = []
        for given, at_first, now in zip(self.hands, dealt, held, strict=True):
            known = Counter(known_cards([given])) | (Counter(at_first) - Counter(now))
            hands.append((*known.elements(), *[None] * (len(given) - known.total())))
        return hands


def redrawn(game: _G, draw: Callable[[Chance], _G], code: int) -> _G:
    """``game``'s moves, played on the first start that ``draw`` gives on which they are legal."""
    chance, moves = Chance(code), game.moves
    for _ in range(_MOST_DRAWS):
        with suppress(IllegalMove):
            return draw(chance).play(*moves)
    raise InputError(
        "Too few draws of the unknown cards fit the moves made so far. "
        "Name some of them, or start from an earlier move."
    )


@dataclass(frozen=True, slots=True, repr=False)
class TotalsCarried(Event):
    """The totals that a position brings along from earlier rounds."""

    names: tuple[str, ...]
    totals: tuple[int, ...]

    def points_for(self, seat: int) -> int:
        return self.totals[seat]

    def told_to(self, you: str) -> str:
        each = (f"{name} {total}" for name, total in zip(self.names, self.totals, strict=True))
        return f"The totals before this round: {listed(each)}."


@dataclass(frozen=True, slots=True, repr=False)
class RoundResumed(Event):
    """A position starts in the middle of a round. ``taken`` counts each seat's ``prize``."""

    names: tuple[str, ...]
    taken: tuple[int, ...]
    prize: str

    def told_to(self, you: str) -> str:
        each = [
            f"{name} has taken {counted(count, self.prize)}"
            for name, count in zip(self.names, self.taken, strict=True)
            if count
        ]
        return f"So far {listed(each) if each else f'nobody has taken a {self.prize}'}."


def read_remembered(deck: Deck, given: object) -> Remembered:
    """Cards from text or from a list, with "?" for each unknown one.

    >>> from cardkit.core.cards import Colour
    >>> read_remembered(Deck([Card(Colour.RED, 7)]), "? red 7 ?")
    (None, R7, None)
    """
    if isinstance(given, str) and UNKNOWN in given:
        deck.read_many(given.replace(UNKNOWN, " "))  # Refuses at once what is far too long.
        runs = [deck.read_many(run) for run in given.split(UNKNOWN)]
        return tuple(card for run in runs for card in (*run, None))[:-1]
    if isinstance(given, list | tuple) and any(map(_is_unknown, given)):
        known = iter(deck.read_many([card for card in given if not _is_unknown(card)]))
        return tuple(None if _is_unknown(card) else next(known) for card in given)
    return deck.read_many(given)


def _is_unknown(card: object) -> bool:
    return isinstance(card, str) and card.strip() == UNKNOWN


def known_cards(rows: Iterable[Remembered]) -> Cards:
    return tuple(card for row in rows for card in row if card)


def fill_in(rows: Sequence[Remembered], shuffled: Sequence[Card]) -> tuple[list[Cards], Cards]:
    """The rows with each unknown card drawn from ``shuffled``, and what is left of that."""
    wanted = sum(row.count(None) for row in rows)
    if wanted > len(shuffled):
        raise InputError(
            f"The position has {counted(wanted, 'unknown card')}, "
            f"but the deck has only {len(shuffled)} left to draw from."
        )
    drawn = iter(shuffled)
    return [tuple(card or next(drawn) for card in row) for row in rows], tuple(drawn)


def one_for_each(key: str, given: object, names: Sequence[str]) -> list[tuple[str, object]]:
    """Each player's name with their item of the list ``given``, which the caller named ``key``."""
    if not isinstance(given, list | tuple) or len(given) != len(names):
        raise InputError(f"{key} must be a list of {len(names)}, one a seat, not {quoted(given)}.")
    return list(zip(names, given, strict=True))


def read_taken(given: object, names: Sequence[str], prize: str, most: int) -> tuple[int, ...]:
    """How many of the ``prize``, such as "trick", each seat has taken so far."""
    pairs = one_for_each("taken", [0] * len(names) if given is None else given, names)
    return tuple(whole_number(f"The {prize}s that {n} has taken", t, 0, most) for n, t in pairs)


def first_leader(dealer: object, leader: int, players: int, *, under_way: bool) -> int:
    """The seat that began a position's round. Without a ``dealer`` it is taken to be ``leader``."""
    if dealer is None:
        return leader
    first = (whole_number("dealer", dealer, 0, players - 1) + 1) % players
    if first != leader and not under_way:
        raise InputError(
            f"The player left of the dealer begins the round, so leader is {first}, not {leader}."
        )
    return first


def read_totals(given: object, names: Sequence[str]) -> tuple[int, ...]:
    pairs = one_for_each("scores", [0] * len(names) if given is None else given, names)
    return tuple(whole_number(f"{n}'s total", t, -MOST_POINTS, MOST_POINTS) for n, t in pairs)
