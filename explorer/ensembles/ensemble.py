"""What forests and boosters share: a prediction is a running sum over trees.

Each row has *scores*, one a class or a single number. Every round adds the values of
the leaves that the row reaches, so "after k rounds" is a slice of the fit and never a new one.
"""

import math
import warnings
from collections import deque
from collections.abc import Iterator
from copy import copy
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import ClassifierMixin, RegressorMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted

from explorer.ensembles.pool import in_parallel, threads_for
from explorer.formats import rounded
from explorer.trees import settings as check
from explorer.trees.arrays import Floats, Integers
from explorer.trees.compiled.tree_list import TreeList, node_values
from explorer.trees.compiled.workspace import SEED_MODULUS
from explorer.trees.estimators import TreeModel
from explorer.trees.model import Model, Training
from explorer.trees.tree import Tree

CELLS_A_BLOCK = 50_000
"""A block's features and scores should stay in the processor's cache from tree to tree."""
BLOCK_A_NODE = 32
"""But a large tree needs this many rows a node, or fetching it for each block would cost more."""
VISITS_FOR_THREADS = 30_000
"""With fewer rows × trees, handing them to other threads takes longer than it saves."""
DIVERGED = 1.1
"""A booster has diverged if its training loss is over this many times what it started with."""


class DivergenceWarning(ConvergenceWarning):
    """A booster's steps overshot, and left it worse on its own training rows than it began."""


class Term(NamedTuple):
    """One tree's part in the sum."""

    tree: Tree
    values: Floats  # [node, score]
    first_score: int = 0  # the column at which those scores start


class Ensemble(Model):
    hard_votes: ClassVar[bool] = False  # whether a leaf gives its whole vote to its heaviest class

    trees_: TreeList
    n_estimators: int
    random_state: Any

    @property
    def n_rounds_(self) -> int:
        return len(self.trees_)

    def initial_scores(self) -> Floats:
        """The scores before any tree."""
        return np.zeros(len(getattr(self, "classes_", [0])))

    def terms(self, round_: int) -> list[Term]:
        """The trees of one round, counting from 0, with what each adds to the scores."""
        each, votes = len(self.trees_) // self.n_rounds_, self._votes()
        trees = enumerate(self.trees_[round_ * each : (round_ + 1) * each])
        return [
            Term(tree, node_values(tree, votes[round_], self.hard_votes), i) for i, tree in trees
        ]

    def _votes(self) -> Floats:
        """The factor on each round's outputs."""
        return self.estimator_weights_

    def predictions_from(self, scores: Floats, rounds: int) -> Floats:
        """The class probabilities, or the one number, that each row's scores stand for."""
        raise NotImplementedError

    def staged_scores(self, encoded: Floats) -> Iterator[Floats]:
        """The scores after each round, in one array that every round changes."""
        trees, scores = self.trees_, np.tile(self.initial_scores(), (len(encoded), 1))
        batch, votes = trees.batch_of(encoded), self._votes()
        for round_ in range(self.n_rounds_):
            trees.add_to(scores, batch, votes, self.hard_votes, range(round_, round_ + 1))
            yield scores

    @property
    def estimators_(self) -> list[TreeModel]:
        """Each tree as a fitted model of its own, for `predict` or `export_text`."""
        check_is_fitted(self, "schema_")
        return [self.member(tree) for tree in self.trees_]

    def first(self, rounds: int) -> Self:
        """The same model as it stood after some rounds, or after all if it has no more."""
        check_is_fitted(self, "schema_")
        model, rounds = copy(self), check.whole("rounds", rounds, 1)
        if rounds < self.n_rounds_:
            model._stop_after(rounds)
        return model

    def _stop_after(self, rounds: int) -> None:
        self.trees_ = TreeList(self.trees_[: rounds * len(self.trees_) // self.n_rounds_])
        self.n_estimators = rounds
        for name in vars(self).keys() & {"estimator_weights_", "estimator_errors_", "seeds_"}:
            setattr(self, name, getattr(self, name)[:rounds])

    def headings(self) -> list[str]:
        """A heading for each tree in `export_text`, which says what it adds to the whole."""
        votes = enumerate(self._tree_weights(), 1)
        return [f"Tree {number}, with a vote of {rounded(vote)}" for number, vote in votes]

    def member(self, tree: Tree) -> TreeModel:
        """One of the trees, as a fitted model of its own."""
        shared = ["schema_", "settings_", "n_features_in_", "feature_names_in_"]
        shared += [] if tree.is_regression else ["classes_"]
        model = self._base_tree()
        model.__dict__.update({name: vars(self)[name] for name in shared if name in vars(self)})
        model.tree_ = tree
        return model

    def _base_tree(self) -> TreeModel:
        """An unfitted tree with the limits that the members have."""
        raise NotImplementedError

    def _set_fitted(self, X: Any, training: Training, **fitted: Any) -> Self:
        return super()._set_fitted(X, training, **fitted | {"trees_": TreeList(fitted["trees_"])})

    def _seeds(self, count: int) -> Integers:
        """A seed for each tree, so that no tree depends on which thread grew what before it."""
        return check_random_state(self.random_state).randint(1, SEED_MODULUS, count)

    def _warn_if_diverged(self, loss: str, first: float, last: float, advice: str) -> None:
        if not last <= DIVERGED * first:  # true of NaN too
            change = f"its training {loss} rose from {first:.3g} to {last:.3g}"
            warnings.warn(f"Boosting diverged: {change}. {advice}", DivergenceWarning, stacklevel=3)

    def _staged_predictions(self, X: Any) -> Iterator[Floats]:
        for done, scores in enumerate(self.staged_scores(self._encode(X)), 1):
            yield self.predictions_from(scores, done)

    def _scores(self, X: Any) -> Floats:
        """The scores after the last round. A block of rows passes all the trees on one thread."""
        encoded = self._encode(X)
        trees, votes = self.trees_, self._votes()
        scores = np.tile(self.initial_scores(), (len(encoded), 1))
        long = len(encoded) * len(trees) >= VISITS_FOR_THREADS
        threads = threads_for(getattr(self, "n_jobs", None)) if long else 1
        size = CELLS_A_BLOCK // (encoded.shape[1] + scores.shape[1])
        size = min(max(size, BLOCK_A_NODE * trees.mean_nodes), math.ceil(len(encoded) / threads))
        size = max(size, 1)  # there may be no rows

        def add_up(start: int) -> None:
            rows, rounds = slice(start, start + size), range(len(votes))
            trees.add_to(
                scores[rows], trees.batch_of(encoded[rows]), votes, self.hard_votes, rounds
            )

        deque(in_parallel(add_up, range(0, len(encoded), size), threads), maxlen=0)
        return scores

    @property
    def feature_importances_(self) -> Floats:
        """The weighted mean of the trees' importances."""
        check_is_fitted(self, "schema_")
        shares = [tree.importances(len(self.schema_.features)) for tree in self.trees_]
        total = self._tree_weights() @ np.array(shares)
        return total / total.sum() if total.any() else total

    def _tree_weights(self) -> Floats:
        """Each tree's weight in the importances."""
        return self.estimator_weights_


class EnsembleClassifier(ClassifierMixin, Ensemble):
    def predict(self, X: Any) -> NDArray[Any]:
        return self._classes_from(self._scores(X))

    def predict_proba(self, X: Any) -> Floats:
        """Each class's probability, in the order of `classes_`."""
        return self.predictions_from(self._scores(X), self.n_rounds_)

    def staged_predict(self, X: Any) -> Iterator[NDArray[Any]]:
        """The predictions after each round."""
        return map(self._classes_from, self.staged_scores(self._encode(X)))

    def staged_predict_proba(self, X: Any) -> Iterator[Floats]:
        return self._staged_predictions(X)

    def _classes_from(self, scores: Floats) -> NDArray[Any]:
        """The class with the highest score. One score for two classes is the second's log-odds."""
        if len(self.classes_) != 2:
            return self.classes_.take(scores.argmax(axis=1))
        return self.classes_.take(scores[:, -1] > (scores[:, 0] if scores.shape[1] == 2 else 0))


class EnsembleRegressor(RegressorMixin, Ensemble):
    def predict(self, X: Any) -> Floats:
        return self.predictions_from(self._scores(X), self.n_rounds_)[:, 0]

    def staged_predict(self, X: Any) -> Iterator[Floats]:
        """The predictions after each round."""
        return (numbers[:, 0] for numbers in self._staged_predictions(X))
