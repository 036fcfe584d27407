"""The Impurity page's controls: class counts and rival splits, kept in the link."""

from functools import partial

import streamlit as st

from explorer.studies.mixing import CLASS_NAMES, PRESETS, Counts, Rivals
from explorer.ui import link, widgets

MOST_ROWS = 1000


def read_counts(name: str, default: Counts) -> Counts:
    counts = link.wholes(name) or ()
    return (
        tuple(min(n, MOST_ROWS) for n in counts)
        if 2 <= len(counts) <= len(CLASS_NAMES)
        else default
    )


def class_counts(name: str, counts: Counts) -> None:
    """A box for the number of classes, and one for each class's rows."""

    def resized(classes: int) -> None:
        link.write(**{name: (*counts, *[10] * classes)[:classes]})

    options = {"options": range(2, len(CLASS_NAMES) + 1), "width": 76}
    widgets.controlled(st.selectbox, "Classes", f"{name}.classes", len(counts), resized, **options)
    width = 130 if len(counts) < 5 or name == "counts" else 76
    for label, rows in enumerate(counts):
        widgets.controlled(
            st.number_input,
            f"Rows of {CLASS_NAMES[label]}",
            f"{name}.{label}",
            rows,
            partial(_set, name, counts, label),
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
    for label, column in enumerate(st.columns(len(parent))):
        with column:
            widgets.controlled(
                st.slider,
                f"{'Split ' * (len(parent) < 5)}{number}: {CLASS_NAMES[label]} left",
                f"{name}.{label}",
                left[label],
                partial(_set, name, left, label),
                min_value=0,
                max_value=max(parent[label], 1),
                disabled=not parent[label],
            )


def _set(name: str, counts: Counts, label: int, rows: int) -> None:
    link.write(**{name: (*counts[:label], rows, *counts[label + 1 :])})
