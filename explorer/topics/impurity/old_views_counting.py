"""The Impurity page's controls: class counts and rival splits, kept in the link."""

from functools import partial

import numpy as np
import streamlit as st

from explorer.fitted.impurity import CLASS_NAMES, Counts
from explorer.topics.impurity.old_studies import PRESETS, Rivals, as_counts
from explorer.ui import link, widgets

MOST_ROWS = 6000
"""In a node. A limit for each class would lose rows when a click moves them between classes."""


def read_counts(name: str, default: Counts) -> Counts:
    counts = link.wholes(name) or ()
    if not 2 <= len(counts) <= len(CLASS_NAMES):
        return default
    return counts if sum(counts) <= MOST_ROWS else as_counts(np.array(counts), MOST_ROWS)


def class_counts(name: str, counts: Counts) -> None:
    """A box for the number of classes, and one for each class's rows."""

    def resized(classes: int) -> None:
        now = read_counts(name, counts)
        added = min(10, (MOST_ROWS - sum(now)) // classes)
        link.write(**{name: (*now, *[added] * classes)[:classes]})

    def typed(label: int, rows: int) -> None:
        now = read_counts(name, counts)
        room = MOST_ROWS - sum(now) + sum(now[label : label + 1])
        if rows > room:
            st.toast(f"A node holds up to {MOST_ROWS:,} rows.")
        _set(name, now, label, min(rows, room))

    options = {"options": range(2, len(CLASS_NAMES) + 1), "width": 76}
    widgets.controlled(st.selectbox, "Classes", f"{name}.classes", len(counts), resized, **options)
    width = 130 if len(counts) < 5 or name == "counts" else 76
    for label, rows in enumerate(counts):
        widgets.controlled(
            st.number_input,
            f"Rows of {CLASS_NAMES[label]}",
            f"{name}.{label}",
            rows,
            partial(typed, label),
            min_value=0,
            max_value=MOST_ROWS,
            width=width,
        )


def read_rivals() -> Rivals:
    usual = next(iter(PRESETS.values()))
    parent = read_counts("parent", usual.parent)

    def left(name: str, default: Counts) -> Counts:
        wanted = (*(link.wholes(name) or default), *[0] * len(parent))
        return tuple(map(min, parent, wanted))

    return Rivals(parent, left("first", usual.first), left("second", usual.second))


def presets(rivals: Rivals) -> None:
    def chosen(title: str | None) -> None:
        if title:
            link.write(**vars(PRESETS[title]))

    titles = {title: f"{title}: {', '.join(map(str, p.parent))}" for title, p in PRESETS.items()}
    current = next((title for title, preset in PRESETS.items() if preset == rivals), None)
    options = {"options": list(titles), "format_func": titles.__getitem__, "index": None}
    widgets.controlled(
        st.selectbox,
        "Example",
        "preset",
        current,
        chosen,
        placeholder="Your own",
        width=300,
        **options,
    )


def rows_sent_left(name: str, number: int, parent: Counts, left: Counts) -> None:
    """A slider for each class that moves its rows between the two children."""

    def moved(label: int, rows: int) -> None:
        _set(name, getattr(read_rivals(), name), label, rows)

    for label, column in enumerate(st.columns(len(parent))):
        with column:
            widgets.controlled(
                st.slider,
                f"{'Split ' * (len(parent) < 5)}{number}: {CLASS_NAMES[label]} left",
                f"{name}.{label}",
                left[label],
                partial(moved, label),
                min_value=0,
                max_value=max(parent[label], 1),
                disabled=not parent[label],
            )


def _set(name: str, counts: Counts, label: int, rows: int) -> None:
    link.write(**{name: (*counts[:label], rows, *counts[label + 1 :])})
