"""Feature space while a tree grows: its regions, and the cut in the node in focus."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import islice

from explorer.charts import alt_text, overlay
from explorer.charts.axes import Axis
from explorer.charts.points import scatter_of
from explorer.charts.regions import Map
from explorer.charts.style import ACCENT, Figure, Size
from explorer.fitted.growth import Step
from explorer.fitted.tree import FittedTree
from explorer.trees.regions import regions
from explorer.trees.tree import ROOT, Tree

MOST_STROKES = 500
"""A cut of very many levels is not drawn, as its lines would hide the whole picture."""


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


def feature_space(step: Step, plan: Map, size: Size, cutting: int | None = None) -> Figure:
    """The rows and regions at a step. `cutting` is the feature along which a click would cut."""
    scatter, whole = plan.scatter, plan.tree is step.tree
    node = step.node if whole else ROOT
    traces = [*plan.leaves(), plan.outline(node), *scatter.traces(step.fit.reaches(step.node))]
    traces += plan.names(size)
    about = [alt_text.regions(plan)]
    if step.cut and step.question and (step.is_split or cutting is None):
        strokes = [*islice(_cut_strokes(step.cut, plan, node), MOST_STROKES + 1)]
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


def _cut_strokes(cut: Tree, plan: Map, node: int) -> Iterator[str]:
    """The path of each stretch of a cut's line through a node's rectangles."""
    upright = cut.nodes[ROOT].feature == plan.scatter.x.feature
    places = borders(plan.scatter.x if upright else plan.scatter.y, cut, plan.fit)
    for box in plan.boxes(node):
        start, stop = (box.left, box.right) if upright else (box.low, box.high)
        for at in places[bisect_right(places, start) : bisect_left(places, stop)]:
            yield f"M{at},{box.low}V{box.high}" if upright else f"M{box.left},{at}H{box.right}"


def cut_style(step: Step) -> dict[str, object]:
    """The line for a cut: solid if it was made, and dashed if it only could be."""
    return {"color": ACCENT, "width": 4, "dash": "solid" if step.is_split else "9px,6px"}
