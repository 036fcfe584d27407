"""What the lessons share: a node's class counts in the link, their controls, chart and script."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from explorer.charts import style
from explorer.charts.node_pictures import rows_a_mark
from explorer.charts.style import INK, QUIET, Figure, Trace
from explorer.fitted.impurity import CLASS_NAMES, Counts
from explorer.trees.arrays import Floats
from explorer.views.actions import Action, Effect, Outcome, State
from explorer.views.blocks import Control, Look
from explorer.views.controls import Group
from explorer.views.link import Link

LINES = {
    "gini": {"color": INK, "width": 3},
    "entropy": {"color": INK, "width": 3, "dash": "11px,6px"},
    "misclassification": {"color": QUIET, "width": 2.5, "dash": "dot"},
}
MOST_ROWS = 6000
"""In a node. A limit for each class would lose rows when a click moves them between classes."""
EMPTY = "This node has no rows, so there is nothing to measure. Give a class some rows."


def read(link: Link, name: str, default: Counts) -> Counts:
    """The link's rows of each class, scaled down if there are too many."""
    counts = link.wholes(name) or ()
    if not 2 <= len(counts) <= len(CLASS_NAMES):
        return default
    return counts if sum(counts) <= MOST_ROWS else nearest(np.array(counts), MOST_ROWS)


def nearest(shares: Floats, total: int) -> Counts:
    """Whole numbers that add up to `total`, as near to these shares as can be."""
    edges = np.round(np.cumsum(shares) / shares.sum() * total)
    return tuple(np.diff(edges, prepend=0).astype(int).tolist())


def with_count(counts: Counts, label: int, rows: int) -> Counts:
    return (*counts[:label], rows, *counts[label + 1 :])


def on_newest(act: Callable[[Any, State], Outcome]) -> Action:
    """The action that gives `act` a control's new value and the newest state."""
    return lambda value: partial(act, value)


def boxes(bar: Group, name: str, default: Counts) -> Counts:
    """Add a box for the number of classes and one for each class's rows, and return the counts."""
    counts = read(bar.link, name, default)

    def resized(classes: int, now: State) -> Outcome:
        before = read(now.link, name, default)
        added = min(10, (MOST_ROWS - sum(before)) // classes)
        return {name: (*before, *[added] * classes)[:classes]}

    def typed(label: int, rows: int, now: State) -> Outcome:
        before = read(now.link, name, default)
        room = MOST_ROWS - sum(with_count(before, label, 0))
        refusal = f"A node holds up to {MOST_ROWS:,} rows." if rows > room else ""
        return Effect({name: with_count(before, label, min(rows, room))}, message=refusal)

    sizes, narrow = {n: str(n) for n in range(2, len(CLASS_NAMES) + 1)}, Look(width=76)
    act = on_newest(resized)
    bar.add(Control("select", f"{name}.classes", "Classes", len(counts), act, sizes, look=narrow))
    look = Look(width=130) if len(counts) < 5 or name == "counts" else narrow
    for label, rows in enumerate(counts):
        title, act = f"Rows of {CLASS_NAMES[label]}", on_newest(partial(typed, label))
        bar.add(Control("number", f"{name}.{label}", title, rows, act, {}, (0, MOST_ROWS, 1), look))
    return counts


def entropy_unit(bar: Group) -> str:
    return bar.segments("Entropy in", "unit", {"nats": "nats", "bits": "bits"}, "nats")


def marks_note(rows: int) -> str:
    """A note on how many rows one mark stands for, in a picture of this many. "" if only one."""
    return f"one mark for up to {each} rows" if (each := rows_a_mark(rows)) > 1 else ""


def share_chart(traces: list[Trace], across: str, up: str, **layout: object) -> Figure:
    """A chart with a legend, and one class's share of the rows across."""
    x = style.axis(across, range=[0, 1], dtick=0.25)
    y = style.axis(up, rangemode="tozero", showgrid=True, nticks=6)
    figure = style.fixed(traces, x, y, showlegend=True, **layout)
    figure["layout"]["legend"] |= {"itemsizing": "trace", "itemwidth": 42}
    return figure


def script(counts: Counts, unit: str) -> str:
    base = ", base=2" if unit == "bits" else ""
    return f"""import explorer

counts = {list(counts)}
print("Gini", explorer.gini(counts))
print("entropy, {unit}", explorer.entropy(counts{base}))
print("misclassification", explorer.misclassification(counts))"""
