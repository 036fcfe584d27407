"""Loading the libraries and compiling the kernels in the background, so that Home never waits."""

import gc
from functools import cache
from importlib import import_module
from threading import Event, Thread

import streamlit as st
from threadpoolctl import threadpool_limits

from explorer.views.turns import RUNS

SEARCHES_A_FULL_ONE = 100
"""A full search for garbage stops a class for a sixth of a second. At Python's 10, a hundred
visitors would meet one every few seconds."""
PATIENCE = 3.0
"""Seconds. Loading would hold up the files that a browser fetches first, so it waits for a page."""

_wanted = Event()


def prepare() -> None:
    """Start the thread, which gets to work once a page is asked for, or after `PATIENCE`."""
    _thread()


def begin() -> None:
    _wanted.set()


def wait() -> None:
    begin()
    if _thread().is_alive():
        doing = "Getting the algorithms ready. The very first start compiles them."
        with st.spinner(doing), RUNS.aside():
            _thread().join()


@cache
def _thread() -> Thread:
    thread = Thread(target=_warm_up, name="warm-up", daemon=True)
    thread.start()
    return thread


def _warm_up() -> None:
    _wanted.wait(PATIENCE)
    # The libraries' objects last for good. Searching them for garbage would slow the start by a
    # fifth, and later hold up every visitor at each full collection.
    gc.disable()
    try:
        import_module("explorer.hosts.streamlit.page")
        gc.freeze()
    finally:
        gc.enable()
    gc.set_threshold(*gc.get_threshold()[:2], SEARCHES_A_FULL_ONE)
    # Our matrices are small, and after each product BLAS's idle threads would spin on every core.
    threadpool_limits(1, "blas")
    import_module("explorer.ensembles.warmup").use_every_kernel()
