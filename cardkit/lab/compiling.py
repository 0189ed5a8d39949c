"""Get a game's kernel ready: compiled where numba is installed, and left as it is elsewhere."""

import sys
from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from types import ModuleType

from cardkit.bots.kernel import COMPILED, EntryPoint, Kernel
from cardkit.bots.solver import Solver
from cardkit.core.descriptor import describe
from cardkit.core.game import Game
from cardkit.lab.reports import passing_output

COMPILING = "Compiling the simulator. This happens once, and takes about half a minute."


def is_ready(game: object) -> bool:
    """Whether ``prepare`` has nothing left to do. ``game`` is anything that ``describe`` takes."""
    descriptor = describe(game)
    if not descriptor.has(Kernel) or not _compiler():
        return True
    return descriptor.feature(Kernel).play_outs in COMPILED


def prepare(game: object, on_compile: Callable[[], object] = lambda: None) -> None:
    """Load the compiled kernel, for simulations and for the expert. Results do not change."""
    compiler = _compiler()
    if compiler is None or is_ready(game):
        return
    descriptor = describe(game)
    kernel, start, buffer = descriptor.feature(Kernel), descriptor.new_game(), array("q")
    examples = {
        kernel.play_games: (*kernel.set_up(start.rules, [0] * len(start.names)), buffer, 0, buffer),
        kernel.play_outs: (*kernel.study(start.view(0)).records, buffer, 0, 0, buffer),
    }
    once = cache(on_compile)
    for entry, example in examples.items():
        COMPILED[entry] = compiler.compile_entry(entry, example, once)


def prepare_aloud(game: object) -> None:
    """``prepare``, with a message for as long as it is compiling."""
    if not is_ready(game):
        with _announcing() as announce:
            prepare(game, announce)


def compile_aloud(entry: EntryPoint, example: Sequence[object]) -> None:
    """The same for one more entry point, which is to take arguments like ``example``."""
    if (compiler := _compiler()) and entry not in COMPILED:
        with _announcing() as announce:
            COMPILED[entry] = compiler.compile_entry(entry, example, announce)


def prepare_search(game: Game) -> None:
    """The same for the exact search. ``game`` is any position that is in its reach."""
    solver, buffer = describe(game).feature(Solver), array("q")
    records = solver.pack(game, game.actor, game)
    compile_aloud(solver.search, (*records, buffer, buffer, 0, 0, buffer))


def prepare_expert(game: object) -> None:
    """``prepare_aloud``, and the search too in a game where the expert leans on it."""
    prepare_aloud(game)
    descriptor = describe(game)
    if descriptor.has(Solver) and descriptor.feature(Solver).horizon(
        duel := descriptor.new_game(2)
    ):
        prepare_search(duel)


@contextmanager
def _announcing() -> Iterator[Callable[[], object]]:
    with passing_output() as show:
        if show:
            yield lambda: show({"text/plain": COMPILING})
        else:
            yield lambda: print(COMPILING, file=sys.stderr, flush=True)


@cache
def _compiler() -> ModuleType | None:
    try:
        from cardkit.lab import numba_compiler
    except ImportError:  # numba is missing, or does not accept this NumPy.
        return None
    return numba_compiler if numba_compiler.IS_ENABLED else None
