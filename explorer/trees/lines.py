"""A linear model in every node of a tree (Karalič 1992).

The regressors are the numeric features, scaled to unit variance. A gap counts as the training mean.
Categories can be split on, but are not regressors.

A small leaf can have huge slopes that cancel on its own rows and on no others. So within the range
of the training data, a line's predictions are held near those that it made in training. Beyond that
range it carries on with its slopes.
"""

from dataclasses import dataclass, replace

import numpy as np

from explorer.trees.compiled import Flags, Floats, Integers, allocating_kernel
from explorer.trees.tree import Tree

FLAT = 1e-7
"""A direction in which a node's rows spread less than this, relatively, gets no slope."""
LEEWAY = 0.5
"""How far a prediction may pass those made in training, as a share of their range."""
FLOOR, CEILING, INTERCEPT, SLOPES = range(4)


@dataclass(frozen=True, eq=False)
class Lines:
    columns: Integers
    centre: Floats
    scale: Floats
    span: Floats  # the least and the greatest of each scaled regressor in training
    models: Floats  # [node]: FLOOR, CEILING, INTERCEPT, and from SLOPES on the slopes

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
        lines = cls(columns[varies], centre[varies], scale[varies], np.empty(0), np.empty(0))
        z = lines.scaled(X[weight > 0])
        return replace(lines, span=np.array([z.min(axis=0), z.max(axis=0)]))

    def scaled(self, X: Floats) -> Floats:
        return np.nan_to_num((X[:, self.columns] - self.centre) / self.scale)

    def fitted_to(self, tree: Tree, X: Floats, y: Floats) -> "Lines":
        """Lines for a tree whose splits were chosen without them."""
        z, leaf = self.scaled(X), tree.apply(X)
        models = np.zeros((len(tree.nodes), SLOPES + z.shape[1]))
        for node in tree.walk():
            rows = tree.below(node)[leaf]
            models[node], _ = least_squares(z[rows], y[rows], np.ones(rows.sum()))
        return replace(self, models=models)

    def predict(self, tree: Tree, X: Floats, smoothing: float = 0.0) -> Floats:
        chosen = self.smoothed(tree, smoothing)[tree.apply(X)]
        z = self.scaled(X)
        inside, slopes = z.clip(self.span[0], self.span[1]), chosen[:, SLOPES:]
        within = chosen[:, INTERCEPT] + (slopes * inside).sum(axis=1)
        return within.clip(chosen[:, FLOOR], chosen[:, CEILING]) + (slopes * (z - inside)).sum(
            axis=1
        )

    def smoothed(self, tree: Tree, k: float) -> Floats:
        """M5's smoothing (Quinlan 1992), folded into each node's own model.

        On its way up from a child of n rows, a prediction p becomes (n·p + k·q) / (n + k), where q
        is the parent's own. That is linear in p and q, so it can be worked out once, from the top.
        """
        if k == 0:
            return self.models
        own, inherited = np.ones(len(tree.nodes)), np.zeros_like(self.models)
        for node in tree.splits.tolist():
            children = tree.children(node)
            kept = tree.weight[children] / (tree.weight[children] + k)
            own[children] = own[node] * kept
            inherited[children] = inherited[node] + np.outer(
                own[node] * (1 - kept), self.models[node]
            )
        return own[:, np.newaxis] * self.models + inherited


def least_squares(z: Floats, y: Floats, weight: Floats) -> tuple[Floats, Floats]:
    """A row of `Lines.models`, and the residuals. Of slopes that fit alike, the smallest win."""
    z_mean, y_mean = np.average(z, axis=0, weights=weight), np.average(y, weights=weight)
    root, centred = np.sqrt(weight), z - z_mean
    centred[:, np.ptp(z, axis=0) == 0] = 0  # not the rounding error of its mean
    slopes = np.linalg.lstsq(centred * root[:, np.newaxis], (y - y_mean) * root, rcond=FLAT)[0]
    fitted = centred @ slopes
    limits = (
        y_mean
        + np.array([fitted.min(), fitted.max()])
        + np.array([-1, 1]) * LEEWAY * np.ptp(fitted)
    )
    return np.array([*limits, y_mean - z_mean @ slopes, *slopes]), y - y_mean - fitted


@allocating_kernel
def running_errors(design: Floats, weight: Floats, order: Integers) -> Floats:
    """The squared error of the best linear fit to the first 1, 2, 3, … rows in `order`.

    `design` has a column of ones, the regressors, and last the target. Each row is rotated into a
    triangular factor, and what is left of its target is the error that it adds. The rotations need
    no square roots, since the factor's diagonal is kept squared (Gentleman 1973).
    """
    width, one = np.uint64(design.shape[1]), np.uint64(1)
    factor, row, errors = np.zeros((width, width)), np.empty(width), np.empty(len(order))
    total = 0.0
    for position, at in enumerate(order):
        unused = weight[at]  # the part of the row's weight that no coefficient has taken up
        for j in range(width):
            row[j] = design[at, j]
        for i in range(width - one):
            x, before = row[i], factor[i, i]
            # What remains of a duplicate column is rounding error, and must not be fitted.
            if before == 0 and unused * x * x <= FLAT**2 * weight[at]:
                continue
            after = factor[i, i] = before + unused * x * x
            kept, taken = before / after, unused * x / after
            for j in range(i + one, width):
                factor[i, j], row[j] = (
                    kept * factor[i, j] + taken * row[j],
                    row[j] - x * factor[i, j],
                )
            unused *= kept
        total += unused * row[-1] ** 2
        errors[position] = total
    return errors
