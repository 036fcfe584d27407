"""A tree's regions among the rows, whole or as a slice through one row."""

from explorer.charts import alt_text
from explorer.charts.points import scatter_of
from explorer.charts.region_names import region_names
from explorer.charts.regions import Map
from explorer.charts.style import Figure, Size, Trace
from explorer.charts.text import Label, haloed, labels
from explorer.fitted.decision_path import Probe
from explorer.formats import percent
from explorer.trees.arrays import Flags, Integers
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
    traces = [*plan.leaves(by_probability), *plan.scatter.traces(shown), *region_names(plan, size)]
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
    x, y, tree = plan.scatter.x, plan.scatter.y, plan.tree
    wide, tall = (
        (x.end - x.low) * 56 / (size.width - 110),
        (y.end - y.low) * 24 / (size.height - 50),
    )
    text = labels(
        Label(
            (box.left + box.right) / 2,
            (box.low + box.high) / 2,
            percent(tree.class_weights[leaf].max() / tree.weight[leaf]),
            bold=True,
        )
        for leaf, box in plan.tiles
        if box.right - box.left > wide and box.high - box.low > tall
    )
    return haloed(text)
