"""The ways of choosing a tree's size, side by side."""

import math
from typing import NamedTuple

from explorer.studies.fitting import FittedTree
from explorer.studies.stopping import Grid
from explorer.studies.validation import Fold, Validation, reduced_error
from explorer.trees.tree import Tree


class Result(NamedTuple):
    leaves: int
    train: float
    validation: float | None  # None where the method has no tree for each fold
    test: float | None


def result_of(fit: FittedTree, tree: Tree, held_out_loss: float | None = None) -> Result:
    if held_out_loss is not None and fit.data.is_regression:
        held_out_loss = math.sqrt(held_out_loss)
    test = fit.error_of(tree, fit.data.test) if len(fit.data.test) else None
    return Result(len(tree.leaves), fit.error_of(tree, fit.data.train), held_out_loss, test)


def compare_methods(
    study: Validation, holdout: Fold, grid: Grid, limited: FittedTree
) -> dict[str, Result]:
    """`limited` is the tree of the grid's best cell."""
    penalty, fit = study.penalty, study.penalty.fit

    def on_path(place: int) -> Result:
        return result_of(fit, study.tree(place), study.mean[place])

    whole = [
        fold.fit.node_losses(fold.held)[fold.fit.tree.leaves].sum() / len(fold.held)
        for fold in study.folds
    ]
    results = {"No pruning": result_of(fit, fit.tree, sum(whole) / len(whole))}
    for name, alpha in penalty.criteria.items():
        results[name] = on_path(study.place_at(alpha))
        results[f"{name}, by greedy search"] = result_of(fit, penalty.chosen(alpha, greedy=True))
    results["Validation, minimum"] = on_path(study.minimum)
    results["Validation, one standard error"] = on_path(study.one_standard_error)
    reduced = reduced_error(holdout)
    held = holdout.fit.node_losses(holdout.held)[reduced.leaves].sum() / len(holdout.held)
    results["Reduced error, on one hold-out"] = result_of(holdout.fit, reduced, held)
    results["Best depth and leaf size"] = result_of(limited, limited.tree, grid.errors[grid.best])
    return results
