"""Whole games on the engine, for any bots, on all cores.

A game's result depends on its deal code and its bots alone: each gets fresh copies of the bots and
freshly seeded generators, in a process whose sets always have the same order.
"""

import random
import traceback
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing, suppress
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar

import numpy as np

from cardkit.bots.kernel import bot_seed
from cardkit.bots.roster import NAMES, Bot, NamedBot, make
from cardkit.core.chance import key
from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError, quoted, unknown, whole_number
from cardkit.core.game import DEAL, Game, Move, View
from cardkit.core.options import RuleSet
from cardkit.lab.arguments import rules_of
from cardkit.lab.bot_packing import name_of, pack, unpack
from cardkit.lab.compiling import prepare_expert
from cardkit.lab.workers import in_order

T = TypeVar("T")

Fixture = tuple[int, Sequence[int]]
"""One game to play: its deal code, and for each seat a place in the list of bots."""

Start = RuleSet | Game
"""Where each game begins: at a new deal under these rules, or at this position."""

_CALLS_SHOWN = 8
_GAMES_A_BATCH = 8
_SHARED_STREAM = 0x50000000
_ADVICE = """
To play on from that position, run these lines next:

import sys
from cardkit.widgets import Table
error = sys.last_value
Table(error.game)

Call your bot with error.view to see the fault again, or to try a mended bot."""


class BotError(InputError):
    """A bot raised an error, or made a move that is not legal.

    ``game`` is the position just before, ``seat`` is the bot's seat and ``view`` is what it saw.
    So ``my_bot(error.view)`` shows the fault again, and ``Table(error.game)`` plays on from there.
    """

    def __init__(self, message: str, game: Game, seat: int) -> None:
        super().__init__(message, game, seat)
        self.game = game
        self.seat = seat
        self.view: View = game.view(self.seat)

    def __str__(self) -> str:
        return str(self.args[0])


class _UnwatchedError(Exception):
    """A bot cheated at a table where nobody was asked to challenge."""


def read_start(given: object) -> Start:
    if isinstance(given, View):
        raise InputError(
            "A view holds too little to play on from. Give the game, or a position with '?' "
            "for each unknown card; or view.rules, for new games."
        )
    if not isinstance(given, Game):
        return rules_of(given)
    if given.is_over:
        raise InputError(
            "That game is over, so there is nothing to play. Give game.restart(), "
            "or game.rules for new games."
        )
    return given


def read_bots(bots: object, start: Start) -> tuple[str | Bot, ...]:
    """One name or function for each seat, for as many seats as the start allows."""
    if not isinstance(bots, list | tuple):
        raise InputError(
            f"bots must be a list with one for each seat, such as ['shrewd'] * 4, "
            f"not {quoted(bots)}."
        )
    if isinstance(start, Game) and len(bots) != len(start.names):
        raise InputError(
            f"The position has {len(start.names)} players, so give as many bots, not {len(bots)}."
        )
    counts = describe(start).player_counts(rules_of(start))
    whole_number("The number of bots", len(bots), counts[0], counts[-1])
    for bot in bots:
        if isinstance(bot, str) and bot not in NAMES:
            raise InputError(f"{unknown('bot', bot, NAMES)} Give your own bot without quotes.")
        if not isinstance(bot, str) and not callable(bot):
            raise InputError(
                f"A bot is a name, such as 'steady', or a function from a view to a move, "
                f"not {quoted(bot)}."
            )
    return tuple(bots)


def watching_if_needed(bots: Sequence[str | Bot], run: Callable[[bool], T]) -> T:
    """``run(watching)``. The bots challenge each other only at a table where one of them cheats or
    has a ``challenge`` of its own. If that shows only in play, the run starts again."""
    if not any(b.reneges if isinstance(b, NamedBot) else hasattr(b, "challenge") for b in bots):
        with suppress(_UnwatchedError):
            return run(False)
    return run(True)


def play_fixtures(
    start: Start,
    bots: Sequence[str | Bot],
    fixtures: Iterable[Fixture],
    *,
    read: Callable[[Any], T],
    workers: int,
    watching: bool,
) -> Generator[T, None, None]:
    """What ``read`` makes of each finished game, in order, as soon as it is known.

    Raises BotError. Closing this stops the workers.
    """
    packed = [bot if isinstance(bot, str) else pack(bot) for bot in bots]
    names = [name_of(bot) for bot in bots]
    waiting, size = iter(fixtures), 1 if "expert" in names else _GAMES_A_BATCH
    faults: list[Exception] = []
    # After a fault the games under way are left to end, so that the workers stay warm.
    batches = iter(lambda: [] if faults else list(islice(waiting, size)), [])
    play = partial(_play_batch, start, packed, names, read, watching)
    with closing(in_order(play, batches, workers)) as played:
        for result in chain.from_iterable(played):
            if isinstance(result, Exception):
                faults.append(result)
            elif not faults:
                yield result
    if faults:
        raise faults[0]


def _play_batch(
    start: Start,
    packed: Sequence[str | bytes],
    names: Sequence[str],
    read: Callable[[Any], T],
    watching: bool,
    fixtures: Sequence[Fixture],
) -> list[T | Exception]:
    if "expert" in names:
        prepare_expert(start)
    results: list[T | Exception] = []
    for code, places in fixtures:
        random.seed(key(code, _SHARED_STREAM))
        np.random.seed(key(code, _SHARED_STREAM + 1))
        seated = [packed[place] for place in places]
        bots = [bot if isinstance(bot, str) else unpack(bot) for bot in seated]
        try:
            game = Sitting(bots, [names[place] for place in places], code, watching).play(start)
        except (InputError, _UnwatchedError) as fault:
            return [*results, fault]
        results.append(read(game))
    return results


class Sitting:
    """The bots of one game, by seat. While ``watching``, they may renege and challenge."""

    def __init__(
        self, bots: Sequence[str | Bot], names: Sequence[str], code: int, watching: bool = False
    ) -> None:
        self._bots: list[Any] = [
            make(bot, bot_seed(code, seat)) if isinstance(bot, str) else bot
            for seat, bot in enumerate(bots)
        ]
        self._names, self._code, self._watching = names, code, watching

    def play(self, start: Start) -> Game:
        if isinstance(start, Game):
            game = start._redrawn(self._code)
        else:
            game = describe(start).new_game(len(self._bots), self._code, start)
        while (seat := game.to_act) is not None:
            if game.round_is_over:
                game = game.play(DEAL)
                continue
            before, given = game, self._ask(self._bots[seat], game, seat)
            game = game._after(self._checked(given, game, seat))
            if self._watching:
                game = self._challenged(before, game)
        return game

    def _challenged(self, before: Game, game: Game) -> Game:
        """Ask the bots about the latest card, from its player's left, until one challenges it."""
        for step in range(1, len(self._bots)):
            seat = (before.actor + step) % len(self._bots)
            challenge, open_to = (
                getattr(self._bots[seat], "challenge", None),
                _challenges(game, seat),
            )
            if not challenge or not open_to or open_to <= _challenges(before, seat):
                continue
            if (given := self._ask(challenge, game, seat)) is not None:
                return game._after(self._checked(given, game, seat, in_turn=False))
        return game

    def _ask(self, bot: Bot, game: Game, seat: int) -> object:
        try:
            return bot(game.view(seat))
        except (Exception, SystemExit) as error:
            frames = traceback.extract_tb(error.__traceback__)[1:][-_CALLS_SHOWN:]
            calls = [f"  in {frame.name}, line {frame.lineno}\n" for frame in frames]
            raise self._error(
                game, seat, f"raised {type(error).__name__}: {error}", calls
            ) from None

    def _checked(self, given: object, game: Game, seat: int, *, in_turn: bool = True) -> Move:
        try:
            move: Move = game._read(given)
        except InputError as error:
            why = "A bot must return a move. Is a `return` missing?" if given is None else error
            raise self._error(game, seat, f"returned {quoted(given)}. {why}") from None
        if in_turn and move in game.legal_moves():
            return move
        is_a_challenge = any(move in _challenges(game, each) for each in range(len(self._bots)))
        is_its_own = move in _challenges(game, seat) if is_a_challenge else in_turn
        if (refusal := game.why_not(move)) or not is_its_own:
            why = str(refusal or "That is not its move to make.")
            raise self._error(game, seat, f"returned {quoted(given)}. {why}")
        if not self._watching:
            raise _UnwatchedError
        return move

    def _error(self, game: Game, seat: int, what: str, calls: Sequence[str] = ()) -> BotError:
        where = f"In round {game.round} of deal code {self._code}, as {game.names[seat]}"
        error = BotError(f"{where}, {self._names[seat]} {what}", game, seat)
        error.add_note(f"{''.join(calls)}\nIt saw this:\n{error.view}")
        error.add_note(_ADVICE)
        return error


def _challenges(game: Game, seat: int) -> set[Move]:
    return set(game.view(seat).out_of_turn_moves())
