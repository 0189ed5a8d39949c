"""``Sandboxing``: what a game's positions are made of, so that one editor can set them up."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from cardkit.core.descriptor import describe
from cardkit.core.feature import Feature, G, R, V
from cardkit.core.game import history
from cardkit.play.sandbox.draft import Draft, Slot


class PositionCall(NamedTuple):
    """A draft as Python: the ``arguments`` of the game's ``position``, then ``moves`` to play."""

    arguments: Mapping[str, Any]
    moves: tuple[str, ...] = ()


class Sandboxing(Feature[R, G, V]):
    """Turns a game into a draft of slots and entries, and a draft back into a game."""

    module = "sandbox"
    missing = "There is no sandbox for {game} yet."

    goals: ClassVar[Mapping[str, str]]
    """The goals of ``cardkit.learn`` that suit a puzzle in this game, each with its question."""

    def blank(self, rules: R, names: tuple[str, ...]) -> Draft:
        """The draft to start from when nothing is known."""
        return Draft(rules, names)

    @abstractmethod
    def slots(self, draft: Draft) -> Sequence[Slot]:
        """What can be entered as things stand. An entry in any other slot is ignored."""

    def turn(self, draft: Draft) -> int:
        """The seat to act, which the entries may settle whatever ``draft.turn`` says."""
        return draft.turn

    def settled(self, before: Draft, after: Draft) -> Draft:
        """``after`` one tap in the editor, with whatever else the rules make that tap change."""
        return after

    @abstractmethod
    def draft(self, game: G, seat: int | None = None) -> Draft:
        """This moment of a round that is not over. With ``seat``, only what that seat knows."""

    def would_expose(self, game: G, seat: int) -> int | None:
        """A player whose unknown cards, in that seat's draft, could only be their real ones."""
        return None

    @abstractmethod
    def call(self, draft: Draft) -> PositionCall:
        """The call that makes this position. Raises InputError."""

    @abstractmethod
    def game(self, draft: Draft) -> G:
        """The position. Raises InputError, with the cause in words, while it is impossible."""


def has_sandbox(game: object) -> bool:
    return describe(game).has(Sandboxing)


def sandboxing(game: object) -> Sandboxing[Any, Any, Any]:
    return describe(game).feature(Sandboxing)


def round_of(game: G, at: int | None = None) -> tuple[G, ...]:
    """Each state of the round that was being played after ``at`` moves, by default the latest."""
    states = history(game)
    number = states[-1 if at is None else at].round
    return tuple(state for state in states if state.round == number)
