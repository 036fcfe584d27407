"""A node's rows along the feature that it cuts, stacked by class."""

import math

import numpy as np

from explorer.charts import style
from explorer.charts.axes import Axis, axis_of
from explorer.charts.nodes import Palette
from explorer.charts.partitions import borders, cut_style
from explorer.charts.points import colour_axis
from explorer.charts.style import PAPER, Box, Figure, Size
from explorer.fitted.growth import Step
from explorer.formats import count
from explorer.trees.arrays import Floats

BINS = 24


def node_histogram(step: Step, size: Size) -> Figure:
    """For a number to predict, each bar is shaded by its mean target instead."""
    fit, rows = step.fit, step.candidates.rows
    axis = axis_of(fit.encoded, step.leading_features(1)[0], rows)
    cuts = borders(axis, step.cut, fit) if step.cut else []
    edges, at = _edges(axis, cuts), axis.place(rows)
    bins, y = np.searchsorted(edges, at[~np.isnan(at)]) - 1, fit.y[rows][~np.isnan(at)]
    inset = 0.12 if axis.codes else 0

    bars, fills, owners, palette = [], [], [], Palette.of(fit.data)
    for i in np.unique(bins):
        here, low = y[bins == i], 0
        if fit.data.is_regression:
            parts = [(style.shade(palette.share(here.mean())), len(here))]
        else:
            classes, sizes = np.unique(here.astype(int), return_counts=True)
            parts = [(style.class_colour(c), n) for c, n in zip(classes, sizes, strict=True)]
            owners += classes.tolist()
        for colour, height in parts:
            bars.append(Box(edges[i] + inset, edges[i + 1] - inset, low, low := low + height))
            fills.append(colour)
    top = 1.08 * max((bar.high for bar in bars), default=1)
    line = style.line(np.repeat(cuts, 3), [0, top, math.nan] * len(cuts), cut_style(step))
    traces, layout = [style.boxes(bars, fills, PAPER, 0.5), line], {}
    tall = (
        part for part in zip(owners, bars, strict=False) if part[1].high - part[1].low > top / 26
    )
    traces.append(style.class_tags([(label, *bar.middle) for label, bar in tall]))
    if fit.data.is_regression:
        hidden = {"color": [palette.least], "coloraxis": "coloraxis"}
        traces.append(style.dots([math.nan], [math.nan], hidden))
        layout["coloraxis"] = colour_axis(fit.data)
    whole = {"dtick": 1} if top < 6 else {}
    up = style.axis(f"{fit.data.noun}s", range=[0, top], showgrid=True, **whole)
    figure = style.fixed(traces, axis.layout(size.width - 130), up, **layout)
    cut = f"A line marks the cut {fit.wording.question(step.question)}." if step.question else ""
    words = f"A histogram of {count(len(y), fit.data.noun)} by {axis.in_words(rows)}."
    return style.described(figure, words, cut)


def _edges(axis: Axis, cuts: list[float]) -> Floats:
    """Equal bins, one of which ends exactly at the cut, so that no bar straddles it."""
    if axis.codes:
        return np.unique([*np.arange(axis.low, axis.high + 0.5), axis.end])
    width = axis.spacing if axis.spacing * 2 * BINS > axis.high - axis.low else 0
    width = width or (axis.high - axis.low) / BINS
    anchor = cuts[0] if cuts and cuts[0] < axis.high else axis.low
    steps = np.arange(
        math.floor((axis.low - anchor) / width), math.ceil((axis.high - anchor) / width)
    )
    return np.unique([*(anchor + steps * width), axis.high, axis.end])
