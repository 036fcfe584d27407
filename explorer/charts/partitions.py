"""A tree's regions among the rows, whole or as a slice through one row."""

from typing import Any

from explorer.charts import alt_text, style
from explorer.charts.axes import TARGET
from explorer.charts.points import scatter_of
from explorer.charts.regions import Map
from explorer.charts.style import Figure, Size, Trace
from explorer.charts.surface import FIT
from explorer.charts.text import Label, haloed, labels
from explorer.fitted.decision_path import Probe
from explorer.formats import percent
from explorer.trees.arrays import Flags, Floats, Integers
from explorer.trees.tree import ROOT


def map_through(probe: Probe, plotted: tuple[str, ...], rows: Integers) -> Map:
    """The whole plane if the tree has no other features, or else the slice through a point."""
    fit = probe.fit
    scatter = scatter_of(fit.encoded, [fit.schema.index(name) for name in plotted], rows)
    return Map(fit, probe.tree, scatter, probe.values if len(fit.spec.features) > 2 else None)


def in_view(plan: Map) -> Flags:
    """For each of the data's rows, whether its own leaf is in the picture."""
    return plan.within[plan.tree.nearest_kept()[plan.fit.leaf]]


def partition(
    plan: Map, focus: int, size: Size, by_probability: bool = False, mistakes: bool = False
) -> Figure:
    shown = in_view(plan)
    traces = [*plan.leaves(by_probability), *plan.scatter.traces(shown), *plan.names(size)]
    if focus != ROOT:
        traces.append(plan.outline(focus, width=3))
    if mistakes and not plan.tree.is_regression:
        wrong = plan.tree.prediction[plan.tree.nearest_kept()[plan.fit.leaf]] != plan.fit.y
        traces.append(plan.scatter.rings(shown & wrong))
    if by_probability:
        traces.append(_probabilities(plan, size))
    return plan.scatter.figure(traces, size, alt_text.regions(plan))


def _probabilities(plan: Map, size: Size) -> Trace:
    """The predicted class's share, in each region that has room for it."""
    (across, up), tree = plan.scatter.per_pixel(size), plan.tree
    text = labels(
        Label(*box.middle, percent(tree.class_weights[leaf].max() / tree.weight[leaf]), bold=True)
        for leaf, box in plan.tiles
        if box.right - box.left > 56 * across and box.high - box.low > 24 * up
    )
    return haloed(text)


def member_map(
    plan: Map,
    size: Size,
    weights: Floats,
    focus: int | None,
    wrong: Flags | None = None,
    **layout: Any,
) -> Figure:
    """One tree of an ensemble. A row's area is its weight, 1 as a rule, and at 0 it is hollow."""
    points = plan.scatter.traces(weights=weights)
    # Along one feature, many leaves read better as a single line than as separate strips.
    is_line = plan.scatter.y.feature == TARGET and plan.tree.is_regression and len(plan.tiles) > 16
    traces = [*points, _steps(plan)] if is_line else [*plan.leaves(), *points]
    if focus:
        traces.append(plan.outline(focus, width=3))
    if wrong is not None:
        traces.append(plan.scatter.rings(wrong, weights))
    return plan.scatter.figure(traces, size, alt_text.regions(plan), **layout)


def _steps(plan: Map) -> Trace:
    tiles = sorted(plan.tiles, key=lambda tile: tile[1].left)
    x = [end for _, box in tiles for end in (box.left, box.right)]
    heights = plan.tree.prediction[[leaf for leaf, _ in tiles]]
    return style.line(x, heights.repeat(2), FIT | {"width": 2})
