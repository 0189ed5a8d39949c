"""The scene and the events for whoever is looking: a seat, or with None the whole room.

The room gets each seat's plaque and events from another seat's view, which cannot hold its secrets.
"""

from dataclasses import replace

from cardkit.core.descriptor import describe
from cardkit.core.events import Event, SeatEvent
from cardkit.core.game import Game
from cardkit.core.scene import Picked, Scene


def scene_for(game: Game, seat: int | None, picked: Picked = ()) -> Scene:
    scene_of = describe(game).scene
    if seat is not None:
        return scene_of(game.view(seat), picked)
    waiting = (game.actor + 1) % len(game.names)
    scene = scene_of(game.view(waiting), ())
    players = list(scene.players)
    players[waiting] = scene_of(game.view(game.actor), ()).players[waiting]
    return replace(scene, seat=None, players=tuple(players), hand=(), choices=(), interruptions=())


def events_for(game: Game, seat: int | None) -> tuple[Event, ...]:
    if seat is not None:
        return game.view(seat).events
    first, second = game.view(0).events, game.view(1).events
    if len(first) != len(second):
        # This game leaves secrets out, where others put a public event in their place.
        return tuple(event for event in first if event in second)
    return tuple(
        theirs if isinstance(ours, SeatEvent) and ours.seat == 0 else ours
        for ours, theirs in zip(first, second, strict=True)
    )
