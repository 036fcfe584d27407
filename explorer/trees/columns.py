"""Sorting each feature once, so that no node has to sort anything.

A value is replaced by its *rank* among the feature's distinct values. A gap ranks last. Then:

- A feature with few values is *counted*: a node tallies its rows by rank, in any order.
- Any other is *sorted*: it keeps the rows in rank order, as keys `rank << 32 | row`.
"""

from typing import NamedTuple

import numpy as np

from explorer.trees.compiled import (
    Flags,
    Floats,
    Integers,
    allocating_kernel,
    frozen,
    inlined,
    kernel,
)

FEW = 32
"""Up to this many distinct values, counting beats walking sorted rows."""


class Columns(NamedTuple):
    X: Floats  # [feature, row]
    categorical: Flags  # [feature]
    values: Floats  # [feature, rank]: the distinct values, rising
    gap_rank: Integers  # [feature]: also the number of distinct values
    slot: Integers  # [feature]: its place in `ranks` if counted, or in `keys` if sorted
    ranks: Integers  # [row, slot]
    first_line: Integers  # [slot]: where a counted feature starts in a table of all their ranks
    keys: Integers  # [slot, position]


@inlined
def key_of(rank: int, index: int) -> int:
    return int(np.int64(rank) << 32 | np.int64(index))


@inlined
def rank_of(key: int) -> int:
    return key >> 32


@inlined
def index_of(key: int) -> np.uint32:
    return np.uint32(key & 0xFFFFFFFF)


def sort_columns(X: Floats, categorical: Flags) -> Columns:
    by_feature = frozen(X.T)
    values = np.sort(by_feature, axis=1)
    gap_rank, slot, ranks, first_line = _count_distinct(by_feature, values)
    # numpy's vectorised argsort gives up on NaN. No input is infinite, so ∞ can stand in for it.
    many = by_feature[gap_rank > FEW]
    keys = np.fmin(many, np.inf, out=many).argsort(axis=1)
    _add_ranks(many, keys)
    return Columns(by_feature, frozen(categorical), values, gap_rank, slot, ranks, first_line, keys)


@allocating_kernel
def _count_distinct(X: Floats, values: Floats) -> tuple[Integers, Integers, Integers, Integers]:
    """Move each sorted feature's distinct values to its front, and rank the counted features."""
    gap_rank, slot = np.empty(len(X), np.int64), np.empty(len(X), np.int64)
    counted = 0
    for feature, column in enumerate(values):
        found, previous = 0, -np.inf
        for value in column:
            column[found] = value
            found += value > previous  # false for NaN
            previous = value
        gap_rank[feature] = found
        slot[feature] = counted if found <= FEW else feature - counted
        counted += found <= FEW

    ranks, first_line = np.empty((X.shape[1], counted), np.uint8), np.zeros(counted + 1, np.uint32)
    for feature, x in enumerate(X):
        if gap_rank[feature] <= FEW:
            first_line[slot[feature] + 1] = first_line[slot[feature]] + gap_rank[feature] + 1
            # A rank is the number of values that x is not at or below: for NaN, all of them.
            rank = np.zeros(len(x), np.uint8)
            for value in values[feature, : gap_rank[feature]]:
                for row in range(len(x)):
                    rank[row] += not x[row] <= value
            for row in range(len(x)):
                ranks[row, slot[feature]] = rank[row]
    return gap_rank, slot, ranks, first_line


@kernel
def _add_ranks(X: Floats, keys: Integers) -> None:
    for x, order in zip(X, keys):  # noqa: B905 (numba's zip has no `strict`)
        rank, previous = -1, -np.inf
        for position, row in enumerate(order):
            rank += x[index_of(row)] > previous
            previous = x[index_of(row)]
            order[position] = key_of(rank, row)
