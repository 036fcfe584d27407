"""Gradient boosting: each small tree corrects the sum so far (Friedman 2001).

A row's score is its predicted number, or under log-loss the log-odds that y is 1, not 0.
"""

from typing import Any

import numpy as np

from explorer.textbook.cart import best_split, questions
from explorer.textbook.questions import Question
from explorer.textbook.rows import Array, Rows, mean
from explorer.textbook.tree import Node, grow


def newton_tree(steps: Rows, max_depth: int, penalty: float) -> Node:
    """A regression tree whose leaves the penalty λ shrinks towards 0."""

    def leaf_value(part: Rows) -> float:
        return np.sum(part.weight * part.y) / (part.size + penalty)

    def impurity(part: Rows) -> float:
        value = leaf_value(part)
        error = np.sum(part.weight * (part.y - value) ** 2)
        return (error + penalty * value**2) / part.size

    def choose(part: Rows) -> Question | None:
        return best_split(part, questions(part), impurity)

    return grow(steps, choose, leaf_value, max_depth)


def fit(
    rows: Rows,
    rounds: int = 100,
    learning_rate: float = 0.1,
    max_depth: int = 3,
    log_loss: bool = False,
    penalty: float = 0.0,
) -> list[tuple[float, Node]]:
    """The terms of the sum, as (rate, tree). The first is the best constant."""
    average = mean(rows)
    start = np.log(average / (1 - average)) if log_loss else average
    terms = [(1.0, Node(rows, start))]
    score = np.full(len(rows), start)
    for _ in range(rounds):
        prediction = 1 / (1 + np.exp(-score)) if log_loss else score
        gradient = prediction - rows.y
        hessian = prediction * (1 - prediction) if log_loss else 1
        step = -gradient / hessian  # under squared loss, the residual
        steps = Rows(rows.X, step, rows.weight * hessian)
        tree = newton_tree(steps, max_depth, penalty)
        score = score + learning_rate * tree.predict(rows.X)
        terms.append((learning_rate, tree))
    return terms


def scores(terms: list[tuple[float, Node]], X: Any) -> Array:
    """The score of each row of X."""
    return np.sum([rate * tree.predict(X) for rate, tree in terms], axis=0)
