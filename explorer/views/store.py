"""Results kept within a budget of bytes, each computed once however many threads ask for it."""

import time
from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from threading import Event, Lock
from typing import Any, NamedTuple

from explorer.trees.progress import Result, Watcher, current_watcher, watched_by
from explorer.views.memory import Weight, weigh
from explorer.views.turns import RUNS

AUDIT_SECONDS, AUDITS_A_CALL = 10.0, 2
GLANCE_SECONDS = 0.1


class _Entry(NamedTuple):
    result: Any
    weight: Weight


@dataclass
class _Job:
    """One thread leads, and does the work. Any others that want the result follow."""

    followers: int = 0
    share: float = 0.0
    results: list[Any] = field(default_factory=list)  # stays empty if the job is cut short
    ended: Event = field(default_factory=Event)


class Store:
    """The least recently used results go first. One larger than the whole budget is not kept."""

    def __init__(self, budget: int) -> None:
        self.budget, self.nbytes = budget, 0
        self._lock = Lock()
        self._entries = OrderedDict[Hashable, _Entry]()
        self._jobs: dict[Hashable, _Job] = {}
        self._holders = Counter[int]()  # how many entries hold each large part
        self._sizes: dict[int, int] = {}
        self._used, self._used_before = set[Hashable](), set[Hashable]()
        self._overdue, self._audited = set[Hashable](), time.monotonic()

    def get(
        self,
        key: Hashable,
        compute: Callable[[], Result],
        waiting: Callable[[], AbstractContextManager[None]] = nullcontext,
    ) -> Result:
        """The kept result, or else a computed one. Any wait for it happens inside `waiting()`."""
        self._audit()
        with self._lock:
            self._used.add(key)
            if entry := self._entries.get(key):
                self._entries.move_to_end(key)
                return entry.result
        RUNS.give_way()
        with waiting():
            return self._obtain(key, compute)

    def __contains__(self, key: Hashable) -> bool:
        return key in self._entries

    def _audit(self) -> None:
        """Weigh again what was used lately, since results grow as their properties are read.

        Each call takes only a few, since a class's worth at once would be a pause for everyone.
        """
        with self._lock:
            if time.monotonic() > self._audited + AUDIT_SECONDS:
                self._overdue |= self._used | self._used_before
                self._used, self._used_before, self._audited = set(), self._used, time.monotonic()
            keys = [self._overdue.pop() for _ in range(min(len(self._overdue), AUDITS_A_CALL))]
        for key in keys:
            if entry := self._entries.get(key):
                weight = weigh((key, entry.result))
                with self._lock:
                    if key in self._entries:
                        self._keep(key, _Entry(entry.result, weight))

    def forget(self, unwanted: Callable[[Any], bool]) -> None:
        with self._lock:
            for key in [*filter(unwanted, self._entries)]:
                self._release(self._entries.pop(key).weight)

    def _obtain(self, key: Hashable, compute: Callable[[], Result]) -> Result:
        while True:
            with self._lock:
                if entry := self._entries.get(key):
                    return entry.result
                if (job := self._jobs.get(key)) is None:
                    job = self._jobs[key] = _Job()
                    break
                job.followers += 1
            self._follow(job)
            if job.results:
                return job.results[0]
        return self._lead(key, job, compute)

    def _follow(self, job: _Job) -> None:
        try:
            with RUNS.aside():
                while not job.ended.wait(GLANCE_SECONDS):
                    current_watcher()(job.share)
        finally:
            with self._lock:
                job.followers -= 1

    def _lead(self, key: Hashable, job: _Job, compute: Callable[[], Result]) -> Result:
        stops: list[BaseException] = []
        try:
            with watched_by(_on_behalf_of(job, current_watcher(), stops)):
                job.results.append(result := compute())
            entry = _Entry(result, weigh((key, result)))
            with self._lock:
                self._used.add(key)
                self._keep(key, entry)
        finally:
            with self._lock:
                del self._jobs[key]
            job.ended.set()
        if stops:
            raise stops.pop()
        return result

    def _keep(self, key: Hashable, entry: _Entry) -> None:
        if before := self._entries.get(key):
            self._release(before.weight)
        if entry.weight.total > self.budget:
            self._entries.pop(key, None)
            return
        self._entries[key] = entry
        self.nbytes += entry.weight.small
        for part, size in entry.weight.large.items():
            self.nbytes += size - self._sizes.get(part, 0)
            self._sizes[part] = size
            self._holders[part] += 1
        while self.nbytes > self.budget:
            self._release(self._entries.popitem(last=False)[1].weight)

    def _release(self, weight: Weight) -> None:
        self.nbytes -= weight.small
        for part in weight.large:
            self._holders[part] -= 1
            if not self._holders[part]:
                del self._holders[part]
                self.nbytes -= self._sizes.pop(part)


def _on_behalf_of(job: _Job, leader: Watcher, stops: list[BaseException]) -> Watcher:
    """The leader's wish to stop is put off, in `stops`, for as long as anyone follows."""

    def watch(share: float) -> None:
        job.share = share
        if not stops:
            try:
                leader(share)
            except BaseException as stop:  # Streamlit's signals are not Exceptions
                stops.append(stop)
        if stops and not job.followers:
            raise stops.pop()

    return watch
