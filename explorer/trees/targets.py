"""Checking and encoding what a model is asked to predict, and the rows' weights."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.utils import check_array, column_or_1d

from explorer.trees.arrays import Flags, Floats, Integers
from explorer.trees.settings import amount

LARGEST, HEAVIEST = 1e100, 1e30
"""Sums of weight × target are squared, which must not overflow. Weights are scaled to suit."""


class Target(NamedTuple):
    y: Floats  # the number to predict, or the class's number
    weight: Floats
    n_classes: int  # 0 for regression

    def take(self, rows: Integers | Flags) -> "Target":
        return Target(self.y[rows], self.weight[rows], self.n_classes)

    def error(self, predicted: Floats | float) -> float:
        """The share of the weight that is misclassified, or the weighted mean squared error."""
        losses = predicted != self.y if self.n_classes else (predicted - self.y) ** 2
        return float(np.average(losses, weights=self.weight))


def encode_classes(y: Any, rows: int) -> tuple[NDArray[Any], Floats]:
    """The sorted classes, and each row's place among them."""
    labels = _column(y, rows)
    codes, classes = pd.factorize(labels, sort=True)
    if labels.dtype.kind == "O":
        if len({isinstance(label, str) for label in classes}) > 1:
            raise ValueError("y mixes text with other labels. Make them all text or all numbers.")
        # Numbers held as objects become plain numbers, which scikit-learn's metrics need.
        classes = classes if isinstance(classes[0], str) else np.array(classes.tolist())
    if classes.dtype.kind == "f" and not all(label.is_integer() for label in classes):
        raise ValueError(
            "Unknown label type: y is continuous or infinite. Use a regressor to predict a number."
        )
    return classes, codes.astype(np.float64)


def encode_numbers(y: Any, rows: int) -> Floats:
    column = _column(y, rows)
    try:
        numbers = column.astype(np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(f"A regressor needs numbers in y: {error}") from error
    if not np.abs(numbers).max() <= LARGEST:
        raise ValueError(f"y must be finite, and no larger than {LARGEST:g}.")
    return numbers


def encode_weights(sample_weight: Any, rows: int) -> Floats:
    if sample_weight is None:
        return np.ones(rows)
    if np.isscalar(sample_weight):
        weights = np.full(rows, sample_weight, np.float64)
    else:
        weights = check_array(
            sample_weight, ensure_2d=False, dtype=np.float64, input_name="sample_weight"
        )
    if weights.shape != (rows,):
        raise ValueError(f"X has {rows} rows, but sample_weight has shape {weights.shape}.")
    if not 0 <= weights.min() <= weights.max() < np.inf:
        raise ValueError("sample_weight must be finite and not negative.")
    if not weights.any():
        raise ValueError("Every row's weight is zero, so there is nothing to fit.")
    heaviest = weights.max()
    return weights if 1 / HEAVIEST < heaviest < HEAVIEST else weights / heaviest


def weigh_classes(class_weight: Any, classes: NDArray[Any], amounts: NDArray[Any]) -> Floats:
    """Each class's weight, from a dict by class, or "balanced" to even out their `amounts`."""
    if isinstance(class_weight, str) and class_weight == "balanced":
        return amounts.sum() / len(classes) / np.where(amounts > 0, amounts, np.inf)
    if not isinstance(class_weight, Mapping):
        raise ValueError(f'class_weight must be None, "balanced" or a dict, not {class_weight!r}.')
    labels = classes.tolist()
    # As in scikit-learn, a spare key is taken for a slip only if some class goes without.
    if (spare := class_weight.keys() - labels) and set(labels) - class_weight.keys():
        raise ValueError(f"class_weight names {spare.pop()!r}, but the classes are {labels}.")
    return np.array([amount("class_weight", class_weight.get(label, 1)) for label in labels])


def _column(y: Any, rows: int) -> NDArray[Any]:
    column = np.asarray(y)
    if column.dtype.kind == "U" and not isinstance(y, np.ndarray):
        column = np.asarray(y, dtype=object)  # or numpy would turn NaN and 1 into text
    if column.ndim != 1 or column.dtype.kind == "c":
        column = column_or_1d(y, warn=True)
    if len(column) != rows:
        raise ValueError(f"X has {rows} rows, but y has {len(column)}.")
    if column.dtype.kind not in "biuU" and (gaps := pd.isna(column)).any():
        raise ValueError(f"y is missing (NaN) in row {gaps.argmax()}. Leave such rows out.")
    return column
