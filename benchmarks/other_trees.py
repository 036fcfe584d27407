"""ID3 and the linear tree against the nearest things in scikit-learn, with both sides' test scores.

Neither peer is the same algorithm. scikit-learn's entropy tree needs text as one-hot columns. Its
regression tree chooses splits for flat leaves, which is far less work than choosing them for lines.
"""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeRegressor
from threadpoolctl import threadpool_limits

import explorer
from benchmarks.tables import assorted
from benchmarks.trees import Case, compare, peer_for
from explorer.topics.compare.libraries import encoder_for
from explorer.trees.linear_tree import ROWS_A_COEFFICIENT


class LinesInLeaves(RegressorMixin, BaseEstimator):
    """An ordinary regression tree with the linear tree's limits, then a line in each leaf."""

    def __init__(self, max_depth: int | None) -> None:
        self.max_depth = max_depth

    def fit(self, X: Any, y: Any) -> Self:
        least = ROWS_A_COEFFICIENT * (1 + X.shape[1])
        tree = DecisionTreeRegressor(max_depth=self.max_depth, min_samples_leaf=least)
        self.tree_ = tree.set_params(random_state=0).fit(X, y)
        leaves = tree.apply(X)
        self.lines_ = {
            leaf: LinearRegression().fit(X[leaves == leaf], y[leaves == leaf])
            for leaf in np.unique(leaves)
        }
        return self

    def predict(self, X: Any) -> Any:
        leaves, predicted = self.tree_.apply(X), np.empty(len(X))
        for leaf in np.unique(leaves):
            rows = leaves == leaf
            predicted[rows] = self.lines_[leaf].predict(X[rows])
        return predicted


def id3_contests() -> Iterator[tuple[Case, Any, Any]]:
    for table in (table for table in assorted() if table.classes):
        ours = explorer.ID3Classifier()
        yield Case(table.name, table.X, table.y, ours.criterion), ours, peer_for(ours, table.name)


def linear_contests() -> Iterator[tuple[Case, Any, Any]]:
    for table in (table for table in assorted() if not table.classes):
        ours = explorer.LinearTreeRegressor()
        theirs = LinesInLeaves(ours.max_depth)
        if "text" in table.name:
            theirs = make_pipeline(encoder_for(LinearRegression()), theirs)
        yield Case(table.name, table.X, table.y, ours.criterion), ours, theirs


def main() -> None:
    with threadpool_limits(1):
        compare("ID3", id3_contests())
        compare("Linear tree", linear_contests())


if __name__ == "__main__":
    main()
