"""To be folded into its lessons."""

import math

import numpy as np

from explorer.charts import style
from explorer.charts.style import ACCENT, FAINT, INK, PAPER, QUIET, Box, Figure, Size, Trace
from explorer.charts.text import Label, labels
from explorer.fitted import impurity as mixing
from explorer.fitted.impurity import CLASS_NAMES, Counts, Measure
from explorer.formats import listing, number, percent
from explorer.trees.arrays import Floats

_LOOKS = {
    "gini": {"color": INK, "width": 3},
    "entropy": {"color": INK, "width": 3, "dash": "11px,6px"},
    "misclassification": {"color": QUIET, "width": 2.5, "dash": "dot"},
}


_CORNERS = np.array([(0, 0), (1, 0), (0.5, math.sqrt(3) / 2)])


_HERE = {"color": ACCENT, "size": 15, "line": {"color": PAPER, "width": 2}}


def _measures_in_words(counts: Counts, measures: list[Measure]) -> str:
    values = [f"{each.name} {number(each.of(counts))} {each.unit}".rstrip() for each in measures]
    return f"This node has {listing(values)}."


def impurity_curves(counts: Counts, measures: list[Measure]) -> Figure:
    """Each measure as class A's share moves. A click gives a share."""
    here = counts[0] / sum(counts)
    rest = mixing.with_first_share(counts, np.zeros(1))[0].max()
    shares = np.unique([*np.linspace(0, 1, 201), here, rest / (1 + rest)])
    table, traces = mixing.with_first_share(counts, shares), []
    for measure in measures:
        name = f"{measure.name}, {measure.unit}".removesuffix(", ")
        look = _LOOKS[measure.criterion]
        traces.append(style.line(shares, measure.of_each(table), look, name=name, showlegend=True))
    values = [measure.of(counts) for measure in measures]
    traces.append(style.line([here, here], [0, max(values)], {"color": ACCENT, "width": 1.5}))
    traces.append(style.dots([here] * len(values), values, _HERE, cliponaxis=False))
    return style.described(
        _share_figure(traces, "share of class A", "impurity", clickanywhere=True),
        f"A curve for each measure as class A's share runs from 0 to 1, marked at {number(here)}.",
        _measures_in_words(counts, measures),
    )


def _share_figure(traces: list[Trace], across: str, up: str, **layout: object) -> Figure:
    figure = style.figure(
        traces,
        xaxis=style.axis(across, range=[0, 1], dtick=0.25, fixedrange=True),
        yaxis=style.axis(up, rangemode="tozero", showgrid=True, fixedrange=True, nticks=6),
        showlegend=True,
        **layout,
    )
    figure["layout"]["legend"] |= {"itemsizing": "trace", "itemwidth": 42}
    return figure


def _is_narrow(size: Size) -> bool:
    """Whether a triangle's caption needs two lines."""
    return size.width / 3 < 175


def _triangle_frames(size: Size) -> list[tuple[Floats, float]]:
    """Each triangle's bottom left corner and side, in pixels."""
    side = min(size.width / 3 - 44, (size.height - 84 - 40 * _is_narrow(size)) / _CORNERS[2, 1])
    base = (size.height + side * _CORNERS[2, 1]) / 2 - 12
    return [(np.array([size.width * (i + 0.5) / 3 - side / 2, base]), side) for i in range(3)]


def impurity_triangles(counts: Counts, measures: list[Measure], size: Size) -> Figure:
    """Every mix of three classes, darker where more impure. A click gives pixels."""
    traces, text = [], []
    for measure, (origin, side) in zip(measures, _triangle_frames(size), strict=True):
        corners = origin + _CORNERS * [side, -side]
        levels = np.arange(8) / 8 * measure.of([1, 1, 1])
        for ring in mixing.level_curves(measure, levels):
            x, y = (ring @ corners).T.round(1)
            wash = {"fill": "toself", "fillcolor": style.QUIET_WASH}
            traces.append(style.line(x, y, {"color": PAPER, "width": 1}, **wash))
        x, y = np.array(counts) @ corners / sum(counts)
        for label, (corner, away) in enumerate(zip(corners, (16, 16, -20), strict=True)):
            traces.append(style.dots(corner[:1], corner[1:], style.class_marker(label, 13)))
            text.append(Label(corner[0], corner[1] + away + 3, CLASS_NAMES[label]))
        traces.append(style.dots([x], [y], _HERE))
        value = f"{number(measure.of(counts))} {measure.unit}".rstrip()
        lines = [measure.name, value] if _is_narrow(size) else [f"{measure.name} {value}"]
        for i, line in enumerate(lines):
            text.append(Label(corners[2, 0], origin[1] + 44 + 20 * i, line, bold=True))
    return style.described(
        style.canvas([*traces, labels(text)], size, clickanywhere=True),
        "For each measure, a triangle of all mixes: pure at the corners, most mixed in the middle.",
        _measures_in_words(counts, measures),
    )


def shares_at(x: float, y: float, size: Size) -> Floats:
    """The mix under a click on one of the triangles."""
    origin, side = _triangle_frames(size)[min(max(int(3 * x / size.width), 0), 2)]
    place = (np.array([x, y]) - origin) / [side, -side]
    return np.linalg.solve(np.vstack([_CORNERS.T, np.ones(3)]), [*place, 1]).clip(0)


def contribution_curves(counts: Counts) -> Figure:
    shares = np.linspace(0, 1, 201) ** 2
    names = {"gini": "Gini: p(1 − p)", "entropy": "Entropy: −p ln p"}
    traces = [
        style.line(shares, y, _LOOKS[criterion], name=name, showlegend=True)
        for (criterion, name), y in zip(names.items(), mixing.contributions(shares), strict=True)
    ]
    here = np.array(counts) / sum(counts)
    for label, (p, *parts) in enumerate(zip(here, *mixing.contributions(here), strict=True)):
        stem = {"color": style.class_colour(label), "width": 2}
        traces.append(style.line([p, p], [0, max(parts)], stem))
        traces.append(style.dots([p, p], parts, style.class_marker(label, 16), cliponaxis=False))
    return style.described(
        _share_figure(traces, "p, the class's share of the rows", "what the class adds"),
        "Two arches over a class's share p: Gini's peaks at 1/2, and entropy's higher, at 1/e.",
        f"The classes are marked at {listing([number(p) for p in here], most=6)}.",
    )


def contribution_bars(counts: Counts, size: Size) -> Figure:
    """Each class's part of the rows, of the Gini and of the entropy."""
    shares = np.array(counts) / sum(counts)
    wholes = dict(
        zip(("rows", "Gini", "entropy"), (shares, *mixing.contributions(shares)), strict=True)
    )
    column, pitch = (size.width - 50) / 3, min((size.height - 56) / len(counts), 72)
    bars, fills, text, traces = [], [], [], []
    for label in range(len(counts)):
        y = 56 + (label + 0.5) * pitch
        text.append(Label(32, y, CLASS_NAMES[label], bold=True))
        traces.append(style.dots([12], [y], style.class_marker(label, 14)))
        for i, parts in enumerate(wholes.values()):
            left, part = 50 + i * column, parts[label] / (parts.sum() or 1)
            track = Box(left, left + column - 72, y - 12, y + 12)
            bars += [track, track._replace(right=left + (column - 72) * part)]
            fills += [FAINT, style.class_colour(label)]
            text.append(Label(track.right + 6, y, percent(part), position="middle right"))
    for i, name in enumerate(wholes):
        text.append(
            Label(50 + i * column, 36, f"of the {name}", bold=True, position="middle right")
        )
    told = (
        f"Of the {name}: {listing([percent(p / (parts.sum() or 1)) for p in parts], most=6)}."
        for name, parts in wholes.items()
    )
    figure = style.canvas([style.boxes(bars, fills), labels(text), *traces], size)
    return style.described(figure, "Each class's part, from A on.", *told)
