"""One tree fitted to one data set, with what every page wants to know about it."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Any, NamedTuple

import numpy as np

from explorer.data.dataset import Dataset
from explorer.fitted.encoding import Encoded
from explorer.fitted.scoring import error_from_loss, error_of, row_losses
from explorer.lazy import lazy
from explorer.trees.arrays import Flags, Floats, Integers
from explorer.trees.by_hand import HandSplit
from explorer.trees.estimators import CartClassifier, CartRegressor, ID3Classifier, TreeModel
from explorer.trees.questions import Wording
from explorer.trees.schema import Schema
from explorer.trees.tree import ROOT, Tree

LEVELS_ON_AN_AXIS = 12


class Algorithm(NamedTuple):
    title: str
    estimator: type[TreeModel]
    criterion: str
    measure: str  # what its impurity is called
    unit: str = ""
    options: tuple[tuple[str, Any], ...] = ()  # the estimator's other parameters, by name

    @property
    def scale(self) -> float:
        """The factor from the engine's units to those shown."""
        return 1 / math.log(2) if self.unit == "bits" else 1.0


CLASSIFIERS = {
    "gini": Algorithm("CART by Gini", CartClassifier, "gini", "Gini"),
    "entropy": Algorithm("CART by entropy", CartClassifier, "entropy", "entropy", "nats"),
    "id3": Algorithm("ID3 by information gain", ID3Classifier, "entropy", "entropy", "bits"),
    "ratio": Algorithm("ID3 by gain ratio", ID3Classifier, "gain_ratio", "entropy", "bits"),
}
REGRESSOR = Algorithm("CART by squared error", CartRegressor, "squared_error", "variance")


@dataclass(frozen=True)
class TreeSpec:
    """Everything that decides a tree, apart from the data."""

    algorithm: Algorithm
    features: tuple[str, ...]
    max_depth: int | None = None
    min_samples_leaf: int = 1
    growth: str = "best_first"
    by_hand: tuple[HandSplit, ...] = ()

    def parameters(self) -> dict[str, Any]:
        return {
            "criterion": self.algorithm.criterion,
            "max_depth": self.max_depth,
            "min_samples_leaf": self.min_samples_leaf,
            "growth": self.growth,
            **dict(self.algorithm.options),
        }


class Role(Enum):
    """What a tree is for, which decides what its nodes' weights mean."""

    ALONE = "rows"
    BAGGED = "draws from the rows"
    REWEIGHTED = "shares of AdaBoost's weight"
    NEWTON = "sums of hessians"


class Errors(NamedTuple):
    """The share of rows misclassified, or the root mean squared error."""

    train: Floats
    test: Floats | None  # None if every row is used for training

    @classmethod
    def of(cls, data: Dataset, measure: Callable[[Integers], Floats]) -> "Errors":
        """What `measure` gives for the training rows, and for any test rows."""
        return cls(measure(data.train), measure(data.test) if len(data.test) else None)

    @property
    def test_or_train(self) -> tuple[str, Floats]:
        """The test errors if there are any, and otherwise the training errors, with their name."""
        return ("training", self.train) if self.test is None else ("test", self.test)


@dataclass(frozen=True, eq=False)
class FittedTree:
    encoded: Encoded
    spec: TreeSpec
    model: TreeModel
    leaf: Integers  # where each row ends up in the whole tree
    role: Role = Role.ALONE

    @property
    def data(self) -> Dataset:
        return self.encoded.data

    @property
    def X(self) -> Floats:
        return self.encoded.X

    @property
    def y(self) -> Floats:
        return self.data.target

    @lazy
    def tree(self) -> Tree:
        """The model's tree, with all the data's classes even if the training rows lack some."""
        classes, tree = self.data.classes, self.model.tree_
        if len(classes) in (0, tree.class_weights.shape[1]):
            return tree
        return tree.with_classes([classes.index(c) for c in self.model.classes_], len(classes))

    @property
    def schema(self) -> Schema:
        return self.model.schema_

    @property
    def wording(self) -> Wording:
        return self.encoded.wording

    @lazy
    def split_by_hand(self) -> set[int]:
        return {self.tree.follow(split.path) for split in self.spec.by_hand}

    def rows_in(self, node: int, among: Integers) -> Integers:
        return among[self.reaches(node)[among]]

    def leaves_in(self, tree: Tree) -> Integers:
        """The node at which each row ends in `tree`, which is this one less some splits."""
        return tree.nearest_kept()[self.leaf]

    def reaches(self, node: int) -> Flags:
        return self.tree.in_subtree(node)[self.leaf]

    @lazy
    def errors(self) -> Errors:
        """The errors after 0, 1, 2, … splits."""
        return Errors.of(self.data, self._errors)

    @lazy
    def errors_by_depth(self) -> Errors:
        """The errors at depth 0, 1, 2, …. The tree must have been grown level by level."""
        depths = self.tree.nodes["depth"][self.tree.splits]
        at, (train, test) = np.searchsorted(depths, range(self.tree.depth + 1)), self.errors
        return Errors(train[at], None if test is None else test[at])

    def _errors(self, rows: Integers) -> Floats:
        tree, loss = self.tree, self.node_losses(rows)
        # Summed from the finished tree backwards, so that a perfect fit comes out as exactly 0.
        changes = [loss[tree.leaves].sum(), *(loss - tree.sum_of_children(loss))[tree.splits[::-1]]]
        mean = np.cumsum(changes)[::-1].clip(0) / len(rows)
        return error_from_loss(self.data, mean)

    def error_of(self, view: Tree, rows: Integers) -> float:
        """The error on these rows of the tree with some of its splits left out."""
        miss = view.prediction[view.nearest_kept()[self.leaf[rows]]] - self.y[rows]
        return float(error_of(self.data, miss))

    def node_losses(self, rows: Integers, log_loss: bool = False, power: int = 1) -> Floats:
        """Each node's mistakes, squared error or log-loss on these rows, if it were a leaf.

        The log-loss adds one to each class's count (Laplace), so that it is finite on pure leaves.
        A row that stops at a split also counts below it, so that any sum over leaves includes it.
        """
        tree, at, y = self.tree, self.leaf[rows], self.y[rows]

        def each(at: Integers, y: Floats) -> Floats:
            if log_loss:
                counts = tree.class_weights[at, y.astype(int)]
                return np.log((tree.weight[at] + len(self.data.classes)) / (counts + 1)) ** power
            return row_losses(self.data, y - tree.prediction[at]) ** power

        stop = tree.nodes["branches"][at] > 0
        loss = tree.pushed_to_leaves(
            np.bincount(at[stop], each(at[stop], y[stop]), len(tree.nodes))
        )
        while len(at):
            np.add.at(loss, at, each(at, y))
            at, y = tree.nodes["parent"][at[at != ROOT]], y[at != ROOT]
        return loss


def fit_tree(data: Dataset, spec: TreeSpec, encoded: Encoded | None = None) -> FittedTree:
    """The tree fitted to the training rows. Trees of the same features can share one `encoded`."""
    model = spec.algorithm.estimator(**spec.parameters())
    frame = data.columns(spec.features)
    model.fit(frame.take(data.train), data.y_train, by_hand=spec.by_hand)
    encoded = encoded or Encoded(data, model.schema_, model.schema_.encode(frame))
    return FittedTree(encoded, spec, model, model.tree_.apply(encoded.X))


def features_by_use(data: Dataset) -> tuple[str, ...]:
    """All the features, starting with the ones that plot well and that a small tree uses most."""
    sample = data.at_most(5000)
    algorithm = REGRESSOR if data.is_regression else CLASSIFIERS["gini"]
    model = algorithm.estimator(criterion=algorithm.criterion, max_depth=4)
    model.fit(sample.X_train, sample.y_train)
    crowded = np.array([len(f.levels) for f in model.schema_.features]) > LEVELS_ON_AN_AXIS
    return tuple(data.X.columns[np.lexsort((-model.feature_importances_, crowded))])
