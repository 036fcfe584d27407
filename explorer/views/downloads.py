"""Fetching the larger public tables, only ever after a click."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from http.client import HTTPException
from ssl import SSLError
from threading import Lock
from urllib.error import ContentTooShortError, HTTPError, URLError
from urllib.request import BaseHandler, Request, build_opener, install_opener

from explorer.data.dataset import Table
from explorer.data.downloads import DOWNLOADS
from explorer.views import cache
from explorer.views.actions import Outcome, State
from explorer.views.link import Changes
from explorer.views.turns import RUNS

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
        with cache.waiting.get()(f"Loading {DOWNLOADS[name].title}"), RUNS.aside():
            wait([_from_disk[name]])


def start(name: str, changes: Changes) -> Outcome:
    """An act that begins the download, unless the table is on disk or on its way."""

    def started(_: State) -> Changes:
        find_on_disk(name)
        with _starting:
            job = _from_network.get(name)
            if not table(name) and (job is None or job.done()):
                install_opener(build_opener(_TimeLimit))
                _from_network[name] = _workers.submit(DOWNLOADS[name].fetch, True)
        return changes

    return started


def pending(name: str) -> Callable[[], None] | None:
    """A short wait for a table that was not at hand, or None if it is not coming.

    A download that has just succeeded counts too, or the view would stay at its last `status`.
    """
    job = _from_network.get(name)
    if job is None or (job.done() and job.exception()):
        return None

    def wait_a_while() -> None:
        with RUNS.aside():
            wait([job], timeout=0.5)

    return wait_a_while


def status(name: str) -> str:
    """A sentence on a table that is not at hand: how far it has come, or why it has not."""
    entry, job = DOWNLOADS[name], _from_network.get(name)
    if job is None:
        return f"{entry.title} has to be downloaded first."
    if not job.done() or (error := job.exception()) is None:
        arrived = entry.bytes_arrived()
        stage = f"{arrived / 1e6:.1f} MB so far" if arrived else "connecting or unpacking"
        return f"Fetching {entry.title}: {stage}."
    return f"{entry.title} could not be downloaded. {_advice(error)}"


def _advice(error: BaseException) -> str:
    """What went wrong and what to do, which blames the network only for the network's faults."""
    if isinstance(error, HTTPError):
        return f"Its server refused, with status {error.code}. Try again later."
    if isinstance(getattr(error, "reason", error), TimeoutError):
        return f"Its server was silent for {TIMEOUT:g} seconds. Try again later."
    if isinstance(error, ContentTooShortError | HTTPException | ConnectionError | SSLError):
        return "The connection broke part-way. Try again."
    if isinstance(error, URLError):
        return "Check that you are online, and try again."
    if isinstance(error, OSError) and error.errno:
        return f"scikit-learn cannot write to its data folder: {error.strerror}."
    return "What arrived was not the expected file. If this network has a login page, log in first."
