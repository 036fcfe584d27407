"""Letting a caller watch a long fit, and end it by raising an exception."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
Watcher = Callable[[float], None]
_watcher: ContextVar[Watcher] = ContextVar("watcher", default=lambda share: None)


def current_watcher() -> Watcher:
    return _watcher.get()


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    """Between the steps of any work in this block, tell `watcher` what share of it is done."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def reported(steps: Iterable[Item], total: int) -> Iterator[Item]:
    """The same steps, with a report of progress before each."""
    watcher = _watcher.get()
    for done, step in enumerate(steps):
        watcher(done / total)
        yield step


def part(start: float, end: float) -> AbstractContextManager[None]:
    """A context in which the progress reported counts as this stretch of the whole."""
    watcher = _watcher.get()
    watcher(start)
    return watched_by(lambda share: watcher(start + share * (end - start)))


def in_turn(job: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """The job's result for each item, with each reported as an equal part of the whole."""
    results = []
    for done, item in enumerate(items):
        with part(done / len(items), (done + 1) / len(items)):
            results.append(job(item))
    return results


def time_limit(seconds: float) -> AbstractContextManager[None]:
    """A context in which the first report after this long raises a TimeoutError."""
    watcher, deadline = _watcher.get(), time.monotonic() + seconds

    def watch(share: float) -> None:
        watcher(share)
        if time.monotonic() > deadline:
            raise TimeoutError

    return watched_by(watch)
