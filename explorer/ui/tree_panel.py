"""The tree diagram as a panel, where a click puts a node in focus."""

from explorer.figures.tree import tree_diagram
from explorer.studies.fitting import FittedTree
from explorer.trees.tree import Tree
from explorer.ui import link, stage
from explorer.ui.stage import Click, Panel


def panel(fit: FittedTree, tree: Tree, node: int, clickable: bool = True) -> Panel:
    def clicked(click: Click) -> None:
        if click.item is not None:
            focus(tree, click.item)

    figure = tree_diagram(fit, tree, node, stage.size("tree"))
    note = "click a shape to open it" if clickable and figure["layout"]["meta"]["folded"] else ""
    return Panel("tree", "The tree", figure, note, clicked if clickable else None)


def focus(tree: Tree, node: int) -> None:
    link.write(node=tree.path(node) or "root", cut=None)
