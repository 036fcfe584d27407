"""Bagging and random forests: average many random trees (Breiman 1996, 2001)."""

from typing import Any

import numpy as np

from explorer.textbook.cart import best_split, questions
from explorer.textbook.impurity import Impurity, gini, squared_error
from explorer.textbook.questions import Question
from explorer.textbook.rows import Array, Rows, majority, mean
from explorer.textbook.tree import Node, grow


def fit(
    rows: Rows,
    rng: np.random.Generator,
    n_trees: int = 100,
    max_features: int | None = None,
    impurity: Impurity = gini,
) -> list[Node]:
    """Bagged trees. With `max_features`, often √J of the J, a random forest."""

    def choose(part: Rows) -> Question | None:
        shuffled = rng.permutation(part.X.shape[1]).tolist()
        few = shuffled[:max_features]
        # Only if those few features have no cut are the others tried.
        candidates = list(questions(part, few)) or questions(part, shuffled)
        return best_split(part, candidates, impurity)

    leaf_value = mean if impurity is squared_error else majority
    trees = []
    for _ in range(n_trees):
        chances = rows.weight / rows.size
        drawn = rng.choice(len(rows), len(rows), replace=True, p=chances)
        bootstrap = Rows.of(rows.X[drawn], rows.y[drawn])
        trees.append(grow(bootstrap, choose, leaf_value, np.inf))
    return trees


def average(trees: list[Node], X: Any) -> Array:
    """For each row of X, the mean of the regression trees' predictions."""
    return np.mean([tree.predict(X) for tree in trees], axis=0)


def vote(trees: list[Node], X: Any, votes: list[float] | None = None) -> Array:
    """For each row of X, the class with most votes: by default, one a tree."""
    choices = np.array([tree.predict(X) for tree in trees])
    classes = np.unique(choices)
    support = [np.average(choices == c, axis=0, weights=votes) for c in classes]
    return classes[np.argmax(support, axis=0)]
