"""Sorting each feature once, so that no node has to sort anything.

A value is replaced by its *rank* among the feature's distinct values. A gap ranks last. Each
feature is then kept in whichever of three ways is quickest to search:

- A *sorted* feature keeps the rows in rank order, as keys `rank << 32 | row`.
- A *counted* feature has few values, so a node sums its rows into a histogram, a bin a rank.
- A *sparse* feature is mostly 0, and keeps sorted keys of only the other rows.
"""

from typing import NamedTuple

import numpy as np

from explorer.trees.arrays import Flags, Floats, Integers, Records, frozen, record
from explorer.trees.compiled.jit import allocating_kernel, inlined, kernel

SORTED, COUNTED, SPARSE = range(3)
FEW = 64
"""Up to this many distinct values, counting beats walking sorted rows."""
SPARSE_SHARE = 0.2
"""A number that is 0 in all but this share of the rows is kept as sparse."""

LAYOUT = record(
    [
        ("kind", np.int64),
        ("slot", np.int64),  # its place among the features of its kind
        ("first_value", np.int64),  # where its distinct values start in `values`
        ("gap_rank", np.int64),  # the rank of a missing value, and so the number of the others
        ("zero_rank", np.int64),  # if sparse
    ]
)


class Columns(NamedTuple):
    """The training features, ranked. Every tree of an ensemble reads the same ones."""

    X: Floats  # [feature, row]
    categorical: Flags  # [feature]
    layout: Records  # [feature]
    values: Floats  # [rank, from each feature's `first_value`]: of a bin, its highest value
    lowest: Floats  # the same, but of a bin its lowest value
    keys: Integers  # [sorted slot, position]
    ranks: Integers  # [row, counted slot]
    ranks_by_slot: Integers  # the same as [counted slot, row]
    first_bin: Integers  # [counted slot]: where its bins start in a histogram
    sparse_keys: Integers
    first_key: Integers  # [sparse slot]: where it starts in `sparse_keys`


@inlined
def key_of(rank: int, index: int) -> int:
    return int(np.int64(rank) << 32 | np.int64(index))


@inlined
def rank_of(key: int) -> int:
    return key >> 32


@inlined
def index_of(key: int) -> np.uint32:
    return np.uint32(key & 0xFFFFFFFF)


@inlined
def value_of(columns: Columns, feature: int, rank: int) -> float:
    return columns.values[columns.layout[feature].first_value + rank]


def last_rank_within(columns: Columns, feature: int, threshold: float) -> int:
    """The feature's highest rank whose value is ≤ the threshold, or −1 if there is none."""
    column = columns.layout[feature]
    values = columns.values[column["first_value"] :][: column["gap_rank"]]
    return int(values.searchsorted(threshold, side="right")) - 1


def sort_columns(X: Floats, categorical: Flags, few: int = FEW) -> Columns:
    """The features ranked exactly. Those with up to `few` values (≤ 255) are counted."""
    X, categorical = by_feature(X), frozen(categorical)
    layout, first_key = _find_sparse(X, categorical)
    kind = layout["kind"]
    dense, (sparse,) = X.compress(kind != SPARSE, axis=0), (kind == SPARSE).nonzero()
    dense.sort(axis=1)
    values, ranks, first_bin = _rank_dense(X, dense, layout, few, first_key[-1] + len(sparse))
    del dense

    keys = sorted_keys(X, layout)
    sparse_keys = np.empty(first_key[-1], np.int64)
    for slot, feature in enumerate(sparse):
        others = np.flatnonzero(X[feature] != 0)
        order = _argsort(X[feature].take(others))
        sparse_keys[first_key[slot] : first_key[slot + 1]] = others[order]
    columns = Columns(
        X,
        categorical,
        layout,
        values=values,
        lowest=values,
        keys=keys,
        ranks=ranks.T.copy(),
        ranks_by_slot=ranks,
        first_bin=first_bin,
        sparse_keys=sparse_keys,
        first_key=first_key,
    )
    if len(sparse):
        _rank_sparse(columns)
    return columns


def sorted_keys(X: Floats, layout: Records) -> Integers:
    """Each sorted feature's keys in rising order, as [slot, position]."""
    many = X.compress(layout["kind"] == SORTED, axis=0)
    keys = _argsort(many)
    _add_ranks(many, keys)
    return keys


def by_feature(X: Floats) -> Floats:
    """X as [feature, row], copied a block of rows at a time so that they stay in the cache."""
    if X.flags.f_contiguous or len(X) <= 512:
        return frozen(X.T)
    turned = np.empty(X.shape[::-1])
    step = max(2**14 // X.shape[1], 64)
    for start in range(0, len(X), step):
        turned[:, start : start + step] = X[start : start + step].T
    return frozen(turned)


def _argsort(scratch: Floats) -> Integers:
    # numpy's vectorised argsort gives up on NaN. No input is infinite, so ∞ can stand in for it.
    return np.fmin(scratch, np.inf, out=scratch).argsort()


@allocating_kernel
def _find_sparse(X: Floats, categorical: Flags) -> tuple[Records, Integers]:
    """A layout in which only the sparse features are filled in, and their `first_key`."""
    layout, first_key, slots = np.zeros(len(X), LAYOUT), np.zeros(len(X) + 1, np.int64), 0
    for feature, x in enumerate(X):
        others = 0
        for row in range(len(x)):
            others += x[row] != 0
        if others <= SPARSE_SHARE * len(x) and not categorical[feature]:
            layout[feature].kind, layout[feature].slot = SPARSE, slots
            first_key[slots + 1] = first_key[slots] + others
            slots += 1
    return layout, first_key[: slots + 1]


@allocating_kernel
def _rank_dense(
    X: Floats, in_order: Floats, layout: Records, few: int, room: int
) -> tuple[Floats, Integers, Integers]:
    """`values`, `ranks_by_slot` and `first_bin`, with `room` for the sparse features' values.

    It also completes the layout of the other features, whose sorted values are `in_order`.
    """
    values, used = np.empty(in_order.size + room + 1), np.uint64(0)
    slots = np.zeros(2, np.int64)  # of the sorted and of the counted
    for column in layout:
        if column.kind != SPARSE:
            column.first_value, previous = used, -np.inf
            for value in in_order[slots[SORTED] + slots[COUNTED]]:
                values[used] = value
                used += np.uint64(value > previous)  # false for NaN
                previous = value
            column.gap_rank = np.int64(used) - column.first_value
            column.kind = COUNTED if column.gap_rank <= few else SORTED
            column.slot = slots[column.kind]
            slots[column.kind] += 1

    ranks = np.zeros((slots[COUNTED], X.shape[1]), np.uint8)
    first_bin = np.zeros(slots[COUNTED] + 1, np.uint32)
    for feature, column in enumerate(layout):
        if column.kind == COUNTED:
            first_bin[column.slot + 1] = first_bin[column.slot] + column.gap_rank + 1
            # A rank is the number of values that x is not at or below: for NaN, all of them.
            x, rank = X[feature], ranks[column.slot]
            for value in values[column.first_value : column.first_value + column.gap_rank]:
                for row in range(len(x)):
                    rank[row] += not x[row] <= value
    return values, ranks, first_bin


@kernel
def _add_ranks(X: Floats, keys: Integers) -> None:
    """Turn row numbers, which stand in order of their values, into keys."""
    for slot, order in enumerate(keys):
        x, rank, previous = X[slot], -1, -np.inf
        for position, row in enumerate(order):
            rank += x[index_of(row)] > previous
            previous = x[index_of(row)]
            order[position] = key_of(rank, row)


@kernel
def _rank_sparse(columns: Columns) -> None:
    """Add ranks to the sparse keys. Their values, 0 among them, go at the end of `values`."""
    end = len(columns.values)
    for feature, column in enumerate(columns.layout):
        if column.kind != SPARSE:
            continue
        first, last = columns.first_key[column.slot], columns.first_key[column.slot + 1]
        keys = columns.sparse_keys[first:last]
        column.first_value = end = end - len(keys) - 1
        values, count, previous = columns.values[end:], 0, -np.inf
        for position, row in enumerate(keys):
            value = columns.X[feature, row]
            if previous < 0 and not value < 0:
                column.zero_rank, values[count], count, previous = count, 0.0, count + 1, 0.0
            if value > previous:
                values[count], count, previous = value, count + 1, value
            keys[position] = key_of(count if np.isnan(value) else count - 1, row)
        if previous < 0:
            column.zero_rank, values[count], count = count, 0.0, count + 1
        column.gap_rank = count
