"""AdaBoost for K classes: SAMME, by Zhu, Zou, Rosset and Hastie (2009).

    give every row the same weight
    repeat:
        fit a small tree to the weighted rows
        its error ε is the share of the weight that it gets wrong
        its vote is α = rate × (ln((1 − ε) / ε) + ln(K − 1))
        multiply the weight of the rows that it got wrong by exp(α)
    predict the class with the most votes

With two classes this is Freund and Schapire's AdaBoost.M1.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy.special import softmax

from explorer.ensembles.ensemble import EnsembleClassifier
from explorer.trees import settings as check
from explorer.trees.arrays import Floats
from explorer.trees.compiled.columns import sort_columns
from explorer.trees.compiled.grower import Grower
from explorer.trees.compiled.jit import kernel
from explorer.trees.estimators import CartClassifier, TreeModel
from explorer.trees.impurity import TIE
from explorer.trees.progress import reported

LEAST_WEIGHT = float(np.finfo(np.float64).eps)
"""No row's share of the weight falls below this, so that none is forgotten for good."""
MAX_RATE = 100.0


class NoBetterThanChance(ValueError):
    """Not even the first tree can be boosted."""


@dataclass(kw_only=True, eq=False, repr=False)
class AdaBoostClassifier(EnsembleClassifier):
    """A weighted vote of small trees, each of which attends to the mistakes of those before it.

    It stops early after a tree that makes no mistake, whose vote is 1 as in scikit-learn, or at a
    tree that is no better than chance, which it leaves out. Nothing in it is random.
    """

    hard_votes = True

    n_estimators: int = 50
    learning_rate: float = 1.0
    max_depth: int | None = 1
    min_weight_fraction_leaf: float = 0.0
    class_weight: Any = None
    random_state: Any = None

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        schema, matrix, target, _ = training = self._encode_training(X, y, sample_weight)
        rounds = check.whole("n_estimators", self.n_estimators, 1)
        rate = check.positive("learning_rate", self.learning_rate, MAX_RATE)
        settings = self._base_tree()._settings(schema, target)
        grower = Grower(sort_columns(matrix, schema.categorical), target, settings)
        weight = target.weight / target.weight.sum()
        chance = 1 - 1 / max(target.n_classes, 2) - TIE
        trees, errors, votes = [], [], []
        for _ in reported(range(rounds), rounds):
            grower.work.samples["weight"] = weight
            tree, miss = grower.regrow(), -target.y
            # Each row's predicted class less its true one, without sending it down the tree again.
            grower.add_leaf_values(tree.prediction.astype(np.float64), miss)
            error = _error_rate(weight, miss)
            if error >= chance:
                break
            trees.append(tree)
            errors.append(error)
            votes.append(vote_for(error, target.n_classes, rate) if error else 1.0)
            if not error:
                break
            reweight(weight, miss, error, votes[-1])
        if not trees:
            raise NoBetterThanChance(
                "The first tree is no better than chance, so there is nothing to boost. "
                "Raise max_depth."
            )
        fitted = {"estimator_errors_": np.array(errors), "estimator_weights_": np.array(votes)}
        self._set_fitted(X, training, settings_=settings, trees_=trees, **fitted)
        if rate > 1:  # only then can a step overshoot
            *_, scores = self.staged_scores(matrix)
            last = target.error(scores.argmax(axis=1))
            self._warn_if_diverged("error", errors[0], last, "Lower learning_rate.")
        return self

    def predictions_from(self, scores: Floats, rounds: int) -> Floats:
        """The softmax of each class's share of the votes × K / (K − 1)², as in scikit-learn."""
        classes = len(self.classes_)
        shares = scores / self.estimator_weights_[:rounds].sum()
        return softmax(shares * classes / max(classes - 1, 1) ** 2, axis=1)

    def staged_weights(self, X: Any, y: Any, sample_weight: Any = None) -> Iterator[Floats]:
        """The training rows' weights as each tree saw them, and lastly as the next one would."""
        _, matrix, target, _ = self._encode_training(X, y, sample_weight)
        weight = target.weight / target.weight.sum()
        yield weight.copy()
        for round_, tree in enumerate(self.trees_):
            error, vote = self.estimator_errors_[round_], self.estimator_weights_[round_]
            if error:
                reweight(weight, tree.prediction[tree.apply(matrix)] - target.y, error, vote)
            yield weight.copy()

    def _base_tree(self) -> TreeModel:
        return CartClassifier(
            max_depth=self.max_depth, min_weight_fraction_leaf=self.min_weight_fraction_leaf
        )


def vote_for(error: float, classes: int, rate: float = 1.0) -> float:
    """α, which is 0 for a tree that is right only as often as a guess among the classes."""
    return rate * (math.log((1 - error) / error) + math.log(classes - 1))


@kernel
def _error_rate(weight: Floats, miss: Floats) -> float:
    """The share of the weight on rows whose `miss` is not 0: `Target.error` in one pass."""
    wrong = everything = 0.0
    for row in range(len(weight)):
        wrong += weight[row] * (miss[row] != 0)
        everything += weight[row]
    return wrong / everything


@kernel
def reweight(weight: Floats, miss: Floats, error: float, vote: float) -> None:
    """Update the weights in place after a tree with this error and vote.

    The right rows shrink, which gives the same shares as growing the wrong ones, and no overflow.
    """
    shrink = math.exp(-vote)
    total = error + (1 - error) * shrink
    if_wrong, if_right = 1 / total, shrink / total
    for row in range(len(weight)):
        new = max(weight[row] * (if_wrong if miss[row] else if_right), LEAST_WEIGHT)
        weight[row] = new if weight[row] else 0.0
