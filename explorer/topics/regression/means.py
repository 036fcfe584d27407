"""Means: each leaf predicts its mean, and each split leaves the least squared error."""

from dataclasses import replace
from typing import Any

import numpy as np

from explorer.charts import style
from explorer.charts.gains import error_chart
from explorer.charts.legends import line_key
from explorer.charts.nodes import Palette
from explorer.charts.partitions import step_map
from explorer.charts.points import colour_axis
from explorer.charts.regions import Map
from explorer.charts.style import FAINT, QUIET, Figure, Size
from explorer.charts.text import literal, shortened
from explorer.fitted import exports
from explorer.fitted.arithmetic import operands
from explorer.fitted.growth import Step
from explorer.fitted.scripts import explorer_script
from explorer.fitted.sentences import leaf_counts, why_it_is_a_leaf
from explorer.fitted.tree import REGRESSOR, TreeSpec
from explorer.formats import count, number
from explorer.markup import accent, bold, quiet
from explorer.topics.regression.requirements import KEY_SETTINGS, needs_numbers
from explorer.topics.regression.traces import SOLID, THIN, segments
from explorer.trees.tree import ROOT
from explorer.views import cache, settings, sources, tree_panels
from explorer.views.blocks import Panel
from explorer.views.link import Link
from explorer.views.topic import Lesson
from explorer.views.view import View
from explorer.views.visit import Choice, Visit

VIEWS = {"curve": "One feature", "map": "Two, as a map", "surface": "Two, in 3-D"}


def view(visit: Visit) -> View:
    data, shown = visit.data, chosen_view(visit)
    features = settings.axes(visit, data.numbers, most=1 if shown == "curve" else 2)
    spec = TreeSpec(REGRESSOR, features, min_samples_leaf=settings.smallest_leaf(visit))
    step = tree_panels.growth_step(visit, cache.tree(data, spec), usual=3)

    panels = [tree_panels.diagram(visit, step.fit, step.tree, step.node)]
    if shown == "surface":
        grid = '"tree surface" 1fr / 1fr 1fr'
        figure = surface(step_map(step), visit.size("surface"))
        panels.append(Panel("surface", "The fit", figure, "drag to turn it"))
    else:
        grid, space = '"tree space" 5fr "tree cuts" 3fr / 1fr 1fr', tree_panels.space(visit, step)
        panels += [with_residuals(space, step) if shown == "curve" else space, cuts(visit, step)]
    models = {"This tree": exports.of_tree(step.fit, step.tree)}
    return View(describe(step), grid, panels, explorer_script(step.fit, step.tree), models)


def wants_two_features(link: Link) -> bool:
    return link.text("view") in ("map", "surface")


def own_data(link: Link) -> Choice:
    return Choice("surface" if wants_two_features(link) else "curve")


def chosen_view(visit: Visit) -> str:
    """The name of the view to draw, among those that the data allows, with its control."""
    picked = sources.picked(visit)
    views = {"curve": VIEWS["curve"]} if picked and len(visit.data.numbers) < 2 else VIEWS
    if wants_two_features(visit.link) and not picked:
        visit.notices.append("Noisy curve has only one feature, so this view shows Surface.")
    elif wants_two_features(visit.link) and len(views) == 1:
        visit.notices.append("A map needs two features that are numbers, and this data has one.")
    return visit.toolbar.segments("View", "view", views, "curve", ["step", "node"], unlabelled=True)


def describe(step: Step) -> tuple[str, str]:
    if not (step.is_split and step.cut and step.question):
        return why_it_is_a_leaf(step), leaf_counts(step)
    cut, question = step.cut, accent(step.fit.wording.question(step.question))
    means = " and ".join(bold(number(mean)) for mean in cut.prediction[1:])
    costs = cut.nodes["cost"]
    rows, after = count(cut.rows[ROOT], step.fit.data.noun), costs[1:].sum()
    left, right = operands(list(costs[1:]), after, lambda a, b: a + b)
    change = f"falls from {number(costs[ROOT])} to" if step.gain else "stays at"
    return (
        f"{question} leaves the least squared error in these {rows}. "
        f"The two sides predict their means, {means}.",
        f"Squared error {change} {left} + {right} = {bold(number(after))}.",
    )


def cuts(visit: Visit, step: Step) -> Panel:
    title = "Squared error left by every cut in this node"
    if not step.cut:
        return Panel("cuts", title, quiet("No cut can lower it here."))
    return Panel("cuts", title, error_chart(step, visit.size("cuts")))


def with_residuals(space: Panel, step: Step) -> Panel:
    """The panel of a fit along one feature, with a line from each point to its prediction."""
    assert not isinstance(space.content, str)
    scatter = step_map(step).scatter
    x, y = scatter.positions
    fitted = step.tree.prediction[step.fit.leaves_in(step.tree)[scatter.drawn]]
    residuals = segments(x, y, x, fitted, THIN | {"width": 1.2})
    figure = space.content | {"data": [residuals, *space.content["data"]]}
    key = line_key({"leaf means": SOLID, "residuals": THIN})
    return replace(space, title="The fit", content=figure, key=key)


def surface(regions: Map, size: Size) -> Figure:
    """Each leaf's region, lifted to the height that it predicts."""
    x, y, data = regions.scatter.x, regions.scatter.y, regions.fit.data
    leaves, boxes = zip(*regions.tiles, strict=True)
    heights = np.repeat(regions.tree.prediction[list(leaves)], 4)
    triangles = (4 * np.arange(len(boxes))[:, None, None] + [(0, 1, 2), (0, 2, 3)]).reshape(-1, 3)
    mesh = {
        "type": "mesh3d",
        "x": np.ravel([(box.left, box.right, box.right, box.left) for box in boxes]),
        "y": np.ravel([(box.low, box.low, box.high, box.high) for box in boxes]),
        "z": heights,
        **dict(zip("ijk", triangles.T, strict=True)),
        "intensity": heights,
        "coloraxis": "coloraxis",
        "lighting": {"ambient": 1, "diffuse": 0, "specular": 0},
    }
    (across, up), target = regions.scatter.positions, data.target[regions.scatter.drawn]
    dots = {"type": "scatter3d", "mode": "markers", "marker": {"size": 2, "color": QUIET}}
    points = dots | {"x": across, "y": up, "z": target}
    far = max(1, 1.25 * size.height / size.width)  # a tall panel would crop the sides
    scene = {
        "xaxis": _scene_axis(x.title, (x.low, x.end)),
        "yaxis": _scene_axis(y.title, (y.low, y.end)),
        "zaxis": _scene_axis(str(data.y.name), Palette.of(data)),
        "aspectratio": {"x": 1.25, "y": 1.25, "z": 0.7},
        "camera": {"eye": {"x": -far, "y": -1.7 * far, "z": 0.75 * far}, "center": {"z": -0.2}},
    }
    figure = style.figure(
        [trace | {"hoverinfo": "skip"} for trace in (mesh, points)],
        scene=scene,
        coloraxis=colour_axis(data),
        margin=dict.fromkeys("lrtb", 0),
        uirevision=str((data.key, x.title, y.title)),
    )
    lifted = "Each is lifted to the height that it predicts."
    return style.described(figure, regions.scatter.in_words, regions.in_words, lifted)


def _scene_axis(title: str, ends: tuple[float, float]) -> dict[str, Any]:
    look = {"showbackground": False, "gridcolor": FAINT, "zeroline": False, "nticks": 5}
    text, font = literal(shortened(title, 160)), {"size": style.FONT_SIZE}
    return {"title": {"text": text}, "range": list(ends), "tickfont": font, **look}


LESSON = Lesson(
    "Means", view, own_data, needs_numbers, KEY_SETTINGS, modes=["view=map", "view=surface"]
)
