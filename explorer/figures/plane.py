"""Feature space: the rows, each leaf's exact region, and the cut in the node in focus."""

import itertools
import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.figures import style
from explorer.figures.axes import TARGET, Axis, axis_of
from explorer.figures.nodes import Palette
from explorer.figures.points import Scatter
from explorer.figures.style import ACCENT, CLEAR, INK, LINE, QUIET, Box, Figure, Size, Trace
from explorer.studies.fitting import FittedTree
from explorer.studies.growth import Step
from explorer.trees.compiled import Integers
from explorer.trees.regions import Region, regions
from explorer.trees.tree import ROOT, Tree


def scatter_of(fit: FittedTree, features: list[int], rows: Integers) -> Scatter:
    """A lone feature is plotted against the target."""
    x, y = (axis_of(fit, feature, rows) for feature in [*features, TARGET][:2])
    return Scatter(fit.data, x, y, rows)


@dataclass(frozen=True, eq=False)
class Map:
    """A tree's regions on a scatter's axes."""

    fit: FittedTree
    tree: Tree
    scatter: Scatter

    @cached_property
    def regions(self) -> dict[int, Region]:
        features = [self.scatter.x.feature, self.scatter.y.feature]
        return regions(self.tree, self.fit.schema, features)

    def boxes(self, node: int) -> list[Box]:
        across, up = self.regions[node]
        pairs = itertools.product(self.scatter.x.spans(across), self.scatter.y.spans(up))
        return [Box(*x, *y) for x, y in pairs]

    def leaves(self) -> list[Trace]:
        """Each leaf tinted by its prediction, or against the target, a line at that height."""
        palette = Palette.of(self.fit.data)
        tiles = [(leaf, box) for leaf in self.tree.leaves.tolist() for box in self.boxes(leaf)]
        fills = [palette.colour(self.tree, leaf, tinted=True) for leaf, _ in tiles]
        is_curve = self.scatter.y.feature == TARGET and self.tree.is_regression
        where = [box for _, box in tiles]
        traces = [
            style.boxes(where, CLEAR, LINE, 0.7)
            if is_curve
            else style.boxes(where, fills, QUIET, 0.7)
        ]
        if is_curve:
            x = [end for _, box in tiles for end in (box.left, box.right, math.nan)]
            y = np.repeat(self.tree.prediction[[leaf for leaf, _ in tiles]], 3)
            traces.append(style.line(x, y, {"color": INK, "width": 3}, zorder=1))
        return traces

    def outline(self, node: int) -> Trace:
        return style.boxes(self.boxes(node), CLEAR, ACCENT, 2)

    def leaf_at(self, x: float, y: float) -> int:
        row = np.full((1, len(self.fit.schema.features)), np.nan)
        for axis, position in ((self.scatter.x, x), (self.scatter.y, y)):
            if axis.feature != TARGET:
                row[0, axis.feature] = axis.value_at(position)
        return int(self.tree.apply(row)[0])


def borders(axis: Axis, cut: Tree, fit: FittedTree) -> list[float]:
    """The places on an axis where a stump's children meet."""
    found = regions(cut, fit.schema, [axis.feature])
    spans = [span for child in cut.children(ROOT) for span in axis.spans(found[child][0])]
    return sorted({start for start, _ in spans} & {stop for _, stop in spans})


def step_map(step: Step, cutting: int | None = None) -> Map:
    """The whole tree if it has only two features. Otherwise the node alone, on its best two."""
    fit, width = step.fit, len(step.fit.schema.features)
    if width <= 2:
        return Map(fit, step.tree, scatter_of(fit, list(range(width)), fit.data.train))
    scatter = scatter_of(fit, step.leading_features(2, first=cutting), step.contest.rows)
    return Map(fit, step.tree.stump(step.node), scatter)


def feature_space(step: Step, plan: Map, size: Size, cutting: int | None = None) -> Figure:
    """`cutting` is the feature along which a click would cut."""
    scatter, whole = plan.scatter, plan.tree is step.tree
    node = step.node if whole else ROOT
    traces = [*plan.leaves(), plan.outline(node), *scatter.traces(step.fit.reaches(step.node))]
    if step.cut and (step.is_split or cutting is None):
        traces.append(_cut_line(step, step.cut, plan, node))
    figure = scatter.figure(traces, size)
    for name, axis in (("xaxis", scatter.x), ("yaxis", scatter.y)):
        if axis.feature == cutting and not axis.codes:
            guide = {"spikemode": "across", "spikesnap": "cursor", "spikethickness": 2}
            figure["layout"][name] |= {"showspikes": True, "spikecolor": ACCENT, **guide}
            figure["layout"] |= {"hoveranywhere": True, "spikedistance": -1}
    return figure


def _cut_line(step: Step, cut: Tree, plan: Map, node: int) -> Trace:
    x: list[float] = []
    y: list[float] = []
    upright = cut.nodes[ROOT].feature == plan.scatter.x.feature
    for at in borders(plan.scatter.x if upright else plan.scatter.y, cut, step.fit):
        for box in plan.boxes(node):
            if upright and box.left < at < box.right:
                x, y = [*x, at, at, math.nan], [*y, box.low, box.high, math.nan]
            elif not upright and box.low < at < box.high:
                x, y = [*x, box.left, box.right, math.nan], [*y, at, at, math.nan]
    return style.line(x, y, cut_style(step))


def cut_style(step: Step) -> dict[str, object]:
    """Solid for a cut that was made, and dashed for one that only could be."""
    return {"color": ACCENT, "width": 4, "dash": "solid" if step.is_split else "9px,6px"}
