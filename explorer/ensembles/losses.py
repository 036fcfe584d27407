"""What gradient boosting minimises, and the Newton step that each row asks for.

Scores F are laid out [score, row]. With gradient g and hessian h of a row's loss in F:

    loss            scores              −g         h
    squared error   the prediction      y − F      1
    log loss        log-odds, for two   y − p      p (1 − p)
    log loss        one a class, for K  y − p      p (1 − p) × K / (K − 1)

The last factor is Friedman's (2001): all K scores move at once, so each takes a shorter step.
"""

import math
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from scipy.special import softmax

from explorer.trees.arrays import Floats, Records
from explorer.trees.compiled.jit import kernel
from explorer.trees.targets import Target

EPSILON = 1e-15
"""The least share that a class starts with, and the least hessian, so that neither is 0."""
LONGEST_STEP = 1e6
"""A row that is sure of the wrong class has almost no hessian, and would ask for a huge step."""


@dataclass(frozen=True)
class SquaredError:
    name: ClassVar[str] = "RMS error"

    def initial_scores(self, target: Target) -> Floats:
        """The best constant scores."""
        origin = target.y[0]  # measured from one of its values, a constant has exactly that mean
        return np.array([origin + np.average(target.y - origin, weights=target.weight)])

    def expected(self, scores: Floats) -> Floats:
        """The y that each score predicts: a number, or a class's probability."""
        return scores

    def mean(self, scores: Floats, target: Target) -> float:
        """The root of the rows' mean squared error."""
        with np.errstate(over="ignore"):  # a fit that has diverged may reach ∞
            return math.sqrt(target.error(scores[0]))

    def set_targets(self, expected: Floats, target: Target, score: int, samples: Records) -> None:
        """Give each row the target −g/h and the weight h, for the tree that moves one score."""
        np.subtract(target.y, expected, out=samples["y"])


@dataclass(frozen=True)
class LogLoss:
    name: ClassVar[str] = "log-loss"

    classes: int

    def initial_scores(self, target: Target) -> Floats:
        weights = np.bincount(target.y.astype(np.intp), target.weight, self.classes)
        logs = np.log(np.maximum(weights / weights.sum(), EPSILON))
        return logs[1:] - logs[0] if self.classes == 2 else logs

    def expected(self, scores: Floats) -> Floats:
        if self.classes != 2:
            return softmax(scores, axis=0)
        odds_against = np.negative(scores)
        np.exp(np.minimum(odds_against, 700, out=odds_against), out=odds_against)
        return np.reciprocal(np.add(odds_against, 1, out=odds_against), out=odds_against)

    def mean(self, scores: Floats, target: Target) -> float:
        p, y = self.expected(scores), target.y
        right = abs(1 - y - p[0]) if self.classes == 2 else p[y.astype(np.intp), np.arange(len(y))]
        return float(np.average(-np.log(np.maximum(right, EPSILON)), weights=target.weight))

    def set_targets(self, expected: Floats, target: Target, score: int, samples: Records) -> None:
        label = 1 if self.classes == 2 else score  # two classes share the second's log-odds
        factor = self.classes / (self.classes - 1) if self.classes > 2 else 1.0
        _log_loss_targets(expected, target.y, target.weight, label, factor, samples)


Loss = SquaredError | LogLoss


@kernel
def _log_loss_targets(
    p: Floats, y: Floats, weight: Floats, label: int, factor: float, samples: Records
) -> None:
    for row in range(len(p)):
        gradient = p[row] - (y[row] == label)
        hessian = max(factor * p[row] * (1 - p[row]), abs(gradient) * (1 / LONGEST_STEP) + EPSILON)
        samples[row].y, samples[row].weight = -gradient / hessian, weight[row] * hessian
