"""A tree's regions among the rows: whole or as a slice, while it grows, or in an ensemble."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import islice
from typing import Any

from explorer.charts import overlay, style
from explorer.charts.axes import TARGET, Axis
from explorer.charts.points import scatter_of
from explorer.charts.regions import Map
from explorer.charts.style import ACCENT, Figure, Size, Trace
from explorer.charts.surface import FIT
from explorer.charts.text import Label, haloed, labels
from explorer.fitted.decision_path import Probe
from explorer.fitted.growth import Step
from explorer.fitted.tree import FittedTree
from explorer.formats import percent
from explorer.trees.arrays import Floats, Integers
from explorer.trees.regions import regions
from explorer.trees.tree import ROOT, Tree

MOST_STROKES = 500
"""A cut of very many levels is not drawn, as its lines would hide the whole picture."""


def map_through(probe: Probe, plotted: tuple[str, ...], rows: Integers) -> Map:
    """The whole plane if the tree has no other features, or else the slice through a point."""
    fit = probe.fit
    scatter = scatter_of(fit.encoded, [fit.schema.index(name) for name in plotted], rows)
    return Map(fit, probe.tree, scatter, probe.values if len(fit.spec.features) > 2 else None)


def partition_chart(
    regions: Map, focus: int, size: Size, by_probability: bool = False, mistakes: bool = False
) -> Figure:
    """The regions and rows, with the node in `focus` outlined, and rings round any `mistakes`."""
    fit, tree, shown = regions.fit, regions.tree, regions.in_view
    traces = [*regions.leaves(by_probability), *regions.scatter.traces(shown), *regions.names(size)]
    if focus != ROOT:
        traces.append(regions.outline(focus, width=3))
    if mistakes and not tree.is_regression:
        wrong = tree.prediction[fit.leaves_in(tree)] != fit.y
        traces.append(regions.scatter.rings(shown & wrong))
    if by_probability:
        traces.append(_probabilities(regions, size))
    return regions.scatter.figure(traces, size, regions.in_words)


def _probabilities(regions: Map, size: Size) -> Trace:
    """The predicted class's share, in each region that has room for it."""
    (across, up), tree = regions.scatter.per_pixel(size), regions.tree
    text = labels(
        Label(*box.middle, percent(tree.class_weights[leaf].max() / tree.weight[leaf]), bold=True)
        for leaf, box in regions.tiles
        if box.right - box.left > 56 * across and box.high - box.low > 24 * up
    )
    return haloed(text)


def borders(axis: Axis, cut: Tree, fit: FittedTree) -> list[float]:
    """The places on an axis where a stump's regions meet."""
    found = regions(cut, fit.schema, [axis.feature])
    spans = [span for (extent,) in found.values() for span in axis.spans(extent)]
    return sorted({start for start, _ in spans} & {stop for _, stop in spans})


def step_map(step: Step, cutting: int | None = None) -> Map:
    """The whole tree if it has only two features. Otherwise the node alone, on its best two."""
    fit, width = step.fit, len(step.fit.schema.features)
    if width <= 2:
        return Map(fit, step.tree, scatter_of(fit.encoded, range(width), fit.data.train))
    scatter = scatter_of(fit.encoded, step.leading_features(2, first=cutting), step.candidates.rows)
    return Map(fit, step.tree.stump(step.node), scatter)


def feature_space(step: Step, regions: Map, size: Size, cutting: int | None = None) -> Figure:
    """The rows and regions at a step. `cutting` is the feature along which a click would cut."""
    scatter, whole = regions.scatter, regions.tree is step.tree
    node = step.node if whole else ROOT
    points = scatter.traces(step.fit.reaches(step.node))
    traces = [*regions.leaves(), regions.outline(node), *points, *regions.names(size)]
    about = [regions.in_words]
    if step.cut and step.question and (step.is_split or cutting is None):
        strokes = [*islice(_cut_strokes(step.cut, regions, node), MOST_STROKES + 1)]
        if len(strokes) <= MOST_STROKES:
            about.append(f"A line marks the cut {step.fit.wording.question(step.question)}.")
            traces.append(overlay.path("".join(strokes), cut_style(step), layer="above"))
    figure = scatter.figure(traces, size, *about)
    for name, axis in (("xaxis", scatter.x), ("yaxis", scatter.y)):
        if axis.feature == cutting and not axis.codes:
            guide = {"spikemode": "across", "spikesnap": "cursor", "spikethickness": 2}
            figure["layout"][name] |= {"showspikes": True, "spikecolor": ACCENT, **guide}
            figure["layout"] |= {"hoveranywhere": True, "spikedistance": -1}
    return figure


def _cut_strokes(cut: Tree, regions: Map, node: int) -> Iterator[str]:
    """The path of each stretch of a cut's line through a node's rectangles."""
    upright = cut.nodes[ROOT].feature == regions.scatter.x.feature
    places = borders(regions.scatter.x if upright else regions.scatter.y, cut, regions.fit)
    for box in regions.boxes(node):
        start, stop = (box.left, box.right) if upright else (box.low, box.high)
        for at in places[bisect_right(places, start) : bisect_left(places, stop)]:
            yield f"M{at},{box.low}V{box.high}" if upright else f"M{box.left},{at}H{box.right}"


def cut_style(step: Step) -> dict[str, object]:
    """The line for a cut: solid if it was made, and dashed if it only could be."""
    return {"color": ACCENT, "width": 4, "dash": "solid" if step.is_split else "9px,6px"}


def member_map(
    regions: Map, size: Size, weights: Floats, focus: int | None, *marks: Trace, **layout: Any
) -> Figure:
    """One tree of an ensemble. A row's area is its weight, 1 as a rule, and at 0 it is hollow."""
    scatter, points = regions.scatter, regions.scatter.traces(weights=weights)
    # Along one feature, many leaves read better as a single line than as separate strips.
    is_line = scatter.y.feature == TARGET and regions.tree.is_regression and len(regions.tiles) > 16
    traces = [*points, _steps(regions)] if is_line else [*regions.leaves(), *points]
    if focus:
        traces.append(regions.outline(focus, width=3))
    return scatter.figure([*traces, *marks], size, regions.in_words, **layout)


def _steps(regions: Map) -> Trace:
    tiles = sorted(regions.tiles, key=lambda tile: tile[1].left)
    x = [end for _, box in tiles for end in (box.left, box.right)]
    heights = regions.tree.prediction[[leaf for leaf, _ in tiles]]
    return style.line(x, heights.repeat(2), FIT | {"width": 2})
