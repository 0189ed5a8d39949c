"""A game that has been played, stopped at any one of its moves."""

from __future__ import annotations

from dataclasses import dataclass, replace

from cardkit.core.descriptor import describe, open_scene
from cardkit.core.errors import InputError, quoted
from cardkit.core.events import Event
from cardkit.core.game import Game, history
from cardkit.core.scene import Scene
from cardkit.play.match.seating import read_seating
from cardkit.play.onlooker import public_events, public_scene


@dataclass(frozen=True, slots=True, repr=False)
class Playback:
    """A game stopped after ``step`` moves, seen from ``seat``, or from above if that is None.

    >>> from cardkit import rage
    >>> game = rage.position(hands=["R7 G2", "R9 B2"], trump="G5", bids=[1, 1]).play("R7", "R9")
    >>> print(*Playback.of(game).at(1).news)
    Ada leads red 7.
    """

    states: tuple[Game, ...]
    step: int = 0
    seat: int | None = 0
    open_hands: bool = False

    @classmethod
    def of(cls, game: Game, seat: int | None = 0, *, open_hands: bool = False) -> Playback:
        return cls(tuple(history(game)), 0, seat, open_hands)

    @property
    def game(self) -> Game:
        return self.states[self.step]

    @property
    def last_step(self) -> int:
        return len(self.states) - 1

    def at(self, step: int) -> Playback:
        """The same game at another step, or at the nearest one that it has."""
        return replace(self, step=min(max(step, 0), self.last_step))

    def round_back(self) -> Playback:
        """The deal of this round or, from there, of the one before."""
        return self.at(max((step for step in self._deals() if step < self.step), default=0))

    def round_on(self) -> Playback:
        """The next deal, or the end."""
        return self.at(next((step for step in self._deals() if step > self.step), self.last_step))

    @property
    def news(self) -> tuple[Event, ...]:
        """What the latest move brought about, as far as the viewer may know."""
        known = len(self._events(self.states[self.step - 1])) if self.step else 0
        return self._events(self.game)[known:]

    @property
    def scene(self) -> Scene:
        """The table, with nothing to click and nothing asked of the viewer."""
        game = self.game
        if self.open_hands:
            scene = open_scene(game, self.seat)
        elif self.seat is None:
            scene = public_scene(game)
        else:
            scene = describe(game).scene(game.view(self.seat), ())
        return replace(scene, prompt="", choices=(), interruptions=())

    def _events(self, game: Game) -> tuple[Event, ...]:
        if self.open_hands:
            return game.events
        return public_events(game) if self.seat is None else game.view(self.seat).events

    def _deals(self) -> list[int]:
        rounds = [state.round for state in self.states]
        return [rounds.index(number) for number in dict.fromkeys(rounds)]


def read_viewer(game: object, seat: object) -> int:
    """The seat, given as a number or a name, from which to look back on a game."""
    if not isinstance(game, Game):
        raise InputError(f"Expected a game, such as table.game, not {quoted(game)}.")
    return read_seating(game.names, [seat], "steady").humans[0]
