"""Panels of one tree that several pages share: its diagram, and its regions at a step."""

from collections.abc import Callable

from explorer.charts.legends import class_key
from explorer.charts.partitions import feature_space, map_through, partition_chart, step_map
from explorer.charts.tree import tree_diagram
from explorer.fitted.decision_path import Probe, usual_row
from explorer.fitted.growth import Step, first_splits
from explorer.fitted.tree import FittedTree
from explorer.formats import count
from explorer.trees.tree import ROOT, Tree
from explorer.views import cache
from explorer.views.actions import Outcome
from explorer.views.blocks import Panel
from explorer.views.link import Changes
from explorer.views.visit import Visit, on_item, on_place


def diagram(
    visit: Visit,
    fit: FittedTree,
    tree: Tree,
    node: int | None,
    on_node: Callable[[int, bool], Outcome] | None = None,
    *,
    clickable: bool = True,
    ghosts: bool = False,
    name: str = "tree",
    title: str = "The tree",
) -> Panel:
    """A click puts a node in focus, unless `on_node` takes it, with whether it was a full card."""
    figure = tree_diagram(fit, tree, node, visit.size(name), ghosts)
    cards = figure["layout"]["meta"]["cards"]

    def clicked(node: int) -> Outcome:
        return on_node(node, node in cards) if on_node else focus(tree, node)

    notes = ["grey shapes were cut"] if ghosts and len(tree.splits) < len(fit.tree.splits) else []
    if len(cards) < len(tree.leaves) + len(tree.splits):
        notes.append("click a shape to open it" if clickable else "triangles are folded branches")
    return Panel(name, title, figure, "; ".join(notes), on_item(clicked) if clickable else None)


def focus(tree: Tree, node: int) -> Changes:
    return {"node": tree.path(node) or "root", "cut": None}


def in_focus(visit: Visit, tree: Tree) -> int | None:
    """The node that the link names, if it names one."""
    return tree.follow(visit.link.wholes("node") or ()) if visit.link.text("node") else None


def slice_row(visit: Visit, fit: FittedTree, plotted: tuple[str, ...]) -> int:
    """The row that the link names, counting from 1, or else one whose slice shows much."""
    usual = cache.about(fit.data, (fit.spec, "row", plotted), lambda: usual_row(fit, plotted))
    return visit.link.whole("row", 1, len(fit.y), usual + 1) - 1


def growth_step(visit: Visit, fit: FittedTree, usual: int) -> Step:
    """The tree after the link's number of splits, with the transport that steps through them."""
    number = visit.steps("Split", len(fit.tree.splits), usual, resets=("node", "cut"))
    tree = first_splits(fit, number)
    if (node := in_focus(visit, tree)) is None:
        node = int(tree.splits[-1]) if number else ROOT
    return Step(number, tree, cache.candidates(fit, node))


def space(visit: Visit, step: Step, cutting: int | None = None) -> Panel:
    """The regions at a step, where a click selects one. `cutting` is a feature to keep in view."""
    regions = step_map(step, cutting)
    whole, data = regions.tree is step.tree, step.fit.data

    def clicked(x: float, y: float) -> Outcome:
        leaf, stump = regions.leaf_at(x, y), [step.node, *step.tree.children(step.node)]
        return focus(step.tree, leaf if whole else stump[leaf])

    figure = feature_space(step, regions, visit.size("space"), cutting)
    rows = count(len(step.candidates.rows), data.noun)
    title = "Feature space" if whole else f"This node's {rows}"
    return Panel("space", title, figure, regions.note, on_place(clicked), class_key(data.classes))


def region_panel(
    visit: Visit, probe: Probe, plotted: tuple[str, ...], name: str, title: str, node: int = ROOT
) -> Panel:
    """A tree's regions with `node` outlined, or with more features, a slice through the probe."""
    regions, data = map_through(probe, plotted, probe.fit.data.train), probe.fit.data
    title = title if regions.through is None else f"A slice through row {probe.row + 1:,}"
    figure = partition_chart(regions, node, visit.size(name))
    return Panel(name, title, figure, regions.note, key=class_key(data.classes))
