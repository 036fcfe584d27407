"""CART and ID3 as scikit-learn estimators."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.base import ClassifierMixin, RegressorMixin, clone
from sklearn.utils import Bunch
from sklearn.utils.validation import check_is_fitted

from explorer.trees import settings as check
from explorer.trees.arrays import Floats, Integers
from explorer.trees.by_hand import HandSplit, split_by_hand
from explorer.trees.compiled.columns import sort_columns
from explorer.trees.compiled.grower import Grower
from explorer.trees.impurity import CLASS_CRITERIA, ENTROPY, SQUARED_ERROR
from explorer.trees.model import Model, Training
from explorer.trees.pruning import impurity_loss, pruned, weakest_links
from explorer.trees.schema import Schema
from explorer.trees.settings import GROWTH_ORDERS, Settings
from explorer.trees.targets import Target
from explorer.trees.tree import Tree


@dataclass(kw_only=True, eq=False, repr=False)
class TreeModel(Model):
    """What every single tree shares. A parameter with scikit-learn's name has its meaning.

    `growth` is the order of the splits: "best_first" takes the leaf with the largest gain, "level"
    the shallowest and "depth_first", which is fastest, the newest. The order changes the finished
    tree only under `max_leaf_nodes`, so None means best first then, and depth first otherwise.
    `random_state` changes nothing, since ties are settled by fixed rules.
    """

    criteria: ClassVar[dict[str, int]]

    criterion: str
    max_depth: int | None = None
    max_leaf_nodes: int | None = None
    min_samples_split: int | float = 2
    min_samples_leaf: int | float = 1
    min_impurity_decrease: float = 0.0
    ccp_alpha: float = 0.0
    growth: str | None = None
    random_state: Any = None

    def fit(
        self, X: Any, y: Any, sample_weight: Any = None, by_hand: Sequence[HandSplit] = ()
    ) -> Self:
        """Grow the tree, making any splits `by_hand` on the way."""
        training = self._encode_training(X, y, sample_weight)
        settings = self._settings(training.schema, training.target)
        alpha = check.amount("ccp_alpha", self.ccp_alpha)
        tree, fitted = self._grow(training, settings, by_hand)
        if alpha:
            tree = pruned(tree, impurity_loss(tree), alpha)
        return self._set_fitted(X, training, settings_=settings, tree_=tree, **fitted)

    def cost_complexity_pruning_path(self, X: Any, y: Any, sample_weight: Any = None) -> Bunch:
        """The `ccp_alphas` at which the tree loses a branch, and its total `impurities` then."""
        tree = clone(self).set_params(ccp_alpha=0.0).fit(X, y, sample_weight).tree_
        cuts = weakest_links(tree, loss := impurity_loss(tree))
        return Bunch(ccp_alphas=np.array([0.0, *cuts.alphas]), impurities=cuts.totals(loss))

    def apply(self, X: Any) -> Integers:
        """The id of each row's leaf, or of the ID3 split that has no branch for its level."""
        matrix = self._encode(X)
        return self.tree_.apply(matrix)

    def decision_path(self, X: Any) -> csr_matrix:
        """A sparse [row, node] matrix, with a 1 for each node on a row's way down."""
        matrix = self._encode(X)
        return self.tree_.decision_path(matrix)

    def get_n_leaves(self) -> int:
        check_is_fitted(self, "tree_")
        return len(self.tree_.leaves)

    def get_depth(self) -> int:
        check_is_fitted(self, "tree_")
        return self.tree_.depth

    @property
    def feature_importances_(self) -> Floats:
        """Each feature's share of the total drop in impurity. All zero if nothing was gained."""
        check_is_fitted(self, "tree_")
        return self.tree_.importances(len(self.schema_.features))

    def _grow(
        self, training: Training, settings: Settings, by_hand: Sequence[HandSplit]
    ) -> tuple[Tree, dict[str, Any]]:
        """The tree, and any other fitted attributes."""
        schema, X, target, _ = training
        grower = Grower(sort_columns(X, schema.categorical), target, settings, len(by_hand))
        for wanted in by_hand:
            split_by_hand(grower, schema, wanted)
        grower.grow()
        return grower.tree(), {}

    def _settings(self, schema: Schema, target: Target) -> Settings:
        criterion = self.criteria[check.one_of("criterion", self.criterion, self.criteria)]
        decrease = check.amount("min_impurity_decrease", self.min_impurity_decrease)
        if criterion == ENTROPY:
            decrease *= math.log(2)  # scikit-learn's entropy is in bits, and ours in nats
        growth = self.growth or ("depth_first" if self.max_leaf_nodes is None else "best_first")
        rows = len(target.y)
        return Settings(
            criterion=criterion,
            multiway=self.multiway,
            gain_ratio=self.criterion == "gain_ratio",
            growth=GROWTH_ORDERS[check.one_of("growth", growth, GROWTH_ORDERS)],
            max_depth=check.limit("max_depth", self.max_depth, 1),
            max_leaves=check.limit("max_leaf_nodes", self.max_leaf_nodes, 2),
            min_split=check.row_count("min_samples_split", self.min_samples_split, 2, rows),
            min_leaf=check.row_count("min_samples_leaf", self._min_samples_leaf(schema), 1, rows),
            min_gain=decrease * float(target.weight.sum()),
        )

    def _min_samples_leaf(self, schema: Schema) -> Any:
        return self.min_samples_leaf


@dataclass(kw_only=True, eq=False, repr=False)
class TreeClassifier(ClassifierMixin, TreeModel):
    class_weight: Any = None
    min_weight_fraction_leaf: float = 0.0

    def predict(self, X: Any) -> NDArray[Any]:
        leaves = self.apply(X)
        return self.classes_.take(self.tree_.prediction.take(leaves))

    def predict_proba(self, X: Any) -> Floats:
        """The class shares of each row's leaf, in the order of `classes_`."""
        leaves = self.apply(X)
        return self.tree_.shares.take(leaves, axis=0)

    def _settings(self, schema: Schema, target: Target) -> Settings:
        share = check.amount("min_weight_fraction_leaf", self.min_weight_fraction_leaf, 0.5)
        return super()._settings(schema, target)._replace(min_share=share)


@dataclass(kw_only=True, eq=False, repr=False)
class CartClassifier(TreeClassifier):
    """A tree of yes/no questions, chosen by "gini", "entropy" or "misclassification"."""

    criteria: ClassVar[dict[str, int]] = CLASS_CRITERIA

    criterion: str = "gini"


@dataclass(kw_only=True, eq=False, repr=False)
class ID3Classifier(TreeClassifier):
    """One branch a category and thresholds on numbers, chosen by "entropy" or "gain_ratio".

    A row whose level a node never saw in training stops there, and gets that node's majority.
    """

    criteria: ClassVar[dict[str, int]] = {"entropy": ENTROPY, "gain_ratio": ENTROPY}
    multiway: ClassVar[bool] = True

    criterion: str = "entropy"


@dataclass(kw_only=True, eq=False, repr=False)
class CartRegressor(RegressorMixin, TreeModel):
    """A tree of yes/no questions, chosen by squared error, whose leaves predict their mean."""

    criteria: ClassVar[dict[str, int]] = {"squared_error": SQUARED_ERROR}

    criterion: str = "squared_error"

    def predict(self, X: Any) -> Floats:
        leaves = self.apply(X)
        return self.tree_.prediction.take(leaves)
