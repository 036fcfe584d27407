"""Widgets whose value lives in the link.

Streamlit's own binding would put a widget's label text in the URL, and drop a value that equals
one page's default. `resets` names the link's other values that a change makes meaningless,
or finds them from the new value.
"""

from collections.abc import Callable, Mapping, Sequence
from datetime import date, timedelta
from typing import Any, TypeVar

import streamlit as st

from explorer.formats import exact
from explorer.ui import link, presenting

Value = TypeVar("Value")
UNLABELLED: dict[str, Any] = {"label_visibility": "collapsed"}  # screen readers still get it
_EPOCH = date(1970, 1, 1)


def controlled(
    widget: Callable[..., object],
    label: str,
    key: str,
    value: Value,
    changed: Callable[[Any], None],
    /,
    **options: Any,
) -> Value:
    """Show `value`, which is kept elsewhere, and report any change to it."""
    place, key = presenting.place_of(key), f"widget.{key}"
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    options = _default(widget, value, options) | options
    with place:
        widget(label, key=key, on_change=lambda: changed(st.session_state[key]), **options)
    return value


def _default(widget: Callable[..., object], value: Any, options: dict[str, Any]) -> dict[str, Any]:
    """The session's value is sent only once, and on a slow network a widget's script can arrive
    later. The widget then starts from its default, and reports that as the visitor's choice."""
    if widget.__name__ in ("selectbox", "radio"):
        listed = list(options["options"])
        return {"index": listed.index(value) if value in listed else None}
    is_group = widget.__name__ in ("multiselect", "pills", "segmented_control")
    return {"default" if is_group else "value": value}


def amount(
    label: str, is_date: bool, value: float | None, changed: Callable[[float], None], **options: Any
) -> None:
    """A box for a value of a number, or of a date in seconds since 1970."""

    def typed(new: float | date | None) -> None:
        if new is not None:
            changed((new - _EPOCH).total_seconds() if isinstance(new, date) else new)

    options["value"] = None  # the box may be empty
    if is_date:
        day = None if value is None else _EPOCH + timedelta(seconds=min(max(value, -6e10), 2e11))
        options |= {"min_value": date.min, "max_value": date.max}
        controlled(st.date_input, label, f"{label}.date", day, typed, **options)
    else:
        options |= {"format": "%.10g", "placeholder": "value", "step": 1.0}
        controlled(st.number_input, label, f"{label}.number", value, typed, **options)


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
