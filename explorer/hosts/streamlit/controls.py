"""Drawing a control as one of Streamlit's widgets, which reports only what the visitor does."""

from collections.abc import Callable, Hashable
from typing import Any

import streamlit as st
from streamlit.runtime import Runtime
from streamlit.runtime.uploaded_file_manager import UploadedFile

from explorer.hosts.streamlit import acts, callbacks
from explorer.views.blocks import Control
from explorer.views.controls import Group

_WIDGETS: dict[str, tuple[Callable[..., object], dict[str, Any]]] = {
    "select": (st.selectbox, {}),
    "segments": (st.segmented_control, {"required": True}),
    "stops": (st.select_slider, {}),
    "radio": (st.radio, {"horizontal": True}),
    "multiselect": (st.multiselect, {}),
    "toggle": (st.toggle, {}),
    "slider": (st.slider, {}),
    "number": (st.number_input, {}),
    "text": (st.text_input, {"autocomplete": "off"}),
    "file": (st.file_uploader, {}),
}


def draw(control: Control) -> None:
    if control.kind == "button":
        key = f"button.{control.name}"
        pressed = callbacks.to(key, lambda: acts.note(control.act, None))
        st.button(control.label, key=key, on_click=pressed, **_options(control))
        return
    key = key_for(control.name, control.value, tuple(control.choices.items()))
    last = control.value

    def changed() -> None:
        """Streamlit also calls this for a replaced widget that the browser still sends."""
        nonlocal last
        value = st.session_state[key]
        if control.kind != "file":
            if not _same(value, last):
                acts.note(control.act, value)
                last = value
        elif isinstance(value, UploadedFile):
            acts.note(control.act, (value.name, value.getvalue()))
            Runtime.instance().uploaded_file_mgr.remove_session_files(callbacks.session_id())

    _widget(control, key=key, on_change=callbacks.to(f"widget.{control.name}", changed))


def draw_in_form(control: Control, form: Group) -> None:
    """A field keeps what was typed into it, until the view gives it another value."""
    keys = st.session_state.setdefault("controls.fields", {})
    if control.kind != "button":
        name = f"{form.name}.{control.name}"
        before, key = keys.get(name, (None, None))
        if key not in st.session_state or before != control.value:
            key = key_for(name, control.value)
        keys[name] = control.value, key
        _widget(control, key=key)
        return

    def submitted() -> None:
        fields = (
            b.name for b in form.all_blocks() if isinstance(b, Control) and b.kind != "button"
        )
        values = {name: st.session_state[keys[f"{form.name}.{name}"][1]] for name in fields}
        acts.note(control.act, values)

    pressed = callbacks.to(f"form.{control.name}", submitted)
    st.form_submit_button(control.label, on_click=pressed, **_options(control))


def key_for(name: str, value: object, choices: Hashable = ()) -> str:
    """The key of the widget on screen if that has this value and these choices, or else a new key.

    The browser sends every widget's value with each act, and Streamlit takes any that it did not
    expect for a change. So a widget is never altered from here: it is replaced.
    """

    def key(number: int) -> str:
        return f"widget.{name}" + f".v{number}" * bool(number)

    known = st.session_state.setdefault("controls.known", {})
    number, before = known.get(name, (0, choices))
    if key(number) in st.session_state:
        number += not (_same(st.session_state[key(number)], value) and choices == before)
    known[name] = number, choices
    return key(number)


def _same(shown: Any, value: object) -> bool:
    return set(shown) == set(value) if isinstance(value, list) else shown == value


def _widget(control: Control, **more: Any) -> None:
    widget, options = _WIDGETS[control.kind]
    options, listed = options | _options(control) | more, [*control.choices]
    if control.kind in ("select", "radio"):
        options["index"] = listed.index(control.value) if control.value in listed else None
    elif control.kind != "file":
        is_group = control.kind in ("segments", "multiselect")
        options["default" if is_group else "value"] = control.value
    if listed or control.kind == "multiselect":
        options |= {"options": listed, "format_func": control.choices.__getitem__}
    if control.bounds:
        options |= dict(zip(("min_value", "max_value", "step"), control.bounds, strict=True))
    widget(control.label, **options)


def _options(control: Control) -> dict[str, Any]:
    """The control's look, in Streamlit's words."""
    options: dict[str, Any] = dict(control.look)
    if options.pop("unlabelled", False):
        options["label_visibility"] = "collapsed"
    if options.pop("primary", False):
        options["type"] = "primary"
    return options
