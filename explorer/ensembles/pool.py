"""The one pool of threads that every fit shares, so that many fits cannot swamp the machine.

The kernels release Python's lock, so threads do run side by side.
"""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from numbers import Integral
from typing import Any

from joblib import cpu_count

from explorer.trees.progress import Item, Result

CORES: int = cpu_count()


@cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(CORES, thread_name_prefix="explorer")


if hasattr(os, "register_at_fork"):  # a forked process inherits the pool without its threads
    os.register_at_fork(after_in_child=_pool.cache_clear)


def threads_for(n_jobs: Any) -> int:
    """The number of threads that `n_jobs` means: None is one, −1 every core, −2 all but one."""
    if n_jobs is None:
        return 1
    if not isinstance(n_jobs, Integral) or n_jobs == 0:
        raise ValueError(f"n_jobs must be None or a whole number other than 0, not {n_jobs!r}.")
    wanted = int(n_jobs)
    return min(max(wanted if wanted > 0 else CORES + 1 + wanted, 1), CORES)


def in_parallel(
    job: Callable[[Item], Result], items: Iterable[Item], threads: int
) -> Iterator[Result]:
    """The jobs' results in order. Few wait in the pool, so that other fits get their turns."""
    if threads == 1:
        yield from map(job, items)
        return
    running = deque[Future[Result]]()
    most = 2 * CORES if threads == CORES else threads
    try:
        for item in items:
            if len(running) == most:
                yield running.popleft().result()
            running.append(_pool().submit(job, item))
        while running:
            yield running.popleft().result()
    finally:
        for unwanted in running:
            unwanted.cancel()
