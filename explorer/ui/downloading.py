"""Fetching the larger public tables, only ever after a click."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from http.client import HTTPException
from ssl import SSLError
from threading import Lock
from time import monotonic
from urllib.error import ContentTooShortError, HTTPError, URLError
from urllib.request import BaseHandler, Request, build_opener, install_opener

import streamlit as st

from explorer.data.dataset import Table
from explorer.data.downloads import DOWNLOADS

TIMEOUT = 15.0  # seconds of silence from the server, on each of two tries

# Public data, so one job serves every visitor. Each job has a thread, and waits for no other.
_workers = ThreadPoolExecutor(2 * len(DOWNLOADS), "download")
_from_disk: dict[str, Future[Table]] = {}
_from_network: dict[str, Future[Table]] = {}
_starting = Lock()


class _TimeLimit(BaseHandler):
    """scikit-learn gives urllib no timeout. Unlike a socket default, this reaches only urllib."""

    def http_request(self, request: Request) -> Request:
        request.timeout = TIMEOUT
        return request

    https_request = http_request


def table(name: str) -> Table | None:
    """The table, if it has been loaded."""
    jobs = filter(None, [_from_disk.get(name), _from_network.get(name)])
    return next((job.result() for job in jobs if job.done() and not job.exception()), None)


def find_on_disk(name: str) -> None:
    """Load a table that was downloaded before, without touching the network."""
    with _starting:
        if name not in _from_disk:
            _from_disk[name] = _workers.submit(DOWNLOADS[name].fetch, False)
    if not _from_disk[name].done():
        with st.spinner(f"Loading {DOWNLOADS[name].title}"):
            wait([_from_disk[name]])


def download(name: str) -> bool:
    """Fetch a table while showing progress, or say why that failed. Returns whether it is ready."""
    find_on_disk(name)
    if table(name):
        return True
    entry = DOWNLOADS[name]
    with _starting:
        job = _from_network.get(name)
        if job is None or (job.done() and job.exception()):
            install_opener(build_opener(_TimeLimit))
            job = _from_network[name] = _workers.submit(entry.fetch, True)
    status, start = st.empty(), monotonic()
    while wait([job], timeout=0.3).not_done:
        arrived = entry.bytes_arrived()
        stage = f"{arrived / 1e6:.1f} MB so far" if arrived else "connecting or unpacking"
        status.text(f"Fetching {entry.title}: {stage}, {monotonic() - start:.0f} s")
    status.empty()
    try:
        job.result()
    except (OSError, HTTPException) as error:
        st.error(f"{entry.title} could not be downloaded. {_advice(error)}")
        return False
    return True


def _advice(error: OSError | HTTPException) -> str:
    """What went wrong and what to do, which blames the network only for the network's faults."""
    if isinstance(error, HTTPError):
        return f"Its server refused, with status {error.code}. Try again later."
    if isinstance(getattr(error, "reason", error), TimeoutError):
        return f"Its server was silent for {TIMEOUT:g} seconds. Try again later."
    if isinstance(error, ContentTooShortError | HTTPException | ConnectionError | SSLError):
        return "The connection broke part-way. Try again."
    if isinstance(error, URLError):
        return "Check that you are online, and try again."
    if error.errno:
        return f"scikit-learn cannot write to its data folder: {error.strerror}."
    return "What arrived was not the expected file. If this network has a login page, log in first."
