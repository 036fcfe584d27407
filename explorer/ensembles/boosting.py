"""Gradient boosting with Newton steps (Friedman 2001; Chen and Guestrin 2016).

    start every row at the best constant
    repeat:
        find each row's gradient g and hessian h of the loss
        grow a small tree whose splits lower −G²/(H+λ) most, where G = Σg and H = Σh
        add rate × its leaf values −G/(H+λ)

The loop is the same whether the trees search every cut or only those between bins.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from explorer.ensembles.ensemble import Ensemble, EnsembleClassifier, EnsembleRegressor
from explorer.ensembles.losses import LogLoss, SquaredError
from explorer.formats import exact, rounded
from explorer.trees import settings as check
from explorer.trees.arrays import Flags, Floats, frozen
from explorer.trees.compiled.bins import MAX_BINS, bin_columns
from explorer.trees.compiled.columns import Columns, sort_columns
from explorer.trees.compiled.grower import Grower
from explorer.trees.estimators import CartRegressor, TreeModel
from explorer.trees.progress import reported
from explorer.trees.schema import Schema
from explorer.trees.settings import Settings
from explorer.trees.targets import Target
from explorer.trees.tree import Tree

MAX_RATE = 2.0
"""Beyond this rate every step overshoots by more than it corrects, and the scores blow up."""


@dataclass(kw_only=True, eq=False, repr=False)
class Boosting(Ensemble):
    """A parameter with scikit-learn's name has its meaning.

    `max_bins=None` tries every cut. `max_bins=255, max_depth=None, max_leaf_nodes=31` is LightGBM's
    way. A split must lower −G²/(H+λ) by `min_split_gain`, which is XGBoost's `gamma`. `growth` is
    as for one tree. A fit that ends worse than it began gives a `DivergenceWarning`.
    """

    l2_regularization: float
    n_estimators: int = 100
    learning_rate: float = 0.1
    max_depth: int | None = 3
    max_leaf_nodes: int | None = None
    min_samples_leaf: int | float = 1
    min_split_gain: float = 0.0
    subsample: float = 1.0
    max_bins: int | None = None
    growth: str | None = None
    random_state: Any = None

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        schema, matrix, target, _ = training = self._encode_training(X, y, sample_weight)
        rounds = check.whole("n_estimators", self.n_estimators, 1)
        rate = check.positive("learning_rate", self.learning_rate, MAX_RATE)
        share = check.positive("subsample", self.subsample, 1)
        settings = self._settings(schema, target)
        if not (kept := target.weight > 0).all():  # the others must not shape the bins
            matrix, target = matrix[kept], target.take(kept)
        target = target._replace(y=frozen(target.y), weight=frozen(target.weight))
        columns = self._columns(matrix, schema.categorical)
        grower = Grower(columns, target._replace(n_classes=0), settings)
        loss = LogLoss(target.n_classes) if target.n_classes else SquaredError()
        seeds, start = self._seeds(rounds), loss.initial_scores(target)
        scores = np.repeat(start[:, np.newaxis], len(target.y), axis=1)
        first = loss.mean(scores, target)
        trees: list[Tree] = []
        for seed in reported(seeds, rounds):
            drawn = target
            if share < 1:  # a row that a round does not draw has no weight in it
                weight = frozen(target.weight * subsample(len(target.y), share, seed))
                grower.work.samples["weight"], drawn = weight, target._replace(weight=weight)
            for score, expected in enumerate(loss.expected(scores)):
                loss.set_targets(expected, drawn, score, grower.work.samples)
                trees.append(grower.regrow())
                grower.add_leaf_values(rate * trees[-1].prediction, scores[score])
        advice = "Lower learning_rate, or raise l2_regularization or subsample."
        self._warn_if_diverged(loss.name, first, loss.mean(scores, target), advice)
        fitted = {"loss_": loss, "start_": start, "rate_": rate, "seeds_": seeds}
        return self._set_fitted(X, training, settings_=settings, trees_=trees, **fitted)

    @property
    def n_rounds_(self) -> int:
        """The number of rounds. With more than two classes, a round grows one tree for each."""
        return len(self.trees_) // len(self.start_)

    def initial_scores(self) -> Floats:
        return self.start_

    def _votes(self) -> Floats:
        return np.full(self.n_rounds_, self.rate_)

    def predictions_from(self, scores: Floats, rounds: int) -> Floats:
        expected = self.loss_.expected(scores.T).T
        two_classes = self.loss_ == LogLoss(2)
        return np.column_stack([1 - expected, expected]) if two_classes else expected.copy()

    def headings(self) -> list[str]:
        sums = ["the prediction"]
        if isinstance(self.loss_, LogLoss):
            kind = "log-odds" if self.loss_.classes == 2 else "score"
            sums = [
                f"the {kind} of {name!r}" for name in self.classes_.tolist()[-len(self.start_) :]
            ]
        return [
            f"Round {round_}: add {exact(self.rate_)} × this tree to {name}"
            + (f", which starts at {rounded(start, self.trees_[0].spread)}" if round_ == 1 else "")
            for round_ in range(1, self.n_rounds_ + 1)
            for name, start in zip(sums, self.start_, strict=True)
        ]

    def _settings(self, schema: Schema, target: Target) -> Settings:
        settings = self._base_tree()._settings(schema, target)
        return settings._replace(
            newton=True,
            penalty=check.amount("l2_regularization", self.l2_regularization),
            min_gain=check.amount("min_split_gain", self.min_split_gain),
        )

    def _columns(self, X: Floats, categorical: Flags) -> Columns:
        if self.max_bins is None:  # small trees have large nodes, where counting pays for longer
            return sort_columns(X, categorical, few=MAX_BINS)
        return bin_columns(X, categorical, check.whole("max_bins", self.max_bins, 2, MAX_BINS))

    def _base_tree(self) -> TreeModel:
        names = ("max_depth", "max_leaf_nodes", "min_samples_leaf", "growth")
        return CartRegressor(**{name: getattr(self, name) for name in names})

    def _tree_weights(self) -> Floats:
        """Each tree's total gain, so that a feature's importance is its share of all the gain."""
        return np.array([tree.nodes["gain"][tree.splits].sum() for tree in self.trees_])


@dataclass(kw_only=True, eq=False, repr=False)
class BoostingClassifier(EnsembleClassifier, Boosting):
    """Boosting on log loss. Without the L2 penalty, a rare class can make it diverge."""

    l2_regularization: float = 1.0
    class_weight: Any = None


@dataclass(kw_only=True, eq=False, repr=False)
class BoostingRegressor(EnsembleRegressor, Boosting):
    """Boosting on squared error, where each tree fits the residuals of those before it."""

    l2_regularization: float = 0.0


def subsample(rows: int, share: float, seed: int) -> Flags:
    """A mask of the rows that one round sees, drawn without replacement."""
    seen = np.zeros(rows, np.bool_)
    size = max(int(share * rows), 1)
    seen[np.random.default_rng(seed).choice(rows, size, replace=False, shuffle=False)] = True
    return seen
