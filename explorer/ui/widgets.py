"""Widgets whose value lives in the link, and which change it only when the visitor uses them.

Streamlit's own binding would put a widget's label text in the URL, and drop a value that equals
one page's default. `resets` names the link's other values that a change makes meaningless,
or finds them from the new value.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, TypeVar

import streamlit as st

from explorer.formats import exact
from explorer.ui import link, presenting

Value = TypeVar("Value")
UNLABELLED: dict[str, Any] = {"label_visibility": "collapsed"}  # screen readers still get it


def controlled(
    widget: Callable[..., object],
    label: str,
    name: str,
    value: Value,
    changed: Callable[[Any], None],
    /,
    **options: Any,
) -> Value:
    """Show `value`, which is kept elsewhere, and report the visitor's changes to it."""
    titles = tuple(map(options.get("format_func", str), options.get("options", ())))
    key = key_for(name, value, titles)
    options = _starting_at(widget, value, options) | options
    with presenting.place_of(name):
        on_change = link.act(lambda: changed(st.session_state[key]))
        widget(label, key=key, on_change=on_change, **options)
    return value


def key_for(name: str, value: object, titles: Hashable = ()) -> str:
    """The key of the widget on screen if that has this value and these titles, or else a new key.

    The browser sends every widget's value with each act, and Streamlit takes any that it did not
    expect for a change. So a widget is never altered from here: it is replaced.
    """

    def key(number: int) -> str:
        return f"widget.{name}" + f".v{number}" * bool(number)

    known = st.session_state.setdefault("widgets.known", {})
    number, before = known.get(name, (0, titles))
    if key(number) in st.session_state:
        shown = st.session_state[key(number)]
        same = set(shown) == set(value) if isinstance(value, list) else shown == value
        number += not (same and titles == before)
    known[name] = number, titles
    return key(number)


def _starting_at(
    widget: Callable[..., object], value: Any, options: dict[str, Any]
) -> dict[str, Any]:
    """The option that gives this kind of widget its first value."""
    if widget.__name__ in ("selectbox", "radio"):
        listed = list(options["options"])
        return {"index": listed.index(value) if value in listed else None}
    is_group = widget.__name__ in ("multiselect", "pills", "segmented_control")
    return {"default" if is_group else "value": value}


def button(label: str, action: Callable[[], None], **options: Any) -> None:
    st.button(label, on_click=link.act(action), **options)


def setting_button(label: str, changes: Mapping[str, object], **options: Any) -> None:
    """A button that makes these changes to the link."""
    button(label, lambda: link.write(**changes), **options)


def text_box(label: str, text: str, typed: Callable[[str], None], **options: Any) -> None:
    """A box whose `ValueError` from `typed` is told to the visitor. Emptying it does nothing."""

    def changed(new: str) -> None:
        try:
            if new.strip():
                typed(new)
        except ValueError as refusal:
            st.toast(str(refusal))

    controlled(st.text_input, label, label, text, changed, autocomplete="off", **options)


def _linked(
    widget: Callable[..., object],
    label: str,
    name: str,
    value: Value,
    resets: Sequence[str] | Callable[[Any], Sequence[str]] = (),
    **options: Any,
) -> Value:
    def changed(new: object) -> None:
        link.write(**dict.fromkeys(resets(new) if callable(resets) else resets) | {name: new})

    return controlled(widget, label, name, value, changed, **options)


def select(label: str, name: str, titles: Mapping[str, str], default: str, **options: Any) -> str:
    value = link.choice(name, titles, default)
    return _linked(st.selectbox, label, name, value, **_listing(titles), **options)


def segments(label: str, name: str, titles: Mapping[str, str], default: str, **options: Any) -> str:
    value = link.choice(name, titles, default)
    options |= _listing(titles) | {"required": True}
    return _linked(st.segmented_control, label, name, value, **options)


def toggle(label: str, name: str, default: bool = False, **options: Any) -> bool:
    return _linked(st.toggle, label, name, link.flag(name, default), **options)


def slider(label: str, name: str, least: int, most: int, default: int, **options: Any) -> int:
    value = link.whole(name, least, most, default)
    return _linked(st.slider, label, name, value, min_value=least, max_value=most, **options)


def share(label: str, name: str, default: float, **options: Any) -> float:
    value = float(round(link.number(name, 0, 1, default), 2))
    return _linked(
        st.slider, label, name, value, min_value=0.0, max_value=1.0, step=0.05, **options
    )


def stepper(label: str, name: str, least: int, most: int, default: int, **options: Any) -> int:
    value = link.whole(name, least, most, default)
    return _linked(st.number_input, label, name, value, min_value=least, max_value=most, **options)


def stops(label: str, name: str, values: Sequence[float], default: float, **options: Any) -> float:
    """A slider over these few values."""
    titles = {exact(value): exact(value) for value in values}
    value = link.choice(name, titles, exact(default))
    return float(_linked(st.select_slider, label, name, value, **_listing(titles), **options))


def limit(
    label: str, name: str, most: int, default: int | None = None, **options: Any
) -> int | None:
    """A slider from 1 to `most`, with one more stop for no limit."""
    titles = {str(n): str(n) for n in range(1, most + 1)} | {"none": "no limit"}
    value = link.choice(name, titles, str(default or "none"))
    _linked(st.select_slider, label, name, value, **_listing(titles), **options)
    return None if value == "none" else int(value)


def _listing(titles: Mapping[str, str]) -> dict[str, Any]:
    return {"options": list(titles), "format_func": titles.__getitem__}
