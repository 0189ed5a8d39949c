"""A scene: what a game asks to have drawn, and what a click on each part means.

A game builds a scene from a view. The renderer draws it and the table acts on its clicks, and
neither knows a rule.
"""

from dataclasses import dataclass

from cardkit.core.cards import Card, Colour
from cardkit.core.game import View

Picked = tuple[str, ...]
"""The steps so far of a move that takes several clicks. Only the game reads them."""


@dataclass(frozen=True, slots=True)
class Click:
    """With a ``move``: try it; if it is refused, say why and redraw with ``picked``, which is how
    a game offers a renege. Without one: only redraw with ``picked``."""

    move: str | None = None
    picked: Picked = ()


@dataclass(frozen=True, slots=True)
class Face:
    """The front of a card. An action card has a ``title``, what it ``does`` and an ``icon`` (SVG
    path data, stroked, in a 24 by 24 box). A declared Wild has a colour and number as well."""

    name: str
    colour: Colour | None = None
    number: int | None = None
    title: str = ""
    does: str = ""
    icon: str = ""


def number_face(card: Card) -> Face:
    return Face(card.name, card.colour, card.number)


@dataclass(frozen=True, slots=True)
class Spot:
    """A card in its place; face down if it has no face. ``key`` follows it from hand to pile.
    An ``advised`` one is what a hint suggests, and a ``mark`` is what it is sure to score."""

    face: Face | None
    key: str = ""
    seat: int | None = None
    caption: str = ""
    click: Click | None = None
    barred: bool = False
    picked: bool = False
    winning: bool = False
    advised: bool = False
    mark: str = ""


@dataclass(frozen=True, slots=True)
class Pile:
    """Cards in the middle. The ``main`` pile is the one played to; a ``stacked`` one overlaps."""

    label: str
    spots: tuple[Spot, ...] = ()
    note: str = ""
    main: bool = False
    stacked: bool = False


@dataclass(frozen=True, slots=True)
class Fact:
    """Something to see at a glance, such as "Led: red". ``good`` marks a bid that is on target.
    A ``spare`` fact also shows in the cards, so a narrow screen leaves it out."""

    label: str
    value: str
    colour: Colour | None = None
    good: bool = False
    spare: bool = False


@dataclass(frozen=True, slots=True)
class Player:
    """One seat. ``shown`` is its hand, when hands are open. Early lessons show no ``score``."""

    name: str
    cards: int
    score: int | None
    facts: tuple[Fact, ...] = ()
    to_act: bool = False
    dealer: bool = False
    shown: tuple[Spot, ...] = ()


@dataclass(frozen=True, slots=True)
class Choice:
    """A button: a bid, a colour for a Wild, a pass. A ``quiet`` one is a way out or an aside.

    One with a ``hotkey`` is a key of a keypad: it can be typed, and every press of it counts.
    """

    label: str
    click: Click
    colour: Colour | None = None
    barred: bool = False
    quiet: bool = False
    advised: bool = False
    hotkey: str = ""
    mark: str = ""


@dataclass(frozen=True, slots=True)
class Scene:
    """The table as ``seat`` sees it, or from above if that is None.

    ``choices`` answer the ``prompt``; ``interruptions`` are open out of turn.
    """

    title: str
    seat: int | None = None
    facts: tuple[Fact, ...] = ()
    players: tuple[Player, ...] = ()
    piles: tuple[Pile, ...] = ()
    hand: tuple[Spot, ...] = ()
    prompt: str = ""
    choices: tuple[Choice, ...] = ()
    interruptions: tuple[Choice, ...] = ()


def between_rounds(view: View) -> tuple[str, tuple[Choice, ...]]:
    """The prompt and the choices once a round is over."""
    if view.to_act is None:
        return "The game is over.", ()
    deal = (Choice("Deal the next round", Click("deal")),) if view.to_act == view.seat else ()
    return f"Round {view.round} is over. {view.names[view.to_act]} deals next.", deal
