"""The public scene and events: what everyone round one screen may see, with no seat's secrets.

Each seat's plaque is taken from another seat's view, which cannot hold them.
"""

from dataclasses import replace

from cardkit.core.descriptor import describe
from cardkit.core.events import Event, SeatEvent
from cardkit.core.game import Game
from cardkit.core.scene import Scene


def public_scene(game: Game) -> Scene:
    scene_of = describe(game).scene
    waiting = (game.actor + 1) % len(game.names)
    scene = scene_of(game.view(waiting), ())
    players = list(scene.players)
    players[waiting] = scene_of(game.view(game.actor), ()).players[waiting]
    return replace(scene, seat=None, players=tuple(players), hand=(), choices=(), interruptions=())


def public_events(game: Game) -> tuple[Event, ...]:
    first, second = game.view(0).events, game.view(1).events
    if len(first) != len(second):
        # This game leaves secrets out, where others put a public event in their place.
        return tuple(event for event in first if event in second)
    return tuple(
        theirs if isinstance(ours, SeatEvent) and ours.seat == 0 else ours
        for ours, theirs in zip(first, second, strict=True)
    )
