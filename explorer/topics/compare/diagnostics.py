"""Where a model goes wrong on the test rows: ROC curves, confusion, predicted against actual."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np
from sklearn.metrics import auc, confusion_matrix, roc_curve

from explorer.charts import style
from explorer.charts.legends import class_key, line_key
from explorer.charts.points import MOST_POINTS
from explorer.charts.style import ACCENT, FAINT, INK, LINE, QUIET, Box, Figure
from explorer.charts.text import LINE_HEIGHT, Label, labels, literal, shortened, width_of
from explorer.charts.ticks import clear_ticks
from explorer.fitted.ensemble import predictions
from explorer.formats import count, listing, number
from explorer.markup import quiet
from explorer.topics.compare.models import Fit
from explorer.trees.arrays import Floats, Integers
from explorer.views.blocks import Panel
from explorer.views.visit import Visit

CHOSEN, OTHERS = {"color": ACCENT, "width": 3.5}, {"color": LINE, "width": 1.3}
CHANCE = {"color": QUIET, "width": 1, "dash": "dot"}


class Roc(NamedTuple):
    label: int  # the class that counts as positive, against all the rest
    false_positives: Floats
    true_positives: Floats
    area: float


def roc_curves(fit: Fit) -> list[Roc]:
    """The test rows' ROC for the second of two classes, or for each of many that they hold."""
    data = fit.data
    truth, curves = data.target[data.test], []
    for label in range(len(data.classes) == 2, len(data.classes)):
        if 0 < (truth == label).sum() < len(truth):
            across, up, _ = roc_curve(truth == label, fit.test_outcomes[:, label].round(12))
            curves.append(Roc(label, across, up, float(auc(across, up))))
    return curves


def roc_panel(fits: Sequence[Fit], fit: Fit) -> Panel:
    classes, curves = fit.data.classes, roc_curves(fit)
    if not curves:
        return Panel(
            "roc", "ROC", quiet("The test rows are all of one class, so there is no curve.")
        )
    many, area = len(classes) > 2, number(fmean(curve.area for curve in curves))
    others = [] if many else [roc for other in fits for roc in roc_curves(other)]
    positive = "each class against the rest" if many else f"for {classes[1]}"
    return Panel(
        "roc",
        "ROC by class" if many else "ROC",
        roc_chart(curves, others, many),
        f"mean area {area}" if many else f"area {area}, {positive}",
        key=class_key(classes) if many else line_key({"other models": OTHERS}),
        description=f"ROC of {fit.title} on the test rows, {positive}. The area is {area}.",
    )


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


def confusion(fit: Fit) -> Integers:
    """Test rows by [true class, predicted class]."""
    data = fit.data
    predicted = predictions(data, fit.test_outcomes)
    return confusion_matrix(data.target[data.test], predicted, labels=np.arange(len(data.classes)))


def confusion_panel(visit: Visit, fit: Fit) -> Panel:
    """The matrix, each cell in its predicted class's colour, as strong as its share of its row."""
    classes, counts, size = fit.data.classes, confusion(fit), visit.size("confusion")
    names, places = [shortened(str(name), 76) for name in classes], range(len(classes))
    left = max(map(width_of, names)) + 32
    width, height = size.width - left - 8, min(size.height - 54, size.width - left)
    cells = np.argwhere(counts).tolist()
    shares = counts / counts.sum(axis=1, keepdims=True).clip(1)
    tips = [
        literal(f"{count(counts[i, j], 'row')} of {classes[i]}, predicted as {classes[j]}")
        for i, j in cells
    ]
    fills = [style.class_colour(j, round(0.12 + 0.38 * shares[i, j], 3)) for i, j in cells]
    boxes = [Box(j - 0.5, j + 0.5, i - 0.5, i + 0.5) for i, j in cells]
    traces = [style.boxes(boxes, fills, FAINT, 1, **style.hover(tips))]
    widest = width_of(str(counts.max()))
    if height / len(classes) >= LINE_HEIGHT and width / len(classes) >= widest:
        traces.append(labels(Label(j, i, str(counts[i, j]), INK, i == j) for i, j in cells))
    span = (-0.5, len(classes) - 0.5)
    short = [shortened(name, max(width / len(classes) - 6, 30)) for name in names]
    across = clear_ticks([*zip(places, short, strict=True)], span, width)
    up = clear_ticks([*zip(places, names, strict=True)], span, height, upright=True)
    figure = style.fixed(
        traces,
        style.axis("predicted", range=span, **across, mirror=True),
        style.axis("true", range=span[::-1], **up, mirror=True),
        margin={"l": left, "r": 8, "t": 8, "b": size.height - height - 8},
    )
    right = [f"{counts[i, i]} of {counts[i].sum()} {name}" for i, name in enumerate(classes)]
    about = f"A confusion matrix. It gets right {listing(right, most=12)}."
    note = f"on {count(int(counts.sum()), 'test row')}"
    return Panel("confusion", fit.title, figure, note, description=about)


def fit_panel(visit: Visit, fit: Fit) -> Panel:
    """A point for each test row, and the dotted line that a perfect model would keep to."""
    data, size = fit.data, visit.size("fit")
    actual, predicted = data.target[data.test][:MOST_POINTS], fit.test_outcomes[:MOST_POINTS, 0]
    ends = [min(actual.min(), predicted.min()), max(actual.max(), predicted.max())]
    name = literal(shortened(str(data.y.name), min(size) - 130))
    marker = {"color": ACCENT, "size": 8 if len(actual) < 300 else 5, "opacity": 0.7}
    figure = style.figure(
        [style.line(ends, ends, CHANCE | {"width": 2}), style.dots(actual, predicted, marker)],
        xaxis=style.axis(f"actual {name}", nticks=size.width // 90),
        yaxis=style.axis(f"predicted {name}", nticks=size.height // 60),
    )
    rows, error = count(len(data.test), "test row"), number(fit.error)
    about = f"Predicted against actual for {rows}, which miss the diagonal by {error} (RMS)."
    return Panel("fit", fit.title, figure, "predicted against actual, test rows", description=about)
