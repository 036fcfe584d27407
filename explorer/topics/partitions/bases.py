"""The same rows on other axes: turned by hand, or along their PCA or LDA directions.

Features are first scaled to unit variance, which alone changes no tree. Everything is learned
from the training rows, and a gap takes the training mean.
"""

import warnings
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from explorer.data.dataset import Dataset
from explorer.fitted.scripts import fitting_script
from explorer.fitted.tree import FittedTree, TreeSpec, fit_tree
from explorer.formats import call, exact
from explorer.trees.arrays import Floats

MOST_DIRECTIONS = 30


@dataclass(frozen=True, eq=False)
class Basis:
    """New features, z = (x − centre) @ directions."""

    key: str | int  # "pca", "lda", or the degrees turned
    features: tuple[str, ...]
    centre: Floats
    directions: Floats
    prefix: str  # of the new features' names

    def fit(self, data: Dataset, spec: TreeSpec) -> FittedTree:
        """The tree grown on the new features."""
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
    """The basis that turns the points of two features anticlockwise."""
    _, centre, scale = _standardised(data, features)
    cos, sin = np.round([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], 15)
    return Basis(degrees, features, centre, np.array([[cos, sin], [-sin, cos]]) / scale, "z")


def pca(data: Dataset, features: tuple[str, ...]) -> Basis:
    """The directions in which the rows vary most. PCA never sees the target."""
    X, centre, scale = _standardised(data, features)
    found = PCA(min(*X.shape, MOST_DIRECTIONS), svd_solver="full").fit(X)
    return Basis("pca", features, centre, found.components_.T / scale, "PC")


def lda(data: Dataset, features: tuple[str, ...]) -> Basis | None:
    """The directions that best separate the class means, or None if there are none."""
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


def _standardised(data: Dataset, features: tuple[str, ...]) -> tuple[Floats, Floats, Floats]:
    """The scaled training rows, their centre, and their scale as a column."""
    X = data.X_train[list(features)].astype(float)
    centre, scale = X.mean().fillna(0), X.std(ddof=0).fillna(0).replace(0, 1)
    scaled = ((X - centre) / scale).fillna(0)
    return scaled.to_numpy(), centre.to_numpy(), scale.to_numpy()[:, np.newaxis]


def script(data: Dataset, spec: TreeSpec, basis: Basis) -> str:
    """Python that makes the same new features with scikit-learn, and grows the tree on them."""
    imports = [
        "from sklearn.impute import SimpleImputer",
        "from sklearn.pipeline import make_pipeline",
    ]
    if basis.key == "pca":
        imports.insert(0, "from sklearn.decomposition import PCA")
        axes = [f'axes = PCA({basis.directions.shape[1]}, svd_solver="full")']
    elif basis.key == "lda":
        imports.insert(0, "from sklearn.discriminant_analysis import LinearDiscriminantAnalysis")
        axes = ["axes = LinearDiscriminantAnalysis()"]
    else:
        imports.insert(0, "import numpy as np")
        imports.append("from sklearn.preprocessing import FunctionTransformer")
        axes = [
            f"cos, sin = np.cos(np.radians({basis.key})), np.sin(np.radians({basis.key}))",
            "axes = FunctionTransformer(lambda X: X @ [[cos, sin], [-sin, cos]])",
        ]
    imports.append("from sklearn.preprocessing import StandardScaler")
    body = [
        *axes,
        call(f"tree = explorer.{spec.algorithm.estimator.__name__}", **spec.parameters()),
        "model = make_pipeline(StandardScaler(), SimpleImputer(), axes, tree).fit(X, y)",
        'print(tree.get_n_leaves(), "leaves, depth", tree.get_depth())',
    ]
    return fitting_script(data, basis.features, body, imports)
