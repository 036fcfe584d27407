"""Fetching the larger public tables, only ever after a click."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from http.client import HTTPException
from time import monotonic

import streamlit as st

from explorer.data import downloads
from explorer.data.dataset import Table
from explorer.data.downloads import DOWNLOADS

_worker = ThreadPoolExecutor(1, "download")
_fetches: dict[str, Future[Table]] = {}
"""Public data, so one fetch serves every visitor."""


def table(name: str) -> Table | None:
    fetch = _fetches.get(name)
    return fetch.result() if fetch and fetch.done() and not fetch.exception() else None


def find_on_disk(name: str) -> None:
    """Load a table that was downloaded before, without touching the network."""
    if name not in _fetches:
        _fetches[name] = _worker.submit(DOWNLOADS[name].fetch, False)
        with st.spinner(f"Loading {DOWNLOADS[name].title}"):
            wait([_fetches[name]])


def download(name: str) -> bool:
    """Fetch a table while showing progress, or say why that failed."""
    fetch, title = _fetches.get(name), DOWNLOADS[name].title
    if fetch is None or (fetch.done() and fetch.exception()):
        fetch = _fetches[name] = _worker.submit(DOWNLOADS[name].fetch, True)
    status, start = st.empty(), monotonic()
    while wait([fetch], timeout=0.3).not_done:
        arrived = downloads.bytes_arrived()
        stage = f"{arrived / 1e6:.1f} MB so far" if arrived else "connecting or unpacking"
        status.text(f"Fetching {title}: {stage}, {monotonic() - start:.0f} s")
    status.empty()
    try:
        fetch.result()
    except (OSError, HTTPException):
        st.error(f"{title} could not be downloaded. Check that you are online, and try again.")
        return False
    return True
