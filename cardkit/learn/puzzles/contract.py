"""What a game tells the puzzles about itself: its ``teaching`` part."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cardkit.core.cards import Card, Colour
from cardkit.core.events import Event
from cardkit.core.feature import Feature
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
    """A trick or a stack has gone to ``seat``, or to nobody, as ``event`` tells."""

    seat: int | None
    event: Event


@dataclass(frozen=True, kw_only=True)
class Teaching(Feature[Any, Any, Any]):
    """Each ``Any`` is the game's own state. A goal that needs a missing piece is refused.

    ``pile``
        The word for what is played to and taken.
    ``playable``
        How "Click every card that ..." goes on.
    ``taking(event)``
        Who took the pile, if this event tells of that.
    ``why_not_taker(game, taking, seat, who)``
        Why this seat, or nobody (None), is not the taker. ``who`` is its name, or "You".
    ``unsettled(game)``
        The pile that the last move settled, with no sign of who takes it.
    ``why_allowed(game, card)``
        Why the seat to act may start its move with this card.
    ``why_next(game)``
        Why it is this seat's turn, or nobody's.
    ``tidy(scene, topics, bids)``
        The scene without what a puzzle on these rule ids has no use for.
    ``bid(game, seat)``
        How many the seat said it would take, if it has bid.
    ``score_slips(game, seat)``
        Tempting wrong totals for the round, and what is wrong with each.
    ``winnings(game, seat)``
        What the seat took in the round, laid out to be counted.
    ``challenge(accused, by)``
        The move that accuses a seat.
    ``set_up``
        Things to handle, by name.
    """

    module = "puzzles"
    missing = "There are no lessons for {game} yet."

    pile: str = "pile"
    playable: str = "you may play"
    taking: Callable[[Event], Taking | None] | None = None
    why_not_taker: Callable[[Any, Taking, int | None, str], str] = lambda *_: ""
    unsettled: Callable[[Any], Scene] | None = None
    why_allowed: Callable[[Any, Card], str] = lambda game, card: f"You may play {card.name}."
    why_next: Callable[[Any], str] = lambda game: str(game.events[-1])
    tidy: Callable[[Scene, frozenset[str], bool], Scene] = lambda scene, topics, bids: scene
    bid: Callable[[Any, int], int | None] | None = None
    score_slips: Callable[[Any, int], Mapping[int, str]] = lambda game, seat: {}
    winnings: Callable[[Any, int], tuple[Pile, ...]] = lambda game, seat: ()
    challenge: Callable[[int, int], object] | None = None
    set_up: Mapping[str, Callable[[Any], Walk]] = field(default_factory=dict)
