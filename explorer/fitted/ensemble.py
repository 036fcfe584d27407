"""One ensemble fitted to one data set, and its slices: round by round, and tree by tree."""

import warnings
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from explorer.data.dataset import Dataset
from explorer.ensembles.boosting import BoostingClassifier, BoostingRegressor
from explorer.ensembles.ensemble import DivergenceWarning, Ensemble
from explorer.ensembles.forest import ForestClassifier, ForestRegressor
from explorer.fitted.encoding import Encoded, encode
from explorer.fitted.scoring import error_of
from explorer.fitted.tree import CLASSIFIERS, REGRESSOR, Errors, FittedTree, Role, TreeSpec
from explorer.lazy import lazy
from explorer.trees.arrays import Floats, Integers
from explorer.trees.grid import Grid
from explorer.trees.grid_sum import GridSum
from explorer.trees.progress import part, reported

# The pages say so themselves, at the round where it happens.
warnings.filterwarnings("ignore", category=DivergenceWarning, module=__name__)


@dataclass(frozen=True)
class EnsembleSpec:
    """Everything that decides an ensemble, or a model that is compared with one, but the data."""

    estimator: type[Any]
    features: tuple[str, ...]
    settings: tuple[tuple[str, Any], ...]

    @classmethod
    def of(cls, estimator: type[Any], features: tuple[str, ...], **settings: Any) -> "EnsembleSpec":
        return cls(estimator, features, tuple(settings.items()))

    def parameters(self) -> dict[str, Any]:
        return dict(self.settings)

    def but(self, **changes: Any) -> "EnsembleSpec":
        return self.of(self.estimator, self.features, **self.parameters() | changes)

    def build(self) -> Any:
        """A new, unfitted model."""
        return self.estimator(**self.parameters())


def booster(data: Dataset, features: tuple[str, ...], **settings: Any) -> EnsembleSpec:
    """Gradient boosting for this data's kind of target."""
    estimator = BoostingRegressor if data.is_regression else BoostingClassifier
    return EnsembleSpec.of(estimator, features, **settings)


def forest(data: Dataset, features: tuple[str, ...], **settings: Any) -> EnsembleSpec:
    """A forest for this data's kind of target."""
    estimator = ForestRegressor if data.is_regression else ForestClassifier
    return EnsembleSpec.of(estimator, features, **settings)


@dataclass(frozen=True, eq=False)
class FittedEnsemble:
    """An *outcome* is a line of class probabilities, in the data's order, or of one number."""

    encoded: Encoded
    spec: EnsembleSpec
    model: Ensemble

    @property
    def data(self) -> Dataset:
        return self.encoded.data

    @property
    def rounds(self) -> int:
        return self.model.n_rounds_

    @lazy
    def errors(self) -> Errors:
        """The training and test errors after 0, 1, 2, … rounds."""
        train, test = self.errors_on(self.data.train, self.data.test)
        return Errors(train, test if len(self.data.test) else None)

    def errors_on(self, *groups: Integers) -> list[Floats]:
        """For each of these groups of rows, its error after 0, 1, 2, … rounds."""
        rows, ends = np.concatenate(groups), np.cumsum([*map(len, groups)])
        stages = reported(self.staged_outcomes(self.encoded.X[rows]), self.rounds + 1)
        misses = np.array([predictions(self.data, outcomes) for outcomes in stages])
        misses -= self.data.target[rows]
        return [error_of(self.data, part) for part in np.split(misses, ends[:-1], axis=1)]

    def staged_outcomes(self, X: Floats) -> Iterator[Floats]:
        """The outcomes of encoded rows after 0, 1, 2, … rounds."""
        yield self.outcomes(X, 0)
        for done, scores in enumerate(self.model.staged_scores(X), 1):
            yield self._outcome(scores, done)

    def outcomes(self, X: Floats, rounds: int) -> Floats:
        """The outcomes of encoded rows after this many rounds. With none, each is the average."""
        if not rounds:
            return np.tile(self._prior, (len(X), 1))
        (scores,) = deque(islice(self.model.staged_scores(X), rounds), maxlen=1)
        return self._outcome(scores, rounds)

    def outcomes_on(self, grid: Grid, rounds: int) -> Floats:
        """The outcome at each point of a grid, as [up, across, class or number]."""
        shape = (len(grid.up), len(grid.across))
        if not rounds:
            return np.tile(self._prior, (*shape, 1))
        grid_sum = GridSum(grid, len(start := self.model.initial_scores()))
        for round_ in range(rounds):
            for term in self.model.terms(round_):
                grid_sum.add(*term)
        scores = (start + grid_sum.total()).reshape(-1, len(start))
        return self._outcome(scores, rounds).reshape(*shape, -1)

    def member(self, number: int, role: Role, encoded: Encoded | None = None) -> FittedTree:
        """One tree, counting from 0, for the usual diagram. `encoded` may give it a new target."""
        tree = self.model.trees_[number]
        spec = TreeSpec(
            REGRESSOR if tree.is_regression else CLASSIFIERS["gini"], self.spec.features
        )
        leaves = tree.apply(self.encoded.X)
        return FittedTree(encoded or self.encoded, spec, self.model.member(tree), leaves, role)

    @lazy
    def _prior(self) -> Floats:
        y = self.data.target[self.data.train]
        if self.data.is_regression:
            return y.mean(keepdims=True)
        return np.bincount(y.astype(int), minlength=len(self.data.classes)) / len(y)

    def _outcome(self, scores: Floats, rounds: int) -> Floats:
        return in_data_order(self.data, self.model, self.model.predictions_from(scores, rounds))


def fit_ensemble(
    data: Dataset, spec: EnsembleSpec, encoded: Encoded | None = None
) -> FittedEnsemble:
    """The ensemble fitted to the training rows, with its errors already worked out."""
    X, y = data.columns(spec.features).take(data.train), data.y_train
    with part(0, 0.8):
        model = spec.build().fit(X, y)
    fit = FittedEnsemble(encoded or encode(data, spec.features), spec, model)
    with part(0.8, 1):
        _ = fit.errors
    return fit


def in_data_order(data: Dataset, model: Any, outcomes: Floats) -> Floats:
    """A model's outcomes, with a 0 for each of the data's classes that its training rows lacked."""
    if len(data.classes) in (0, outcomes.shape[-1]):
        return outcomes
    widened = np.zeros((*outcomes.shape[:-1], len(data.classes)))
    widened[..., [data.classes.index(label) for label in model.classes_]] = outcomes
    return widened


def predictions(data: Dataset, outcomes: Floats) -> Floats:
    """What each outcome predicts: a number, or a class's place among the data's."""
    return outcomes[..., 0] if data.is_regression else outcomes.argmax(axis=-1).astype(float)


def error_on(data: Dataset, rows: Integers, outcomes: Floats) -> float:
    """The share of these rows misclassified, or their root mean squared error. NaN if none."""
    return float(error_of(data, predictions(data, outcomes) - data.target[rows]))
