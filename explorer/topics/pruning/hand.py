"""By hand: cut branches by clicking them, and compare the result with weakest-link pruning."""

import re
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from explorer.charts import alt_text, style
from explorer.charts.legends import line_key
from explorer.charts.style import Figure, Size
from explorer.fitted.penalties import Penalty
from explorer.formats import number
from explorer.markup import accent
from explorer.topics.pruning import full_tree, size_charts
from explorer.topics.pruning.full_tree import errors_text, leaves_text
from explorer.topics.pruning.tabs import with_tabs
from explorer.trees.pruning import redundant_splits
from explorer.trees.tree import ROOT, Tree
from explorer.views import tree_panels
from explorer.views.actions import Outcome, State
from explorer.views.blocks import Panel
from explorer.views.link import Changes, Link
from explorer.views.view import View
from explorer.views.visit import Visit

CUT = r"r(-[0-9]{1,6})*"
"""One of the link's `cuts`, which ~ joins: an r for the root, then the branches down to a node."""


def view(visit: Visit) -> View:
    setup = full_tree.set_up(visit)
    fit, full = setup.penalty.fit, setup.penalty.fit.tree
    tree = hand_pruned(visit.link, full)
    node = tree_panels.in_focus(visit, tree)

    spared = len(tree.splits) - len(cut_back(tree, redundant_splits(tree)).splits)
    label = f"Cut the splits that change no prediction ({spared:,})"
    visit.toolbar.button(label, partial(cut_redundant, full), disabled=not spared)
    visit.toolbar.button("Restore all", set_cuts(full, set()), disabled=not cut_nodes(tree, full))

    curve = hand_curve(setup.penalty, tree, visit.size("curve"))
    panels = [
        tree_panels.diagram(visit, fit, tree, node, partial(toggle, full), ghosts=True),
        setup.regions(fit, tree, node),
        Panel("curve", "Your tree's loss", curve, key=line_key({"weakest link": style.TRAIN})),
    ]
    say = describe_by_hand(setup.penalty, tree)
    return with_tabs(View(say, full_tree.THREE_PANELS, panels), setup, fit, tree)


def hand_pruned(link: Link, full: Tree) -> Tree:
    """The full tree after the link's cuts. A cut that names no node is ignored."""
    written = (part for part in link.text("cuts").split("~") if re.fullmatch(CUT, part))
    paths = {tuple(map(int, part.split("-")[1:])) for part in written}
    return cut_back(full, [node for path in paths if full.path(node := full.follow(path)) == path])


def cut_back(tree: Tree, nodes: ArrayLike) -> Tree:
    """The tree with these nodes made leaves."""
    return tree.keeping(np.setdiff1d(tree.splits, nodes))


def cut_nodes(tree: Tree, full: Tree) -> set[int]:
    """The leaves of `tree` that are split in the full tree."""
    return set(np.intersect1d(tree.leaves, full.splits).tolist())


def set_cuts(full: Tree, nodes: set[int], focus: int = ROOT) -> Changes:
    paths = ("-".join(map(str, ("r", *full.path(node)))) for node in sorted(nodes))
    return {"cuts": "~".join(paths) or None, "node": full.path(focus) or None}


def toggle(full: Tree, node: int, is_card: bool) -> Outcome:
    """Cut or restore a clicked node. A folded shape only opens, so that nothing unseen is cut."""
    toggled = {node} if is_card and full.children(node) else set()
    return lambda now: set_cuts(full, cut_nodes(hand_pruned(now.link, full), full) ^ toggled, node)


def cut_redundant(full: Tree, now: State) -> Changes:
    tree = hand_pruned(now.link, full)
    return set_cuts(full, cut_nodes(tree, full) | set(redundant_splits(tree).tolist()))


def describe_by_hand(penalty: Penalty, tree: Tree) -> tuple[str, str]:
    first = f"Your tree has {accent(leaves_text(tree))}, with {errors_text(penalty.fit, tree)}."
    if len(tree.splits) == len(penalty.fit.tree.splits):
        return first, "Click a split to cut its branch, and click it again to restore it."
    path, mine = penalty.path, penalty.of(tree)
    step = int((path.leaves > len(tree.leaves)).sum())
    rival = path.after(step)
    if penalty.of(rival) < mine * (1 - 1e-9):
        return first, (
            f"Its loss L is {number(mine)}. Weakest-link pruning does better: "
            f"{number(penalty.of(rival))} with {leaves_text(rival)}."
        )
    return first, f"Its loss L is {number(mine)}. No weakest-link tree this small has less."


def hand_curve(penalty: Penalty, tree: Tree, size: Size) -> Figure:
    """The loss of the weakest-link trees by size, with the learner's tree as a dot."""
    leaves, loss = penalty.path.leaves, penalty.path.totals(penalty.loss)
    curve = style.line(leaves, loss, style.TRAIN, mode="lines+markers", marker={"size": 6})
    mine = style.dots([len(tree.leaves)], [penalty.of(tree)], size_charts.HERE, cliponaxis=False)
    return style.described(
        size_charts.chart([curve, mine], leaves[0], size, {"rangemode": "tozero"}),
        "Against the number of leaves,",
        alt_text.curve("the least loss", leaves, loss, size_charts.AT_SIZE),
        f"Your tree has {number(penalty.of(tree))} at size {len(tree.leaves):,}.",
    )


LESSON = full_tree.lesson("By hand", view)
