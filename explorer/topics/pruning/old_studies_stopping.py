"""Stopping early instead of pruning: by depth and leaf size, or by a least gain."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from explorer.data.dataset import Dataset
from explorer.fitted.penalties import Penalty
from explorer.fitted.tree import CLASSIFIERS, REGRESSOR, Algorithm, FittedTree, TreeSpec
from explorer.fitted.validation import Scheme, grow_folds
from explorer.trees.arrays import Floats
from explorer.trees.estimators import CartClassifier
from explorer.trees.impurity import TIE
from explorer.trees.progress import in_turn
from explorer.trees.pruning import impurity_loss
from explorer.trees.tree import Tree

DEPTHS, LEAF_SIZES = (1, 2, 3, 4, 6, 8, 12), (1, 2, 5, 10, 20, 40)
BY_ERRORS = Algorithm("CART by errors", CartClassifier, "misclassification", "error")


class Cell(NamedTuple):
    criterion: int
    leaf_size: int
    depth: int  # each is a place in its list


@dataclass(frozen=True, eq=False)
class Grid:
    spec: TreeSpec
    algorithms: list[Algorithm]
    errors: Floats  # [criterion, leaf size, depth]: the mean held-out error, or squared error

    @property
    def best(self) -> Cell:
        """Of cells that tie, the shallowest, and then the one with the largest leaves."""
        tied = np.argwhere(self.errors <= self.errors.min() * (1 + TIE)).tolist()
        return min(map(Cell._make, tied), key=lambda cell: (cell.depth, -cell.leaf_size))

    def spec_at(self, cell: Cell) -> TreeSpec:
        return replace(
            self.spec,
            algorithm=self.algorithms[cell.criterion],
            max_depth=DEPTHS[cell.depth],
            min_samples_leaf=LEAF_SIZES[cell.leaf_size],
        )


def validate_limits(data: Dataset, spec: TreeSpec, scheme: Scheme) -> Grid:
    """One tree a fold gives every depth, as the top of a deeper tree is the shallower one."""
    algorithms = [CLASSIFIERS["gini"], CLASSIFIERS["entropy"], BY_ERRORS]
    if data.is_regression:
        algorithms = [REGRESSOR]
    elif spec.algorithm.estimator.multiway:
        algorithms = [CLASSIFIERS["id3"], CLASSIFIERS["ratio"]]
    grid = Grid(spec, algorithms, np.zeros((len(algorithms), len(LEAF_SIZES), len(DEPTHS))))

    def score(row: tuple[int, ...]) -> None:
        criterion, leaf_size = row
        folds = grow_folds(data, grid.spec_at(Cell(criterion, leaf_size, -1)), scheme)
        for fit, held in folds:
            loss = fit.node_losses(held) / len(held) / len(folds)
            grid.errors[criterion, leaf_size] += [
                loss[fit.tree.to_depth(d).leaves].sum() for d in DEPTHS
            ]

    in_turn(score, [*np.ndindex(grid.errors.shape[:2])])
    return grid


def stopped_at_gain(fit: FittedTree, least: float) -> Tree:
    """The tree that `min_impurity_decrease` would have grown."""
    tree, loss = fit.tree, impurity_loss(fit.tree)
    gain = (loss - tree.sum_of_children(loss))[tree.splits]
    return tree.keeping(tree.splits[gain + TIE * loss[tree.splits] >= least])


def telling_price(penalty: Penalty) -> int:
    """A place in `penalty.alphas` where stopping early keeps less than pruning, if there is one."""
    telling = [
        place
        for place, price in enumerate(penalty.alphas)
        if len(penalty.chosen(price).leaves) > len(stopped_at_gain(penalty.fit, price).leaves)
    ]
    return telling[len(telling) // 2] if telling else len(penalty.alphas) // 2
