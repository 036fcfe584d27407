"""Page runs take turns, first come, first served.

Threads that run side by side share Python's lock, and one that lets go of it waits 5 ms or more to
get it back. A fit lets go at every kernel, so in a busy class a fit of 50 ms would take seconds.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Event, Lock, local
from time import monotonic


@dataclass
class _Turn:
    since: float = 0.0
    due: float = 0.0
    begun: Event = field(default_factory=Event)
    ended: Event = field(default_factory=Event)


class _Mine(local):
    turn = _Turn()  # long overdue, in a thread that has taken none


class Queue:
    """A run has `allowance` seconds to itself. Then it carries on beside the others' turns."""

    def __init__(self, allowance: float, stint: float) -> None:
        self._allowance, self._stint = allowance, stint
        self._lock, self._mine = Lock(), _Mine()
        self._last: _Turn | None = None

    @contextmanager
    def turn(self) -> Iterator[None]:
        self._join(self._allowance)
        try:
            yield
        finally:
            self._mine.turn.ended.set()

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Let others go ahead while this run only waits, and then queue again."""
        mine = self._mine.turn
        left = 0 if mine.ended.is_set() else mine.due - monotonic()
        mine.ended.set()
        yield
        if left > 0:
            self._join(left)

    def give_way(self) -> None:
        """After a `stint`, let in whoever has come since. The caller must hold no lock."""
        if monotonic() > self._mine.turn.since + self._stint:
            with self.aside():
                pass

    def _join(self, seconds: float) -> None:
        mine = self._mine.turn = _Turn()
        with self._lock:
            ahead, self._last = self._last, mine
        if ahead:
            ahead.begun.wait()
            ahead.ended.wait(ahead.due - monotonic())
        mine.since = monotonic()
        mine.due = mine.since + seconds
        mine.begun.set()


RUNS = Queue(allowance=0.25, stint=0.02)
