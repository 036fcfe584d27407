"""What belongs to one browser tab and is not in its link: an upload, a score, things to undo.

Streamlit's session ends at a reload, and two minutes after a connection is lost. So these are kept
in a locker. static/tab.js holds its token, and shows it to each new session.
"""

import asyncio
import gc
import secrets
import time
from collections.abc import Mapping
from importlib import import_module
from typing import Any

import streamlit as st

from explorer.hosts.streamlit import callbacks, component
from explorer.hosts.streamlit.lockers import Lockers
from explorer.views.limits import cache_bytes

KEPT_SECONDS, TIDY_SECONDS = 2 * 3600, 30

_lockers = Lockers(KEPT_SECONDS, cache_bytes(), callbacks.is_connected)


def things() -> Mapping[str, Any]:
    return _lockers[token()]


def keep(new: Mapping[str, object]) -> None:
    """Add these to the tab's things. They must not be changed afterwards."""
    if (own := token()) and new:
        _lockers.put(own, callbacks.session_id(), dict(new))


def token() -> str:
    if "tab.token" not in st.session_state:
        st.session_state["tab.token"] = secrets.token_urlsafe()
    return st.session_state["tab.token"]


def introduce(wait: bool = False) -> None:
    """Give the browser this session's token. To `wait` is to stop until it has answered."""
    greeted = "tab.greeted" in st.session_state
    data = {"token": token(), "greeted": greeted, "awaited": wait}
    with st.container(key="tab"):
        component.mount("tab", "tab", data, greeting=_greeted)
    if wait and not greeted:
        st.stop()


def _greeted(greeting: dict[str, object]) -> None:
    _lockers.move(str(greeting["token"]), token(), callbacks.session_id())
    st.session_state["tab.greeted"] = True


async def keep_tidy() -> None:
    """Give back the memory of visitors who have not returned, even if nobody else comes."""
    while True:
        await asyncio.sleep(TIDY_SECONDS)
        callbacks.close_lost_sessions()
        if await asyncio.to_thread(_lockers.clear_away, time.monotonic()):
            gc.collect()
            import_module("explorer.views.cache").forget_departed()  # Home does not import it
