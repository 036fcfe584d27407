"""A model's rules and predictions as files. Nothing is computed until one is asked for."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from explorer.data.dataset import Dataset
from explorer.studies.fitting import FittedTree
from explorer.studies.regression import Piecewise
from explorer.trees.export import export_text, rule_lines, verdict
from explorer.trees.linear_tree import LinearTreeRegressor
from explorer.trees.tree import Tree

_FORMULA = r"^(?=\s*[=+\-@]|[\t\r])"


class Export(NamedTuple):
    rules: Callable[[], str]
    predictions: Callable[[], pd.DataFrame]


def of_model(data: Dataset, features: tuple[str, ...], model: Any) -> Export:
    """Any fitted estimator of explorer's: a tree or an ensemble."""

    def predictions() -> pd.DataFrame:
        X, shares = data.columns(features), {}
        if not data.is_regression:
            shares = dict(zip(model.classes_, model.predict_proba(X).T, strict=True))
        return _table(data, features, model.predict(X), shares)

    return Export(lambda: export_text(model), predictions)


def of_tree(fit: FittedTree, tree: Tree) -> Export:
    """The tree on screen, which may be only part of the fitted one."""
    data = fit.data

    def predictions() -> pd.DataFrame:
        leaf = tree.resting_places()[fit.leaf]
        if data.is_regression:
            return _table(data, fit.spec.features, tree.prediction[leaf], {})
        shares = dict(zip(data.classes, tree.shares[leaf].T, strict=True))
        return _table(
            data, fit.spec.features, pd.Index(data.classes)[tree.prediction[leaf]], shares
        )

    leaf_text = partial(verdict, tree, data.classes)
    return Export(lambda: "\n".join(rule_lines(tree, fit.schema, leaf_text)), predictions)


def of_pieces(pieces: Piecewise) -> Export:
    fit, tree, lines = pieces.fit, pieces.tree, pieces.lines
    if lines is None:
        return of_tree(fit, tree)
    model = LinearTreeRegressor(smoothing=pieces.smoothing)
    model.tree_, model.schema_, model.lines_ = tree, fit.schema, lines
    return Export(
        lambda: export_text(model),
        lambda: _table(fit.data, fit.spec.features, pieces.at(fit.X[:, 0]), {}),
    )


def spreadsheet(table: pd.DataFrame) -> bytes:
    """CSV in which text that a spreadsheet would run as a formula gets an apostrophe in front."""
    columns = {
        place: column if column.dtype.kind in "biufM" else _as_text(column)
        for place, (_, column) in enumerate(table.items())
    }
    header = _as_text(table.columns.to_series()).tolist()
    # The byte-order mark is how Excel recognises UTF-8.
    return pd.DataFrame(columns).to_csv(header=header, index=False).encode("utf-8-sig")


def _as_text(cells: pd.Series) -> pd.Series:
    return cells.astype("string").str.replace(_FORMULA, "'", regex=True)


def _table(
    data: Dataset, features: tuple[str, ...], predicted: ArrayLike, shares: Mapping[Any, ArrayLike]
) -> pd.DataFrame:
    use = np.full(len(data.y), "unused", object)
    use[data.train], use[data.test] = "training", "test"
    parts = [
        pd.DataFrame({"row": np.arange(1, len(use) + 1), "used for": use}),
        data.columns(features).reset_index(drop=True),
        data.y.reset_index(drop=True),
        pd.DataFrame({"prediction": predicted} | {f"P({c})": p for c, p in shares.items()}),
    ]
    return pd.concat(parts, axis=1)
