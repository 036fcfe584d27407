"""To be folded into its lessons."""

from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from explorer.data.dataset import Dataset, held_out
from explorer.fitted.boosting import losses
from explorer.fitted.ensemble import EnsembleSpec, FittedEnsemble, fit_ensemble
from explorer.fitted.tree import Errors, FittedTree, Role
from explorer.lazy import lazy
from explorer.trees.arrays import Flags, Floats, Integers
from explorer.trees.grid import Grid
from explorer.trees.grid_sum import GridSum
from explorer.trees.progress import in_turn

RATES = (1.0, 0.3, 0.1, 0.03)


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


def loss_curves(fit: FittedEnsemble) -> Errors:
    train, test = fit.data.train, fit.data.test
    return Errors(losses(fit, train), losses(fit, test) if len(test) else None)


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
