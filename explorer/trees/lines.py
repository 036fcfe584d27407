"""A linear model in every node of a tree (Karalič 1992).

The regressors are the numeric features, scaled to unit variance. A gap counts as the training mean.
Categories can be split on, but are not regressors.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from explorer.trees.compiled import Flags, Floats, Integers, allocating_kernel
from explorer.trees.tree import Tree

FLAT = 1e-7
"""A direction in which a node's rows spread less than this, relatively, gets no slope."""


@dataclass(frozen=True, eq=False)
class Lines:
    columns: Integers
    centre: Floats
    scale: Floats
    coefficients: Floats  # [node]: the intercept, and then the slopes

    @classmethod
    def for_data(cls, X: Floats, categorical: Flags, weight: Floats) -> "Lines":
        """With the scaling learned, and no nodes yet."""
        columns = np.flatnonzero(~categorical)
        known = ~np.isnan(X[:, columns])
        x, weights = np.where(known, X[:, columns], 0), weight[:, np.newaxis] * known
        total = np.maximum(weights.sum(axis=0), np.finfo(float).tiny)
        centre = (weights * x).sum(axis=0) / total
        scale = np.sqrt((weights * (x - centre) ** 2).sum(axis=0) / total)
        varies = scale > 1e-14 * np.abs(centre)
        return cls(columns[varies], centre[varies], scale[varies], np.empty(0))

    def scaled(self, X: Floats) -> Floats:
        return np.nan_to_num((X[:, self.columns] - self.centre) / self.scale)

    def fitted_to(self, tree: Tree, X: Floats, y: Floats) -> "Lines":
        """Lines for a tree whose splits were chosen without them."""
        z, leaf = self.scaled(X), tree.apply(X)
        coefficients = np.zeros((len(tree.nodes), 1 + z.shape[1]))
        for node in tree.walk():
            rows = tree.below(node)[leaf]
            coefficients[node], _ = least_squares(z[rows], y[rows], np.ones(rows.sum()))
        return replace(self, coefficients=coefficients)

    def predict(self, tree: Tree, X: Floats, smoothing: float = 0.0) -> Floats:
        chosen = self.smoothed(tree, smoothing)[tree.apply(X)]
        return chosen[:, 0] + (chosen[:, 1:] * self.scaled(X)).sum(axis=1)

    def smoothed(self, tree: Tree, k: float) -> Floats:
        """M5's smoothing (Quinlan 1992), folded into each node's own coefficients.

        On its way up from a child of n rows, a prediction p becomes (n·p + k·q) / (n + k), where q
        is the parent's own. That is linear in p and q, so it can be worked out once, from the top.
        """
        if k == 0:
            return self.coefficients
        own, inherited = np.ones(len(tree.nodes)), np.zeros_like(self.coefficients)
        for node in tree.splits.tolist():
            children = tree.children(node)
            kept = tree.weight[children] / (tree.weight[children] + k)
            own[children] = own[node] * kept
            inherited[children] = inherited[node] + np.outer(
                own[node] * (1 - kept), self.coefficients[node]
            )
        return own[:, np.newaxis] * self.coefficients + inherited


def least_squares(z: Floats, y: Floats, weight: Floats) -> tuple[Floats, Floats]:
    """The coefficients and the residuals. Where many slopes fit alike, the smallest are taken."""
    z_mean, y_mean = np.average(z, axis=0, weights=weight), np.average(y, weights=weight)
    root, centred = np.sqrt(weight), z - z_mean
    centred[:, np.ptp(z, axis=0) == 0] = 0  # not the rounding error of its mean
    slopes = np.linalg.lstsq(centred * root[:, np.newaxis], (y - y_mean) * root, rcond=FLAT)[0]
    return np.array([y_mean - z_mean @ slopes, *slopes]), y - y_mean - centred @ slopes


@allocating_kernel
def running_errors(design: Floats, weight: Floats, order: Integers) -> Floats:
    """The squared error of the best linear fit to the first 1, 2, 3, … rows in `order`.

    `design` has a column of ones, the regressors, and last the target. Each row is rotated into a
    triangular factor (Gentleman 1973), and what is left of its target is the error that it adds.
    """
    width = design.shape[1]
    factor, row, errors = np.zeros((width, width)), np.empty(width), np.empty(len(order))
    total = 0.0
    for position, at in enumerate(order):
        root = math.sqrt(weight[at])
        for j in range(width):
            row[j] = root * design[at, j]
        for i in range(width - 1):
            # What remains of a duplicate column is rounding error, and must not be fitted.
            if factor[i, i] == 0 and abs(row[i]) <= FLAT * root:
                continue
            length = math.sqrt(factor[i, i] ** 2 + row[i] ** 2)
            cos, sin = factor[i, i] / length, row[i] / length
            for j in range(i, width):
                factor[i, j], row[j] = (
                    cos * factor[i, j] + sin * row[j],
                    cos * row[j] - sin * factor[i, j],
                )
        total += row[-1] ** 2
        errors[position] = total
    return errors
