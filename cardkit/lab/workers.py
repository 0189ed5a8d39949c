"""Worker processes and threads for simulations.

Users' bots always play in loky's processes, whose environment can be set, and never in the user's
own.
"""

import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from typing import TypeVar

from loky import BrokenProcessPool, cpu_count, get_reusable_executor

from cardkit.core.errors import InputError, whole_number

Task = TypeVar("Task")
Result = TypeVar("Result")

_MOST_WORKERS = 1024
_IDLE_SECONDS = 300
# Workers share one hash seed, so that they all iterate over a set of strings in one order.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def read_workers(workers: object) -> int:
    if workers is None or workers == -1:
        return int(cpu_count())
    return whole_number("workers", workers, 1, _MOST_WORKERS)


def in_processes(
    work: Callable[[Task], Result], tasks: Iterable[Task], workers: int
) -> Generator[Result, None, None]:
    """Each task's result, in order. The processes stay for the next run, as they are slow to
    start, unless this one is interrupted or closed early."""
    pool = get_reusable_executor(
        workers, timeout=_IDLE_SECONDS, initializer=_ignore_interrupts, env=_ENVIRONMENT
    )
    try:
        yield from _in_order(pool, work, tasks, workers)
    except BrokenProcessPool:
        raise InputError(
            "A process that was playing the bots ended suddenly. "
            "Does a bot crash Python, or use up all the memory?"
        ) from None
    except (KeyboardInterrupt, GeneratorExit):
        pool.shutdown(kill_workers=True)
        raise


def on_cores(
    work: Callable[[Task], Result], tasks: Iterable[Task], workers: int, *, is_compiled: bool
) -> Generator[Result, None, None]:
    """The same for our own code. If that is compiled, it runs side by side in threads."""
    if workers == 1:
        yield from map(work, tasks)
    elif not is_compiled:
        yield from in_processes(work, tasks, workers)
    else:
        pool = ThreadPoolExecutor(workers)
        try:
            yield from _in_order(pool, work, tasks, workers)
        finally:
            pool.shutdown(cancel_futures=True)


def _in_order(
    pool: Executor, work: Callable[[Task], Result], tasks: Iterable[Task], workers: int
) -> Generator[Result, None, None]:
    """Only a few tasks are under way at once, so results never pile up."""
    running: deque[Future[Result]] = deque()
    try:
        for task in tasks:
            running.append(pool.submit(work, task))
            if len(running) > 2 * workers:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    except Exception:
        wait(running)  # Leave the workers free for the next run.
        raise


def _ignore_interrupts() -> None:
    """Interrupt reaches every process. The main one answers it, and then ends the others."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
