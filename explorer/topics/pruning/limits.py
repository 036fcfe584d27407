"""Cross-validating limits on depth and leaf size, for Stop early and the Methods tab."""

from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from explorer.data.dataset import Dataset
from explorer.fitted.tree import CLASSIFIERS, REGRESSOR, Algorithm, FittedTree, TreeSpec
from explorer.fitted.validation import Scheme, grow_folds
from explorer.trees.arrays import Floats
from explorer.trees.estimators import CartClassifier
from explorer.trees.impurity import TIE
from explorer.trees.progress import in_turn
from explorer.views import cache

DEPTHS, LEAF_SIZES = (1, 2, 3, 4, 6, 8, 12), (1, 2, 5, 10, 20, 40)
BY_ERRORS = Algorithm("CART by errors", CartClassifier, "misclassification", "error")


class Cell(NamedTuple):
    criterion: int
    leaf_size: int
    depth: int  # all three are indices, into `Grid.algorithms`, LEAF_SIZES and DEPTHS


@dataclass(frozen=True, eq=False)
class Grid:
    spec: TreeSpec
    algorithms: list[Algorithm]
    errors: Floats  # [criterion, leaf size, depth]: the mean held-out error, or squared error

    @property
    def best(self) -> Cell:
        """The cell of least error. Ties go to the shallowest, then to the largest leaves."""
        tied = np.argwhere(self.errors <= self.errors.min() * (1 + TIE)).tolist()
        return min(map(Cell._make, tied), key=lambda cell: (cell.depth, -cell.leaf_size))

    def spec_at(self, cell: Cell) -> TreeSpec:
        return replace(
            self.spec,
            algorithm=self.algorithms[cell.criterion],
            max_depth=DEPTHS[cell.depth],
            min_samples_leaf=LEAF_SIZES[cell.leaf_size],
        )


def grid_of(fit: FittedTree, scheme: Scheme) -> Grid:
    """The cached grid. It always uses k folds, whichever way the scheme holds rows out."""
    scheme = scheme._replace(name="folds")
    make = partial(validate_limits, fit.data, fit.spec, scheme)
    return cache.about(fit.data, (fit.spec, "limits", scheme), make, "Cross-validating every limit")


def validate_limits(data: Dataset, spec: TreeSpec, scheme: Scheme) -> Grid:
    """The cross-validated error of every criterion, leaf size and depth.

    One tree a fold gives every depth, since the top of a deeper tree is the shallower tree.
    """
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
