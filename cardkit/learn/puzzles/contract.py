"""The contract between puzzles and a game, and the quizzes that a game can supply."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import NamedTuple

from cardkit.core.cards import Card, Colour
from cardkit.core.descriptor import open_scene
from cardkit.core.events import Event
from cardkit.core.feature import Feature, G, R, V
from cardkit.core.game import Move
from cardkit.core.scene import Pile, Scene


@dataclass(frozen=True)
class QuizButton:
    """A button in a quiz, and what is said to whoever presses it."""

    label: str
    right: bool
    reason: str
    colour: Colour | None = None


@dataclass(frozen=True)
class Stop:
    """One question in a quiz. ``story`` tells what has happened and cannot be seen."""

    scene: Scene
    options: tuple[QuizButton, ...]
    story: tuple[str, ...] = ()


@dataclass(frozen=True)
class Walk:
    """A quiz: questions in a row, and the scene once the last is answered."""

    stops: tuple[Stop, ...]
    finish: Scene


class Taking(NamedTuple):
    """A trick or a stack has gone to ``seat``, or to nobody, as ``event`` tells.

    A trick has the ``cards`` that were played to it, by seat.
    """

    seat: int | None
    event: Event
    cards: Mapping[int, Card] = MappingProxyType({})


class Teaching(Feature[R, G, V]):
    """How a game explains itself in puzzles. A game subclasses it in its own ``puzzles.py``.

    As it stands, it is enough for puzzles on legal moves in a game that has written none.
    """

    module = "puzzles"
    missing = "There are no lessons for {game} yet."

    pile = ""
    """The word for what is played to and taken, if anything is."""
    playable = "you may play"
    """How "Pick each card ..." goes on."""
    has_bids = False
    has_challenges = False
    set_up: Mapping[str, Callable[[G], Walk]] = MappingProxyType({})
    """The game's own parts of the set-up, by the name that ``learn.set_up`` takes."""

    def recast(self, game: G, rules: R) -> G:
        """The same cards before the first move, under other rules."""
        return game.restart()

    def taking(self, event: Event) -> Taking | None:
        """Who took the pile, if this event tells of that."""
        return None

    def why_not_taker(self, game: G, taking: Taking, seat: int | None, you: str) -> str:
        """Why this seat, or nobody (None), is not the taker. ``you`` is the learner's name."""
        return ""

    def unsettled(self, game: G) -> Scene:
        """The pile that the last move settled, with no sign of who takes it."""
        return open_scene(game)

    def why_allowed(self, game: G, card: Card) -> str:
        """Why the seat to act may start its move with this card."""
        return f"You may play {card.name}."

    def why_next(self, game: G, you: str) -> str:
        """Why it is this seat's turn, or nobody's."""
        return game.events[-1].told_to(you)

    def tidy(self, scene: Scene, topics: frozenset[str], bids: bool) -> Scene:
        """Hide what the lesson has not taught yet, such as the Pass button before passing.
        ``topics`` are the puzzle's rule ids."""
        return scene

    def bid(self, game: G, seat: int) -> int | None:
        """How many the seat said it would take, if it has bid."""
        return None

    def took(self, game: G, seat: int) -> int:
        """How many the seat has taken in this round, to set against its bid."""
        return 0

    def score_slips(self, game: G, seat: int) -> Mapping[int, str]:
        """Tempting wrong totals for the round, and what is wrong with each."""
        return {}

    def winnings(self, game: G, seat: int) -> tuple[Pile, ...]:
        """What the seat took in the round, laid out to be counted."""
        return ()

    def challenge(self, accused: int, by: int) -> Move | None:
        """The move that accuses a seat of cheating."""
        return None

    def what_a_challenge_does(self, event: Event) -> str:
        """For the learner, who is only asking, from the event that it would be."""
        return str(event)
