"""To be folded into its lessons."""

from dataclasses import replace

import numpy as np

from explorer.charts import alt_text, style
from explorer.charts.axes import TARGET, Axis
from explorer.charts.partitions import _in_view, map_through, partition
from explorer.charts.points import Scatter
from explorer.charts.region_names import region_names
from explorer.charts.regions import Map
from explorer.charts.style import ACCENT, INK, PAPER, QUIET, Figure, Size
from explorer.fitted.decision_path import Probe
from explorer.fitted.tree import FittedTree
from explorer.topics.partitions.old_studies_rotation import ANGLES, Basis, Outcome
from explorer.trees.tree import ROOT

SMALL_MULTIPLE_POINTS = 300


def followed_point(plan: Map, probe: Probe, size: Size) -> Figure:
    """The point, its region, and a line to the nearest change if that lies in the picture."""
    scatter = plan.scatter
    here = [_position(axis, probe.values, probe) for axis in (scatter.x, scatter.y)]
    traces = [
        *plan.leaves(),
        plan.outline(probe.leaf),
        *scatter.traces(_in_view(plan)[0], named=True),
        *region_names(plan, size),
    ]
    if probe.changes and (change := probe.changes[0]).feature in plan.features:
        moved = probe.values.copy()
        moved[change.feature] = change.value
        there = [_position(axis, moved, probe) for axis in (scatter.x, scatter.y)]
        head = {
            "symbol": "arrow",
            "angleref": "previous",
            "size": [0, 15],
            "color": INK,
            "opacity": 1,
        }
        arrow = style.line([here[0], there[0]], [here[1], there[1]], {"color": INK, "width": 3})
        traces.append(arrow | {"mode": "lines+markers", "marker": head})
    marker = {"color": ACCENT, "size": 17, "line": {"color": PAPER, "width": 2.5}}
    traces.append(style.dots(here[:1], here[1:], marker))
    return scatter.figure(traces, size, alt_text.regions(plan), "A dot marks the point followed.")


def _position(axis: Axis, values: np.ndarray, probe: Probe) -> float:
    value = probe.fit.y[probe.row] if axis.feature == TARGET else values[axis.feature]
    return float(replace(axis, values=np.array([value])).place(np.array([0]))[0])


def small_map(plan: Map, size: Size) -> Figure:
    """One of several side by side: its regions and a few of its rows, without axes."""
    scatter = replace(plan.scatter, most=SMALL_MULTIPLE_POINTS)
    traces = [
        *plan.leaves(),
        *scatter.traces(_in_view(plan)[0], scale=0.75),
        *region_names(plan, size),
    ]
    figure = scatter.figure(traces, size, alt_text.regions(plan))
    for name in ("xaxis", "yaxis"):
        figure["layout"][name] |= {
            "showticklabels": False,
            "title": {"text": ""},
            "automargin": False,
            "fixedrange": True,
        }
    figure["layout"]["margin"] = dict.fromkeys("lrtb", 2)
    figure["layout"].get("coloraxis", {})["showscale"] = False
    return figure


def new_axes(fit: FittedTree, size: Size, through: int) -> tuple[Figure, Map]:
    """The tree on its first two new features."""
    probe = Probe(fit, fit.tree, through, {})
    plan = map_through(probe, fit.spec.features[:2], fit.data.train)
    return partition(plan, ROOT, size), plan


def slanted_cuts(fit: FittedTree, basis: Basis, original: Scatter, size: Size) -> Figure:
    """The same regions, carried back to the two original features."""
    x, y = original.x, original.y
    corners = np.array([(a, b) for a in (x.low, x.high) for b in (y.low, y.high)])
    reach = (corners - basis.centre) @ basis.square
    features = [0, 1 if len(fit.spec.features) == 2 else TARGET]
    axes = [
        Axis(f, "", fit.y, low, high, 0)
        for f, low, high in zip(features, reach.min(0), reach.max(0), strict=True)
    ]
    plan = Map(fit, fit.tree, Scatter(fit.data, axes[0], axes[1], fit.data.train))

    outlines: dict[str, list[np.ndarray]] = {}
    for (_, box), fill in zip(plan.tiles, plan.fills(), strict=True):
        ring = [
            (box.left, box.low),
            (box.right, box.low),
            (box.right, box.high),
            (box.left, box.high),
        ]
        outlines.setdefault(fill, []).append(
            basis.back(np.array([*ring, ring[0], (np.nan, np.nan)]))
        )
    edge = {"color": QUIET, "width": 0.7}
    regions = [
        style.line(points[:, 0], points[:, 1], edge, fill="toself", fillcolor=fill)
        for fill, points in zip(outlines, map(np.vstack, outlines.values()), strict=True)
    ]
    about = "The same regions are carried back to these axes."
    return original.figure([*regions, *original.traces()], size, about)


def leaves_by_angle(results: list[Outcome], angle: int) -> Figure:
    """A click gives an angle."""
    leaves = [result.leaves for result in results]
    hover = {"hoverinfo": "all", "hovertemplate": "%{y} leaves<extra></extra>"}
    curve = style.line(list(ANGLES), leaves, {"color": INK, "width": 3}, **hover)
    here = style.dots(
        [angle], [leaves[ANGLES.index(angle)]], {"color": ACCENT, "size": 14}, cliponaxis=False
    )
    figure = style.figure(
        [curve, here],
        xaxis=style.axis(range=[0, 90], dtick=30, ticksuffix="°", fixedrange=True),
        yaxis=style.axis(
            "leaves", range=[0, max(leaves) * 1.15], nticks=6, showgrid=True, fixedrange=True
        ),
        margin={"l": 56, "r": 20, "t": 10, "b": 26},
        hovermode="x",
        clickanywhere=True,
    )
    told = alt_text.curve("The number of leaves", ANGLES, leaves, "at {}°", "{:,}".format)
    return style.described(figure, told)
