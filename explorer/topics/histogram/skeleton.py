"""A whole tree's shape at a glance: a numbered ring for each split, and a square for each leaf."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from explorer.charts import style
from explorer.charts.nodes import Palette
from explorer.charts.style import ACCENT, INK, LINE, PAPER, QUIET, Figure, Size, Trace
from explorer.charts.text import LINE_HEIGHT, Label, labels, literal, shortened, width_of
from explorer.fitted.tree import FittedTree
from explorer.formats import count, listing, number
from explorer.trees.arrays import Floats
from explorer.trees.questions import question_at
from explorer.trees.tree import ROOT, Tree
from explorer.views import tree_panels
from explorer.views.blocks import Panel
from explorer.views.visit import Visit

RING, MOST_DROP, MARGIN = 25, 84, 16


def shows_cards(visit: Visit) -> bool:
    """Whether trees are drawn as the usual diagram, with the toggle that decides it."""
    tip = "Each node's question, rows and gain, in place of the whole tree's shape."
    return visit.sidebar.toggle("Show the questions", "cards", help=tip)


def tree_panel(
    visit: Visit,
    name: str,
    title: str,
    member: FittedTree,
    tree: Tree,
    cards: bool,
    depth: int,
    names: Mapping[int, str] | None = None,
) -> Panel:
    """The tree's skeleton, or with `cards` its usual diagram, open at the newest split."""
    shape = f"{count(len(tree.leaves), 'leaf', 'leaves')}, depth {tree.depth}"
    asked = [member.wording.question(question_at(tree, node)) for node in tree.splits]
    about = f"{title}: {shape}. Its splits, in order: {listing(asked, most=12) or 'none'}."
    if not cards:
        figure = skeleton(member, tree, visit.size(name), depth, names)
        return Panel(name, title, figure, shape, description=about)
    focus = tree_panels.in_focus(visit, tree)
    if focus is None and len(tree.splits):
        focus = int(tree.splits[-1])
    diagram = tree_panels.diagram(visit, member, tree, focus, name=name, title=title)
    return replace(diagram, description=about)


def skeleton(
    fit: FittedTree, tree: Tree, size: Size, depth: int, names: Mapping[int, str] | None
) -> Figure:
    """`tree` is the fitted one after its first few splits, drawn with room for this `depth`.

    Where there is room, leaves show their `names`, or else what splitting each would gain.
    """
    room = min(max(map(width_of, (names or {}).values()), default=0), size.width / 3)
    slot = (size.width - room - 1.5 * MARGIN) / len(tree.leaves)
    footer = 2 * LINE_HEIGHT + 6 if names is None else 0
    drop = min((size.height - 2 * MARGIN - footer) / max(depth, 1), MOST_DROP)
    x, y = _across(tree) * slot + MARGIN / 2, MARGIN + drop * tree.nodes["depth"]
    captions = [
        Label(x[leaf] + MARGIN, y[leaf], shortened(name, room), position="middle right")
        for leaf, name in (names or {}).items()
        if drop >= LINE_HEIGHT and (tree.path(leaf)[-1:] == (1,) or slot > room + 2 * MARGIN)
    ]
    if names is None and drop > 2 * LINE_HEIGHT:
        captions = _leaf_gains(tree, x, y, slot, size)
    roomy = np.hypot(drop, slot / 2) >= RING and 2 * slot >= RING and drop >= LINE_HEIGHT
    traces = [
        _edges(tree, x, y),
        *_splits(fit, tree, x, y, roomy),
        _leaves(fit.tree, tree, x, y, min(slot, drop)),
        labels(captions),
    ]
    return style.canvas(traces, size)


def value_colours(tree: Tree, values: Floats) -> list[str]:
    """A colour for each value, on the scale of all that this tree's nodes predict."""
    palette = Palette(tree.prediction.min(), tree.prediction.max())
    return [style.shade(share) for share in palette.share(values)]


def _leaf_gains(tree: Tree, x: Floats, y: Floats, slot: float, size: Size) -> list[Label]:
    gains = tree.nodes["gain"]
    texts = {leaf: number(gains[leaf], 1) for leaf in tree.leaves if gains[leaf]}
    if not texts or max(map(width_of, texts.values())) + 2 > slot:
        return []
    key = Label(size.width / 2, size.height - 11, "under a leaf: what its split would gain", QUIET)
    return [key, *(Label(x[leaf], y[leaf] + 23, text, QUIET) for leaf, text in texts.items())]


def _across(tree: Tree) -> Floats:
    """Each node's x: leaves stand one apart, and a split midway between its children."""
    x = np.zeros(len(tree.nodes))
    leaves = tree.leaves_left_to_right()
    x[leaves] = np.arange(len(leaves)) + 0.5
    for node in tree.splits[::-1]:
        x[node] = x[tree.children(node)].mean()
    return x


def _edges(tree: Tree, x: Floats, y: Floats) -> Trace:
    children = np.concatenate([tree.splits, tree.leaves])
    ends = np.column_stack([tree.nodes["parent"][children], children, children])
    return style.line(
        x[ends].ravel(), (y[ends] * [1, 1, np.nan]).ravel(), {"color": LINE, "width": 2}
    )


def _splits(fit: FittedTree, tree: Tree, x: Floats, y: Floats, roomy: bool) -> list[Trace]:
    nodes = tree.splits
    newest = [node == nodes[-1] for node in nodes]
    tips = [
        f"{literal(fit.wording.question(question_at(tree, node)))}<br>"
        f"{count(tree.rows[node], 'row')}, gain {number(tree.nodes['gain'][node])}"
        for node in nodes
    ]
    marker = {
        "color": [ACCENT if new else PAPER for new in newest],
        "size": RING if roomy else 9,
        "line": {"color": [ACCENT if new else QUIET for new in newest], "width": 1.5},
    }
    numbers = (
        Label(x[node], y[node], str(i + 1), PAPER if newest[i] else INK, newest[i])
        for i, node in enumerate(nodes if roomy else [])
    )
    return [style.dots(x[nodes], y[nodes], marker, **style.hover(tips)), labels(numbers)]


def _leaves(whole: Tree, tree: Tree, x: Floats, y: Floats, room: float) -> Trace:
    """A square for each leaf, larger for more rows and coloured by its value."""
    nodes = tree.leaves
    rows, values = tree.rows[nodes], tree.prediction[nodes]
    marker = {
        "color": value_colours(whole, values),
        "size": np.clip(8 + 22 * np.sqrt(rows / tree.rows[ROOT]), 0, max(room + 2, 8)),
        "symbol": "square",
        "opacity": 1,
        "line": {"width": 0},
    }
    tips = [f"{count(n, 'row')}, value {number(v)}" for n, v in zip(rows, values, strict=True)]
    return style.dots(x[nodes], y[nodes], marker, **style.hover(tips))
