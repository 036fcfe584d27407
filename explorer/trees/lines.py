"""A linear model in every node of a tree (Karalič 1992).

The regressors are the numeric features, scaled to unit variance. A gap counts as the training mean.
Categories can be split on, but are not regressors.

A small leaf can have huge slopes that cancel on its own rows and on no others. So its slopes are
shrunk as far as suits rows left out one at a time, and its predictions are held within its targets.

Lines that *extrapolate* are plain least squares. Within the range of the training data their
predictions are held near those made in training, and beyond it they carry on with their slopes.
"""

from dataclasses import dataclass, replace

import numpy as np

from explorer.trees.arrays import Flags, Floats, Integers
from explorer.trees.compiled.jit import allocating_kernel
from explorer.trees.tree import Tree

FLAT = 1e-7
"""A direction in which a node's rows spread less than this, relatively, gets no slope."""
LEEWAY = 0.5
"""How far an extrapolating line may pass its fitted values, as a share of their range."""
PENALTIES = np.array([0, *10.0 ** np.arange(-5, 3), np.inf])
"""The ridge penalties that a line chooses among, per unit of weight. The last leaves the mean."""
FLOOR, CEILING, INTERCEPT, SLOPES = range(4)


@dataclass(frozen=True, eq=False)
class Lines:
    columns: Integers
    centre: Floats
    scale: Floats
    extrapolate: bool
    span: Floats  # the least and the greatest of each scaled regressor in training
    models: Floats  # [node]: FLOOR, CEILING, INTERCEPT, and from SLOPES on the slopes

    @classmethod
    def for_data(cls, X: Floats, numeric: Flags, weight: Floats, extrapolate: bool) -> "Lines":
        """Lines with their scaling learned from X, and no nodes yet."""
        columns = np.flatnonzero(numeric)
        known = ~np.isnan(X[:, columns])
        x, weights = np.where(known, X[:, columns], 0), weight[:, np.newaxis] * known
        total = np.maximum(weights.sum(axis=0), np.finfo(float).tiny)
        centre = (weights * x).sum(axis=0) / total
        scale = np.sqrt((weights * (x - centre) ** 2).sum(axis=0) / total)
        varies = scale > 1e-14 * np.abs(centre)
        nothing = np.empty(0)
        lines = cls(columns[varies], centre[varies], scale[varies], extrapolate, nothing, nothing)
        z = lines.scaled(X[weight > 0])
        return replace(lines, span=np.array([z.min(axis=0), z.max(axis=0)]))

    def scaled(self, X: Floats) -> Floats:
        return np.nan_to_num((X[:, self.columns] - self.centre) / self.scale)

    def line_through(self, z: Floats, y: Floats, weight: Floats) -> tuple[Floats, Floats]:
        """A row of `models` for these rows, and their residuals from plain least squares.

        Of slopes that fit alike, the smallest win.
        """
        total, root = weight.sum(), np.sqrt(weight)
        z_mean, y_mean = weight @ z / total, weight @ y / total
        centred, target = z - z_mean, (y - y_mean) * root
        centred[:, (z == z[0]).all(axis=0)] = 0  # not the rounding error of its mean
        weighted = centred * root[:, np.newaxis]
        basis, singular, directions = np.linalg.svd(weighted, full_matrices=False)
        rank = np.count_nonzero(singular > FLAT * singular.max(initial=0))
        basis, singular, directions = basis[:, :rank], singular[:rank], directions[:rank]
        slopes = (along := target @ basis) / singular @ directions
        fitted = centred @ slopes
        if self.extrapolate:
            leeway = LEEWAY * np.ptp(fitted)
            limits = y_mean + fitted.min() - leeway, y_mean + fitted.max() + leeway
        else:
            slopes = _shrinkage(basis, singular, target, weight) * along / singular @ directions
            limits = y.min(), y.max()
        return np.array([*limits, y_mean - z_mean @ slopes, *slopes]), y - y_mean - fitted

    def fitted_to(self, tree: Tree, X: Floats, y: Floats) -> "Lines":
        """Lines for a tree whose splits were chosen without them."""
        z, leaf = self.scaled(X), tree.apply(X)
        models = np.zeros((len(tree.nodes), SLOPES + z.shape[1]))
        for node in tree.walk():
            rows = tree.in_subtree(node)[leaf]
            models[node], _ = self.line_through(z[rows], y[rows], np.ones(rows.sum()))
        return replace(self, models=models)

    def predict(self, tree: Tree, X: Floats, smoothing: float = 0.0) -> Floats:
        chosen = self.smoothed(tree, smoothing)[tree.apply(X)]
        z = self.scaled(X)
        inside, slopes = z.clip(*self.span) if self.extrapolate else z, chosen[:, SLOPES:]
        within = chosen[:, INTERCEPT] + (slopes * inside).sum(axis=1)
        held = within.clip(chosen[:, FLOOR], chosen[:, CEILING])
        return held + (slopes * (z - inside)).sum(axis=1) if self.extrapolate else held

    def smoothed(self, tree: Tree, k: float) -> Floats:
        """`models`, with M5's smoothing (Quinlan 1992) folded into each node's own.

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
            passed_on = np.outer(own[node] * (1 - kept), self.models[node])
            inherited[children] = inherited[node] + passed_on
        return own[:, np.newaxis] * self.models + inherited


def _shrinkage(basis: Floats, singular: Floats, target: Floats, weight: Floats) -> Floats:
    """The share of its slope that each direction keeps, under the penalty that predicts best.

    `basis` and `singular` are from the SVD of the regressors, and `target` is centred and weighted
    as they are. A left-out row's error is its residual / (1 − its leverage), so nothing is fitted
    twice (Golub, Heath and Wahba 1979). Weights count as repeats, of which one is left out.
    """
    total = weight.sum()
    kept = singular**2 / (singular**2 + total * PENALTIES[:, np.newaxis])  # [penalty, direction]
    residuals = target - (kept * (target @ basis)) @ basis.T
    free = 1 - (kept @ (basis**2).T + weight / total) / np.maximum(weight, 1)
    errors = ((residuals / np.maximum(free, FLAT)) ** 2).sum(axis=1)
    errors[free.min(axis=1) <= FLAT] = np.inf  # a line that is made to fit a row proves nothing
    return kept[::-1][errors[::-1].argmin()]  # in a tie, the flattest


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
                old = factor[i, j]
                factor[i, j], row[j] = kept * old + taken * row[j], row[j] - x * old
            unused *= kept
        total += unused * row[-1] ** 2
        errors[position] = total
    return errors
