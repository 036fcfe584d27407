"""Where a model goes wrong on the test rows: ROC curves, confusion, predicted against actual."""

from collections.abc import Sequence

import numpy as np

from explorer.charts import style
from explorer.charts.points import MOST_POINTS
from explorer.charts.style import ACCENT, FAINT, INK, LINE, QUIET, Box, Figure, Size
from explorer.charts.text import Label, labels, literal, shortened, width_of
from explorer.charts.ticks import clear_ticks
from explorer.formats import count
from explorer.topics.compare.old_studies_comparison import Roc
from explorer.topics.compare.old_studies_entrants import Entry
from explorer.trees.arrays import Integers

CHOSEN, OTHERS = {"color": ACCENT, "width": 3.5}, {"color": LINE, "width": 1.3}
CHANCE = {"color": QUIET, "width": 1, "dash": "dot"}
SMALLEST_CELL = 19  # that can hold a line of text


def roc_chart(curves: Sequence[Roc], others: Sequence[Roc], by_class: bool) -> Figure:
    """One model's curve among those of the others, or its curve for each of many classes."""
    traces = [style.line([0, 1], [0, 1], CHANCE)]
    traces += [style.line(roc.false_positives, roc.true_positives, OTHERS) for roc in others]
    for label, across, up, _ in curves:
        look = {"color": style.class_colour(label), "width": 2.5} if by_class else CHOSEN
        traces.append(style.line(across, up, look))
        if by_class:
            corner = [np.argmax(up - across)]
            traces.append(style.dots(across[corner], up[corner], style.class_marker(label, 12)))
    shares = {"range": [-0.03, 1.04], "tickvals": [0, 0.5, 1], "tickformat": ".0%"}
    return style.figure(
        traces,
        xaxis=style.axis("false positive rate", **shares),
        yaxis=style.axis("true positive rate", **shares),
        margin={"l": 66, "r": 16, "t": 8, "b": 46},
    )


def confusion_chart(counts: Integers, classes: Sequence[object], size: Size) -> Figure:
    """A cell has the colour of the class predicted, as strong as its share of the true class."""
    names, places = [shortened(str(name), 76) for name in classes], range(len(classes))
    left = max(map(width_of, names)) + 32
    width, height = size.width - left - 8, min(size.height - 54, size.width - left)
    cells = np.argwhere(counts).tolist()
    shares = counts / counts.sum(axis=1, keepdims=True).clip(1)
    told = [
        literal(f"{count(counts[i, j], 'row')} of {classes[i]}, predicted as {classes[j]}")
        for i, j in cells
    ]
    fills = [style.class_colour(j, round(0.12 + 0.38 * shares[i, j], 3)) for i, j in cells]
    boxes = [Box(j - 0.5, j + 0.5, i - 0.5, i + 0.5) for i, j in cells]
    traces = [style.boxes(boxes, fills, FAINT, 1, **style.hover(told))]
    widest = width_of(str(counts.max()))
    if height / len(classes) >= SMALLEST_CELL and width / len(classes) >= widest:
        traces.append(labels(Label(j, i, str(counts[i, j]), INK, i == j) for i, j in cells))
    span, fixed = (-0.5, len(classes) - 0.5), {"fixedrange": True, "mirror": True}
    short = [shortened(name, max(width / len(classes) - 6, 30)) for name in names]
    across = clear_ticks([*zip(places, short, strict=True)], span, width)
    up = clear_ticks([*zip(places, names, strict=True)], span, height, upright=True)
    return style.figure(
        traces,
        xaxis=style.axis("predicted", range=span, **across, **fixed),
        yaxis=style.axis("true", range=span[::-1], **up, **fixed),
        margin={"l": left, "r": 8, "t": 8, "b": size.height - height - 8},
    )


def predicted_against_actual(entry: Entry, size: Size) -> Figure:
    """A perfect model would keep to the dotted line."""
    data = entry.data
    actual, predicted = data.target[data.test][:MOST_POINTS], entry.tested[:MOST_POINTS, 0]
    low, high = min(actual.min(), predicted.min()), max(actual.max(), predicted.max())
    name = literal(shortened(str(data.y.name), min(size) - 130))
    marker = {"color": ACCENT, "size": 8 if len(actual) < 300 else 5, "opacity": 0.7}
    return style.figure(
        [
            style.line([low, high], [low, high], CHANCE | {"width": 2}),
            style.dots(actual, predicted, marker),
        ],
        xaxis=style.axis(f"actual {name}", nticks=size.width // 90),
        yaxis=style.axis(f"predicted {name}", nticks=size.height // 60),
    )
