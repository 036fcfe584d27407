"""The tabs under the stage, in one order on every page."""

from collections.abc import Callable, Mapping
from typing import TypeAlias

import streamlit as st

from explorer.lessons.exports import Export
from explorer.ui import component, link, saving, stage

Content: TypeAlias = Callable[[], object]


def tabs(
    page: str,
    python: str | Content,
    models: Mapping[str, Export] | None = None,
    extras: Mapping[str, Content] | None = None,
) -> None:
    """The page's extras, Maths, Python, and Download for any models.

    Only the open one is made, and not until the visitor has picked it or scrolled down to it.
    """
    contents = {
        **(extras or {}),
        "Maths": lambda: stage.maths(page),
        "Python": python if callable(python) else lambda: st.code(python),
    }
    if models:
        contents["Download"] = lambda: saving.buttons(models)
    title, tab = stage.tabs(*contents)
    with tab:
        if link.text("tab") or st.session_state.get("below.seen") == page:
            contents[title]()
        else:
            seen = {"below.seen": page}
            component.mount(
                "sighting", "sighting", {}, seen=lambda _: st.session_state.update(seen)
            )
