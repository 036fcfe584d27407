"""Page runs take turns, first come, first served.

Threads that run side by side share Python's lock, and one that lets go of it waits 5 ms or more to
get it back. A fit lets go at every kernel, so in a busy class a fit of 50 ms would take seconds.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Event, Lock


@dataclass
class _Turn:
    due: float = 0.0
    begun: Event = field(default_factory=Event)
    ended: Event = field(default_factory=Event)


class Queue:
    """Work that outlasts its turn carries on beside the next, so a long job holds nobody up."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._lock = seconds, Lock()
        self._last: _Turn | None = None

    @contextmanager
    def turn(self) -> Iterator[None]:
        mine = _Turn()
        with self._lock:
            ahead, self._last = self._last, mine
        if ahead:
            ahead.begun.wait()
            ahead.ended.wait(ahead.due - time.monotonic())
        mine.due = time.monotonic() + self._seconds
        mine.begun.set()
        try:
            yield
        finally:
            mine.ended.set()
