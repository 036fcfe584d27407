"""The models that the Compare page sets side by side, and each one fitted to the same rows."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import softmax
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from explorer.data.dataset import Dataset
from explorer.ensembles.adaboost import AdaBoostClassifier
from explorer.ensembles.ensemble import Ensemble
from explorer.fitted.encoding import Encoded, encode
from explorer.fitted.ensemble import (
    EnsembleSpec,
    FittedEnsemble,
    booster,
    error_on,
    forest,
    in_data_order,
)
from explorer.fitted.penalties import Penalty
from explorer.fitted.tree import CLASSIFIERS, REGRESSOR, TreeSpec, fit_tree
from explorer.fitted.validation import Scheme, Validation, grow_folds, held_rows
from explorer.lazy import lazy
from explorer.topics.compare.libraries import encoder_for
from explorer.trees.arrays import Floats, Integers
from explorer.trees.compiled.tree_list import node_values
from explorer.trees.estimators import CartClassifier, CartRegressor
from explorer.trees.grid import NO_FEATURE, Grid
from explorer.trees.grid_sum import GridSum
from explorer.trees.progress import in_turn
from explorer.trees.tree import Tree

TREES = 100
TITLES = {
    "tree": "One tree",
    "pruned": "Pruned tree",
    "bagging": "Bagging",
    "forest": "Forest",
    "adaboost": "AdaBoost",
    "boosting": "Exact boosting",
    "histogram": "Histogram boosting",
    "linear": "Linear",
}
BOOSTERS = ("adaboost", "boosting", "histogram")
MOST_ITERATIONS = 5000


def default_specs(data: Dataset, features: tuple[str, ...]) -> dict[str, EnsembleSpec]:
    """Each model's usual settings, by key: Breiman's for the forest, LightGBM's for histograms."""
    numbers, many = data.is_regression, {"n_estimators": TREES, "random_state": 0}
    tree = EnsembleSpec.of(CartRegressor if numbers else CartClassifier, features)
    binned = {"max_bins": 255, "max_depth": None, "max_leaf_nodes": 31, "min_samples_leaf": 20}
    specs = {
        "tree": tree,
        "pruned": tree,
        "bagging": forest(data, features, max_features=None, **many),
        "forest": forest(data, features, max_features=1 / 3 if numbers else "sqrt", **many),
        "adaboost": EnsembleSpec.of(AdaBoostClassifier, features, max_depth=1, n_estimators=TREES),
        "boosting": booster(data, features, max_depth=3, learning_rate=0.1, **many),
        "histogram": booster(data, features, **binned, learning_rate=0.1, **many),
        "linear": EnsembleSpec.of(LogisticRegression, features, max_iter=MOST_ITERATIONS),
    }
    if numbers:
        del specs["adaboost"]
        specs["linear"] = EnsembleSpec.of(Ridge, features)
    return specs


@dataclass(frozen=True, eq=False)
class Fit:
    """A fitted model. An *outcome* is a line of class probabilities, or of one number."""

    key: str  # in `TITLES`
    spec: EnsembleSpec  # with whatever the fit chose
    encoded: Encoded
    model: Any
    seconds: float

    @property
    def title(self) -> str:
        return TITLES[self.key]

    @property
    def short_title(self) -> str:
        return self.title.removesuffix(" boosting")

    @property
    def data(self) -> Dataset:
        return self.encoded.data

    @property
    def trees(self) -> list[Tree]:
        return []

    @lazy
    def rules(self) -> int:
        """The number of rules that a person must read to know the model: one a leaf."""
        return sum(len(tree.leaves) for tree in self.trees)

    @lazy
    def test_outcomes(self) -> Floats:
        X = self.data.columns(self.spec.features).take(self.data.test)
        if self.data.is_regression:
            return self.model.predict(X)[:, np.newaxis]
        return in_data_order(self.data, self.model, self.model.predict_proba(X))

    @lazy
    def error(self) -> float:
        return error_on(self.data, self.data.test, self.test_outcomes)

    @lazy
    def curve(self) -> Floats:
        """The test error after 0, 1, 2, … rounds, which is level for a model without any."""
        return np.array([self.error])

    def error_at(self, rounds: int) -> float:
        return float(self.curve[min(rounds, len(self.curve) - 1)])

    def outcomes_on(self, grid: Grid, rounds: int) -> Floats:
        """The outcome at each point of a grid, as [up, across, class or number]."""
        raise NotImplementedError


class TreeFit(Fit):
    @property
    def trees(self) -> list[Tree]:
        return [self.model.tree_]

    def outcomes_on(self, grid: Grid, rounds: int) -> Floats:
        values = node_values(self.model.tree_)
        grid_sum = GridSum(grid, values.shape[1])
        grid_sum.add(self.model.tree_, values)
        return in_data_order(self.data, self.model, grid_sum.total())


class EnsembleFit(Fit):
    @property
    def trees(self) -> list[Tree]:
        return self.model.trees_

    @lazy
    def _fit(self) -> FittedEnsemble:
        return FittedEnsemble(self.encoded, self.spec, self.model)

    @lazy
    def curve(self) -> Floats:
        return self._fit.errors_on(self.data.test)[0]

    @lazy
    def error(self) -> float:
        return float(self.curve[-1])

    @lazy
    def rules_by_round(self) -> Integers:
        """The number of rules after 1, 2, … rounds."""
        leaves = np.array([len(tree.leaves) for tree in self.trees])
        return leaves.reshape(self._fit.rounds, -1).sum(axis=1).cumsum()

    def outcomes_on(self, grid: Grid, rounds: int) -> Floats:
        return self._fit.outcomes_on(grid, min(rounds, self._fit.rounds))


class LinearFit(Fit):
    @lazy
    def rules(self) -> int:
        """The number of weights and intercepts, which it has in place of rules."""
        last = self.model[-1]
        return sum(np.size(getattr(last, name, 0)) for name in ("coef_", "intercept_"))

    def outcomes_on(self, grid: Grid, rounds: int) -> Floats:
        # The scores add up feature by feature, so one line along each axis gives them all.
        across, up = slice(len(grid.across)), slice(len(grid.across), -1)
        X = np.tile(grid.through[0], (len(grid.across) + len(grid.up) + 1, 1))
        X[across, grid.features[0]] = grid.across
        if grid.features[1] != NO_FEATURE:
            X[up, grid.features[1]] = grid.up
        lines = self._scores(X)
        scores = lines[across] + lines[up, np.newaxis] - lines[-1]
        return in_data_order(
            self.data, self.model, scores if self.data.is_regression else softmax(scores, axis=-1)
        )

    def _scores(self, X: Floats) -> Floats:
        frame = _decoded(self.encoded, X)
        if self.data.is_regression:
            return self.model.predict(frame)[:, np.newaxis]
        if len(self.model.classes_) == 1:
            return np.zeros((len(X), 1))
        scores = self.model.decision_function(frame)
        return scores if scores.ndim == 2 else np.column_stack([0 * scores, scores])


def fit_model(key: str, spec: EnsembleSpec, encoded: Encoded) -> Fit:
    """The model fitted to the training rows. The pruned tree's time includes its search for α."""
    data = encoded.data
    X, y = data.columns(spec.features).take(data.train), data.y_train
    start = time.perf_counter()
    if key == "pruned":
        spec = spec.but(ccp_alpha=_validated_alpha(encoded))
    model = spec.build()
    kind: type[Fit] = EnsembleFit if isinstance(model, Ensemble) else TreeFit
    if key == "linear":
        alike = data.classes and y.nunique() == 1  # a fold may lose the only row of a rare class
        kind, model = LinearFit, standardised(DummyClassifier() if alike else model)
    return kind(key, spec, encoded, model.fit(X, y), time.perf_counter() - start)


def folds_of(encoded: Encoded, folds: int) -> list[Encoded]:
    """The training rows, each fold in turn playing the test rows. The real ones take no part."""
    data, names = encoded.data, tuple(encoded.schema.names)
    return [
        encode(replace(data, train=np.setdiff1d(data.train, held), test=held, key=object()), names)
        for held in held_rows(data, Scheme(folds=folds))
    ]


def cross_validate(folds: Sequence[Encoded], key: str, spec: EnsembleSpec) -> Floats:
    """Each fold's error. The pruned tree chooses its α afresh inside each."""
    return np.array(in_turn(lambda fold: fit_model(key, spec, fold).error, folds))


def standardised(model: Any) -> Pipeline:
    """A linear model behind one-hot categories, filled gaps and scaled columns."""
    return make_pipeline(encoder_for(model), StandardScaler(), model)


def full_tree(encoded: Encoded) -> Penalty:
    """The unpruned tree, with scikit-learn's cost-complexity path."""
    algorithm = REGRESSOR if encoded.data.is_regression else CLASSIFIERS["gini"]
    spec = TreeSpec(algorithm, tuple(encoded.schema.names))
    return Penalty(fit_tree(encoded.data, spec, encoded), "impurity")


def _validated_alpha(encoded: Encoded) -> float:
    """The `ccp_alpha` with the least five-fold error on the training rows."""
    penalty = full_tree(encoded)
    study = Validation(penalty, grow_folds(encoded.data, penalty.fit.spec, Scheme()))
    return float(min(study.alphas[study.minimum], 2 * penalty.path.alphas.max(initial=0)))


def _decoded(encoded: Encoded, X: Floats) -> pd.DataFrame:
    """Encoded rows as a table like the data's."""
    columns = {}
    for feature, values in zip(encoded.schema.features, X.T, strict=True):
        column: Any = values
        if feature.categorical:
            codes = np.nan_to_num(values, nan=-1).astype(int)
            column = np.array([*feature.levels, None], object)[codes]
        columns[feature.name] = pd.to_datetime(values, unit="s") if feature.is_date else column
    return pd.DataFrame(columns)
