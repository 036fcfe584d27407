"""The address bar holds the whole view, so that any view can be shared or reloaded.

Every reader here takes a default, and falls back to it when a link's value is wrong or extreme.
"""

import math
import re
from collections import deque
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple, ParamSpec

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from explorer.formats import exact

Arguments = ParamSpec("Arguments")
MOST_ON_THEIR_WAY = 50


class _Address(NamedTuple):
    page: str
    values: dict[str, str]


def arrive(page: str) -> None:
    """Begin a run. A link that we did not write was reached by the browser's own navigation."""
    if st.session_state.get("link.page") != page:
        st.session_state.update({"link.page": page, "link.arrived": True})
    _start_from(_address())


def act(action: Callable[Arguments, None]) -> Callable[Arguments, None]:
    """A callback that does `action` on the newest link.

    The browser sends its link with every act, and that lacks the changes of any acts whose answers
    are still on their way. Working on it would undo them.
    """

    def on_newest(*args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        sent, written = _address(), _written()
        if sent in written and sent != written[-1]:
            st.query_params.from_dict(written[-1].values)
        _start_from(_address())
        action(*args, **kwargs)

    return on_newest


def _address() -> _Address:
    run = get_script_run_ctx()
    return _Address(run.page_script_hash if run else "", st.query_params.to_dict())


def _written() -> deque[_Address]:
    """The link that the browser last navigated to, and what we have made of it, the newest last."""
    return st.session_state.setdefault("link.written", deque(maxlen=MOST_ON_THEIR_WAY))


def _start_from(address: _Address) -> None:
    if not _written() or _written()[-1] != address:
        _written().clear()
        _written().append(address)


def carry(names: Sequence[str]) -> None:
    """Bring these settings along from the last page that used them, unless the link sets any."""
    arrived = st.session_state.pop("link.arrived", False)
    if arrived and not any(name in st.query_params for name in names):
        write(**st.session_state.get("link.carried", {}))
    st.session_state["link.carried"] = {name: st.query_params.get(name) for name in names}


def leave_behind(*names: str) -> None:
    """Exempt these from what `carry` takes to the next page."""
    st.session_state["link.carried"] |= dict.fromkeys(names)


def write(**changes: object) -> None:
    """Set values, and remove those given as None."""
    replace(**st.query_params.to_dict() | changes)


def replace(**values: object) -> None:
    """Leave only these values, less those given as None."""
    after = {name: _spelled(value) for name, value in values.items() if value is not None}
    if after != st.query_params.to_dict():
        st.query_params.from_dict(after)
        _written().append(_address())


def text(name: str) -> str:
    return st.query_params.get(name, "")


def choice(name: str, options: Collection[str], default: str) -> str:
    return text(name) if text(name) in options else default


def flag(name: str, default: bool = False) -> bool:
    return {"true": True, "false": False}.get(text(name), default)


def number(name: str, least: float, most: float, default: float) -> float:
    try:
        value = float(text(name))
    except ValueError:
        return default
    return min(max(value, least), most) if math.isfinite(value) else default


def whole(name: str, least: int, most: int, default: int) -> int:
    return round(number(name, least, most, default))


def wholes(name: str) -> tuple[int, ...] | None:
    """Whole numbers joined by hyphens, such as the branches that lead to a node."""
    valid = re.fullmatch(r"[0-9]{1,9}(-[0-9]{1,9})*", text(name))
    return tuple(map(int, text(name).split("-"))) if valid else None


def _spelled(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, tuple):
        return "-".join(map(str, value))
    return exact(value) if isinstance(value, float) else str(value)
