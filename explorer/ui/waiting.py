"""Showing how far a long job has come. That is also what lets a new click, or leaving, end it.

Streamlit stops a superseded run the next time that it draws anything.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from explorer.ensembles.progress import watched_by

PATIENCE, INTERVAL = 0.5, 0.1  # seconds


def reserve() -> None:
    """Keep a place outside the page's flow: a stage that moved would rerun, and end the job."""
    box = st.session_state["waiting.box"] = st.container(key="waiting")
    st.session_state["waiting.place"] = box.empty()


@contextmanager
def shown(doing: str) -> Iterator[None]:
    place, due, drawn = st.session_state["waiting.place"], time.monotonic() + PATIENCE, False

    def report(share: float) -> None:
        nonlocal due, drawn
        if time.monotonic() > due:
            place.progress(share)
            due, drawn = time.monotonic() + INTERVAL, True

    with st.session_state["waiting.box"], st.spinner(doing, show_time=True), watched_by(report):
        yield
    if drawn:
        place.empty()
