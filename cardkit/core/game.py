"""The protocol that every game keeps: an immutable state, and a view of it for each seat."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any, Self, TypeVar

from cardkit.core.cards import Cards, written
from cardkit.core.errors import IllegalMove, InputError, quoted, whole_number
from cardkit.core.events import Event
from cardkit.core.options import RuleSet
from cardkit.core.rule import Refusal
from cardkit.core.tabletop import Setting, Tabletop
from cardkit.core.tally import ScoreSheet

_LONGEST_MOVE = 100
_G = TypeVar("_G", bound="Game")


class Move:
    """The base of every move. ``str(move)`` is its notation."""

    __slots__ = ()

    @property
    def label(self) -> str:
        """The move in words, for people: "play red 7"."""
        return str(self)

    def __repr__(self) -> str:
        return str(self)


@dataclass(frozen=True, slots=True, repr=False)
class Deal(Move):
    """The one move between rounds."""

    def __str__(self) -> str:
        return "deal"


DEAL = Deal()


def notation(given: object, examples: str) -> str:
    """A typed move, in lower case and with single spaces."""
    if not isinstance(given, str) or not given.strip() or len(given) > _LONGEST_MOVE:
        raise InputError(f"{quoted(given)} is not a move. Moves look like {examples}.")
    return " ".join(given.lower().split())


def misspelt(text: str, words: Sequence[str], examples: str) -> InputError | None:
    """The error for a move that starts like one of a game's ``words``, if it does."""
    near = get_close_matches(text.split()[0], words, n=1, cutoff=0.65)
    if not near:
        return None
    return InputError(
        f"{quoted(text)} is not a move. The nearest is {near[0]!r}. Moves look like {examples}."
    )


def highest(values: Sequence[Any]) -> tuple[int, ...]:
    """The seats that share the highest value."""
    best = max(values)
    return tuple(seat for seat, value in enumerate(values) if value == best)


class Open(ABC):
    """What the whole table knows. A game and each of its views answer these alike."""

    __slots__ = ()

    _table: Tabletop[RuleSet]

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, by seat."""
        return self._table.setting.names

    @property
    def rules(self) -> RuleSet:
        """The rule set in force."""
        return self._table.setting.rules

    @property
    def _round_rules(self) -> RuleSet:
        return self._table.setting.rules_in(self._table.round)

    @property
    def to_act(self) -> int | None:
        """The seat whose turn it is, or None when the game is over."""
        return self._table.to_act

    @property
    def round(self) -> int:
        """The round being played, or just finished, counting from 1."""
        return self._table.round

    @property
    def rounds(self) -> int:
        """How many rounds the game has."""
        return self._table.setting.rounds

    @property
    def dealer(self) -> int:
        """The seat that dealt this round."""
        return self._table.setting.dealer(self._table.round)

    @property
    def scores(self) -> tuple[int, ...]:
        """The totals so far, by seat."""
        return self._table.scores

    @property
    def score_sheet(self) -> ScoreSheet:
        """For each finished round, each seat's itemised points."""
        return self._table.sheet

    @property
    @abstractmethod
    def events(self) -> tuple[Event, ...]:
        """All that has happened, oldest first. A view leaves out other seats' secrets."""

    @abstractmethod
    def legal_moves(self) -> tuple[Move, ...]:
        """The honest moves in turn, each once. A view has none unless its seat is to act."""

    @property
    def actor(self) -> int:
        """The seat whose turn it is. Once the game is over it is seat 0, so it is always a seat."""
        return self._table.to_act or 0

    @property
    def is_over(self) -> bool:
        return self._table.to_act is None

    @property
    def round_is_over(self) -> bool:
        """True between rounds, and at the end of the game."""
        return len(self._table.sheet) == self._table.round

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won; none until the game is over."""
        return highest(self.scores) if self.is_over else ()

    def _headline(self) -> str:
        turn = "over" if self.to_act is None else f"{self.names[self.to_act]} to act"
        return f"round {self.round}, {turn}, scores {self.scores}"


class View(Open):
    """All that one seat may know, and nothing more."""

    __slots__ = ()

    seat: int
    hand: Cards

    def out_of_turn_moves(self) -> tuple[Move, ...]:
        """What this seat may do at any moment, such as a challenge."""
        return ()

    def __repr__(self) -> str:
        hand = written(self.hand) or "no cards"
        return f"<{self.names[self.seat]}'s view, holding {hand}: {self._headline()}>"


class Game(Open):
    """A whole game at one moment. It never changes: ``play`` returns the next moment."""

    __slots__ = ()

    @property
    @abstractmethod
    def seed(self) -> int | None:
        """The deal code, or None for a position."""

    @property
    @abstractmethod
    def moves(self) -> tuple[Move, ...]:
        """Every move so far, so that ``game.restart().play(*game.moves) == game``."""

    def restart(self) -> Self:
        """The same deals, before the first move."""
        return self._restart_in(self._table.setting)

    @abstractmethod
    def _restart_in(self, setting: Setting[Any]) -> Self:
        """``restart``, in a setting that may have other names or rules."""

    def _redrawn(self, code: int) -> Self:
        """This moment, with the cards that are still left to chance drawn by another deal code: a
        position's unknown cards, or the rounds to come. By default there are none."""
        return self

    @abstractmethod
    def view(self, seat: int) -> View:
        """What one seat knows."""

    @abstractmethod
    def _read(self, move: object) -> Any:
        """This game's move, from one or from its notation. Raises InputError."""

    @abstractmethod
    def _refusal(self, move: Any) -> Refusal | None: ...

    @abstractmethod
    def _after(self, move: Any) -> Self:
        """The state after a move that ``_refusal`` has let through."""

    def why_not(self, move: object) -> Refusal | None:
        """None if the move may be made; otherwise the rule against it, and why."""
        return self._refusal(self._read(move))

    def play(self, *moves: object) -> Self:
        """The game after these moves, given as moves or in notation. Raises IllegalMove."""
        game = self
        for given in moves:
            move = game._read(given)
            if refusal := game._refusal(move):
                raise IllegalMove(refusal)
            game = game._after(move)
        return game

    def __repr__(self) -> str:
        return f"<game in {self._headline()}>"

    def _seat(self, seat: object) -> int:
        return whole_number("A seat", seat, 0, len(self.names) - 1)


def with_names(game: _G, names: tuple[str, ...]) -> _G:
    """The same cards and moves, with other names at the table."""
    return game._restart_in(replace(game._table.setting, names=names)).play(*game.moves)


def history(game: _G) -> list[_G]:
    """Every state from the start to ``game``: ``game.moves[n]`` leads from state n to n + 1."""
    states = [game.restart()]
    for move in game.moves:
        states.append(states[-1].play(move))
    return states
