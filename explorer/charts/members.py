"""One tree of an ensemble, among its rows."""

from typing import Any

from explorer.charts import alt_text, style
from explorer.charts.axes import TARGET
from explorer.charts.regions import Map
from explorer.charts.style import Figure, Size, Trace
from explorer.charts.surface import FIT
from explorer.trees.arrays import Flags, Floats


def member_map(
    plan: Map,
    size: Size,
    weights: Floats,
    focus: int | None,
    wrong: Flags | None = None,
    **layout: Any,
) -> Figure:
    """A point's area is its weight, where 1 is usual. One without weight is hollow."""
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
