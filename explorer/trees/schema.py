"""From a user's table to the matrix that trees work on: float64, NaN for gaps, codes for text."""

from collections.abc import Hashable
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import check_array

from explorer.lazy import lazy
from explorer.trees.compiled import Flags, Floats

UNSEEN = -1.0
"""The code of a category that training never met."""


@dataclass(frozen=True)
class Feature:
    name: str
    categorical: bool = False
    levels: tuple[Hashable, ...] = ()  # a category's code is its place here
    has_gaps: bool = False
    is_date: bool = False  # held as seconds since 1970, in UTC


@dataclass(frozen=True)
class Schema:
    features: tuple[Feature, ...]

    @property
    def names(self) -> list[str]:
        return [feature.name for feature in self.features]

    @property
    def categorical(self) -> Flags:
        return np.array([feature.categorical for feature in self.features])

    @lazy
    def _all_numbers(self) -> bool:
        return not any(feature.categorical or feature.is_date for feature in self.features)

    def index(self, feature: str | int) -> int:
        if isinstance(feature, str) and feature in self.names:
            return self.names.index(feature)
        if isinstance(feature, Integral) and 0 <= feature < len(self.features):
            return int(feature)
        raise ValueError(f"There is no feature {feature!r}. The features are {self.names}.")

    def encode(self, X: Any) -> Floats:
        """New rows, which must have the columns that training had."""
        if not isinstance(X, pd.DataFrame):
            if not self._all_numbers:
                raise ValueError("This model has categories or dates, so X must be a DataFrame.")
            return _finite(as_matrix(X), self.names)
        names = _names(X)
        if names != self.names and sorted(names) == sorted(self.names):
            raise ValueError(f"The columns must be in the same order as in training: {self.names}.")
        if _all_numbers(X) and self._all_numbers:
            return _finite(X.to_numpy(np.float64), self.names)
        columns = [
            _encode_column(feature, column)
            for feature, (_, column) in zip(self.features, X.items(), strict=True)
        ]
        return _finite(np.array(columns).T, self.names)


def learn_schema(X: Any) -> tuple[Schema, Floats]:
    """Describe training data, and encode it. Text, `category` and `bool` columns are categories."""
    levels: dict[int, tuple[Hashable, ...]] = {}
    if isinstance(X, pd.DataFrame) and X.size:
        names = _names(X)
        matrix, dates = _encode_frame(X, levels), [dtype.kind == "M" for dtype in X.dtypes]
    else:
        matrix = as_matrix(X)
        names, dates = [f"x{i}" for i in range(matrix.shape[1])], [False] * matrix.shape[1]
    gaps = np.zeros(len(names), bool)
    if not np.isfinite(matrix).all():
        gaps |= np.isnan(_finite(matrix, names)).any(axis=0)
    features = (
        Feature(name, i in levels, levels.get(i, ()), bool(gaps[i]), dates[i])
        for i, name in enumerate(names)
    )
    return Schema(tuple(features)), matrix


def as_matrix(X: Any) -> Floats:
    if type(X) is np.ndarray and X.dtype == np.float64 and X.ndim == 2 and X.size:
        return X  # `check_array` would take a fifth of a small fit to say the same
    return check_array(X, dtype=np.float64, ensure_all_finite=False, input_name="X")


def _names(X: pd.DataFrame) -> list[str]:
    return [name if isinstance(name, str) else f"x{name}" for name in X.columns]


def _all_numbers(X: pd.DataFrame) -> bool:
    return all(isinstance(dtype, np.dtype) and dtype.kind in "iuf" for dtype in X.dtypes)


def _encode_frame(X: pd.DataFrame, levels: dict[int, tuple[Hashable, ...]]) -> Floats:
    if _all_numbers(X):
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
    try:
        codes, levels = pd.factorize(column, sort=True)
    except TypeError as error:
        raise ValueError(
            f"Column {column.name!r} holds values that are no categories: {error}"
        ) from error
    return codes, levels.tolist()


def _encode_column(feature: Feature, column: pd.Series) -> Floats:
    if feature.is_date != (column.dtype.kind == "M") and column.notna().any():
        must = "must" if feature.is_date else "must not"
        raise ValueError(f"Column {feature.name!r} {must} hold dates, as in training.")
    return _codes(feature, column) if feature.categorical else _numbers(column)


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
    if column.dtype.kind == "M":
        return (
            (column - pd.Timestamp(0, unit="s", tz=column.dt.tz)) / np.timedelta64(1, "s")
        ).to_numpy(np.float64, na_value=np.nan)
    if column.dtype.kind in "cm":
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
