"""To be folded into its lessons."""

import math

import numpy as np

from explorer.charts import style
from explorer.charts.points import Scatter
from explorer.charts.style import ACCENT, INK, PAPER, QUIET, Figure, Size, Trace
from explorer.charts.surface import FIT
from explorer.data.dataset import Dataset
from explorer.formats import count, listing, number
from explorer.trees.arrays import Flags, Floats

TRUTH = {"color": INK, "width": 2.5, "dash": "dash"}


def chosen_point(scatter: Scatter, row: int) -> Trace:
    rows = np.array([row])
    ring = {"symbol": "circle-open", "color": ACCENT, "size": 22, "line": {"width": 3.5}}
    return style.dots(scatter.x.place(rows), scatter.y.place(rows), ring)


def ballots(data: Dataset, votes: Floats, unseen: Flags, most: int, size: Size) -> Figure:
    """Each tree's class, hollow if it left the row `unseen`. A click names a tree from 1."""
    labels = votes.argmax(axis=1)
    columns = math.ceil(math.sqrt(most * size.width / size.height) / 5) * 5
    pitch = min(size.width / columns, size.height / math.ceil(most / columns))
    lines, places = np.divmod(np.arange(len(labels)), columns)
    x, y = (places + 0.5) * pitch, (lines + 0.5) * pitch
    traces = []
    for label in np.unique(labels).tolist():
        mine = np.flatnonzero(labels == label)
        marker = style.class_marker(label, 0.55 * pitch)
        colour = marker["color"]
        marker["color"] = [PAPER if hollow else colour for hollow in unseen[mine]]
        marker["line"] = {"color": colour, "width": 2}
        traces.append(style.dots(x[mine], y[mine], marker, **_naming(mine)))
    ring = {"symbol": "circle-open", "color": ACCENT, "size": pitch - 1, "line": {"width": 2}}
    traces.append(style.dots(x[-1:], y[-1:], ring, cliponaxis=False))
    tally = zip(*np.unique(labels, return_counts=True), strict=True)
    told = listing([f"{count(trees, 'tree')} for {data.classes[label]}" for label, trees in tally])
    return style.described(style.canvas(traces, size), f"The votes: {told}.")


def guesses(numbers: Floats, mean: float, truth: float) -> Figure:
    """Each tree's number as a dot, stacked where they agree. A click names a tree from 1."""
    low, high = min(numbers.min(), truth), max(numbers.max(), truth)
    pad = (high - low) * 0.08 or 1
    pile = ((numbers - low) / (high - low or 1) * 30).round()
    height = np.array([np.count_nonzero(pile[:i] == at) for i, at in enumerate(pile)]) + 1
    top = max(height.max(), 5) * 1.12 + 0.5
    colours = [QUIET] * (len(numbers) - 1) + [ACCENT]
    edge = {"color": PAPER, "width": int(top < 20)}  # in a tall pile, edges would hide the dots
    marker = {"color": colours, "size": 10, "opacity": 1, "line": edge}
    figure = style.figure(
        [
            style.dots(numbers, height, marker, **_naming(np.arange(len(numbers)))),
            style.line([truth, truth], [0, top], TRUTH),
            style.line([mean, mean], [0, top], FIT),
        ],
        xaxis=style.axis(range=[low - pad, high + pad], nticks=5, fixedrange=True),
        yaxis={"visible": False, "range": [0, top], "fixedrange": True},
        margin={"l": 16, "r": 16, "t": 4, "b": 26},
    )
    spread = f"from {number(numbers.min())} to {number(numbers.max())}"
    return style.described(figure, f"The trees predict {spread}, and the forest {number(mean)}.")


def _naming(trees: np.ndarray) -> dict[str, object]:
    template = "tree %{customdata}<extra></extra>"
    return {"customdata": (trees + 1).tolist(), "hoverinfo": "all", "hovertemplate": template}
