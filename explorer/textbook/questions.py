"""What a node can ask about one feature. An answer is the number of a branch."""

from collections.abc import Iterator
from itertools import pairwise
from math import inf, isnan
from typing import Any, NamedTuple

import numpy as np

from explorer.textbook.rows import Rows

LEFT, RIGHT = 0, 1


class Threshold(NamedTuple):
    """Is the number at most the threshold? Yes goes left."""

    feature: int
    threshold: float
    if_missing: int | None = None

    def answer(self, value: float) -> int | None:
        """The value's branch, or None if training met nothing like it."""
        if isnan(value):
            return self.if_missing
        return LEFT if value <= self.threshold else RIGHT


class Category(NamedTuple):
    """Which level is it? A missing value is one more level, "nan"."""

    feature: int
    branch_of: dict[str, int]
    multiway: bool = False  # whether each level has a branch to itself

    def answer(self, value: Any) -> int | None:
        """The level's branch, or None if training never met it."""
        return self.branch_of.get(str(value))


Question = Threshold | Category


def split(rows: Rows, question: Question) -> list[Rows]:
    """The rows of each branch, from left to right."""
    column = rows.X[:, question.feature]
    branch = np.array([question.answer(value) for value in column])
    return [rows[branch == b] for b in np.unique(branch)]


def levels_of(rows: Rows, feature: int) -> list[str]:
    """A category's levels in order, or none if the feature is a number."""
    column = rows.X[:, feature]
    is_category = any(isinstance(value, str) for value in column)
    return sorted(set(map(str, column))) if is_category else []


def thresholds(rows: Rows, feature: int) -> Iterator[Question]:
    """A cut midway between each two neighbouring values, lowest first."""
    column = rows.X[:, feature].astype(float)
    missing = np.isnan(column)
    values = np.unique(column[~missing]).tolist()
    sides = [RIGHT, LEFT] if missing.any() else [None]
    for low, high in pairwise(values):
        for if_missing in sides:
            yield Threshold(feature, (low + high) / 2, if_missing)
    if values and missing.any():
        yield Threshold(feature, -inf, LEFT)  # "is it missing?"
