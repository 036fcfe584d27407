"""What the Regression page measures: lines in leaves, Gini's twin, and bias against variance."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.data.dataset import Dataset
from explorer.data.generators import CURVE_SPAN, curve, true_curve
from explorer.fitted.growth import first_splits
from explorer.fitted.tree import REGRESSOR, Algorithm, FittedTree, TreeSpec, fit_tree
from explorer.lazy import lazy
from explorer.trees.arrays import Floats, Integers
from explorer.trees.estimators import CartRegressor
from explorer.trees.linear_tree import LinearTreeRegressor
from explorer.trees.lines import Lines
from explorer.trees.tree import Tree

LINEAR = Algorithm(
    "Lines in the leaves",
    LinearTreeRegressor,
    "squared_error",
    "error",
    options=(("extrapolate", True),),
)
M5_SMOOTHING, LEAST_LEAF, DEEPEST_LINES = 15, 8, 5
RESAMPLES, DEEPEST = 100, 10


@dataclass(frozen=True, eq=False)
class Piecewise:
    """A fit along one feature, with constant leaves unless it has lines."""

    fit: FittedTree
    tree: Tree
    lines: Lines | None = None
    smoothing: float = 0.0

    def at(self, x: Floats) -> Floats:
        X = np.asarray(x, dtype=float)[:, np.newaxis]
        if self.lines is None:
            return self.tree.prediction[self.tree.apply(X)]
        return self.lines.predict(self.tree, X, self.smoothing)

    @lazy
    def thresholds(self) -> Floats:
        found = self.tree.nodes["threshold"][self.tree.splits]
        return np.sort(found[np.isfinite(found)])

    @property
    def sides(self) -> tuple[Floats, Floats]:
        """The prediction at each threshold, and just above it."""
        return self.at(self.thresholds), self.at(np.nextafter(self.thresholds, np.inf))

    @property
    def largest_jump(self) -> float:
        return float(np.abs(np.subtract(*self.sides)).max(initial=0))

    def error(self, rows: Integers) -> float:
        return float(np.sqrt(np.mean((self.at(self.fit.X[rows, 0]) - self.fit.y[rows]) ** 2)))


def line_specs(feature: str) -> tuple[TreeSpec, TreeSpec]:
    """CART and a linear tree under the same limits."""
    spec = TreeSpec(REGRESSOR, (feature,), DEEPEST_LINES, LEAST_LEAF)
    return spec, replace(spec, algorithm=LINEAR)


def three_fits(
    cart: FittedTree, linear: FittedTree, splits: int, smooth: bool
) -> dict[str, Piecewise]:
    means, lined = (first_splits(fit, splits) for fit in (cart, linear))
    lines, train, k = linear.model.lines_, cart.data.train, M5_SMOOTHING if smooth else 0
    afterwards = lines.fitted_to(means, cart.X[train], cart.y[train])
    return {
        "Means": Piecewise(cart, means),
        "Lines on the same splits": Piecewise(cart, means, afterwards, k),
        "Splits chosen for lines": Piecewise(linear, lined, lines, k),
    }


def as_numbers(fit: FittedTree) -> FittedTree:
    """The regression tree for a two-class target written as 0 and 1."""
    data = fit.data
    y = (data.y == max(data.y.unique())).astype(float).rename(f"is {max(data.y.unique())}")
    twin = replace(data, y=y, is_regression=True, key=(data.key, "as numbers"))
    return fit_tree(twin, replace(fit.spec, algorithm=REGRESSOR))


def same_splits(first: FittedTree, second: FittedTree, splits: int) -> bool:
    """Whether the two trees part the training rows alike after this many splits."""
    leaves = [
        first_splits(fit, splits).nearest_kept()[fit.leaf[fit.data.train]]
        for fit in (first, second)
    ]
    return bool((leaves[0] == leaves[1]).all())


@dataclass(frozen=True, eq=False)
class BiasVariance:
    """Trees of each depth on fresh samples of the noisy curve, whose truth is known."""

    x: Floats
    predictions: Floats  # [depth, sample, x]
    noise: float

    @property
    def truth(self) -> Floats:
        return true_curve(self.x)

    @lazy
    def squared_bias(self) -> Floats:
        return ((self.predictions.mean(axis=1) - self.truth) ** 2).mean(axis=1)

    @lazy
    def variance(self) -> Floats:
        return self.predictions.var(axis=1).mean(axis=1)

    @property
    def error(self) -> Floats:
        """The squared error to be expected on a new row."""
        return self.squared_bias + self.variance + self.noise**2


def bias_and_variance(
    data: Dataset, noise: float, seed: int, min_samples_leaf: int
) -> BiasVariance:
    x = np.linspace(*CURVE_SPAN, 400)
    predictions = np.empty((DEEPEST + 1, RESAMPLES, len(x)))
    for sample in range(RESAMPLES):
        table = curve(len(data.train), noise, seed * RESAMPLES + sample)
        model = CartRegressor(max_depth=DEEPEST, min_samples_leaf=min_samples_leaf)
        tree = model.fit(table.X.to_numpy(), table.y).tree_
        at = tree.apply(x[:, np.newaxis])
        for depth in range(DEEPEST, -1, -1):
            at = np.where(tree.nodes["depth"][at] > depth, tree.nodes["parent"][at], at)
            predictions[depth, sample] = tree.prediction[at]
    return BiasVariance(x, predictions, noise)
