"""What gradient boosting minimises, and the Newton step that each row asks for.

Scores F are laid out [score, row]. With gradient g and hessian h of a row's loss in F:

    loss            scores              −g         h
    squared error   the prediction      y − F      1
    log loss        log-odds, for two   y − p      p (1 − p)
    log loss        one a class, for K  y − p      p (1 − p) × K / (K − 1)

The last factor is Friedman's (2001): all K scores move at once, so each takes a shorter step.
"""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from scipy.linalg import norm
from scipy.special import softmax

from explorer.trees.arrays import Floats, Records
from explorer.trees.compiled.jit import kernel
from explorer.trees.targets import Target

RAREST = 1e-15
"""The least share that a class starts with, and the least hessian, so that neither is 0."""
LONGEST_STEP = 1e6
"""A row that is sure of the wrong class has almost no hessian, and would ask for a huge step."""


@dataclass(frozen=True)
class SquaredError:
    name: ClassVar[str] = "RMS error"

    def start(self, target: Target) -> Floats:
        """The best constant scores."""
        origin = target.y[0]  # measured from one of its values, a constant has exactly that mean
        return np.array([origin + np.average(target.y - origin, weights=target.weight)])

    def expected(self, scores: Floats) -> Floats:
        """What each score expects its y to be."""
        return scores

    def mean(self, scores: Floats, target: Target) -> float:
        """The rows' loss as it is reported: here the root of the mean squared error."""
        misses = np.sqrt(target.weight / target.weight.sum()) * (target.y - scores[0])
        return float(norm(misses, check_finite=False))  # which, unlike numpy's, cannot overflow

    def aim(self, expected: Floats, target: Target, score: int, samples: Records) -> None:
        """Give each row the target −g/h and the weight h, for the tree that moves one score."""
        np.subtract(target.y, expected, out=samples["y"])


@dataclass(frozen=True)
class LogLoss:
    name: ClassVar[str] = "log-loss"

    classes: int

    def start(self, target: Target) -> Floats:
        weights = np.bincount(target.y.astype(np.intp), target.weight, self.classes)
        logs = np.log(np.maximum(weights / weights.sum(), RAREST))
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
        return float(np.average(-np.log(np.maximum(right, RAREST)), weights=target.weight))

    def aim(self, expected: Floats, target: Target, score: int, samples: Records) -> None:
        label = 1 if self.classes == 2 else score  # two classes share the second's log-odds
        caution = self.classes / (self.classes - 1) if self.classes > 2 else 1.0
        _aim_at_class(expected, target.y, target.weight, label, caution, samples)


Loss = SquaredError | LogLoss


@kernel
def _aim_at_class(
    p: Floats, y: Floats, weight: Floats, label: int, caution: float, samples: Records
) -> None:
    for row in range(len(p)):
        residual = (y[row] == label) - p[row]
        hessian = max(caution * p[row] * (1 - p[row]), abs(residual) * (1 / LONGEST_STEP) + RAREST)
        samples[row].y, samples[row].weight = residual / hessian, weight[row] * hessian
