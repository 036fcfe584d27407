"""A model's rules and predictions as files. Nothing is computed until one is asked for."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from explorer.data.dataset import Dataset
from explorer.fitted.tree import FittedTree
from explorer.formats import clock
from explorer.trees.export import export_text, leaf_rule, rule_lines
from explorer.trees.tree import Tree

_FORMULA = r"^(?=\s*[=+\-@]|[\t\r])"


class Export(NamedTuple):
    rules: Callable[[], str]
    predictions: Callable[[], pd.DataFrame]
    data: Dataset  # the rows that are predicted


def of_model(data: Dataset, features: tuple[str, ...], model: Any) -> Export:
    """The rules and predictions of any of our fitted estimators."""

    def predictions() -> pd.DataFrame:
        X, shares = data.columns(features), {}
        if not data.is_regression:
            shares = dict(zip(model.classes_, model.predict_proba(X).T, strict=True))
        return _table(data, features, model.predict(X), shares)

    return Export(lambda: export_text(model), predictions, data)


def of_tree(fit: FittedTree, tree: Tree) -> Export:
    """The tree on screen, which may be only part of the fitted one."""
    data = fit.data

    def predictions() -> pd.DataFrame:
        leaf = fit.leaves_in(tree)
        predicted, shares = tree.prediction[leaf], {}
        if not data.is_regression:
            predicted = pd.Index(data.classes)[predicted]
            shares = dict(zip(data.classes, tree.shares[leaf].T, strict=True))
        return _table(data, fit.spec.features, predicted, shares)

    def rules() -> str:
        lines = rule_lines(tree, fit.schema, partial(leaf_rule, tree, data.classes))
        return "\n".join([*_definitions(data), *lines])

    return Export(rules, predictions, data)


def coverage(data: Dataset) -> str:
    """A sentence on which rows the predictions are for, and how to find them in the source."""
    rows = "every row that has a target"
    if data.sampled_from:
        rows = f"a sample of {len(data.y):,} of the {data.sampled_from:,} rows"
    return (
        f"Predictions cover {rows}. Each keeps its row number and all its columns, "
        "and says whether it was for training or for testing."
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
    if cells.dtype.kind == "m":
        cells = cells.dt.total_seconds().map(partial(clock, with_seconds=True), na_action="ignore")
    return cells.astype("string").str.replace(_FORMULA, "'", regex=True)


def _definitions(data: Dataset) -> list[str]:
    """Comment lines that define the features which were made from others."""
    lines = [f"# {name} = {' '.join(formula.split())}" for name, formula in data.formulas.items()]
    return [*lines, "# A missing value drops its term."] if lines else []


def _table(
    data: Dataset, features: tuple[str, ...], predicted: ArrayLike, shares: Mapping[Any, ArrayLike]
) -> pd.DataFrame:
    """Each row's number and use, the columns that the model ignores, its own, and its answers."""
    original, draws = data.original, np.bincount(data.train, minlength=len(data.y))
    use = np.full(len(data.y), "unused", object)
    use[data.train], use[data.test] = "training", "test"
    about = {original.index.name: original.index, "used for": use}
    if draws.max() > 1:
        about["times drawn"] = draws
    defined = {name: f"{name} = {formula}" for name, formula in data.formulas.items()}
    X = data.columns(features).rename(columns=defined)
    parts = [
        pd.DataFrame(about),
        original.drop(columns=[*X, data.y.name], errors="ignore"),
        X,
        data.y,
        pd.DataFrame({"prediction": predicted} | {f"P({c})": p for c, p in shares.items()}),
    ]
    return pd.concat([part.reset_index(drop=True) for part in parts], axis=1)
