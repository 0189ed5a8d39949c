"""Finish trials on every core, with the compiled kernel where there is one."""

from array import array
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing

from cardkit.bots.kernel import COMPILED, Kernel
from cardkit.core.descriptor import describe
from cardkit.lab.compiling import compile_aloud, prepare_aloud
from cardkit.lab.figures import work_out
from cardkit.lab.measures import Part, Setting, Trial, play_part
from cardkit.lab.sampling import rounds_of
from cardkit.lab.workers import in_order, in_threads

# Small enough to keep a progress bar moving and to answer Interrupt.
_ROUNDS_A_PART = 40_000

_Task = tuple[Setting, range, Sequence[int]]


def run_trials(
    settings: Sequence[Setting],
    workers: int,
    advance: Callable[[int], object],
    played: Callable[[int, range], Sequence[int]] = lambda place, numbers: (),
) -> Generator[Trial, None, None]:
    """Each setting's trial as soon as it is finished. Only a few are held at a time.

    ``advance`` is told how many games are done. ``played`` gives some games of the setting in
    that place, if its table of equals has played already.
    """
    game, empty = describe(settings[0].rules), array("q")
    prepare_aloud(game)
    compile_aloud(work_out, (empty, 0, 0, 0, 0, 0, empty, empty))
    # A worker searches for a rule set's dull plan before it plays, so parts are as few as can be.
    share = -(-sum(each.games for each in settings) // workers)

    def tasks() -> Iterator[_Task]:
        for place, setting in enumerate(settings):
            size = min(share, _ROUNDS_A_PART // rounds_of(setting.rules))
            for at in range(0, setting.games, size):
                numbers = range(at, min(at + size, setting.games))
                yield setting, numbers, played(place, numbers)

    if workers == 1 or not game.has(Kernel):
        parts = (_play(task) for task in tasks())
    else:
        spread = in_threads if game.feature(Kernel).play_games in COMPILED else in_order
        parts = spread(_play, tasks(), workers)
    done = 0
    with closing(parts):
        for setting in settings:
            trial = Trial(setting)
            while trial.games < setting.games:
                trial.add(next(parts))
                advance(done + trial.games)
            done += trial.games
            yield trial


def _play(task: _Task) -> Part:
    return play_part(*task)
