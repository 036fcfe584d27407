"""From a user's table to the matrix that trees work on: float64, NaN for gaps, codes for text."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from explorer.formats import Time
from explorer.lazy import lazy
from explorer.trees.arrays import Flags, Floats
from explorer.trees.containers import as_table, plain

UNSEEN = -1.0
"""The code of a category that training never met."""


@dataclass(frozen=True)
class Feature:
    """One column. An ordered category has `levels` but is not `categorical`: it has thresholds."""

    name: str
    categorical: bool = False
    levels: tuple[Hashable, ...] = ()  # a category's code is its place here
    has_gaps: bool = False
    time: Time | None = None  # held as seconds: since 1970 in UTC, or on a clock since 0:00

    @property
    def is_date(self) -> bool:
        return self.time in ("date", "month")


@dataclass(frozen=True)
class Schema:
    features: tuple[Feature, ...]

    @property
    def names(self) -> list[str]:
        return [feature.name for feature in self.features]

    @property
    def categorical(self) -> Flags:
        return np.array([feature.categorical for feature in self.features])

    @property
    def numeric(self) -> Flags:
        """A mask of the numbers and dates, as against the categories, whether ordered or not."""
        return np.array([not (feature.categorical or feature.levels) for feature in self.features])

    @lazy
    def all_numbers(self) -> bool:
        return bool(self.numeric.all()) and not any(feature.time for feature in self.features)

    def index(self, feature: str | int) -> int:
        if isinstance(feature, str) and feature in self.names:
            return self.names.index(feature)
        if isinstance(feature, Integral) and 0 <= feature < len(self.features):
            return int(feature)
        raise ValueError(f"There is no feature {feature!r}. The features are {self.names}.")

    def encode(self, X: Any) -> Floats:
        """The matrix of new rows, which must have the training columns: an array's by position."""
        X = as_table(X, self.all_numbers)
        if not isinstance(X, pd.DataFrame):
            if self.all_numbers:
                return _finite(X, self.names)
            X = pd.DataFrame(X, columns=self.names)
        names = _names(X)
        if names != self.names and sorted(names) == sorted(self.names):
            raise ValueError(f"The columns must be in the same order as in training: {self.names}.")
        if _all_numbers(X) and self.all_numbers:
            return _finite(X.to_numpy(np.float64), self.names)
        columns = [
            _encode_column(feature, plain(column))
            for feature, (_, column) in zip(self.features, X.items(), strict=True)
        ]
        return _finite(np.array(columns).T, self.names)


def learn_schema(X: Any, multiway: bool = False) -> tuple[Schema, Floats]:
    """The data's schema, and its matrix. Text, `category` and `bool` columns are categories.

    An ordered category is cut along its order, unless a `multiway` tree gives each level a branch.
    """
    X = as_table(X)
    if not X.size:
        raise ValueError(f"X has {len(X)} rows and {X.shape[1]} columns: there is nothing to fit.")
    if not isinstance(X, pd.DataFrame):
        features, matrix = [Feature(f"x{i}") for i in range(X.shape[1])], X
    elif _all_numbers(X):
        features, matrix = [Feature(name) for name in _names(X)], X.to_numpy(np.float64)
    else:
        named = zip(_names(X), X.items(), strict=True)
        learned = [_learn_column(name, plain(column), multiway) for name, (_, column) in named]
        features = [feature for feature, _ in learned]
        matrix = np.array([values for _, values in learned]).T
    if not np.isfinite(matrix).all():
        gaps = np.isnan(_finite(matrix, [feature.name for feature in features])).any(axis=0)
        for i in np.flatnonzero(gaps):
            features[i] = replace(features[i], has_gaps=True)
    return Schema(tuple(features)), matrix


def _names(X: pd.DataFrame) -> list[str]:
    return [name if isinstance(name, str) else f"x{name}" for name in X.columns]


def _all_numbers(X: pd.DataFrame) -> bool:
    return all(isinstance(dtype, np.dtype) and dtype.kind in "iuf" for dtype in X.dtypes)


def _learn_column(name: str, column: pd.Series, multiway: bool) -> tuple[Feature, Floats]:
    if not _is_category(column):
        values = _numbers(column)
        return Feature(name, time=_time_of(column, values)), values
    if ordered := isinstance(column.dtype, pd.CategoricalDtype) and column.dtype.ordered:
        # Every level has its place in the order, even one that no training row holds.
        codes, levels = column.cat.codes.to_numpy(), column.cat.categories.tolist()
    else:
        codes, levels = _factorise(column)
    feature = Feature(name, categorical=multiway or not ordered, levels=tuple(levels))
    return feature, np.where(codes < 0, np.nan, codes)


def _time_of(column: pd.Series, seconds: Floats) -> Time | None:
    """The kind of time that a column holds, if any. It is months if every date starts one."""
    if column.dtype.kind != "M":
        return "clock" if column.dtype.kind == "m" else None
    return "month" if np.array_equal(_month_starts(seconds), seconds, equal_nan=True) else "date"


def _month_starts(seconds: Floats) -> Floats:
    months = np.floor(seconds).astype("datetime64[s]").astype("datetime64[M]")
    return (months - np.datetime64(0, "s")) / np.timedelta64(1, "s")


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
    if column.dtype.kind == "m" and not feature.time:
        raise ValueError(f"Column {feature.name!r} must not hold times, as in training.")
    if feature.categorical or feature.levels:
        return _codes(feature, column)
    # Rules name whole months, so every day of one must go the same way.
    return _month_starts(_numbers(column)) if feature.time == "month" else _numbers(column)


def _codes(feature: Feature, column: pd.Series) -> Floats:
    codes, found = _factorise(column)
    if found and feature.levels and _has_text(found) != _has_text(feature.levels):
        raise ValueError(
            f"Column {feature.name!r} holds values such as {found[0]!r}, "
            f"but the model was fitted on categories such as {feature.levels[0]!r}."
        )
    code_of = {level: float(code) for code, level in enumerate(feature.levels)}
    unseen = UNSEEN if feature.categorical else np.nan  # it has no place in an order
    return np.array([*(code_of.get(level, unseen) for level in found), np.nan])[codes]


def _has_text(levels: list[Hashable] | tuple[Hashable, ...]) -> bool:
    return any(isinstance(level, str) for level in levels)


def _numbers(column: pd.Series) -> Floats:
    if column.dtype.kind == "M":
        since = column - pd.Timestamp(0, unit="s", tz=column.dt.tz)
        return (since / np.timedelta64(1, "s")).to_numpy(np.float64, na_value=np.nan)
    if column.dtype.kind == "m":
        return column.dt.total_seconds().to_numpy(np.float64, na_value=np.nan)
    if column.dtype.kind == "c":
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
