"""Whole games on the engine, for any bots, on all cores.

A game's result depends on its deal code and its bots alone: each gets fresh copies of the bots and
freshly seeded generators, in a process whose sets always have the same order.
"""

import linecache
import random
import sys
import traceback
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from types import FunctionType
from typing import Any, TypeVar

import numpy as np

from cardkit.bots.kernel import bot_seed
from cardkit.bots.roster import NAMES, Bot, make
from cardkit.core.chance import key
from cardkit.core.descriptor import describe
from cardkit.core.errors import InputError, quoted, unknown, whole_number
from cardkit.core.game import DEAL, Game, Move, View
from cardkit.core.options import RuleSet
from cardkit.lab.bot_packing import name_of, pack, unpack
from cardkit.lab.compiling import prepare
from cardkit.lab.workers import in_order

T = TypeVar("T")

Fixture = tuple[int, Sequence[int]]
"""One game to play: its deal code, and for each seat a place in the list of bots."""

_Call = tuple[str, int, str]
"""A line of a traceback: its file, its number and its function."""

_CALLS_SHOWN = 8
_GAMES_A_BATCH = 8
_SHARED_STREAM = 0x50000000


class BotError(InputError):
    """A bot raised an error, or made a move that is not legal.

    ``game`` is the position just before, ``seat`` is the bot's seat and ``view`` is what it saw.
    So ``my_bot(error.view)`` shows the fault again, and ``Table(error.game)`` plays on from there.
    """

    def __init__(self, message: str, game: Game) -> None:
        super().__init__(message, game)
        self.game = game
        self.seat: int = game.actor
        self.view: View = game.view(self.seat)

    def __str__(self) -> str:
        return str(self.args[0])


@dataclass(frozen=True)
class _Fault:
    """The details of a BotError, as a worker process sends them back."""

    seed: int
    moves: tuple[str, ...]
    what: str
    calls: tuple[_Call, ...] = ()
    places: Sequence[int] = ()


def read_bots(bots: object, rules: RuleSet) -> tuple[str | Bot, ...]:
    """One name or function for each seat, for as many seats as the rules allow."""
    if not isinstance(bots, list | tuple):
        raise InputError(
            f"bots must be a list with one for each seat, such as ['steady'] * 4, "
            f"not {quoted(bots)}."
        )
    counts = describe(rules).player_counts(rules)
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


def play_fixtures(
    rules: RuleSet,
    bots: Sequence[str | Bot],
    fixtures: Iterable[Fixture],
    *,
    read: Callable[[Any], T],
    workers: int,
) -> Generator[T, None, None]:
    """What ``read`` makes of each finished game, in order, as soon as it is known.

    Raises BotError. Closing this stops the workers.
    """
    packed = [bot if isinstance(bot, str) else pack(bot) for bot in bots]
    names = [name_of(bot) for bot in bots]
    waiting, size = iter(fixtures), 1 if "expert" in names else _GAMES_A_BATCH
    faults: list[_Fault] = []
    # After a fault the games under way are left to end, so that the workers stay warm.
    batches = iter(lambda: [] if faults else list(islice(waiting, size)), [])
    play = partial(_play_batch, rules, packed, names, read)
    with closing(in_order(play, batches, workers)) as played:
        for result in chain.from_iterable(played):
            if isinstance(result, _Fault):
                faults.append(result)
            elif not faults:
                yield result
    if faults:
        raise _bot_error(faults[0], rules, bots)


def _play_batch(
    rules: RuleSet,
    packed: Sequence[str | bytes],
    names: Sequence[str],
    read: Callable[[Any], T],
    fixtures: Sequence[Fixture],
) -> list[T | _Fault]:
    if "expert" in packed:
        prepare(rules)
    results: list[T | _Fault] = []
    for seed, places in fixtures:
        end = _play(rules, seed, [packed[p] for p in places], [names[p] for p in places])
        if isinstance(end, _Fault):
            return [*results, replace(end, places=places)]
        results.append(read(end))
    return results


def _play(
    rules: RuleSet, seed: int, packed: Sequence[str | bytes], names: Sequence[str]
) -> Game | _Fault:
    bots: list[Bot] = [
        make(bot, bot_seed(seed, seat))
        if isinstance(bot, str)
        else unpack(bot, bot_seed(seed, seat))
        for seat, bot in enumerate(packed)
    ]
    random.seed(key(seed, _SHARED_STREAM))
    np.random.seed(key(seed, _SHARED_STREAM + 1))
    game = describe(rules).new_game(len(bots), seed, rules)
    while (seat := game.to_act) is not None:
        if game.round_is_over:
            game = game.play(DEAL)
            continue
        try:
            given = bots[seat](game.view(seat))
        except (Exception, SystemExit) as error:
            frames = traceback.extract_tb(error.__traceback__)[1:][-_CALLS_SHOWN:]
            calls = [(frame.filename, frame.lineno or 0, frame.name) for frame in frames]
            return _fault(game, f"{names[seat]} raised {type(error).__name__}: {error}", *calls)
        move = _checked(game, given)
        if isinstance(move, str):
            return _fault(game, f"{names[seat]} returned {quoted(given)}. {move}")
        game = game._after(move)
    return game


def _checked(game: Game, given: object) -> Move | str:
    """The move, if it is one of the legal moves; otherwise why not."""
    try:
        move: Move = game._read(given)
    except InputError as error:
        return "A bot must return a move. Is a `return` missing?" if given is None else str(error)
    if move in game.legal_moves():
        return move
    return str(game.why_not(move) or "A simulation allows only the moves in view.legal_moves().")


def _fault(game: Game, what: str, *calls: _Call) -> _Fault:
    return _Fault(game.seed or 0, tuple(map(str, game.moves)), what, calls)


def _bot_error(fault: _Fault, rules: RuleSet, bots: Sequence[str | Bot]) -> BotError:
    game = describe(rules).new_game(len(bots), fault.seed, rules).play(*fault.moves)
    seat = game.actor
    error = BotError(
        f"In round {game.round} of deal code {fault.seed}, as {game.names[seat]}, {fault.what}",
        game,
    )
    home = None
    for file, line, function in fault.calls:
        # A lambda or a comprehension lies in the same cell as the function that holds it.
        home = _home(function, bots) or (home if function.startswith("<") else None)
        source = linecache.getline(home or file, line).strip()
        error.add_note(f"  in {function}, line {line}: {source}")
    error.add_note(f"\nIt saw this:\n{error.view}")
    error.add_note(_replay_advice(bots[fault.places[seat]]))
    return error


def _replay_advice(bot: str | Bot) -> str:
    """Lines that run as they are, in the notebook or at the prompt that got the error."""
    named = (name for name, value in vars(sys.modules["__main__"]).items() if value is bot)
    name = next((name for name in named if not name.startswith("_")), None)
    again = f"{name}(error.view)" if name else "error.view  # Call your bot with this."
    return (
        "\nTo play on from that position, run these lines next:\n\n"
        "import sys\n"
        "from cardkit.widgets import Table\n"
        "error = sys.last_value\n"
        "Table(error.game)\n\n"
        "Then, to see the fault again or to try a mended bot:\n\n"
        f"{again}"
    )


def _home(function: str, bots: Sequence[str | Bot]) -> str | None:
    """The file or cell that defines a bot, or a function that it calls. Its copy cannot say."""
    for bot in bots:
        for each in (bot, getattr(bot, "__globals__", {}).get(function)):
            if isinstance(each, FunctionType) and each.__name__ == function:
                return each.__code__.co_filename
    return None
