"""One round of boosting, laid open, and whole runs at several learning rates."""

from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

import numpy as np
import pandas as pd

from explorer.data.dataset import Dataset, held_out
from explorer.ensembles.boosting import subsample
from explorer.ensembles.ensemble import DIVERGED
from explorer.lazy import lazy
from explorer.studies.encoding import Encoded
from explorer.studies.ensembles import EnsembleSpec, FittedEnsemble, fit_ensemble
from explorer.studies.fitting import Errors, FittedTree, Role
from explorer.trees.arrays import Flags, Floats, Integers
from explorer.trees.grid import Grid
from explorer.trees.grid_sum import GridSum
from explorer.trees.impurity import TOTALS
from explorer.trees.progress import in_turn

RATES = (1.0, 0.3, 0.1, 0.03)


class Leaf(NamedTuple):
    """The sums behind one node's value, −G / (H + λ)."""

    gradient: float
    hessian: float
    value: float


@dataclass(frozen=True, eq=False)
class Round:
    """A round of gradient boosting, counting from 1. With many classes, `score` picks a tree."""

    fit: FittedEnsemble
    number: int
    score: int = 0

    @property
    def label(self) -> int:
        """The place among the data's classes of the one whose score this tree moves."""
        return scored_classes(self.fit)[self.score]

    @lazy
    def residuals(self) -> Floats:
        """Of every row before this round: y − F, or for a class y − p. That is −g."""
        data, before = self.fit.data, self.fit.outcomes(self.fit.encoded.X, self.number - 1)
        if data.is_regression:
            return data.target - before[:, 0]
        return (data.target == self.label) - before[:, self.label]

    @lazy
    def seen(self) -> Flags:
        """Marks the rows, among all the data's, that this round's tree was fitted to."""
        model, train = self.fit.model, self.fit.data.train
        marks = np.zeros(len(self.fit.data.y), bool)
        marks[train] = subsample(len(train), model.subsample, model.seeds_[self.number - 1])
        return marks

    @lazy
    def member(self) -> FittedTree:
        """The round's tree, on the same rows with the residuals as their target."""
        data = self.fit.data
        residuals = replace(
            data,
            y=pd.Series(self.residuals, data.y.index, name="residual"),
            is_regression=True,
            labels=(),
            key=(data.key, self.fit.spec, self.number, self.score),
        )
        encoded = Encoded(residuals, self.fit.encoded.schema, self.fit.encoded.X)
        encoded.__dict__["wording"] = self.fit.encoded.wording  # which has its columns sorted
        first = (self.number - 1) * len(self.fit.model.initial_scores())
        return self.fit.member(first + self.score, Role.NEWTON, encoded)

    def leaf(self, node: int) -> Leaf:
        tree = self.member.tree
        return Leaf(-tree.sums[node, TOTALS], tree.weight[node], tree.prediction[node])

    @property
    def boldest_leaf(self) -> int:
        """The one that lowers the loss most."""
        tree = self.member.tree
        return int(tree.leaves[(tree.sums[:, TOTALS] * tree.prediction)[tree.leaves].argmax()])


@dataclass(frozen=True, eq=False)
class Reweighting:
    """A round of AdaBoost, counting from 1."""

    fit: FittedEnsemble
    number: int

    @property
    def error(self) -> float:
        return float(self.fit.model.estimator_errors_[self.number - 1])

    @property
    def vote(self) -> float:
        return float(self.fit.model.estimator_weights_[self.number - 1])

    @lazy
    def member(self) -> FittedTree:
        return self.fit.member(self.number - 1, Role.REWEIGHTED)

    @lazy
    def wrong(self) -> Flags:
        return self.member.tree.prediction[self.member.leaf] != self.fit.data.target

    @lazy
    def weights(self) -> Floats:
        """Of all the data's rows as this round's tree saw them. Test rows have none."""
        data, weights = self.fit.data, np.zeros(len(self.fit.data.y))
        X = data.columns(self.fit.spec.features).take(data.train)
        stages = self.fit.model.staged_weights(X, data.y_train)
        weights[data.train] = next(islice(stages, self.number - 1, None))
        return weights


def scored_classes(fit: FittedEnsemble) -> list[int]:
    """The places among the data's classes of those with a score: of two, only the second."""
    own = fit.model.classes_[-len(fit.model.initial_scores()) :]
    return [fit.data.classes.index(label) for label in own]


def losses(fit: FittedEnsemble, rows: Integers) -> Floats:
    """The mean log loss in nats, or the RMS error, of these rows after 0, 1, 2, … rounds."""
    y, curve = fit.data.target[rows], []
    for outcomes in fit.staged_outcomes(fit.encoded.X[rows]):
        if fit.data.is_regression:
            curve.append(np.sqrt(np.mean((outcomes[:, 0] - y) ** 2)))
        else:
            chance = outcomes[np.arange(len(y)), y.astype(int)]
            curve.append(-np.log(np.maximum(chance, 1e-15)).mean())
    return np.array(curve)


def loss_curves(fit: FittedEnsemble) -> Errors:
    train, test = fit.data.train, fit.data.test
    return Errors(losses(fit, train), losses(fit, test) if len(test) else None)


def diverged(training: Floats) -> Flags:
    """Marks the rounds at which a training loss is well above the one that it started with."""
    return training > DIVERGED * training[0]


class Run(NamedTuple):
    """Boosting at one rate, on the training rows less those kept for validation."""

    rate: float
    validation: Floats  # the loss after 0, 1, 2, … rounds
    training: Floats
    test: Floats | None

    @property
    def best_round(self) -> int:
        return int(self.validation.argmin())


def for_validation(data: Dataset, seed: int) -> Integers:
    """A fifth of the training rows."""
    labels = np.zeros(len(data.train)) if data.is_regression else data.target[data.train]
    return np.sort(data.train[held_out(np.unique(labels, return_inverse=True)[1], seed)])


def runs_by_rate(data: Dataset, spec: EnsembleSpec, seed: int) -> list[Run]:
    kept = for_validation(data, seed)
    rest = replace(data, train=np.setdiff1d(data.train, kept), key=(data.key, "validation", seed))

    def run(rate: float) -> Run:
        fit = fit_ensemble(rest, spec.but(learning_rate=rate))
        test = losses(fit, data.test) if len(data.test) else None
        return Run(rate, losses(fit, kept), losses(fit, rest.train), test)

    return in_turn(run, RATES)


def dependence(fit: FittedEnsemble, grid: Grid, rounds: int, score: int) -> Floats:
    """Friedman's partial dependence: one score at each point, averaged over the grid's rows."""
    grid_sum = GridSum(grid, 1)
    for round_ in range(rounds):
        tree, values, _ = fit.model.terms(round_)[score]
        grid_sum.add(tree, values)
    return fit.model.initial_scores()[score] + grid_sum.total()[..., 0]


def interaction(both: Floats) -> float:
    """The share of a two-feature dependence's variance that no sum of two curves can give."""
    additive = both.mean(axis=0) + both.mean(axis=1, keepdims=True) - both.mean()
    varies = np.ptp(both) > 1e-9 * abs(both).max()
    return round(float((both - additive).var() / both.var()), 9) if varies else 0.0
