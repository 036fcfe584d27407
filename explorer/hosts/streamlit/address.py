"""The browser's address bar, which holds the link."""

from collections import deque
from typing import NamedTuple

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

MOST_ON_THEIR_WAY = 50


class _Address(NamedTuple):
    page: str
    values: dict[str, str]


def values() -> dict[str, str]:
    return st.query_params.to_dict()


def catch_up() -> None:
    """Before an act, bring the browser's link up to date.

    It sends its link with every act, and that lacks the changes of any acts whose answers are still
    on their way. Working on it would undo them.
    """
    sent, written = _address(values()), _written()
    if sent in written and sent != written[-1]:
        st.query_params.from_dict(written[-1].values)


def begin_run() -> None:
    """A link that we did not write was reached by the browser's own navigation, and stands."""
    sent, written = _address(values()), _written()
    if not written or written[-1] != sent:
        written.clear()
        written.append(sent)


def write(new: dict[str, str]) -> None:
    if new != values():
        _written().append(_address(new))
        st.query_params.from_dict(new)


def _address(values: dict[str, str]) -> _Address:
    run = get_script_run_ctx()
    return _Address(run.page_script_hash if run else "", values)


def _written() -> deque[_Address]:
    """The link that the browser last navigated to, and what we have made of it, the newest last."""
    return st.session_state.setdefault("address.written", deque(maxlen=MOST_ON_THEIR_WAY))
