"""Finish trials on every core, with the compiled kernel where there is one."""

from array import array
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from typing import Any

from cardkit.lab.compiling import compile_entries, prepare
from cardkit.lab.figures import work_out
from cardkit.lab.measures import Setting, Trial
from cardkit.lab.reports import progress_bar
from cardkit.lab.sampling import ROUNDS_A_TASK, rounds_of
from cardkit.lab.workers import on_cores

_Task = tuple[Setting, range, Sequence[int]]


def run_trials(
    settings: Sequence[Setting],
    workers: int,
    progress: bool,
    *,
    keeps: bool = False,
    equals: Sequence[Any] = (),
) -> Generator[Trial, None, None]:
    """After each part, the trial that it belongs to. Only a few trials are held at a time.

    ``equals`` has an array of games for each setting, if its table of equals has played already.
    """
    is_compiled, empty = prepare(settings[0].rules), array("q")
    compile_entries({work_out: (empty, 0, 0, 0, 0, 0, empty, empty)})
    total = sum(each.games for each in settings)

    def tasks() -> Iterator[_Task]:
        for place, setting in enumerate(settings):
            # A worker searches for the dull plan before it plays, so parts are as few as can be.
            size = min(-(-total // workers), ROUNDS_A_TASK // rounds_of(setting.rules))
            for at in range(0, setting.games, size):
                played = equals[place][at : at + size].astype("q").tobytes() if equals else b""
                yield setting, range(setting.games)[at : at + size], array("q", played)

    parts, done, trial = on_cores(_play, tasks(), workers, is_compiled=is_compiled), 0, None
    with progress_bar(total, "games", shown=progress, keeps=keeps) as advance, closing(parts):
        for part in parts:
            advance(done := done + part.games)
            trial = trial.joined(part) if trial and trial.done < 1 else part
            yield trial


def finished(
    settings: Sequence[Setting], workers: int, progress: bool, equals: Sequence[Any] = ()
) -> list[Trial]:
    return [it for it in run_trials(settings, workers, progress, equals=equals) if it.done == 1]


def _play(task: _Task) -> Trial:
    setting, numbers, equals = task
    return Trial(setting, numbers).play(len(numbers), equals)
