"""What forests and boosters share: a prediction is a running sum over trees.

Each row has a line of *scores*, one a class or a single number. Every round adds the values of
the leaves that the row reaches, so "after k rounds" is a slice of the fit and never a new one.
"""

from collections.abc import Iterator
from copy import copy
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import ClassifierMixin, RegressorMixin
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted

from explorer.formats import exact
from explorer.trees import settings as check
from explorer.trees.compiled import Floats, Integers
from explorer.trees.estimators import TreeModel
from explorer.trees.model import Model
from explorer.trees.routing import arranged
from explorer.trees.tree import Tree
from explorer.trees.workspace import SEEDS


class Term(NamedTuple):
    """One tree's part in the sum."""

    tree: Tree
    values: Floats  # [node, score]
    first_score: int = 0  # the column at which those scores start


class Ensemble(Model):
    trees_: list[Tree]
    n_estimators: int
    random_state: Any

    @property
    def n_rounds_(self) -> int:
        return len(self.trees_)

    def start(self) -> Floats:
        """The scores before any tree."""
        return np.zeros(len(getattr(self, "classes_", [0])))

    def terms(self, round_: int) -> list[Term]:
        """What one round adds, counting from 0."""
        raise NotImplementedError

    def outcome(self, scores: Floats, rounds: int) -> Floats:
        """The class probabilities, or the one number, that each line of scores stands for."""
        raise NotImplementedError

    def staged_scores(self, encoded: Floats) -> Iterator[Floats]:
        """The scores after each round, in one array that every round changes."""
        if not self.trees_:
            raise ValueError("Before its first round, a model has no trees to predict with.")
        scores = np.tile(self.start(), (len(encoded), 1))
        encoded = arranged(encoded, max(len(tree.nodes) for tree in self.trees_))
        for round_ in range(self.n_rounds_):
            for tree, values, first in self.terms(round_):
                tree.add_to(scores, encoded, values, first)
            yield scores

    @property
    def estimators_(self) -> list[TreeModel]:
        """Each tree as a fitted model of its own, for `predict` or `export_text`."""
        check_is_fitted(self, "schema_")
        return [self.member(tree) for tree in self.trees_]

    def first(self, rounds: int) -> Self:
        """The same model as it stood after some rounds, or after all if it has no more."""
        check_is_fitted(self, "schema_")
        model, rounds = copy(self), check.whole("rounds", rounds, 0)
        if rounds < self.n_rounds_:
            model._stop_after(rounds)
        return model

    def _stop_after(self, rounds: int) -> None:
        self.trees_ = self.trees_[: rounds * len(self.trees_) // self.n_rounds_]
        self.n_estimators = rounds
        for name in vars(self).keys() & {"estimator_weights_", "estimator_errors_", "seeds_"}:
            setattr(self, name, getattr(self, name)[:rounds])

    def headings(self) -> list[str]:
        """What each tree does in the whole, for `export_text`."""
        votes = enumerate(self._says(), 1)
        return [f"Tree {number}, with a vote of {exact(vote)}" for number, vote in votes]

    def member(self, tree: Tree) -> TreeModel:
        """One of the trees, dressed as a fitted model."""
        shared = ["schema_", "settings_", "n_features_in_", "feature_names_in_"]
        shared += [] if tree.is_regression else ["classes_"]
        model = self._template()
        model.__dict__.update({name: vars(self)[name] for name in shared if name in vars(self)})
        model.tree_ = tree
        return model

    def _template(self) -> TreeModel:
        """An unfitted tree with the limits that the members have."""
        raise NotImplementedError

    def _seeds(self, count: int) -> Integers:
        """One for each tree, so that no tree depends on which thread grew what before it."""
        return check_random_state(self.random_state).randint(1, SEEDS, count)

    def _staged_outcomes(self, X: Any) -> Iterator[Floats]:
        for done, scores in enumerate(self.staged_scores(self._encode(X)), 1):
            yield self.outcome(scores, done)

    def _scores(self, X: Any) -> Floats:
        *_, scores = self.staged_scores(self._encode(X))
        return scores

    @property
    def feature_importances_(self) -> Floats:
        """The mean of the trees' importances, each weighted by that tree's say in the result."""
        check_is_fitted(self, "schema_")
        shares = [tree.importances(len(self.schema_.features)) for tree in self.trees_]
        total = self._says() @ np.array(shares)
        return total / total.sum() if total.any() else total

    def _says(self) -> Floats:
        """How much each tree counts in the result."""
        return self.estimator_weights_


class EnsembleClassifier(ClassifierMixin, Ensemble):
    def predict(self, X: Any) -> NDArray[Any]:
        return self._winners(self._scores(X))

    def predict_proba(self, X: Any) -> Floats:
        """Each class's probability, in the order of `classes_`."""
        return self.outcome(self._scores(X), self.n_rounds_)

    def staged_predict(self, X: Any) -> Iterator[NDArray[Any]]:
        """The predictions after each round."""
        return map(self._winners, self.staged_scores(self._encode(X)))

    def staged_predict_proba(self, X: Any) -> Iterator[Floats]:
        return self._staged_outcomes(X)

    def _winners(self, scores: Floats) -> NDArray[Any]:
        """The class with the highest score. One score for two classes is the second's log-odds."""
        if len(self.classes_) != 2:
            return self.classes_.take(scores.argmax(axis=1))
        return self.classes_.take(scores[:, -1] > (scores[:, 0] if scores.shape[1] == 2 else 0))


class EnsembleRegressor(RegressorMixin, Ensemble):
    def predict(self, X: Any) -> Floats:
        return self.outcome(self._scores(X), self.n_rounds_)[:, 0]

    def staged_predict(self, X: Any) -> Iterator[Floats]:
        """The predictions after each round."""
        return (numbers[:, 0] for numbers in self._staged_outcomes(X))
