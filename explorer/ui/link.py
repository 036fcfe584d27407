"""The address bar holds the whole view, so that any view can be shared or reloaded.

Every reader here takes a default, and falls back to it when a link's value is wrong or extreme.
"""

import math
import re
from collections.abc import Collection, Sequence

import streamlit as st

from explorer.formats import exact


def arrive(page: str) -> None:
    st.session_state["link.arrived"] = st.session_state.get("link.page") != page
    st.session_state["link.page"] = page


def carry(names: Sequence[str]) -> None:
    """Bring these settings along from the last page that used them, unless the link sets any."""
    if st.session_state["link.arrived"] and not any(name in st.query_params for name in names):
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
