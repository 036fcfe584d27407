"""Showing how far a long job has come. That is also what lets a new click, or leaving, end it.

Streamlit stops a superseded run the next time that it draws anything or reads the session's state.
"""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

import streamlit as st

from explorer.trees.progress import watched_by
from explorer.views import cache

PATIENCE, INTERVAL = 0.5, 0.1  # seconds


def reserve() -> None:
    """Keep a place outside the page's flow: a stage that moved would rerun, and end the job."""
    box = st.session_state["waiting.box"] = st.container(key="waiting")
    st.session_state["waiting.place"] = box.empty()
    cache.waiting.set(_shown)


def _shown(doing: str) -> AbstractContextManager[None]:
    """A context in which work shows its progress. Work with nothing to say can still be ended."""
    return _with_bar(doing) if doing else watched_by(_look_up)


def _look_up(_: float) -> None:
    st.session_state.get("waiting.box")


@contextmanager
def _with_bar(doing: str) -> Iterator[None]:
    place, due = st.session_state["waiting.place"], time.monotonic() + PATIENCE
    furthest: float | None = None

    def report(share: float) -> None:
        nonlocal due, furthest
        if time.monotonic() > due:
            due, furthest = time.monotonic() + INTERVAL, max(share, furthest or 0.0)
            place.progress(furthest)

    with st.session_state["waiting.box"], st.spinner(doing, show_time=True), watched_by(report):
        yield
    if furthest is not None:
        place.empty()
