"""Presenter mode: the stage alone, scaled to the screen, over a bar with the key settings."""

from collections.abc import Collection
from contextlib import AbstractContextManager, nullcontext

import streamlit as st

from explorer.ui import component, link


def is_on() -> bool:
    return link.flag("present")


def carried() -> dict[str, str]:
    """What a link to another page must say for the mode to last."""
    return {"present": "true"} if is_on() else {}


def bar() -> None:
    """The switch and the list of keys. While presenting, the key settings join them."""
    row = st.container(horizontal=True, vertical_alignment="center", gap="medium", key="bar")
    st.session_state["presenting.bar"] = row
    keep_in_reach(())
    with row:
        component.mount(
            "shell",
            "shell",
            {"presenting": is_on()},
            "content",
            event=lambda event: link.write(present=bool(event["present"]) or None),
        )


def keep_in_reach(names: Collection[str]) -> None:
    """Name the page's key settings as the link does, before their widgets are drawn."""
    st.session_state["presenting.settings"] = names


def place_of(name: str) -> AbstractContextManager[object]:
    """The bar for a key setting while presenting, and otherwise wherever the page put it."""
    if is_on() and name in st.session_state["presenting.settings"]:
        return st.session_state["presenting.bar"]
    return nullcontext()
