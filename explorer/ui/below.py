"""The tabs under the stage, in one order on every page."""

from collections.abc import Callable, Mapping
from typing import TypeAlias

import streamlit as st

from explorer.lessons.exports import Export
from explorer.ui import saving, stage

Content: TypeAlias = Callable[[], object]


def tabs(
    page: str,
    python: str | Content,
    models: Mapping[str, Export] | None = None,
    extras: Mapping[str, Content] | None = None,
) -> None:
    """The page's extras, Maths, Python, and Download for any models. Only the open one is made."""
    contents = {
        **(extras or {}),
        "Maths": lambda: stage.maths(page),
        "Python": python if callable(python) else lambda: st.code(python),
    }
    if models:
        contents["Download"] = lambda: saving.buttons(models)
    title, tab = stage.tabs(*contents)
    with tab:
        contents[title]()
