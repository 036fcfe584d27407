"""Bagging and random forests (Breiman 1996, 2001).

    for each tree:
        draw n rows with replacement: the *bootstrap*
        grow a full tree on them, where each split may use only a few features, drawn at random
    predict the trees' average

A bootstrap is only a weight for each row, so the features are sorted once for the whole forest.
"""

import math
import threading
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, hstack
from sklearn.metrics import accuracy_score, r2_score

from explorer.ensembles.ensemble import Ensemble, EnsembleClassifier, EnsembleRegressor
from explorer.ensembles.pool import in_parallel, threads_for
from explorer.trees import settings as check
from explorer.trees.arrays import Floats, Integers
from explorer.trees.compiled.columns import sort_columns
from explorer.trees.compiled.grower import Grower
from explorer.trees.estimators import CartClassifier, CartRegressor, TreeModel
from explorer.trees.model import Training
from explorer.trees.progress import reported
from explorer.trees.settings import Settings
from explorer.trees.targets import Target, encode_weights, weigh_classes
from explorer.trees.tree import Tree

CELLS_A_JOB = 100_000
"""Trees on fewer rows × features go to a thread in batches, as each hand-over takes a while."""


@dataclass(frozen=True, eq=False)
class Bootstraps:
    """Each tree's draw of the rows, made again from its seed whenever it is needed."""

    seeds: Integers
    rows: int
    chances: Floats | None  # if the rows have unequal weights

    def counts(self, tree: int) -> Integers:
        """How often each row was drawn for this tree."""
        drawn = np.random.default_rng(self.seeds[tree]).choice(self.rows, self.rows, p=self.chances)
        return np.bincount(drawn, minlength=self.rows)

    def out_of_bag(self, tree: int) -> Integers:
        """The rows that were never drawn for this tree."""
        return np.flatnonzero(self.counts(tree) == 0)


@dataclass(kw_only=True, eq=False, repr=False)
class Forest(Ensemble):
    """A parameter with scikit-learn's name has its meaning, so `max_features=None` is bagging.

    `features_per` is "split", as in Breiman's forest, or "tree", where each tree draws its features
    once. `voting` is "equal", or "oob" to weight each tree by how it does on its out-of-bag rows.
    """

    criterion: str
    max_features: str | int | float | None
    n_estimators: int = 100
    max_depth: int | None = None
    max_leaf_nodes: int | None = None
    min_samples_split: int | float = 2
    min_samples_leaf: int | float = 1
    features_per: str = "split"
    voting: str = "equal"
    oob_score: bool = False
    n_jobs: int | None = -1
    random_state: Any = None

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        schema, matrix, target, _ = training = self._encode_training(X, y, sample_weight)
        settings = self._base_tree()._settings(schema, target)
        weighted = check.one_of("voting", self.voting, ("equal", "oob")) == "oob"
        chances = target.weight / target.weight.sum() if np.ptp(target.weight) else None
        seeds = self._seeds(check.whole("n_estimators", self.n_estimators, 1))
        bootstraps = Bootstraps(seeds, len(matrix), chances)
        trees = [*reported(self._grow(training, settings, bootstraps), len(seeds))]
        votes = _out_of_bag_votes(trees, bootstraps, training) if weighted else np.ones(len(trees))
        self._forget_out_of_bag()
        fitted = {"trees_": trees, "estimator_weights_": votes, "bootstraps_": bootstraps}
        self._set_fitted(X, training, settings_=settings, **fitted)
        if self.oob_score:
            self._score_out_of_bag(training, sample_weight)
        return self

    def decision_path(self, X: Any) -> tuple[csr_matrix, Integers]:
        """The trees' [row, node] matrices side by side, and the columns that bound each."""
        encoded = self._encode(X)
        paths = [tree.decision_path(encoded) for tree in self.trees_]
        return hstack(paths, "csr"), np.cumsum([0, *(path.shape[1] for path in paths)])

    def predictions_from(self, scores: Floats, rounds: int) -> Floats:
        return scores / self.estimator_weights_[:rounds].sum()

    def staged_out_of_bag(self, encoded: Floats) -> Iterator[Floats]:
        """After each tree, each training row's prediction by the trees that left it out, or NaN."""
        scores = np.tile(self.initial_scores(), (len(encoded), 1))
        votes = np.zeros((len(encoded), 1))
        for round_, vote in enumerate(self.estimator_weights_):
            unseen = self.bootstraps_.out_of_bag(round_)
            ((tree, values, _),) = self.terms(round_)
            scores[unseen] += values[tree.apply(encoded[unseen])]
            votes[unseen] += vote
            yield scores / np.where(votes > 0, votes, np.nan)

    def _grow(
        self, training: Training, settings: Settings, bootstraps: Bootstraps
    ) -> Iterator[Tree]:
        features, seeds = training.X.shape[1], bootstraps.seeds
        drawn = features_drawn(self.max_features, features)
        once = check.one_of("features_per", self.features_per, ("split", "tree")) == "tree"
        threads, local = threads_for(self.n_jobs), threading.local()
        columns = sort_columns(training.X, training.schema.categorical)

        def grow(tree: int) -> Tree:
            if not hasattr(local, "grower"):
                local.grower = Grower(
                    columns, training.target, settings._replace(max_features=drawn)
                )
            counts = bootstraps.counts(tree)
            weights = _balanced(counts, training) if self._balances_draws else counts
            local.grower.work.samples["weight"] = weights
            allowed = np.arange(features)
            if once:
                allowed = np.random.default_rng([seeds[tree], 1]).permutation(features)[:drawn]
            return local.grower.regrow(int(seeds[tree]), allowed)

        size = min(math.ceil(CELLS_A_JOB / training.X.size), math.ceil(len(seeds) / threads))
        batches = (range(len(seeds))[i : i + size] for i in range(0, len(seeds), size))
        return chain.from_iterable(in_parallel(lambda batch: [*map(grow, batch)], batches, threads))

    @property
    def _balances_draws(self) -> bool:
        """Whether the classes are balanced afresh in each tree's bootstrap."""
        return str(getattr(self, "class_weight", None)) == "balanced_subsample"

    def _score_out_of_bag(self, training: Training, sample_weight: Any) -> None:
        """Set the out-of-bag predictions and their score, which ignores the classes' weights."""
        (predicted,) = deque(self.staged_out_of_bag(training.X), maxlen=1)
        if training.target.n_classes:
            self.oob_decision_function_ = predicted
        else:
            self.oob_prediction_ = predicted[:, 0]
        known = np.flatnonzero(~np.isnan(predicted[:, 0]))
        target = training.target._replace(weight=encode_weights(sample_weight, len(predicted)))
        self.oob_score_ = _score(predicted[known], target.take(known))

    def _forget_out_of_bag(self) -> None:
        for name in ("oob_score_", "oob_prediction_", "oob_decision_function_"):
            self.__dict__.pop(name, None)

    def _stop_after(self, rounds: int) -> None:
        super()._stop_after(rounds)
        self._forget_out_of_bag()  # those were the whole forest's

    def _base_tree(self) -> TreeModel:
        limits = ("max_depth", "max_leaf_nodes", "min_samples_split", "min_samples_leaf")
        tree = CartClassifier if isinstance(self, EnsembleClassifier) else CartRegressor
        return tree(criterion=self.criterion, **{name: getattr(self, name) for name in limits})


@dataclass(kw_only=True, eq=False, repr=False)
class ForestClassifier(EnsembleClassifier, Forest):
    """The average of many trees' class shares. For full trees, that is their vote."""

    criterion: str = "gini"
    max_features: str | int | float | None = "sqrt"
    class_weight: Any = None

    def _class_weights(self, target: Target, classes: NDArray[Any]) -> Floats:
        """The factor on each class's rows. As in scikit-learn, "balanced" goes by their weight."""
        class_weight = {} if self._balances_draws else self.class_weight
        amounts = np.bincount(target.y.astype(np.intp), target.weight)
        return weigh_classes(class_weight, classes, amounts)


@dataclass(kw_only=True, eq=False, repr=False)
class ForestRegressor(EnsembleRegressor, Forest):
    """The average of many regression trees."""

    criterion: str = "squared_error"
    max_features: str | int | float | None = 1.0


def features_drawn(max_features: Any, features: int) -> int:
    """How many features `max_features` stands for: all, a rule, a count or a share."""
    if max_features is None:
        return features
    if isinstance(max_features, str):
        root = check.one_of("max_features", max_features, ("sqrt", "log2")) == "sqrt"
        return max(int(math.sqrt(features) if root else math.log2(features)), 1)
    if isinstance(max_features, Integral):
        return min(check.whole("max_features", max_features, 1), features)
    return max(int(check.positive("max_features", max_features, 1) * features), 1)


def _balanced(counts: Integers, training: Training) -> Floats:
    """A bootstrap's counts, scaled so that each class drawn has the same weight."""
    labels = training.target.y.astype(np.intp)
    return counts * weigh_classes("balanced", training.classes, np.bincount(labels, counts))[labels]


def _out_of_bag_votes(trees: list[Tree], bootstraps: Bootstraps, training: Training) -> Floats:
    """Each tree's out-of-bag accuracy, at least 1/K for K classes, or for a number V / (V + MSE).

    V is the target's variance, so a tree that does as well as the mean has half a full vote. Its R²
    would not do: a full tree's is often below 0, which leaves one lucky tree to outvote the rest.
    A tree without out-of-bag rows is taken to be as good as a guess.
    """
    target, classes = training.target, training.target.n_classes
    variance = target._replace(n_classes=0).error(np.average(target.y, weights=target.weight))
    votes = np.full(len(trees), 1 / (classes or 2))
    for number, tree in enumerate(trees):
        unseen = bootstraps.out_of_bag(number)
        unseen = unseen[target.weight[unseen] > 0]
        if len(unseen) and variance:
            error = target.take(unseen).error(tree.prediction[tree.apply(training.X[unseen])])
            vote = max(1 - error, 1 / classes) if classes else variance / (variance + error)
            votes[number] = vote
    return votes


def _score(predicted: Floats, target: Target) -> float:
    """Accuracy or R², or NaN if there are too few rows."""
    y, weight, classes = target
    if np.count_nonzero(weight) < (1 if classes else 2):
        return math.nan
    if classes:
        return float(accuracy_score(y, predicted.argmax(axis=1), sample_weight=weight))
    return float(r2_score(y, predicted[:, 0], sample_weight=weight))
