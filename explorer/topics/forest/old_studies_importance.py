"""Two measures of a feature's importance to a forest, and columns made to fool them."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from explorer.data.dataset import Dataset
from explorer.fitted.ensemble import FittedEnsemble
from explorer.topics.forest.old_studies_forests import with_unseen_rows
from explorer.trees.arrays import Floats
from explorer.trees.tree import Tree

MOST_IDS, ROWS_AN_ID = 200, 4


class Importances(NamedTuple):
    names: tuple[str, ...]
    impurity: Floats  # each feature's share of all the gain, on the rows that the trees saw
    permutation: Floats  # the rise in a tree's out-of-bag error when the feature is shuffled


class Decoy(NamedTuple):
    """A column to add, and the Python that makes it from `data` and a generator, `rng`."""

    name: str
    values: pd.Series
    code: str


def importances(fit: FittedEnsemble, seed: int) -> Importances:
    """Breiman's (2001) permutation measure: by the share misclassified, or mean squared error."""
    rng, rises = np.random.default_rng(seed), np.zeros(len(fit.spec.features))
    y = fit.data.target
    if not fit.data.is_regression:
        y = pd.Index(fit.model.classes_).get_indexer(fit.data.y)
    for tree, rows in with_unseen_rows(fit):
        if len(rows):
            rises += _rises(tree, fit.encoded.X[rows], y[rows], rng.permutation(len(rows)))
    return Importances(fit.spec.features, fit.model.feature_importances_, rises / fit.rounds)


def _rises(tree: Tree, X: Floats, y: Floats, shuffle: np.ndarray) -> Floats:
    def error() -> float:
        miss = tree.prediction[tree.apply(X)] - y
        return float(miss @ miss if tree.is_regression else np.count_nonzero(miss)) / len(y)

    before, rises = error(), np.zeros(X.shape[1])
    for feature in np.unique(tree.nodes["feature"][tree.splits]):
        kept = X[:, feature].copy()
        X[:, feature] = kept[shuffle]
        rises[feature] = error() - before
        X[:, feature] = kept
    return rises


def decoy_for(data: Dataset, kind: str, best: str, seed: int) -> Decoy:
    """ "noise" and "id" are pure chance. "copy" repeats the feature named `best`."""
    rng, rows = np.random.default_rng([seed, 1]), len(data.y)
    if kind == "noise":
        name, values, code = "noise", rng.normal(size=rows), f"rng.normal(size={rows})"
    elif kind == "id":
        ids = min(max(rows // ROWS_AN_ID, 10), MOST_IDS)
        name, values = "random id", rng.integers(ids, size=rows).astype(str)
        code = f"rng.integers({ids}, size={rows}).astype(str)"
    else:
        name, values, code = f"copy of {best}", data.X[best].array, f"data.X[{best!r}]"
    while name in data.X:
        name += "′"
    return Decoy(name, pd.Series(values, data.X.index), code)


def with_decoy(data: Dataset, decoy: Decoy, seed: int) -> Dataset:
    X = pd.concat([data.X, decoy.values.rename(decoy.name)], axis=1)
    rng = f"rng = np.random.default_rng([{seed}, 1])"
    code = f"{data.code}\n{rng}\ndata.X[{decoy.name!r}] = {decoy.code}"
    return replace(data, X=X, key=(data.key, decoy.name, seed), code=code)
