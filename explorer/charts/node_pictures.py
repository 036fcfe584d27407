"""A node's rows as marks, alone or split in two."""

import math

import numpy as np

from explorer.charts import style
from explorer.charts.nodes import class_bar
from explorer.charts.style import LINE, PAPER, Box, Figure, Size, Trace
from explorer.charts.text import Label, labels
from explorer.fitted.impurity import CLASS_NAMES, Counts
from explorer.formats import count, listing

MOST_MARKS = 400


def rows_a_mark(rows: int) -> int:
    return next(unit for unit in (1, 2, 5, 10, 20, 50) if rows <= unit * MOST_MARKS)


def node_picture(counts: Counts, size: Size) -> Figure:
    box = Box(4, size.width - 4, 4, size.height - 34)
    unit = rows_a_mark(sum(counts))
    traces = _marks(counts, box, unit, _pitch(counts, box, unit))
    step = size.width / len(counts)
    for label, name in enumerate(CLASS_NAMES[: len(counts)]):
        x, y = (label + 0.5) * step - 8, size.height - 13
        key = labels([Label(x, y, f" {name}", position="middle right")])
        traces.append(key | {"mode": "markers+text", "marker": style.class_marker(label, 13)})
    return style.described(style.canvas(traces, size), f"A node with {_rows_in_words(counts)}.")


def _rows_in_words(counts: Counts) -> str:
    return listing(
        [f"{n:,} of {name}" for n, name in zip(counts, CLASS_NAMES, strict=False)], most=6
    )


def split_picture(children: tuple[Counts, Counts], size: Size) -> Figure:
    """The parent as a bar, and its two children with their rows."""
    parent, middle = np.sum(children, axis=0, dtype=float), size.width / 2
    strips = list(class_bar(parent, Box(middle - 110, middle + 110, 2, 16)))
    frames = [
        Box(2, middle - 8, 44, size.height - 2),
        Box(middle + 8, size.width - 2, 44, size.height - 2),
    ]
    insides = [Box(f.left + 6, f.right - 6, f.low + 28, f.high - 5) for f in frames]
    unit = rows_a_mark(2 * int(parent.sum()))
    pitch = min(_pitch(child, box, unit) for child, box in zip(children, insides, strict=True))
    traces = [
        style.boxes([b for b, _ in strips], [c for _, c in strips]),
        style.boxes(frames, PAPER, LINE, 1),
    ]
    text = []
    for child, frame, inside in zip(children, frames, insides, strict=True):
        centre = (frame.left + frame.right) / 2
        edge = {"color": LINE, "width": max(16 * sum(child) / parent.sum(), 1), "shape": "spline"}
        traces += [
            style.line([middle, centre], [12, 48], edge, zorder=-1),
            *_marks(child, inside, unit, pitch),
        ]
        words = (
            f"{count(sum(child), 'row')}: {', '.join(map(str, child))}" if any(child) else "no rows"
        )
        text.append(Label(centre, frame.low + 15, words, bold=True))
    left, right = map(_rows_in_words, children)
    figure = style.canvas([*traces, labels(text)], size)
    return style.described(figure, f"The left child has {left}, and the right has {right}.")


def _pitch(counts: Counts, box: Box, unit: int) -> float:
    """The widest spacing at which all the marks fit."""
    marks = sum(math.ceil(n / unit) for n in counts)
    width, height = box.right - box.left, box.high - box.low
    return next((p for p in range(44, 3, -1) if (width // p) * (height // p) >= marks), 3)


def _marks(counts: Counts, box: Box, unit: int, pitch: float) -> list[Trace]:
    classes = np.repeat(np.arange(len(counts)), [math.ceil(n / unit) for n in counts])
    columns = max(min((box.right - box.left) // pitch, len(classes)), 1)
    line, column = np.divmod(np.arange(len(classes)), columns)
    x = (box.left + box.right) / 2 + (column - (columns - 1) / 2) * pitch
    y = (box.low + box.high) / 2 + (line - line.max(initial=0) / 2) * pitch
    return [
        style.dots(
            x[classes == label], y[classes == label], style.class_marker(label, pitch * 0.74)
        )
        for label in np.unique(classes).tolist()
    ]
