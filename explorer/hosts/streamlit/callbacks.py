"""Callbacks that hold nothing but a name.

Streamlit keeps every callback that a session was ever given, and a lost session until another is
lost. A control's own handler holds its view's data, so it is kept here, for no longer than needed.
"""

from collections.abc import Callable
from functools import partial

from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from explorer.hosts.streamlit import address

_handlers: dict[str, dict[str, Callable[[], None]]] = {}  # by session, and then by name


def to(name: str, handler: Callable[[], None]) -> Callable[[], None]:
    """A callback that runs the newest handler of this name, on the newest link."""
    _handlers.setdefault(session_id(), {})[name] = handler
    return partial(_call, name)


def _call(name: str) -> None:
    address.catch_up()
    if handler := _handlers.get(session_id(), {}).get(name):
        handler()


def leave_page() -> None:
    _handlers.pop(session_id(), None)


def close_lost_sessions() -> None:
    """Call this on the server's event loop."""
    for session in [*_handlers]:
        if not is_connected(session):
            Runtime.instance().close_session(session)
            _handlers.pop(session, None)


def is_connected(session: str) -> bool:
    return Runtime.instance().is_active_session(session)


def session_id() -> str:
    run = get_script_run_ctx()
    return run.session_id if run else ""
