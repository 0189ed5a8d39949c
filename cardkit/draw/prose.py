"""A scene in words: for ``print``, and for whoever cannot see its picture."""

from collections.abc import Iterable

from cardkit.core.scene import Fact, Player, Scene, Spot
from cardkit.core.words import counted


def other_seats(scene: Scene) -> list[int]:
    """The seats across the table, in the order of play from the viewer's left."""
    seats = list(range(len(scene.players)))
    return seats if scene.seat is None else seats[scene.seat + 1 :] + seats[: scene.seat]


def fact_text(fact: Fact) -> str:
    return f"{fact.label} {fact.value}".strip()


def sentences(*parts: str) -> str:
    """
    >>> sentences("Referee", "", "Who wins?")
    'Referee. Who wins?'
    """
    return " ".join(part if part[-1] in ".?!" else f"{part}." for part in parts if part)


def scene_text(scene: Scene) -> str:
    """One line for the title, each player, each pile, the hand and the prompt."""
    lines = [" | ".join(filter(None, [scene.title, *map(fact_text, scene.facts)]))]
    lines += map(_player, scene.players)
    for pile in scene.piles:
        cards = _cards(pile.spots)
        about = f"{cards} ({pile.note})" if cards and pile.note else cards or pile.note
        lines.append(f"{pile.label}: {about or 'no cards'}")
    if scene.hand:
        lines.append(f"Your hand: {_cards(scene.hand) or 'face down'}")
    return "\n".join(filter(None, [*lines, scene.prompt]))


def _player(player: Player) -> str:
    roles = [
        role for role, holds in (("dealer", player.dealer), ("to play", player.to_act)) if holds
    ]
    name = f"{player.name} ({', '.join(roles)})" if roles else player.name
    facts = [] if player.score is None else [counted(player.score, "point")]
    facts += map(fact_text, player.facts)
    holds = _cards(player.shown) or counted(player.cards, "card")
    return f"{name}: {', '.join(facts)}; holds {holds}" if facts else f"{name}: holds {holds}"


def _cards(spots: Iterable[Spot]) -> str:
    names = []
    for spot in spots:
        if spot.face:
            notes = ", ".join(filter(None, [spot.caption, "winning" if spot.winning else ""]))
            names.append(f"{spot.face.name} ({notes})" if notes else spot.face.name)
    return ", ".join(names)
