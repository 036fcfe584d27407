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
    """The steps, with a report before each."""
    watcher = _watcher.get()
    for done, step in enumerate(steps):
        watcher(done / total)
        yield step


def part(start: float, end: float) -> AbstractContextManager[None]:
    """What the work in this block reports counts as this stretch of the whole."""
    watcher = _watcher.get()
    watcher(start)
    return watched_by(lambda share: watcher(start + share * (end - start)))


def in_turn(job: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """Run a job on each item, as equal parts of the whole."""
    results = []
    for done, item in enumerate(items):
        with part(done / len(items), (done + 1) / len(items)):
            results.append(job(item))
    return results


def time_limit(seconds: float) -> AbstractContextManager[None]:
    """Work in this block ends with a TimeoutError at its first report after this long."""
    watcher, deadline = _watcher.get(), time.monotonic() + seconds

    def watch(share: float) -> None:
        watcher(share)
        if time.monotonic() > deadline:
            raise TimeoutError

    return watched_by(watch)
