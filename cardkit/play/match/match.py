"""A game being played by people and bots at one screen: whose move, who may look, and undo."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from cardkit.bots.roster import Bot
from cardkit.core.descriptor import describe, full_refusal, open_scene
from cardkit.core.errors import IllegalMove, InputError
from cardkit.core.events import Event
from cardkit.core.game import DEAL, Game, Move, history
from cardkit.core.rule import Refusal
from cardkit.core.scene import Choice, Picked, Scene
from cardkit.play.match.seating import Seating
from cardkit.play.onlooker import public_events, public_scene


class Stage(Enum):
    """What the match is waiting for."""

    TURN = auto()
    """A move by the person at the screen."""
    BOT = auto()
    """Time: then ``go_on`` has a bot move."""
    PAUSE = auto()
    """People to have seen what a bot's move would cover, and to challenge it if they wish."""
    HAND_OVER = auto()
    """The next person to take the screen."""
    ROUND_OVER = auto()
    GAME_OVER = auto()


class Host(ABC):
    """A lesson's ``on_finish``, which also fits the lesson's game to the learner."""

    @abstractmethod
    def opened(self, game: Game) -> tuple[Game, str, Callable[[Game], str]]:
        """The game under the learner's name and box; a note on that, or ""; and what to call at
        the end, which returns a sentence if the result could not be stored."""


class _Moment(NamedTuple):
    """What an undo goes back to."""

    game: Game
    held: tuple[Move, ...]
    doubtful: frozenset[str]


class Match:
    """A game in play, with its people and bots.

    Nobody is offered a challenge that can only lose: that of a card played by an honest bot.
    A bot's challenge of a card that a person could challenge too is held back, until that
    person has played on or gone on from a pause. No person has to race a bot's clock.

    >>> from cardkit import rage
    >>> game = rage.position(hands=["R7 G2", "R9 B2"], trump="G5", bids=[1, 1])
    >>> match = Match(game, Seating((None, "steady")))
    >>> match.play("R7")
    >>> match.go_on()
    >>> match.stage.name, str(match.news[0])
    ('PAUSE', 'Ben plays red 9.')
    """

    def __init__(
        self,
        game: Game,
        seating: Seating,
        *,
        open_hands: bool = False,
        challenges: bool = True,
        resumed: bool = False,
    ) -> None:
        self.game = game
        self.seating = seating
        self.open_hands = open_hands
        self.challenges = challenges
        self._bots = seating.bots(game)
        self._held: tuple[Move, ...] = ()
        self._before_each_choice: list[_Moment] = []
        # The challenges that might succeed. Anyone may have played the cards of a given position.
        self._doubtful = frozenset(map(str, _out_of_turn_moves(game)))
        if resumed:
            self._doubtful = _doubtful_in(game, seating)
        self._at_screen: int | None = None
        # Whoever comes back needs a look first, and may still want to challenge.
        self._paused = resumed
        self._previous: Game | None = None

    @property
    def stage(self) -> Stage:
        seat = self.game.to_act
        if seat is None:
            return Stage.GAME_OVER
        if self.game.round_is_over and self.game.legal_moves() == (DEAL,):
            return Stage.ROUND_OVER
        if self._bots[seat] is not None:
            return Stage.PAUSE if self._paused else Stage.BOT
        return Stage.TURN if self.viewer == seat else Stage.HAND_OVER

    @property
    def viewer(self) -> int | None:
        """The seat whose hand is on the screen. People who share one see theirs only in turn."""
        humans = self.seating.humans
        if len(humans) == 1:
            return humans[0]
        if self.open_hands and self.game.to_act in humans:
            return self.game.to_act
        return self._at_screen

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened, as far as whoever is looking may know."""
        return self._events_of(self.game)

    @property
    def news(self) -> tuple[Event, ...]:
        """What the latest move brought about; at the start, the latest event."""
        if self._previous is None:
            return self.events[-1:]
        return self.events[len(self._events_of(self._previous)) :]

    @property
    def has_secrets(self) -> bool:
        """Whether some cards are hidden from the people at the screen."""
        return not self.open_hands and not self.game.round_is_over

    @property
    def can_undo(self) -> bool:
        return bool(self._before_each_choice)

    @property
    def a_person_won(self) -> bool:
        return bool(set(self.game.winners) & set(self.seating.humans))

    def scene(self, picked: Picked = ()) -> Scene:
        """The table as whoever is looking may see it."""
        seat = self.viewer
        if self.open_hands:
            scene = open_scene(self.game, seat, picked)
        elif seat is None:
            scene = public_scene(self.game)
        else:
            scene = describe(self.game).scene(self.game.view(seat), picked)
        if not self.challenges:
            return replace(scene, interruptions=())
        offered = scene.interruptions if seat is not None else self._interruptions()
        worth_it = (choice for choice in offered if choice.click.move in self._doubtful)
        return replace(scene, interruptions=tuple(worth_it))

    def play(self, move: object) -> Refusal | None:
        """A person's move. If it is refused, nothing changes."""
        if refusal := full_refusal(self.game, move):
            return refusal
        before = _Moment(self.game, self._held, self._doubtful)
        self._advance(move)
        self._before_each_choice.append(before)
        return None

    def go_on(self) -> None:
        """The one step that needs no decision: deal, hand the screen over, or let a bot move."""
        seat = self.game.actor
        match self.stage:
            case Stage.ROUND_OVER:
                self._advance(DEAL)
            case Stage.HAND_OVER:
                self._at_screen = seat
            case Stage.PAUSE if self._held:
                self._advance(self._held[0])
            case Stage.BOT | Stage.PAUSE if bot := self._bots[seat]:
                # Pause first, so that a bot that raises an error is not asked again until a click.
                self._paused = True
                self._advance(_checked(_answer(bot, self.game, seat), self.game, seat))

    def undo(self) -> None:
        """Back to before a person's latest move."""
        if self._before_each_choice:
            self.game, self._held, self._doubtful = self._before_each_choice.pop()
            self._at_screen, self._previous, self._paused = None, None, True

    def leads_to(self, game: Game) -> bool:
        """Whether ``game`` is this one, played further."""
        moves = self.game.moves
        return game.moves[: len(moves)] == moves and game.restart() == self.game.restart()

    def skip_to(self, game: Game) -> None:
        """Take up moves that were made elsewhere. The bots then wait until they are asked."""
        # The news of many moves would not fit under the hand.
        is_next = len(game.moves) == len(self.game.moves) + 1
        self.game, self._previous = game, self.game if is_next else None
        self._held, self._doubtful = (), _doubtful_in(game, self.seating)
        self._at_screen, self._paused = None, True

    def _events_of(self, game: Game) -> tuple[Event, ...]:
        return public_events(game) if self.viewer is None else game.view(self.viewer).events

    def _interruptions(self) -> tuple[Choice, ...]:
        scene_of, names = describe(self.game).scene, self.game.names
        return tuple(
            replace(choice, label=f"{names[seat]}: {choice.label}")
            for seat in self.seating.humans
            for choice in scene_of(self.game.view(seat), ()).interruptions
        )

    def _advance(self, move: object) -> None:
        before, held = self.game, self._held
        out_of_turn = _is_out_of_turn(before, before._read(move))
        ready = before
        if not out_of_turn and self.stage is Stage.TURN:
            # A person who plays on has passed up the challenge, so the bots may now make it.
            ready, held = _with_challenges(before, held), ()
        after = moved = ready.play(move)
        if self.challenges and not out_of_turn and self.seating.may_renege(ready.actor):
            wanted = self._bots_challenges(ready, moved)
            if any(_can_newly_challenge(ready, moved, seat) for seat in self.seating.humans):
                held += wanted
            else:
                after = _with_challenges(moved, wanted)
        challenged = out_of_turn or ready is not before or after is not moved
        self._paused = challenged or any(e.pauses for e in after.events[len(before.events) :])
        self._held = tuple(each for each in held if after.why_not(each) is None)
        self._doubtful = _doubtful_after(self._doubtful, ready, moved, self.seating)
        self.game, self._previous = after, before
        if not out_of_turn:
            self._at_screen = None

    def _bots_challenges(self, before: Game, game: Game) -> tuple[Move, ...]:
        """Ask the bots in seat order about the latest card, until one challenges it."""
        for seat, bot in enumerate(self._bots):
            challenge = getattr(bot, "challenge", None)
            if challenge is None or not _can_newly_challenge(before, game, seat):
                continue
            if (move := _answer(challenge, game, seat)) is not None:
                return (_checked(move, game, seat, game.view(seat).out_of_turn_moves()),)
        return ()


def _can_newly_challenge(before: Game, game: Game, seat: int) -> bool:
    earlier = before.view(seat).out_of_turn_moves()
    return any(move not in earlier for move in game.view(seat).out_of_turn_moves())


def _with_challenges(game: Game, challenges: Sequence[Move]) -> Game:
    for challenge in challenges:
        if game.why_not(challenge) is None:
            game = game.play(challenge)
    return game


def _whose(game: Game, seat: int) -> str:
    return f"The bot that plays for {game.names[seat]}"


def _answer(bot: Bot, game: Game, seat: int) -> object:
    try:
        return bot(game.view(seat))
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise InputError(f"{_whose(game, seat)} stopped with an error ({cause}).") from error


def _checked(move: object, game: Game, seat: int, allowed: Sequence[Move] | None = None) -> Move:
    """A bot's move, which must be legal and its own to make: in turn, or one of ``allowed``."""
    try:
        made: Move = game._read(move)
        game.play(made)
    except (IllegalMove, InputError) as error:
        raise InputError(f"{_whose(game, seat)} cannot make its move. {error}") from error
    if _is_out_of_turn(game, made) if allowed is None else made not in allowed:
        raise InputError(f"{_whose(game, seat)} tried to {made.label}, which is not its move.")
    return made


def _is_out_of_turn(game: Game, move: Move) -> bool:
    return move in _out_of_turn_moves(game)


def _out_of_turn_moves(game: Game) -> list[Move]:
    return [move for seat in range(len(game.names)) for move in game.view(seat).out_of_turn_moves()]


def _doubtful_after(
    doubtful: frozenset[str], before: Game, after: Game, seating: Seating
) -> frozenset[str]:
    """The challenges that might succeed after one more move."""
    now = frozenset(map(str, _out_of_turn_moves(after)))
    if not seating.may_renege(before.actor):
        return doubtful & now
    return (doubtful & now) | (now - set(map(str, _out_of_turn_moves(before))))


def _doubtful_in(game: Game, seating: Seating) -> frozenset[str]:
    """The challenges that might succeed, if this seating has played the whole game."""
    doubtful: frozenset[str] = frozenset()
    if _out_of_turn_moves(game):
        # A trick has at most one card and one challenge for each seat.
        for before, after in pairwise(history(game)[-2 * len(game.names) - 1 :]):
            doubtful = _doubtful_after(doubtful, before, after, seating)
    return doubtful
