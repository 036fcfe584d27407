"""AdaBoost: stumps that attend to earlier mistakes (SAMME, Zhu and others 2009)."""

import numpy as np

from explorer.textbook import cart
from explorer.textbook.impurity import TIE
from explorer.textbook.rows import Rows
from explorer.textbook.tree import Node


def fit(
    rows: Rows, rounds: int = 50, learning_rate: float = 1.0, max_depth: int = 1
) -> tuple[list[Node], list[float]]:
    """The trees and their votes, which `forest.vote` turns into predictions."""
    n_classes = len(np.unique(rows.y))
    chance = 1 - 1 / n_classes  # the error of a guess
    weight = rows.weight / rows.size
    trees: list[Node] = []
    votes: list[float] = []
    for _ in range(rounds):
        weighted = Rows(rows.X, rows.y, weight)
        tree = cart.fit(weighted, max_depth=max_depth)
        wrong = tree.predict(rows.X) != rows.y
        error = weight[wrong].sum()
        if error == 0:  # no mistake is left to learn from
            return [*trees, tree], [*votes, 1.0]
        if error >= chance - TIE:
            break
        odds = (1 - error) / error
        vote = learning_rate * np.log(odds * (n_classes - 1))
        weight = np.where(wrong, weight * np.exp(vote), weight)
        weight = weight / weight.sum()
        trees.append(tree)
        votes.append(vote)
    return trees, votes
