"""One round of gradient boosting laid open, and the loss round by round."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from explorer.data.dataset import Dataset
from explorer.ensembles.boosting import subsample
from explorer.ensembles.ensemble import DIVERGED
from explorer.fitted.encoding import Encoded
from explorer.fitted.ensemble import FittedEnsemble
from explorer.fitted.scoring import error_of
from explorer.fitted.tree import FittedTree, Role
from explorer.lazy import lazy
from explorer.trees.arrays import Flags, Floats, Integers
from explorer.trees.impurity import TOTALS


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
        """Every row's residual before this round: y − F, or for a class y − p. That is −g."""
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
    def best_leaf(self) -> int:
        """The leaf that lowers the loss most."""
        tree = self.member.tree
        return int(tree.leaves[(tree.sums[:, TOTALS] * tree.prediction)[tree.leaves].argmax()])


def scored_classes(fit: FittedEnsemble) -> list[int]:
    """The places among the data's classes of those with a score: of two, only the second."""
    own = fit.model.classes_[-len(fit.model.initial_scores()) :]
    return [fit.data.classes.index(label) for label in own]


def losses(fit: FittedEnsemble, rows: Integers) -> Floats:
    """The mean log loss in nats, or the RMS error, of these rows after 0, 1, 2, … rounds."""
    y, curve = fit.data.target[rows], []
    for outcomes in fit.staged_outcomes(fit.encoded.X[rows]):
        if fit.data.is_regression:
            curve.append(error_of(fit.data, outcomes[:, 0] - y))
        else:
            chance = outcomes[np.arange(len(y)), y.astype(int)]
            curve.append(-np.log(np.maximum(chance, 1e-15)).mean())
    return np.array(curve)


def diverged(training: Floats) -> Flags:
    """Marks the rounds at which a training loss is well above the one that it started with."""
    return training > DIVERGED * training[0]


def trees_a_round(data: Dataset) -> int:
    """How many trees gradient boosting adds each round: one a class, unless there are just two."""
    return len(data.classes) if len(data.classes) > 2 else 1
