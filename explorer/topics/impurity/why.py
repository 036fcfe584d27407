"""Why they differ: what each class adds to Gini and to entropy."""

import numpy as np

from explorer.charts import style
from explorer.charts.legends import class_key
from explorer.charts.style import FAINT, Box, Figure, Size
from explorer.charts.text import Label, labels
from explorer.fitted.impurity import CLASS_NAMES
from explorer.formats import listing, number, percent
from explorer.markup import accent
from explorer.topics.impurity import class_counts
from explorer.topics.impurity.class_counts import LINES, share_chart
from explorer.trees.arrays import Floats
from explorer.views.blocks import Panel
from explorer.views.topic import Lesson
from explorer.views.view import View
from explorer.views.visit import Visit


def view(visit: Visit) -> View:
    counts = class_counts.boxes(visit.above.group("row", align="bottom"), "counts", (85, 12, 3))
    if not any(counts):
        return View([class_counts.EMPTY])
    shares, key = np.array(counts) / sum(counts), class_key(CLASS_NAMES[: len(counts)])
    curves, bars = contribution_curves(shares), contribution_bars(shares, visit.size("parts"))
    return View(
        say=describe(shares),
        grid='"curves parts" 1fr / 1fr 1fr',
        panels=[
            Panel("curves", "What one class adds", curves, "in nats", key=key),
            Panel("parts", "Each class's part of the whole", bars),
        ],
        script=class_counts.script(counts, "nats"),
    )


def contributions(shares: Floats) -> tuple[Floats, Floats]:
    """What each class adds to Gini, p(1 − p), and to entropy in nats, −p ln p."""
    return shares * (1 - shares), shares * np.log(1 / np.where(shares > 0, shares, 1))


def describe(shares: Floats) -> tuple[str, str]:
    gini, entropy = contributions(shares)
    meaning = (
        "Each class adds p(1 − p) to Gini and −p ln p to entropy, where p is its share of rows."
    )
    if not gini.any():
        return "In a pure node no class adds anything, under either measure.", meaning
    if len(set(shares[shares > 0])) == 1:
        return "The classes present are equally common, so they add equal amounts.", meaning
    rare = int(np.argmin(np.where(shares > 0, shares, np.inf)))
    of_gini, of_entropy = (percent(part[rare] / part.sum()) for part in (gini, entropy))
    return (
        f"Class {CLASS_NAMES[rare]} has {percent(shares[rare])} of the rows. It makes up "
        f"{accent(of_gini)} of the Gini and {accent(of_entropy)} of the entropy.",
        meaning,
    )


def contribution_curves(here: Floats) -> Figure:
    shares = np.linspace(0, 1, 201) ** 2
    names = {"gini": "Gini: p(1 − p)", "entropy": "Entropy: −p ln p"}
    traces = [
        style.line(shares, y, LINES[criterion], name=name, showlegend=True)
        for (criterion, name), y in zip(names.items(), contributions(shares), strict=True)
    ]
    for label, (p, *parts) in enumerate(zip(here, *contributions(here), strict=True)):
        stem = {"color": style.class_colour(label), "width": 2}
        traces.append(style.line([p, p], [0, max(parts)], stem))
        traces.append(style.dots([p, p], parts, style.class_marker(label, 16), cliponaxis=False))
    return style.described(
        share_chart(traces, "p, the class's share of the rows", "what the class adds"),
        "Two arches over a class's share p: Gini's peaks at 1/2, and entropy's higher, at 1/e.",
        f"The classes are marked at {listing([number(p) for p in here], most=6)}.",
    )


def contribution_bars(shares: Floats, size: Size) -> Figure:
    """Each class's part of the rows, of the Gini and of the entropy."""
    gini, entropy = (added / (added.sum() or 1) for added in contributions(shares))
    wholes = {"rows": shares, "Gini": gini, "entropy": entropy}
    column, pitch = (size.width - 50) / 3, min((size.height - 56) / len(shares), 72)
    bars, fills, text, traces = [], [], [], []
    for label in range(len(shares)):
        y = 56 + (label + 0.5) * pitch
        text.append(Label(32, y, CLASS_NAMES[label], bold=True))
        traces.append(style.dots([12], [y], style.class_marker(label, 14)))
        for i, parts in enumerate(wholes.values()):
            left, part = 50 + i * column, parts[label]
            track = Box(left, left + column - 72, y - 12, y + 12)
            bars += [track, track._replace(right=left + (column - 72) * part)]
            fills += [FAINT, style.class_colour(label)]
            text.append(Label(track.right + 6, y, percent(part), position="middle right"))
    for i, name in enumerate(wholes):
        text.append(
            Label(50 + i * column, 36, f"of the {name}", bold=True, position="middle right")
        )
    in_words = (
        f"Of the {name}: {listing([percent(p) for p in parts], most=6)}."
        for name, parts in wholes.items()
    )
    figure = style.canvas([style.boxes(bars, fills), labels(text), *traces], size)
    return style.described(figure, "Each class's part, from A on.", *in_words)


LESSON = Lesson("Why they differ", view)
