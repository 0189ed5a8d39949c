"""The parts that a game brings to a classroom."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from cardkit.core.chance import Chance
from cardkit.core.feature import Feature
from cardkit.core.game import Game, Move
from cardkit.core.scene import Pile


@dataclass(frozen=True)
class Polling(Feature[Any, Any, Any]):
    """What is taken at an event that ``pauses``, such as a "trick", and the seat that takes it.

    That is None only in a game where the answer ``can_be_nobody``.
    """

    module = "classroom"
    missing = "The projector has no questions about {game} yet."

    prize: str
    taker: Callable[[Any], int | None]
    can_be_nobody: bool = False


@dataclass(frozen=True, kw_only=True)
class Dilemma:
    """Some cards to judge from the written rules alone.

    ``deal`` gives the finished round under a rule set, with cards that vary by chance. ``quotes``
    are the ids of the written rules to read, and ``rule`` is the one that settles it. Where there
    is room for doubt, ``readings`` words each value that ``option`` might have, ours first. If
    ours is ``arguable`` from the written rules, to give it as the answer is not wrong.
    """

    title: str
    deal: Callable[[Any, Chance], Game]
    quotes: tuple[str, ...]
    rule: str
    option: str = ""
    readings: tuple[tuple[object, str], ...] = ()
    arguable: bool = False


@dataclass(frozen=True)
class Rulings(Feature[Any, Any, Any]):
    """The ``dilemmas`` of a lesson, after an ``opening`` round that shows how the game goes.

    ``hidden`` gives any face-down cards of a dilemma's position that the class needs to see.
    """

    module = "classroom"
    missing = "The lesson on reading the rules is not made for {game}."

    opening: Game
    dilemmas: tuple[Dilemma, ...]
    hidden: Callable[[Any], tuple[Pile, ...]]


@dataclass(frozen=True)
class Character:
    """A way of playing, under a name that says what it is."""

    name: str
    habit: str
    move: Callable[[Any, Chance], Move]


@dataclass(frozen=True, kw_only=True)
class Fairness(Feature[Any, Any, Any]):
    """How to test a way of scoring. The first of the ``characters`` is the one with skill.

    ``short`` holds the options that make a game quick and easy to add up. ``levers`` are the
    scoring options that pupils may change, and ``example`` is one such change.
    """

    module = "classroom"
    missing = "The lesson on fair scoring is not made for {game}."

    characters: tuple[Character, ...]
    short: Mapping[str, object]
    levers: tuple[str, ...]
    example: Mapping[str, int]
