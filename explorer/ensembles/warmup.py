"""Compiling the kernels, or loading them from disk, before a visitor needs them."""

import numpy as np

from explorer.ensembles.adaboost import AdaBoostClassifier
from explorer.ensembles.boosting import BoostingClassifier
from explorer.trees.candidates import NodeRows, cuts_of
from explorer.trees.estimators import CartRegressor
from explorer.trees.grid import Grid
from explorer.trees.grid_sum import GridSum
from explorer.trees.impurity import GINI, gini
from explorer.trees.linear_tree import LinearTreeRegressor
from explorer.trees.pruning import branch_costs
from explorer.trees.settings import Settings
from explorer.trees.targets import Target


def use_every_kernel() -> None:
    """Call each kernel that Python calls, on a table of a few rows."""
    X, y = np.arange(4.0)[:, np.newaxis], np.array([0.0, 1, 1, 0])
    gini([1, 1])
    LinearTreeRegressor(min_samples_leaf=2, ccp_alpha=1).fit(X, y)
    for booster in (AdaBoostClassifier(), BoostingClassifier(max_bins=2)):
        booster.fit(X, y).predict(X)
    GridSum(Grid((0, 1), y, y, X), 1).add(*booster.terms(0)[0])

    sparse = np.eye(5)
    tree = CartRegressor().fit(sparse, range(5)).tree_
    tree.apply(sparse)
    tree.reachable(sparse[0], [0])
    branch_costs(tree, tree.impurity)

    category = NodeRows(X, np.array([True]), Target(y, np.ones(4), 2), Settings(GINI))
    cuts_of(category, 0).stump(0)
