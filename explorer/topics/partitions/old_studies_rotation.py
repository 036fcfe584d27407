"""The same rows on other axes: turned by hand, or along their PCA or LDA directions.

Features are first scaled to unit variance, which alone changes no tree. Everything is learned
from the training rows, and a gap takes the training mean.
"""

import warnings
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from explorer.data.dataset import Dataset
from explorer.fitted.tree import FittedTree, TreeSpec, fit_tree
from explorer.formats import exact
from explorer.trees.arrays import Floats

ANGLES = range(0, 91, 5)
MOST_DIRECTIONS = 30


class Outcome(NamedTuple):
    leaves: int
    depth: int
    train: float
    test: float | None


@dataclass(frozen=True, eq=False)
class Basis:
    """New features, z = (x − centre) @ directions."""

    key: str | int
    features: tuple[str, ...]
    centre: Floats
    directions: Floats
    prefix: str

    def fit(self, data: Dataset, spec: TreeSpec) -> FittedTree:
        centred = np.nan_to_num(data.X[list(self.features)].to_numpy(float) - self.centre)
        names = tuple(f"{self.prefix}{i + 1}" for i in range(self.directions.shape[1]))
        X = pd.DataFrame(centred @ self.directions, columns=names)
        moved = replace(
            data,
            X=X,
            plane=(),
            source=data.original,
            formulas=dict(zip(names, map(self._formula, self.directions.T), strict=True)),
            key=(data.key, self.features, self.key),
        )
        return fit_tree(moved, replace(spec, features=names))

    def _formula(self, direction: Floats) -> str:
        """One new feature in terms of the original ones, with every digit."""
        terms = (
            f"{exact(weight)} * ({name} {'+' if mean < 0 else '-'} {exact(abs(mean))})"
            for weight, name, mean in zip(direction, self.features, self.centre, strict=True)
        )
        return " + ".join(terms)

    @property
    def square(self) -> Floats:
        """For two features, the directions, with one at right angles added if there is just one."""
        if self.directions.shape[1] == 2:
            return self.directions
        return np.column_stack([self.directions, self.directions[::-1, 0] * [-1, 1]])

    def back(self, z: Floats) -> Floats:
        """Points in two new coordinates, as the two original features."""
        return z @ np.linalg.inv(self.square) + self.centre


def turned(data: Dataset, features: tuple[str, ...], degrees: int) -> Basis:
    """The points turned anticlockwise."""
    _, centre, scale = _standardised(data, features)
    cos, sin = np.round([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], 15)
    return Basis(degrees, features, centre, np.array([[cos, sin], [-sin, cos]]) / scale, "z")


def principal(data: Dataset, features: tuple[str, ...]) -> Basis:
    """PCA: the directions in which the rows vary most. It never sees the target."""
    X, centre, scale = _standardised(data, features)
    found = PCA(min(*X.shape, MOST_DIRECTIONS), svd_solver="full").fit(X)
    return Basis("pca", features, centre, found.components_.T / scale, "PC")


def discriminant(data: Dataset, features: tuple[str, ...]) -> Basis | None:
    """LDA: the directions that best part the class means. None where there are no such."""
    if data.is_regression:
        return None
    X, centre, scale = _standardised(data, features)
    y = data.target[data.train]
    within = sum(np.ptp(X[y == label], axis=0).sum() for label in np.unique(y))
    if not 1 < len(np.unique(y)) < len(y) or not within:
        return None
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # 0/0 at equal means
        found = LinearDiscriminantAnalysis().fit(X, y).scalings_[:, : len(np.unique(y)) - 1]
    return Basis("lda", features, centre, found / scale, "LD") if found.size else None


def outcome(fit: FittedTree) -> Outcome:
    train, test = fit.errors
    return Outcome(
        len(fit.tree.leaves), fit.tree.depth, train[-1], None if test is None else test[-1]
    )


def outcomes_by_angle(data: Dataset, spec: TreeSpec) -> list[Outcome]:
    return [outcome(turned(data, spec.features, angle).fit(data, spec)) for angle in ANGLES]


def _standardised(data: Dataset, features: tuple[str, ...]) -> tuple[Floats, Floats, Floats]:
    """The scaled training rows, their centre, and their scale as a column."""
    X = data.X_train[list(features)].astype(float)
    centre, scale = X.mean().fillna(0), X.std(ddof=0).fillna(0).replace(0, 1)
    scaled = ((X - centre) / scale).fillna(0)
    return scaled.to_numpy(), centre.to_numpy(), scale.to_numpy()[:, np.newaxis]
