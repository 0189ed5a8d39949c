"""A game being played by people and bots at one screen: whose move, who may look, and undo."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum, auto

from cardkit.bots.roster import Bot
from cardkit.core.descriptor import full_refusal, open_scene
from cardkit.core.errors import IllegalMove, InputError
from cardkit.core.events import Event
from cardkit.core.game import DEAL, Game, Move, history
from cardkit.core.rule import Refusal
from cardkit.core.scene import Choice, Picked, Scene
from cardkit.play.match.seating import Seating
from cardkit.play.onlooker import events_for, scene_for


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
        self.seating = seating
        self.open_hands = open_hands
        self.challenges = challenges
        self._bots = seating.bots(game)
        self._held: tuple[Move, ...] = ()
        # The states that this seating has played through. Nobody knows who played a given game.
        self._states = tuple(history(game)) if resumed else (game,)
        self._before_each_choice: list[tuple[tuple[Game, ...], tuple[Move, ...]]] = []
        self._at_screen: int | None = None
        # Whoever comes back needs a look first, and may still want to challenge.
        self._paused = resumed
        self._previous: Game | None = None

    @property
    def game(self) -> Game:
        return self._states[-1]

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
        return events_for(self.game, self.viewer)

    @property
    def news(self) -> tuple[Event, ...]:
        """What the latest move brought about; at the start, the latest event."""
        if self._previous is None:
            return self.events[-1:]
        return self.events[len(events_for(self._previous, self.viewer)) :]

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
        scene = (open_scene if self.open_hands else scene_for)(self.game, seat, picked)
        if not self.challenges:
            return replace(scene, interruptions=())
        offered = scene.interruptions if seat is not None else self._interruptions()
        worth_it = (choice for choice in offered if self._might_succeed(str(choice.click.move)))
        return replace(scene, interruptions=tuple(worth_it))

    def play(self, move: object) -> Refusal | None:
        """A person's move. If it is refused, nothing changes."""
        if refusal := full_refusal(self.game, move):
            return refusal
        before = self._states, self._held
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
            self._states, self._held = self._before_each_choice.pop()
            self._at_screen, self._previous, self._paused = None, None, True

    def skip_to(self, game: Game) -> None:
        """Take up moves that were made elsewhere. The bots then wait until they are asked."""
        # The news of many moves would not fit under the hand.
        is_next = len(game.moves) == len(self.game.moves) + 1
        self._previous = self.game if is_next else None
        self._states, self._held = tuple(history(game)), ()
        self._at_screen, self._paused = None, True

    def _might_succeed(self, challenge: str) -> bool:
        """Whether the card that it is about came from a seat that could cheat."""
        for state in reversed(self._states):
            if challenge not in map(str, _out_of_turn_moves(state)):
                return self.seating.may_renege(state.actor)
        return True

    def _interruptions(self) -> tuple[Choice, ...]:
        return tuple(
            replace(choice, label=f"{self.game.names[seat]}: {choice.label}")
            for seat in self.seating.humans
            for choice in scene_for(self.game, seat).interruptions
        )

    def _advance(self, move: object) -> None:
        before, held = self.game, self._held
        out_of_turn = before._read(move) in _out_of_turn_moves(before)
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
        self._states, self._previous = (*self._states, after), before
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
    if made in _out_of_turn_moves(game) if allowed is None else made not in allowed:
        raise InputError(f"{_whose(game, seat)} tried to {made.label}, which is not its move.")
    return made


def _out_of_turn_moves(game: Game) -> list[Move]:
    return [move for seat in range(len(game.names)) for move in game.view(seat).out_of_turn_moves()]
