"""Stop early: limit a tree as it grows, by depth and leaf size or by a least gain."""

from dataclasses import replace

import numpy as np

from explorer.charts import style
from explorer.charts.style import ACCENT, CLEAR, INK, PAPER, QUIET, Box, Figure, Size
from explorer.charts.text import Label, labels
from explorer.data.dataset import Dataset
from explorer.fitted.penalties import Penalty
from explorer.fitted.scoring import error_from_loss, error_name, error_text
from explorer.fitted.tree import FittedTree
from explorer.formats import count
from explorer.markup import accent, bold
from explorer.topics.pruning import full_tree
from explorer.topics.pruning.full_tree import Setup, errors_text, leaves_text
from explorer.topics.pruning.limits import DEPTHS, LEAF_SIZES, Cell, Grid, grid_of
from explorer.topics.pruning.tabs import with_tabs
from explorer.trees.impurity import TIE
from explorer.trees.pruning import impurity_loss
from explorer.trees.tree import Tree
from explorer.views import cache, sources, tree_panels
from explorer.views.blocks import Panel
from explorer.views.view import View
from explorer.views.visit import Visit, on_item

RULES = {"limits": "Depth and leaf size", "gain": "Least gain"}


def view(visit: Visit) -> View:
    setup = full_tree.set_up(visit)
    rule = visit.toolbar.segments("Rule", "rule", RULES, "limits", ["step"], unlabelled=True)
    return by_least_gain(visit, setup) if rule == "gain" else by_limits(visit, setup)


def by_limits(visit: Visit, setup: Setup) -> View:
    grid = grid_of(setup.penalty.fit, setup.scheme)
    wanted = visit.link.wholes("cell") or ()
    valid = len(wanted) == len(Cell._fields) and all(np.less(wanted, grid.errors.shape))
    cell = Cell(*wanted) if valid else grid.best
    fit = cache.tree(visit.data, grid.spec_at(cell))

    maps = limit_maps(grid, cell, fit.data, visit.size("maps"))
    clicked = on_item(lambda cell: {"cell": tuple(cell), "node": None})
    note = "darker is lower; the star is lowest"
    panels = [
        tree_panels.diagram(visit, fit, fit.tree, tree_panels.in_focus(visit, fit.tree)),
        setup.regions(fit, fit.tree),
        Panel("maps", "Cross-validated error", maps, note, clicked),
    ]
    say = describe_cell(grid, cell, fit)
    shown = View(say, '"tree space" 1fr "tree maps" 1fr / 1fr 1fr', panels)
    return with_tabs(shown, setup, fit, fit.tree)


def by_least_gain(visit: Visit, setup: Setup) -> View:
    if not sources.picked(visit):
        notice = "This rule is shown on XOR, where it fails. The sidebar has other data."
        visit.notices.append(notice)
    fit = setup.penalty.fit
    # With impurity as the loss, a least gain and α are the same price.
    penalty = full_tree.penalty_of(fit, "impurity")
    usual = cache.about(fit.data, (fit.spec, "price"), lambda: contrasting_price(penalty))
    price = penalty.alphas[visit.steps("Price", len(penalty.alphas) - 1, usual)]
    stopped, pruned = stopped_at_gain(fit, price), penalty.chosen(price)

    panels = [
        replace(setup.regions(fit, stopped, name="stopped"), title="Stopped early"),
        replace(setup.regions(fit, pruned, name="pruned"), title="Grown, then pruned"),
    ]
    say = describe_least_gain(fit, price, stopped, pruned)
    shown = View(say, '"stopped pruned" 1fr / 1fr 1fr', panels)
    return with_tabs(shown, setup, fit, stopped)


def stopped_at_gain(fit: FittedTree, least: float) -> Tree:
    """The tree that `min_impurity_decrease` would have grown."""
    tree, loss = fit.tree, impurity_loss(fit.tree)
    gain = (loss - tree.sum_of_children(loss))[tree.splits]
    return tree.keeping(tree.splits[gain + TIE * loss[tree.splits] >= least])


def contrasting_price(penalty: Penalty) -> int:
    """The index of an α at which stopping early keeps fewer leaves than pruning, if any does."""
    places = [
        place
        for place, price in enumerate(penalty.alphas)
        if len(penalty.chosen(price).leaves) > len(stopped_at_gain(penalty.fit, price).leaves)
    ]
    return places[len(places) // 2] if places else len(penalty.alphas) // 2


def cell_error(grid: Grid, cell: Cell, data: Dataset) -> str:
    return error_text(data, float(error_from_loss(data, grid.errors)[cell]))


def describe_cell(grid: Grid, cell: Cell, fit: FittedTree) -> tuple[str, str]:
    def limits(at: Cell) -> str:
        size = count(LEAF_SIZES[at.leaf_size], "row")
        title = grid.algorithms[at.criterion].title
        return f"{title}, depth {DEPTHS[at.depth]}, at least {size} a leaf"

    error, least = (bold(cell_error(grid, at, fit.data)) for at in (cell, grid.best))
    first = f"{accent(limits(cell))}: {leaves_text(fit.tree)}, "
    first += f"with cross-validated {error_name(fit.data)} {error}."
    if cell == grid.best:
        return first, "No cell does better. Click another to see its tree."
    return first, f"The best cell has {least}: {limits(grid.best)}."


def describe_least_gain(
    fit: FittedTree, least: float, stopped: Tree, pruned: Tree
) -> tuple[str, str]:
    first = f"Asking for a weighted gain of {least:g} stops at {accent(leaves_text(stopped))}, "
    first += f"with {errors_text(fit, stopped)}."
    if set(stopped.leaves) == set(pruned.leaves):
        return first, "Growing fully and then pruning at the same price gives the very same tree."
    kept = f"{bold(leaves_text(pruned))}, with {errors_text(fit, pruned)}"
    return first, f"Growing fully, then pruning at that price, keeps {kept}."


def limit_maps(grid: Grid, chosen: Cell, data: Dataset, size: Size) -> Figure:
    """A heat map for each criterion, darker where the error is lower. A click gives a cell."""
    errors = grid.errors
    left, top, between = 62, 26, 18
    width = (size.width - left - between * (len(errors) - 1)) / len(errors) / len(DEPTHS)
    height = (size.height - top - 44) / len(LEAF_SIZES)
    text = [Label(0, top / 2, "leaf size", QUIET, position="middle right")]
    text += [
        Label(left - 8, top + (i + 0.5) * height, str(n), position="middle left")
        for i, n in enumerate(LEAF_SIZES)
    ]
    cells, boxes = [Cell(*place) for place in np.ndindex(errors.shape)], []
    for cell in cells:
        x = left + cell.criterion * (width * len(DEPTHS) + between) + cell.depth * width
        low, high = top + cell.leaf_size * height, top + (cell.leaf_size + 1) * height
        boxes.append(Box(x, x + width, low, high))
        if cell.leaf_size == 0 and (width > 16 or cell.depth % 2):
            text.append(Label(x + width / 2, size.height - 32, str(DEPTHS[cell.depth])))
        if (cell.leaf_size, cell.depth) == (0, len(DEPTHS) // 2):
            name = grid.algorithms[cell.criterion].title.split(" by ")[-1]
            text += [
                Label(x + width / 2, top / 2, name, bold=True),
                Label(x + width / 2, size.height - 11, "depth", QUIET),
            ]
    # Shaded by rank, since a few very poor cells would otherwise flatten all the rest.
    rank = np.searchsorted(np.unique(errors), errors) / max(len(np.unique(errors)) - 1, 1)
    shades, items = [style.shade(rank[cell]) for cell in cells], [list(cell) for cell in cells]
    tips = [f"{cell_name(grid, cell)}: {cell_error(grid, cell, data)}" for cell in cells]
    across, down = boxes[cells.index(grid.best)].middle
    star = {"symbol": "star", "size": 13, "color": PAPER, "line": {"color": INK, "width": 1}}
    traces = [
        style.boxes(boxes, shades, PAPER, 1, customdata=items, **style.hover(tips)),
        style.boxes([boxes[cells.index(chosen)]], CLEAR, ACCENT, 4),
        style.dots([across], [down], star),
        labels(text),
    ]
    buttons = [
        {"item": item, "box": box, "label": tip}
        for item, box, tip in zip(items, boxes, tips, strict=True)
    ]
    return style.described(
        style.canvas(traces, size, meta={"buttons": buttons}),
        "For each criterion, a grid of depth against leaf size.",
        f"The error is lowest for {tips[cells.index(grid.best)]}.",
    )


def cell_name(grid: Grid, cell: Cell) -> str:
    title = grid.algorithms[cell.criterion].title
    return f"{title}, depth {DEPTHS[cell.depth]}, leaf size {LEAF_SIZES[cell.leaf_size]}"


LESSON = full_tree.lesson("Stop early", view, modes=["rule=gain"])
