"""Get a game's kernel ready: compiled where numba is installed, and left as it is elsewhere."""

from array import array
from collections.abc import Mapping, Sequence
from functools import cache

from cardkit.bots.kernel import COMPILED, EntryPoint, Kernel
from cardkit.bots.solver import Solver
from cardkit.core.descriptor import describe
from cardkit.core.game import Game
from cardkit.lab.reports import passing_output

COMPILING = "Compiling the simulator. This happens once, and takes about half a minute."


def compile_entries(examples: Mapping[EntryPoint, Sequence[object]]) -> None:
    """Load each entry point, compiled for arguments like its example. Results do not change.

    A message shows for as long as the cache cannot supply them.
    """
    try:
        from cardkit.lab import numba_compiler
    except ImportError:  # numba is missing, or does not accept this NumPy.
        return
    with passing_output() as show:
        announce = cache(lambda: show(COMPILING))
        for entry, example in examples.items():
            if numba_compiler.IS_ENABLED and entry not in COMPILED:
                COMPILED[entry] = numba_compiler.compile_entry(entry, example, announce)


def prepare(game: object) -> bool:
    """Compile the kernel, for simulations and for the expert, and say whether that could be done.

    ``game`` is anything that ``describe`` takes.
    """
    descriptor = describe(game)
    if not descriptor.has(Kernel):
        return False
    kernel, start, buffer = descriptor.feature(Kernel), descriptor.new_game(), array("q")
    games = (*kernel.set_up(start.rules, [0] * len(start.names)), buffer, 0, buffer)
    play_outs = (*kernel.study(start.view(0)).records, buffer, 0, 0, buffer)
    compile_entries({kernel.play_games: games, kernel.play_outs: play_outs})
    return kernel.play_games in COMPILED


def prepare_search(game: Game) -> None:
    """Compile the exact search. ``game`` is any position that is in its reach."""
    solver, buffer = describe(game).feature(Solver), array("q")
    records = solver.pack(game, game.actor, game)
    compile_entries({solver.search: (*records, buffer, buffer, 0, 0, buffer)})


def prepare_expert(game: object) -> None:
    """``prepare``, and the search too in a game where the expert leans on it."""
    prepare(game)
    descriptor = describe(game)
    duel = descriptor.new_game(2)
    if descriptor.has(Solver) and descriptor.feature(Solver).horizon(duel):
        prepare_search(duel)
