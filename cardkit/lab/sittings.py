"""Whole games on the engine, in a worker, for bots that may fail or cheat.

A game's result depends on its deal code and its bots alone: each gets fresh copies of the bots and
freshly seeded generators, in a process whose sets always have the same order.
"""

import random
import traceback
from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardkit.bots.kernel import Kernel, bot_seed
from cardkit.bots.roster import Bot, make
from cardkit.core.chance import key
from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError, quoted
from cardkit.core.game import DEAL, Game, Move, View
from cardkit.lab.bot_packing import unpack
from cardkit.lab.compiling import prepare_expert
from cardkit.lab.contracts import Rows
from cardkit.lab.sampling import Start, dealt

_CALLS_SHOWN = 8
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


class UnwatchedError(Exception):
    """A bot cheated at a table where nobody was asked to challenge."""


def play_sittings(
    start: Start,
    bots: Sequence[tuple[str, str | bytes]],
    details: bool,
    watching: bool,
    batch: tuple[Any, Any],
) -> NDArray[np.int32]:
    """A row for each of the batch's deal codes and seatings. Raises BotError.

    Each of ``bots`` has its name, and then that name again if it is ours, or else its packed self.
    """
    if ("expert", "expert") in bots:
        prepare_expert(start)
    rows = []
    for code, seating in zip(*(each.tolist() for each in batch), strict=True):
        game = _Sitting([bots[place] for place in seating], code, watching).play(start)
        rows.append(flat(game, details=details))
    return np.array(rows, np.int32)


def flat(game: Game, *, details: bool = True) -> list[int]:
    """A finished game, in the form that ``Kernel.play`` gives. Without a kernel, the only details
    are the points."""
    row = [*game.scores, *(seat in game.winners for seat in range(len(game.names)))]
    if not details:
        return row
    if not describe(game).has(Kernel):
        return row + [tally.total for tallies in game.score_sheet for tally in tallies]
    counts = describe(game).feature(Rows).round_counts(game)
    columns = [counts[name] for name in describe(game).feature(Kernel).columns]
    return [*row, *chain(*zip(*columns, strict=True))]


class _Sitting:
    """The bots of one game, by seat. While ``watching``, they may renege and challenge."""

    def __init__(self, bots: Sequence[tuple[str, str | bytes]], code: int, watching: bool) -> None:
        random.seed(key(code, _SHARED_STREAM))
        np.random.seed(key(code, _SHARED_STREAM + 1))
        self._bots = [
            make(bot, bot_seed(code, seat)) if isinstance(bot, str) else unpack(bot)
            for seat, (_, bot) in enumerate(bots)
        ]
        self._names, self._code, self._watching = [name for name, _ in bots], code, watching

    def play(self, start: Start) -> Game:
        game = dealt(start, len(self._bots), self._code)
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
            challenge = getattr(self._bots[seat], "challenge", None)
            if not challenge or _challenges(game, seat) <= _challenges(before, seat):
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
            what = f"raised {type(error).__name__}: {error}"
            raise self._error(game, seat, what, calls) from None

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
            raise UnwatchedError
        return move

    def _error(self, game: Game, seat: int, what: str, calls: Sequence[str] = ()) -> BotError:
        where = f"In round {game.round} of deal code {self._code}, as {game.names[seat]}"
        error = BotError(f"{where}, {self._names[seat]} {what}", game, seat)
        error.add_note(f"{''.join(calls)}\nIt saw this:\n{error.view}")
        error.add_note(_ADVICE)
        return error


def _challenges(game: Game, seat: int) -> set[Move]:
    return set(game.view(seat).out_of_turn_moves())
