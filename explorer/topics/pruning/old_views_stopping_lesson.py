"""The Pruning lesson on stopping early instead."""

from dataclasses import replace

import numpy as np
from streamlit.delta_generator import DeltaGenerator

from explorer.fitted.penalties import Penalty
from explorer.fitted.tree import FittedTree
from explorer.fitted.validation import Scheme
from explorer.topics.grow import old_views_growing as growing
from explorer.topics.pruning import old_lessons_pruning as words
from explorer.topics.pruning.old_figures_pruning import limit_maps
from explorer.topics.pruning.old_studies_stopping import (
    Cell,
    Grid,
    stopped_at_gain,
    telling_price,
    validate_limits,
)
from explorer.trees.tree import Tree
from explorer.ui import cached, link, stage, widgets
from explorer.ui.stage import Click, Panel
from explorer.ui.views import tree_panel

_RULES = {"limits": "Depth and leaf size", "gain": "Least gain"}


def grid_of(fit: FittedTree, scheme: Scheme) -> Grid:
    scheme = scheme._replace(name="folds")
    return cached.about(
        fit.data,
        (fit.spec, "limits", scheme),
        lambda: validate_limits(fit.data, fit.spec, scheme),
        "Cross-validating every limit",
    )


def by_limits(full: FittedTree, scheme: Scheme, plotted: tuple[str, ...]) -> FittedTree:
    grid = grid_of(full, scheme)
    wanted = link.wholes("cell") or ()
    valid = len(wanted) == len(Cell._fields) and all(np.less(wanted, grid.errors.shape))
    cell = Cell(*wanted) if valid else grid.best
    fit = cached.tree(full.data, grid.spec_at(cell))

    def clicked(click: Click) -> None:
        if click.item is not None:
            link.write(cell=tuple(click.item), node=None)

    stage.say(*words.describe_cell(grid, cell, fit))
    _rule_switch()
    maps = limit_maps(grid, cell, fit.data.is_regression, stage.size("maps"))
    stage.show(
        '"tree space" 1fr "tree maps" 1fr / 1fr 1fr',
        tree_panel.panel(fit, fit.tree, tree_panel.in_focus(fit.tree)),
        tree_panel.regions(fit, fit.tree, plotted),
        Panel(
            "maps", "Cross-validated error", maps, "darker is lower; the star is lowest", clicked
        ),
    )
    return fit


def by_least_gain(penalty: Penalty, plotted: tuple[str, ...], header: DeltaGenerator) -> Tree:
    """`penalty` is on impurity, in which a least gain and α are the same price."""
    fit, prices = penalty.fit, penalty.alphas
    usual = cached.about(fit.data, (fit.spec, "telling price"), lambda: telling_price(penalty))
    place = link.whole("step", 0, len(prices) - 1, usual)
    stopped, pruned = stopped_at_gain(fit, prices[place]), penalty.chosen(prices[place])

    with header:
        stage.transport("Price", place, len(prices) - 1, growing.go)
    stage.say(*words.describe_least_gain(fit, prices[place], stopped, pruned))
    _rule_switch()
    stage.show(
        '"stopped pruned" 1fr / 1fr 1fr',
        replace(tree_panel.regions(fit, stopped, plotted, name="stopped"), title="Stopped early"),
        replace(
            tree_panel.regions(fit, pruned, plotted, name="pruned"), title="Grown, then pruned"
        ),
    )
    return stopped


def _rule_switch() -> None:
    widgets.segments("Rule", "rule", _RULES, "limits", resets=["step"], **widgets.UNLABELLED)
