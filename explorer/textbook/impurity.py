"""How mixed a node is, and how much a split unmixes it. A pure node scores 0."""

from collections.abc import Callable

import numpy as np

from explorer.textbook.rows import Rows, class_shares, mean

Impurity = Callable[[Rows], float]
TIE = 1e-9  # scores this close, for their size, differ only by rounding


def gini(rows: Rows) -> float:
    """Gini impurity, 1 − Σp²: the chance that two draws differ in class."""
    p = class_shares(rows)
    return 1 - np.sum(p**2)


def entropy(rows: Rows) -> float:
    """Entropy, −Σp ln p, in nats. Divide by ln 2 for bits."""
    p = class_shares(rows)
    return -np.sum(p * np.log(p))


def misclassification(rows: Rows) -> float:
    """The share of the rows that are not in the majority, 1 − max p."""
    return 1 - np.max(class_shares(rows))


def squared_error(rows: Rows) -> float:
    """The average of (y − ȳ)², which is a regression tree's impurity."""
    residual = rows.y - mean(rows)
    return np.average(residual**2, weights=rows.weight)


def gain(parent: Rows, children: list[Rows], impurity: Impurity) -> float:
    """The fall in impurity, where each child counts by its size."""
    shares = [child.size / parent.size for child in children]
    impurities = [impurity(child) for child in children]
    return impurity(parent) - np.dot(shares, impurities)
