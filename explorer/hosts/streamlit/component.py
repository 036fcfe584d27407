"""The bridge to our scripts. They draw and forward events, and compute nothing."""

import json
from collections.abc import Callable
from typing import Any, Literal

import streamlit as st

from explorer.hosts.streamlit import assets, callbacks

_LOADER = """
export default async (component) => {
  const data = JSON.parse(new TextDecoder().decode(component.data))
  const script = await import(new URL(data.script, document.baseURI))
  return script.default({ ...component, data })
}
"""


def mount(
    script: str,
    name: str,
    data: dict[str, Any],
    width: Literal["stretch", "content"] = "stretch",
    **on: Callable[[Any], None],
) -> None:
    """Hand `data` to a script. `on` has a function for each kind of event that it reports."""
    key = f"stage-{name}"

    def listener(kind: str) -> Callable[[], None]:
        return callbacks.to(f"{key}.{kind}", lambda: on[kind](st.session_state[key][kind]))

    # The count makes every run differ, so that the script always learns of its answer.
    run = st.session_state["stage.run"] = st.session_state.get("stage.run", 0) + 1
    listeners: dict[str, Any] = {f"on_{kind}_change": listener(kind) for kind in on}
    st.components.v2.component("stage", js=_LOADER, isolate_styles=False)(
        key=key,
        # Streamlit would search a dict for DataFrames, and write it out twice.
        data=json.dumps(data | {"script": f"{assets.folder()}/{script}.js", "run": run}).encode(),
        width=width,
        **listeners,
    )
