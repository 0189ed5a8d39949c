"""Worker processes and threads for simulations.

Users' bots always play in loky's processes, whose environment can be set, and never in the user's
own.
"""

import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import TypeVar

from loky import BrokenProcessPool, ProcessPoolExecutor, cpu_count

from cardkit.core.errors import InputError, whole_number

Task = TypeVar("Task")
Result = TypeVar("Result")

_MOST_WORKERS = 1024
_IDLE_SECONDS = 300
# Workers share one hash seed, so that they all iterate over a set of strings in one order.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}

# The last pool that was used, by its size: starting one takes about a second.
_WARM: dict[int, ProcessPoolExecutor] = {}


def read_workers(workers: object) -> int:
    if workers is None or workers == -1:
        return int(cpu_count())
    return whole_number("workers", workers, 1, _MOST_WORKERS)


def in_order(
    work: Callable[[Task], Result], tasks: Iterable[Task], workers: int
) -> Generator[Result, None, None]:
    """Each task's result, as soon as it is known. Closing this early ends the processes."""
    pool = _take_pool(workers)
    try:
        yield from _results(pool, work, tasks, workers)
    except BaseException as error:
        pool.shutdown(kill_workers=True)
        if isinstance(error, BrokenProcessPool):
            raise InputError(
                "A process that was playing the bots ended suddenly. "
                "Does a bot crash Python, or use up all the memory?"
            ) from None
        raise
    _WARM[workers] = pool


def in_threads(
    work: Callable[[Task], Result], tasks: Iterable[Task], workers: int
) -> Generator[Result, None, None]:
    """``in_order``, for compiled code, which runs side by side without processes."""
    pool = ThreadPoolExecutor(workers)
    try:
        yield from _results(pool, work, tasks, workers)
    finally:
        pool.shutdown(cancel_futures=True)


def _results(
    pool: Executor, work: Callable[[Task], Result], tasks: Iterable[Task], workers: int
) -> Generator[Result, None, None]:
    """Only a few tasks are under way at once, so results never pile up."""
    running: deque[Future[Result]] = deque()
    for task in tasks:
        running.append(pool.submit(work, task))
        if len(running) > 2 * workers:
            yield running.popleft().result()
    while running:
        yield running.popleft().result()


def _take_pool(workers: int) -> ProcessPoolExecutor:
    if workers in _WARM:
        return _WARM.pop(workers)
    while _WARM:
        _WARM.popitem()[1].shutdown()
    return ProcessPoolExecutor(
        workers, timeout=_IDLE_SECONDS, initializer=_ignore_interrupts, env=_ENVIRONMENT
    )


def _ignore_interrupts() -> None:
    """Interrupt reaches every process. The main one answers it, and then ends the others."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
