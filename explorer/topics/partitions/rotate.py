"""Rotate: a tree cuts only along its axes, so other axes give another tree."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from explorer.charts import alt_text, style
from explorer.charts.axes import TARGET, Axis
from explorer.charts.points import Scatter, scatter_of
from explorer.charts.regions import Map
from explorer.charts.style import INK, QUIET, Figure, Size
from explorer.data.dataset import Dataset
from explorer.fitted import exports
from explorer.fitted.decision_path import Probe, usual_row
from explorer.fitted.scoring import error_name, error_text
from explorer.fitted.tree import FittedTree, TreeSpec
from explorer.formats import count, listing
from explorer.markup import accent, bold, capital, plain, quiet, table
from explorer.topics.partitions import bases
from explorer.topics.partitions.bases import Basis
from explorer.topics.partitions.one_tree import KEY_SETTINGS, MOST_ROWS, tree_spec
from explorer.views import cache, settings
from explorer.views.blocks import Panel, Transport
from explorer.views.link import Changes
from explorer.views.topic import Lesson
from explorer.views.tree_panels import region_panel
from explorer.views.view import View
from explorer.views.visit import Choice, Visit

ANGLES = range(0, 91, 5)
IDEAS = {
    "PCA": "PCA turns the axes to where the rows vary most, without looking at the target.",
    "LDA": "LDA turns the axes to where the classes differ most.",
}


def view(visit: Visit) -> View:
    data = settings.sample(visit, MOST_ROWS)
    spec, plotted = tree_spec(visit, among=data.numbers)
    spec = replace(spec, features=tuple(name for name in spec.features if name in data.numbers))
    learned = cache.about(data, ("bases", spec.features), lambda: learn_bases(data, spec.features))
    titles = {"turn": "Turn by hand"} | {name.lower(): name for name in learned}
    chosen = visit.toolbar.segments("Axes", "axes", titles, "turn", unlabelled=True)

    if chosen == "turn":
        if len(spec.features) > 2:
            visit.notices.append("Turning by hand uses only the two plotted features.")
        spec = replace(spec, features=plotted)
        basis, say, summary = turned_by_hand(visit, spec)
    else:
        basis = learned[titles[chosen]]
        say, summary = against_original(data, spec, learned, titles[chosen])
    fit = tree_on(basis, data, spec)
    grid, maps = '"new summary" 1fr / 1fr 20rem', [on_new_axes(visit, fit)]
    if len(basis.features) <= 2:
        grid = '"new back summary" 1fr / 1fr 1fr 20rem'
        maps.append(on_original_axes(visit, fit, basis))
    models = {"This tree": exports.of_tree(fit, fit.tree)}
    return View(say, grid, [*maps, summary], bases.script(data, spec, basis), models)


def obstacle(data: Dataset) -> str:
    return "Rotating needs two features that are numbers." if len(data.numbers) < 2 else ""


def learn_bases(data: Dataset, features: tuple[str, ...]) -> dict[str, Basis]:
    """The PCA basis, and the LDA basis if the data has one, by title."""
    found = {"PCA": bases.pca(data, features), "LDA": bases.lda(data, features)}
    return {name: basis for name, basis in found.items() if basis}


def tree_on(basis: Basis, data: Dataset, spec: TreeSpec) -> FittedTree:
    key = spec, "on", basis.key
    return cache.about(data, key, lambda: basis.fit(data, spec), "Growing the tree")


class Result(NamedTuple):
    """A fully grown tree's size and errors."""

    leaves: int
    depth: int
    train: float
    test: float | None


def result_of(fit: FittedTree) -> Result:
    tree, (train, test) = fit.tree, fit.errors
    return Result(len(tree.leaves), tree.depth, train[-1], None if test is None else test[-1])


def size_and_error(data: Dataset, result: Result) -> str:
    size = f"{accent(count(result.leaves, 'leaf', 'leaves'))} and depth {result.depth}"
    if result.test is None:
        return size
    return f"{size}, with {error_name(data, 'test')} {bold(error_text(data, result.test))}"


def turned_by_hand(visit: Visit, spec: TreeSpec) -> tuple[Basis, list[str], Panel]:
    """The basis at the link's angle, its sentences, and a chart of the leaves at every angle."""
    data, features = visit.data, spec.features
    angle = ANGLES[round(visit.link.whole("angle", 0, ANGLES[-1], 0) / ANGLES.step)]
    visit.header.add(Transport("Angle", angle, ANGLES[-1], turn_to, ANGLES.step, "°"))

    def at_every_angle() -> list[Result]:
        return [result_of(bases.turned(data, features, each).fit(data, spec)) for each in ANGLES]

    results = cache.about(data, ("angles", spec), at_every_angle, "Trying every angle")
    leaves = [result.leaves for result in results]
    here = size_and_error(data, results[ANGLES.index(angle)])
    first = f"Turned by {angle}°, {plain(listing(features))} give a tree with {here}."
    summary = Panel(
        "summary",
        "Leaves at each angle",
        leaves_by_angle(leaves, angle),
        on_click=lambda click: None if click.x is None else turn_to(click.x),
    )
    return bases.turned(data, features, angle), [first, describe_range(leaves)], summary


def turn_to(degrees: float) -> Changes:
    return {"angle": round(degrees), "axes": None}


def describe_range(leaves: list[int]) -> str:
    if min(leaves) == max(leaves):
        return "Here every angle needs the same number of leaves."
    fewest, best = count(min(leaves), "leaf", "leaves"), ANGLES[int(np.argmin(leaves))]
    return (
        f"The points are the same at every angle, yet the tree has from {bold(fewest)} "
        f"(at {best}°) to {bold(max(leaves))}: it can only cut along its axes."
    )


def against_original(
    data: Dataset, spec: TreeSpec, learned: dict[str, Basis], chosen: str
) -> tuple[list[str], Panel]:
    """Sentences on what the chosen basis does to the tree, and a table of every basis's tree."""
    original, features = result_of(cache.tree(data, spec)), spec.features
    results = {name: result_of(tree_on(basis, data, spec)) for name, basis in learned.items()}
    source = listing(features) if len(features) == 2 else count(len(features), "numeric feature")
    say = [
        f"{chosen} of {plain(source)} gives a tree with {size_and_error(data, results[chosen])}. "
        f"Without {chosen} it has {bold(count(original.leaves, 'leaf', 'leaves'))} "
        f"and depth {original.depth}.",
        f"{IDEAS[chosen]} It is fitted on the training rows only.",
    ]
    summary = result_table(data, {"Original": original, **results}, chosen)
    return say, Panel("summary", "Fully grown trees", summary)


def result_table(data: Dataset, results: dict[str, Result], chosen: str) -> str:
    rows = [
        [
            (accent if name == chosen else plain)(name),
            f"{result.depth:,}",
            f"{result.leaves:,}",
            error_text(data, result.train),
            quiet("none") if result.test is None else error_text(data, result.test),
        ]
        for name, result in results.items()
    ]
    errors = (capital(error_name(data, kind)) for kind in ("training", "test"))
    return table(["Axes", "Depth", "Leaves", *errors], rows)


def on_new_axes(visit: Visit, fit: FittedTree) -> Panel:
    """The tree's regions on its first two new features."""
    plotted = fit.spec.features[:2]
    probe = Probe(fit, fit.tree, usual_row(fit, plotted), {})
    return region_panel(visit, probe, plotted, "new", "On the new axes")


def on_original_axes(visit: Visit, fit: FittedTree, basis: Basis) -> Panel:
    original = scatter_of(cache.encoded(visit.data, basis.features), [0, 1], visit.data.train)
    original = replace(original, x=replace(original.x, band=0), y=replace(original.y, band=0))
    figure = slanted_cuts(fit, basis, original, visit.size("back"))
    return Panel("back", "On the original axes", figure, original.note)


def slanted_cuts(fit: FittedTree, basis: Basis, original: Scatter, size: Size) -> Figure:
    """The tree's regions, carried back to the two original features."""
    x, y = original.x, original.y
    corners = np.array([(a, b) for a in (x.low, x.high) for b in (y.low, y.high)])
    reach = (corners - basis.centre) @ basis.square
    features = [0, 1 if len(fit.spec.features) == 2 else TARGET]
    axes = [
        Axis(f, "", fit.y, low, high, 0)
        for f, low, high in zip(features, reach.min(0), reach.max(0), strict=True)
    ]
    regions = Map(fit, fit.tree, Scatter(fit.data, axes[0], axes[1], fit.data.train))

    outlines: dict[str, list[np.ndarray]] = {}
    for (_, box), fill in zip(regions.tiles, regions.fills(), strict=True):
        across = [box.left, box.right, box.right, box.left, box.left, np.nan]
        up = [box.low, box.low, box.high, box.high, box.low, np.nan]
        outlines.setdefault(fill, []).append(basis.back(np.column_stack([across, up])))
    edge = {"color": QUIET, "width": 0.7}
    patches = [
        style.line(points[:, 0], points[:, 1], edge, fill="toself", fillcolor=fill)
        for fill, points in zip(outlines, map(np.vstack, outlines.values()), strict=True)
    ]
    about = "The same regions are carried back to these axes."
    return original.figure([*patches, *original.traces()], size, about)


def leaves_by_angle(leaves: list[int], angle: int) -> Figure:
    tip = style.tooltip("%{y} leaves")
    curve = style.line([*ANGLES], leaves, {"color": INK, "width": 3}, **tip)
    figure = style.clickable_curves(
        [curve, style.step_dot(angle, leaves[ANGLES.index(angle)], 14)],
        style.axis(range=[0, 90], dtick=30, ticksuffix="°"),
        style.axis("leaves", range=[0, max(leaves) * 1.15], nticks=6),
        margin={"l": 56, "r": 28, "t": 10, "b": 26},
    )
    in_words = alt_text.curve("The number of leaves", ANGLES, leaves, "at {}°", "{:,}".format)
    return style.described(figure, in_words)


LESSON = Lesson(
    "Rotate", view, Choice("diagonal"), obstacle, KEY_SETTINGS, modes=["axes=lda", "axes=pca"]
)
