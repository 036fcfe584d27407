"""Panels that many pages share: a tree's diagram, and its regions."""

from collections.abc import Callable

from explorer.figures import partitions
from explorer.figures.keys import class_key
from explorer.figures.tree import tree_diagram
from explorer.studies.fitting import FittedTree
from explorer.studies.following import Probe, usual_row
from explorer.trees.tree import ROOT, Tree
from explorer.ui import cached, link, stage
from explorer.ui.stage import Click, Panel


def panel(
    fit: FittedTree,
    tree: Tree,
    node: int | None,
    on_node: Callable[[int, bool], None] | None = None,
    *,
    clickable: bool = True,
    ghosts: bool = False,
    name: str = "tree",
) -> Panel:
    """A click puts a node in focus, unless `on_node` takes it, with whether it was a full card."""
    figure = tree_diagram(fit, tree, node, stage.size(name), ghosts)
    cards = figure["layout"]["meta"]["cards"]

    def clicked(click: Click) -> None:
        if click.item is not None and on_node:
            on_node(click.item, click.item in cards)
        elif click.item is not None:
            focus(tree, click.item)

    notes = ["grey shapes were cut"] if ghosts and len(tree.splits) < len(fit.tree.splits) else []
    if len(cards) < len(tree.leaves) + len(tree.splits):
        notes.append("click a shape to open it" if clickable else "triangles are folded branches")
    return Panel(name, "The tree", figure, "; ".join(notes), clicked if clickable else None)


def focus(tree: Tree, node: int) -> None:
    link.write(node=tree.path(node) or "root", cut=None)


def in_focus(tree: Tree) -> int | None:
    return tree.follow(link.wholes("node") or ()) if link.text("node") else None


def slice_row(fit: FittedTree, plotted: tuple[str, ...]) -> int:
    """The row that the link names, counting from 1, or one that shows much."""
    usual = cached.about(fit.data, (fit.spec, "row", plotted), lambda: usual_row(fit, plotted))
    return link.whole("row", 1, len(fit.y), usual + 1) - 1


def regions(
    fit: FittedTree,
    tree: Tree,
    plotted: tuple[str, ...],
    node: int | None = None,
    name: str = "space",
) -> Panel:
    row = slice_row(fit, plotted)
    plan = partitions.map_through(Probe(fit, tree, row, {}), plotted, fit.data.train)
    title = "Feature space" if plan.through is None else f"A slice through row {row + 1:,}"
    figure = partitions.partition(plan, node or ROOT, stage.size(name))
    return Panel(name, title, figure, plan.note, key=class_key(fit.data.classes))
