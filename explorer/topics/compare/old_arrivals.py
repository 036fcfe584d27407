"""Showing a long study's results as they arrive, and holding a heavy one back until asked.

A run takes the results that are ready and draws them. It then works out one more, and starts again.
"""

import time
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

import streamlit as st

from explorer.data.dataset import Dataset
from explorer.ui import cached

Item = TypeVar("Item")
Result = TypeVar("Result")
PATIENCE = 0.4  # seconds, after which a run draws what it has


class Arrivals:
    def __init__(self, data: Dataset) -> None:
        began = st.session_state.pop("arrivals.began", time.monotonic())
        self._data, self._due, self._empty = data, began + PATIENCE, True
        self._seen: set[Hashable] = st.session_state.setdefault("arrivals.seen", set())
        self._next: Callable[[], object] | None = None

    @property
    def waiting(self) -> bool:
        return self._next is not None

    def gather(
        self, study: Hashable, items: Iterable[tuple[str, Item]], job: Callable[[Item], Result]
    ) -> list[Result]:
        """The results so far of a job on each named item. The first study always has one."""
        results: list[Result] = []
        for name, item in items:
            if self.waiting:
                break

            def work(name: str = name, item: Item = item) -> Result:
                doing = f"Fitting: {name}"
                result = cached.about(self._data, (study, name), lambda: job(item), doing)
                self._seen.add((self._data.key, study, name))
                return result

            known = (self._data.key, study, name) in self._seen
            if not self._empty and not known and time.monotonic() > self._due:
                self._next = work
            else:
                results.append(work())
                self._empty = False
        return results

    def carry_on(self) -> None:
        """Call this once the results so far are drawn."""
        if self._next:
            st.session_state["arrivals.began"] = time.monotonic()
            self._next()
            st.rerun()

    def agreed(self, study: Hashable, label: str) -> bool:
        """Whether the visitor has asked for this study. If not, here is the button."""
        wish = (self._data.key, study)
        if wish not in self._seen:
            st.button(label, type="primary", on_click=self._seen.add, args=[wish])
        return wish in self._seen
