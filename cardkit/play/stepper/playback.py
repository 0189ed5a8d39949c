"""``Playback``: a line of play, stopped at any one of its moves, from which another can branch."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce

from cardkit.bots.roster import make
from cardkit.core.descriptor import full_refusal, open_scene
from cardkit.core.errors import InputError, quoted
from cardkit.core.events import Event
from cardkit.core.game import Game, Move, history
from cardkit.core.scene import Click, Picked, Scene, Spot
from cardkit.play.match.seating import read_seat
from cardkit.play.onlooker import events_for, scene_for

Line = tuple[Game, ...]
"""Each state of a game, one move apart."""


@dataclass(frozen=True, slots=True)
class _OutOfTurn(Click):
    """A click on a card of a ``seat`` that is not to act."""

    seat: int = 0


@dataclass(frozen=True, slots=True, repr=False)
class Playback:
    """A game stopped after ``step`` moves, seen from ``seat``, or from above if that is None.

    Where the line stops short of the round's end, the ``bot`` plays on, if one is named. A move
    that leaves the line starts a new one, and the ``lines`` that part at that step, the ``fork``,
    stand side by side. Lines that part elsewhere wait as ``others`` until their move is played
    again. Start goes to the position after the ``opening`` moves. ``refusal`` says why the latest
    click did nothing, and cites the ``rule``.

    >>> from cardkit import rage
    >>> game = rage.position(hands=["R7 G2", "R9 B2"], trump="G5", bids=[1, 1]).play("R7", "R9")
    >>> print(*Playback.of(game).at(1).news)
    Ada leads red 7.
    >>> Playback.of(game).play("G2").written_lines()
    [['R7', 'R9'], ['G2']]
    """

    states: Line
    step: int = 0
    seat: int | None = 0
    open_hands: bool = False
    bot: str = ""
    fork: int = 0
    branches: tuple[Line, ...] = ()
    others: tuple[Line, ...] = ()
    opening: tuple[Move, ...] = ()
    picked: Picked = ()
    refusal: str = ""
    rule: str = ""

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
        return replace(self, step=min(max(step, 0), self.last_step), picked=(), refusal="", rule="")

    @property
    def moves(self) -> tuple[Move, ...]:
        """The whole of the line on show."""
        return self.states[-1].moves[len(self.states[0].moves) :]

    @property
    def is_at_start(self) -> bool:
        return self.step == len(self.opening) and self.moves[: self.step] == self.opening

    def along(self, moves: Iterable[object]) -> Playback:
        """After these moves from the first state."""
        return reduce(Playback.play, moves, self.at(0))

    @property
    def can_go_on(self) -> bool:
        return self.step < self.last_step or bool(self.bot and not self.game.round_is_over)

    def back(self) -> Playback:
        return self.at(self.step - 1)

    def next(self) -> Playback:
        if self.step == self.last_step and self.can_go_on:
            return self.play(bots_move(self.game, self.bot))
        return self.at(self.step + 1)

    def start(self) -> Playback:
        return self.along(self.opening)

    def end(self) -> Playback:
        states = played_out(self.states, self.bot) if self.bot else self.states
        return replace(self, states=states).at(len(states))

    def other_line(self) -> Playback:
        """The next of the ``lines``, just after they part."""
        lines = self.lines
        following = lines[(lines.index(self.states) + 1) % len(lines)]
        return replace(self, states=following, branches=lines).at(self.fork + 1)

    def play(self, move: object) -> Playback:
        """After this move, which must be legal. A line that already holds it is followed."""
        after, step = self.game.play(move), self.step + 1
        if self.states[step : step + 1] == (after,):
            return self.at(step)
        new = (*self.states[:step], after)
        if self.step == self.last_step:
            return replace(self, states=new).at(step)
        known = (*self.others, *(self.lines or [self.states]))
        # For each move that has been tried here, the line to go on with.
        tried = {
            line[step].moves[-1]: line
            for line in (*known, self.states)
            if line[self.step : step] == (self.game,)
        }
        line = tried.setdefault(after.moves[-1], new)
        branches = tuple(tried.values())
        others = tuple(each for each in known if not any(each is it for it in branches))
        return replace(self, states=line, fork=self.step, branches=branches, others=others).at(step)

    def click(self, click: Click) -> Playback:
        """After a click on the ``live`` scene: a move, a step towards one, or a refusal."""
        game, now = self.game, self.at(self.step)
        if isinstance(click, _OutOfTurn):
            why = f"It is {game.names[game.actor]}'s turn, not {game.names[click.seat]}'s."
            return replace(now, refusal=f"{why} Play goes round to the left, one at a time.")
        if click.move is None:
            return replace(now, picked=click.picked)
        if refusal := full_refusal(game, click.move):
            return replace(now, picked=click.picked, refusal=str(refusal), rule=str(refusal.rule))
        return self.play(click.move)

    @property
    def lines(self) -> tuple[Line, ...]:
        """The ``branches``, oldest first, with the one on show as far as it has been played."""
        after = self.fork + 1
        return tuple(
            self.states if line[after] == self.states[after] else line for line in self.branches
        )

    def written_lines(self) -> list[list[str]]:
        """The moves of every line, to be stored."""
        return [
            [str(state.moves[-1]) for state in line[1:]] for line in (*self.others, *self.lines)
        ]

    def with_lines(self, lines: Sequence[Sequence[str]]) -> Playback:
        """With ``written_lines`` back beside it, at the same position. Raises IllegalMove, or
        InputError, for what does not fit."""
        if not lines:
            return self
        bare = replace(self, states=self.states[:1], branches=(), others=())
        return reduce(Playback.along, lines, bare).along(self.moves[: self.step])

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
            scene = _with_own_facts(game, open_scene(game, self.seat))
        else:
            scene = scene_for(game, self.seat)
        return replace(scene, prompt="", choices=(), interruptions=())

    def live(self, scene: Scene) -> Scene:
        """A ``scene`` of this moment in which every card on show, of any seat, can be clicked."""
        game, actor = self.game, self.game.to_act
        if actor is None or game.round_is_over:
            return scene
        theirs = scene_for(game, actor, self.picked)

        def to_click(seat: int | None, spots: tuple[Spot, ...]) -> tuple[Spot, ...]:
            if seat == actor and spots:
                # Not dimmed: finding out which cards may be played is half of the lesson.
                return tuple(replace(spot, barred=False) for spot in theirs.hand)
            click = _OutOfTurn(seat=seat or 0)
            return tuple(replace(spot, click=click, barred=False) for spot in spots)

        return replace(
            scene,
            players=tuple(
                replace(player, shown=to_click(seat, player.shown))
                for seat, player in enumerate(scene.players)
            ),
            hand=to_click(scene.seat, scene.hand),
            prompt=f"{game.names[actor]}, {theirs.prompt[:1].lower()}{theirs.prompt[1:]}",
            choices=theirs.choices,
            interruptions=theirs.interruptions,
        )

    def _events(self, game: Game) -> tuple[Event, ...]:
        return game.events if self.open_hands else events_for(game, self.seat)

    def _deals(self) -> list[int]:
        rounds = [state.round for state in self.states]
        return [rounds.index(number) for number in dict.fromkeys(rounds)]


def _with_own_facts(game: Game, scene: Scene) -> Scene:
    """Open hands show secret bids too, so each player's facts come from their own view."""
    players = (
        replace(player, facts=scene_for(game, seat).players[seat].facts)
        for seat, player in enumerate(scene.players)
    )
    return replace(scene, players=tuple(players))


def bots_move(game: Game, bot: str) -> Move:
    return make(bot)(game.view(game.actor))


def played_out(line: Line, bot: str) -> Line:
    """The line, with this bot playing every seat to the end of the round."""
    states = list(line)
    while not states[-1].round_is_over:
        states.append(states[-1].play(bots_move(states[-1], bot)))
    return tuple(states)


def read_viewer(game: object, seat: object) -> int:
    """The seat, given as a number or a name, from which to look back on a game."""
    if not isinstance(game, Game):
        raise InputError(f"Expected a game, such as table.game, not {quoted(game)}.")
    return read_seat(game.names, seat)
