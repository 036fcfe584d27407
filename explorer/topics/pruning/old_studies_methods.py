"""The ways of choosing a tree's size, side by side."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from explorer.fitted.tree import FittedTree
from explorer.fitted.validation import Fold, Validation
from explorer.topics.pruning.old_studies import reduced_error
from explorer.topics.pruning.old_studies_stopping import Grid
from explorer.trees.arrays import Floats
from explorer.trees.pruning import pruned
from explorer.trees.tree import Tree


class Result(NamedTuple):
    leaves: int
    train: float
    validation: float | None  # None for a tree that no method chose
    test: float | None


def result_of(fit: FittedTree, tree: Tree, held_out_loss: float | None = None) -> Result:
    if held_out_loss is not None and fit.data.is_regression:
        held_out_loss = math.sqrt(held_out_loss)
    test = fit.error_of(tree, fit.data.test) if len(fit.data.test) else None
    return Result(len(tree.leaves), fit.error_of(tree, fit.data.train), held_out_loss, test)


def compare_methods(
    chooser: Validation, holdout: Fold, grid: Grid, limited: FittedTree
) -> dict[str, Result]:
    """`limited` is the tree of the grid's best cell. Only `chooser` may go by log-loss."""
    study, fit = replace(chooser, log_loss=False), chooser.penalty.fit

    def by_rule(prune: Callable[[Tree, Floats], Tree]) -> Result:
        return result_of(fit, prune(fit.tree, study.penalty.loss), study.mean_of(prune))

    results = {"No pruning": by_rule(lambda tree, _: tree)}
    for name, alpha in study.penalty.criteria.items():
        results[name] = by_rule(partial(pruned, alpha=alpha))
        results[f"{name}, by greedy search"] = by_rule(partial(pruned, alpha=alpha, greedy=True))
    for name, place in (
        ("minimum", chooser.minimum),
        ("one standard error", chooser.one_standard_error),
    ):
        results[f"Validation, {name}"] = result_of(fit, study.tree(place), study.mean[place])
    reduced = reduced_error(holdout)
    held = holdout.fit.node_losses(holdout.held)[reduced.leaves].sum() / len(holdout.held)
    results["Reduced error, on one hold-out"] = result_of(holdout.fit, reduced, held)
    results["Best depth and leaf size"] = result_of(limited, limited.tree, grid.errors[grid.best])
    return results
