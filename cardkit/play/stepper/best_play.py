"""With the hands open: what each card is sure to score, and the best line of play."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, reduce
from typing import TypeVar

from cardkit.bots.hints import is_rivalry
from cardkit.bots.solver import HINT_WORK, OutOfReach, Search, cards_held, has_solver, sure_values
from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError
from cardkit.core.game import Game
from cardkit.core.scene import Choice, Click, Picked, Scene, Spot
from cardkit.play.stepper.playback import Playback

T = TypeVar("T", Spot, Choice)

_LINE_WORK = 10 * HINT_WORK
"""A line takes a search at each of its moves, though most are answered from memory."""

_values = lru_cache(maxsize=64)(sure_values)


def can_solve(game: Game) -> bool:
    """Whether to offer marks and the best line. It costs nothing, and they may be out of reach."""
    return has_solver(game) and not game.round_is_over


def is_in_reach(game: Game) -> bool:
    return _values(game) is not None


def marks_mean(game: Game) -> str:
    """What the marks say, or why there are none. It is empty once the round is over.

    >>> from cardkit import rage
    >>> marks_mean(rage.position(["R9 R2", "R5 B1"], trump="G5", bids=[2, 0]))
    'The marks are the points that Ada is sure of, whatever the others do.'
    """
    if not can_solve(game):
        return ""
    if not is_in_reach(game):
        return f"{cards_held(game)} cards are too many to work out exactly. Play on a little first."
    what = "lead" if is_rivalry(game) else "points"
    name = game.names[game.actor]
    return f"The marks are the {what} that {name} is sure of, whatever the others do."


def marked(playback: Playback, scene: Scene) -> Scene:
    """The playback's ``live`` scene, with a mark on each card and choice that leads to a legal
    move, and the best ones advised. Out of reach, it is left as it is."""
    game = playback.game
    if (values := _values(game)) is None:
        return scene
    view, best = game.view(game.actor), max(values.values())

    def outcomes(click: Click | None, picked: Picked) -> Iterator[float]:
        """The value of each move that begins with this click."""
        if click and click.move is not None:
            if not game.why_not(click.move) and (move := game.play(click.move).moves[-1]) in values:
                yield values[move]
        elif click and len(click.picked) > len(picked):
            following = describe(game).scene(view, click.picked)
            parts: list[Spot | Choice] = [*following.hand, *following.choices]
            for each in parts:
                yield from outcomes(each.click, click.picked)

    def with_mark(part: T) -> T:
        value = max(outcomes(part.click, playback.picked), default=None)
        if value is None:
            return part
        return replace(part, mark=f"{round(value, 1):+g}" if value else "0", advised=value == best)

    players = list(scene.players)
    actor = players[game.actor]
    players[game.actor] = replace(actor, shown=tuple(map(with_mark, actor.shown)))
    return replace(
        scene,
        players=tuple(players),
        hand=tuple(map(with_mark, scene.hand)),
        choices=tuple(map(with_mark, scene.choices)),
    )


def with_best_line(playback: Playback) -> Playback:
    """At the same move, on a line that goes on with best play for the seat to act, and against it
    by all the others. Raises InputError if that is out of reach.

    >>> from cardkit import rage
    >>> game = rage.position(["R9 R2", "R5 B1"], trump="G5", bids=[2, 0])
    >>> with_best_line(Playback.of(game)).end().game.scores[0]
    12
    """
    game = playback.game
    if not is_in_reach(game):
        raise InputError(marks_mean(game) or "There is nothing left to work out.")
    try:
        line = list(Search(game, _LINE_WORK).line())
    except OutOfReach:
        raise InputError(
            "The whole line is too long to work out. Play on a little first."
        ) from None
    return reduce(Playback.play, line, playback).at(playback.step)
