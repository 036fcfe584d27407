"""From a user's table to the matrix that trees work on: float64, NaN for gaps, codes for text."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import check_array

from explorer.trees.compiled import Flags, Floats

UNSEEN = -1.0
"""The code of a category that training never met."""


@dataclass(frozen=True)
class Feature:
    name: str
    categorical: bool = False
    levels: tuple[Hashable, ...] = ()  # a category's code is its place here
    has_gaps: bool = False


@dataclass(frozen=True)
class Schema:
    features: tuple[Feature, ...]

    @property
    def names(self) -> list[str]:
        return [feature.name for feature in self.features]

    @property
    def categorical(self) -> Flags:
        return np.array([feature.categorical for feature in self.features])

    def index(self, feature: str | int) -> int:
        if isinstance(feature, str) and feature in self.names:
            return self.names.index(feature)
        if isinstance(feature, int) and 0 <= feature < len(self.features):
            return feature
        raise ValueError(f"There is no feature {feature!r}. The features are {self.names}.")

    def encode(self, X: Any) -> Floats:
        """New rows, which must have the columns that training had."""
        if not isinstance(X, pd.DataFrame):
            if self.categorical.any():
                raise ValueError("This model was fitted on categories, so X must be a DataFrame.")
            return _finite(as_matrix(X), self.names)
        columns = [
            _codes(feature, column) if feature.categorical else _numbers(column)
            for feature, (_, column) in zip(self.features, X.items(), strict=True)
        ]
        return _finite(np.array(columns).T, self.names)


def learn_schema(X: Any) -> tuple[Schema, Floats]:
    """Describe training data, and encode it. Text, `category` and `bool` columns are categories."""
    levels: dict[int, tuple[Hashable, ...]] = {}
    if isinstance(X, pd.DataFrame) and X.size:
        names = [name if isinstance(name, str) else f"x{name}" for name in X.columns]
        matrix = _encode_frame(X, levels)
    else:
        matrix = as_matrix(X)
        names = [f"x{i}" for i in range(matrix.shape[1])]
    gaps = np.zeros(len(names), bool)
    if not np.isfinite(matrix).all():
        gaps |= np.isnan(_finite(matrix, names)).any(axis=0)
    features = (
        Feature(name, i in levels, levels.get(i, ()), bool(gaps[i])) for i, name in enumerate(names)
    )
    return Schema(tuple(features)), matrix


def as_matrix(X: Any) -> Floats:
    if type(X) is np.ndarray and X.dtype == np.float64 and X.ndim == 2 and X.size:
        return X  # `check_array` would take a fifth of a small fit to say the same
    return check_array(X, dtype=np.float64, ensure_all_finite=False, input_name="X")


def _encode_frame(X: pd.DataFrame, levels: dict[int, tuple[Hashable, ...]]) -> Floats:
    if all(isinstance(dtype, np.dtype) and dtype.kind in "iuf" for dtype in X.dtypes):
        return X.to_numpy(np.float64)
    columns = []
    for i, (_, column) in enumerate(X.items()):
        if _is_category(column):
            codes, found = _factorise(column)
            levels[i] = tuple(found)
            columns.append(np.where(codes < 0, np.nan, codes))
        else:
            columns.append(_numbers(column))
    return np.array(columns).T


def _is_category(column: pd.Series) -> bool:
    kinds = ("string", "categorical", "boolean", "mixed", "mixed-integer", "bytes")
    return pd.api.types.infer_dtype(column) in kinds


def _factorise(column: pd.Series) -> tuple[Any, list[Hashable]]:
    """Codes (−1 for a gap) and levels, sorted, or in a `category` column's own order."""
    codes, levels = pd.factorize(column, sort=True)
    return codes, levels.tolist()


def _codes(feature: Feature, column: pd.Series) -> Floats:
    codes, found = _factorise(column)
    if found and feature.levels and _has_text(found) != _has_text(feature.levels):
        raise ValueError(
            f"Column {feature.name!r} holds values such as {found[0]!r}, "
            f"but the model was fitted on categories such as {feature.levels[0]!r}."
        )
    code_of = {level: float(code) for code, level in enumerate(feature.levels)}
    return np.array([*(code_of.get(level, UNSEEN) for level in found), np.nan])[codes]


def _has_text(levels: list[Hashable] | tuple[Hashable, ...]) -> bool:
    return any(isinstance(level, str) for level in levels)


def _numbers(column: pd.Series) -> Floats:
    if column.dtype.kind in "cmM":
        raise ValueError(f"Column {column.name!r} is of type {column.dtype}: make it a number.")
    try:
        return column.to_numpy(np.float64, na_value=np.nan)
    except (TypeError, ValueError) as error:
        raise ValueError(f"Column {column.name!r} must hold numbers: {error}") from error


def _finite(matrix: Floats, names: list[str]) -> Floats:
    if (infinite := np.isinf(matrix)).any():
        row, column = np.argwhere(infinite)[0]
        raise ValueError(
            f"Column {names[column]!r} is infinite in row {row}. Use NaN for a missing value."
        )
    return matrix
