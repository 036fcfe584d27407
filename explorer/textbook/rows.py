"""Training rows, and what a leaf that holds them would predict."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


@dataclass(frozen=True, eq=False)
class Rows:
    X: Array  # [row, feature]: text is a category, and NaN is missing
    y: Array  # each row's class, or its number
    weight: Array  # how much each row counts, above 0

    @staticmethod
    def of(X: Any, y: Any, weight: Any = 1) -> "Rows":
        """The rows of an array, a data frame or a list of lists."""
        weights = np.full(len(y), weight, dtype=float)
        return Rows(np.asarray(X, dtype=object), np.asarray(y), weights)

    def __len__(self) -> int:
        return len(self.y)

    def __getitem__(self, chosen: Array) -> "Rows":
        return Rows(self.X[chosen], self.y[chosen], self.weight[chosen])

    @property
    def size(self) -> float:
        """The total weight, which is the number of rows if each weighs 1."""
        return self.weight.sum()


def class_shares(rows: Rows) -> Array:
    """Each class's share p of the weight, in the order of np.unique(y)."""
    totals = [rows.weight[rows.y == c].sum() for c in np.unique(rows.y)]
    return np.array(totals) / rows.size


def majority(rows: Rows) -> Any:
    """The class with the largest share. In a tie, the first."""
    return np.unique(rows.y)[class_shares(rows).argmax()]


def mean(rows: Rows) -> float:
    """The weighted average ȳ of the rows' numbers."""
    return np.average(rows.y, weights=rows.weight)
